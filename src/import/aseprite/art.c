// Each layer becomes a PNG that any renderer can draw over the last. Its opacity and its blend mode
// are baked into its pixels, against the layers beneath it.
#include "import/aseprite/importer.h"

#include "codec/data_uri.h"
#include "import/aseprite/blend.h"
#include "import/image/image.h"

#include <string.h>

// Whether a group's layers look the same when they are drawn one by one.
static bool is_plain_group(const gw_sprite *sprite, int group)
{
    for (int i = group; i < sprite->layers.items[group].end; i++) {
        if (sprite->layers.items[i].blend_mode != 0) {
            return false;
        }
    }
    return sprite->layers.items[group].opacity == 255;
}

static void list_pictures(gw_arena *arena, const gw_sprite *sprite, int frame, int group,
                          gw_int_array *list)
{
    gw_int_array stack = gw_stack_layers(arena, sprite, frame, group);
    for (int i = 0; i < stack.count; i++) {
        int layer = stack.items[i];
        if (sprite->layers.items[layer].is_group && is_plain_group(sprite, layer)) {
            list_pictures(arena, sprite, frame, layer, list);
        } else {
            GW_PUSH(arena, *list, layer);
        }
    }
}

// The backdrop has no pixels if no layer needs one.
static void bake(gw_bitmap bitmap, gw_bitmap backdrop, int mode, int opacity)
{
    gw_crop box = bitmap.box;
    for (int y = box.y; y < box.y + box.height; y++) {
        gw_color *row = gw_bitmap_at(bitmap, box.x, y);
        gw_color *under = backdrop.pixels ? gw_bitmap_at(backdrop, box.x, y) : NULL;
        bool is_plain = mode == 0 && opacity == 255;
        if (is_plain && under) {
            gw_blend_row(under, row, box.width, mode, opacity);
        }
        for (int i = 0; i < box.width && !is_plain; i++) {
            gw_color source = row[i];
            row[i] = gw_bake_blend(under ? under[i] : source, source, mode, opacity);
            if (under) {
                gw_blend_row(&under[i], &source, 1, mode, opacity);
            }
        }
    }
}

gw_layer_art *gw_paint_layer_art(gw_sprite_importer *importer, gw_arena *arena, int frame)
{
    const gw_sprite *sprite = &importer->sprite;
    gw_layer_art *art = GW_ZEROED(arena, gw_layer_art, sprite->layers.count);
    bool *chosen = GW_ALLOC(arena, bool, sprite->layers.count);
    bool has_modes = false;
    for (int i = 0; i < sprite->layers.count; i++) {
        chosen[i] = importer->roles[i].has_art;
        has_modes |= importer->options.art && sprite->layers.items[i].blend_mode != 0;
    }
    gw_layer_choice choice = {frame, chosen, false};
    gw_bitmap backdrop = {0};
    if (has_modes) {
        backdrop = gw_clear_bitmap(&importer->renderer, arena, gw_canvas_of(sprite));
    }
    gw_int_array list = {0};
    list_pictures(arena, sprite, frame, GW_NONE, &list);
    for (int i = 0; i < list.count; i++) {
        int layer = list.items[i];
        gw_crop box = gw_box_of_layers(sprite, choice, layer);
        if (box.width > 0) {
            art[layer].bitmap = gw_render_layer(&importer->renderer, arena, choice, layer, box);
            art[layer].order = frame * GW_MOST_SPRITE_LAYERS + i;
            bake(art[layer].bitmap, backdrop, sprite->layers.items[layer].blend_mode,
                 gw_opacity_of_layer(sprite, frame, layer));
        }
    }
    return art;
}

void gw_draw_layer_art(gw_sprite_importer *importer, int parent, int layer, gw_layer_art art,
                       gw_crop box)
{
    if (art.bitmap.box.width == 0) {
        return;
    }
    gw_arena *arena = importer->arena;
    gw_arena *scratch = gw_arena_open(arena);
    gw_bitmap part = gw_clear_bitmap(&importer->renderer, scratch, box);
    for (int y = box.y; y < box.y + box.height; y++) {
        memcpy(gw_bitmap_at(part, box.x, y), gw_bitmap_at(art.bitmap, box.x, y),
               (size_t)box.width * sizeof(gw_color));
    }
    const gw_layer_role *role = &importer->roles[layer];
    gw_object image = gw_plain_image_object(GW_OBJECT_IMAGE, parent, importer->options.scale);
    image.element = "image";
    image.key = gw_format_text(arena, "%s-image", role->name);
    image.paints_terrain = !importer->options.each_frame &&
                           (role->use == GW_LAYER_BLENDED || role->use == GW_LAYER_TERRAIN);
    image.path = gw_path_of_box(arena, gw_bounds_of_crop(box));
    image.source = gw_png_data_uri(arena, gw_pixels_of_bitmap(part));
    GW_PUSH(arena, importer->drawing.objects, image);
    GW_PUSH(arena, importer->images, (gw_keyed){(uint64_t)art.order, importer->images.count});
    gw_arena_close(scratch);
}

void gw_restack_images(gw_sprite_importer *importer, gw_level *level)
{
    int count = importer->images.count;
    if (level->image_count != count) {
        return; // a rule has made entities of some
    }
    gw_arena *arena = importer->load->report.arena;
    gw_sort_keyed(importer->arena, importer->images.items, count);
    const gw_image **images = GW_ALLOC(arena, const gw_image *, count);
    for (int i = 0; i < count; i++) {
        gw_image *image =
            GW_COPY(arena, gw_image, level->images[importer->images.items[i].index], 1);
        image->order = level->images[i]->order;
        images[i] = image;
    }
    level->images = images;
}
