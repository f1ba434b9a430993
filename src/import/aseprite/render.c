// Cels are unpacked one at a time, and blended a row at a time.
#include "import/aseprite/render.h"

#include "base/limits.h"
#include "base/text.h"
#include "codec/inflate.h"
#include "import/aseprite/blend.h"

#include <string.h>

enum {
    PASSES = 8, // how many times the limit `pixels` a whole load may handle
};

// A cel on its way into a bitmap.
typedef struct brush {
    gw_bitmap target;
    gw_color *row; // room for one of the target's
    int pixel_size;
    gw_sprite_palette palette;
    int mode, opacity;
} brush;

gw_sprite_renderer gw_begin_rendering(gw_arena *arena, const gw_sprite *sprite)
{
    return (gw_sprite_renderer){arena, sprite,
                                GW_ZEROED(arena, const uint8_t *, sprite->tilesets.count),
                                PASSES * (int64_t)gw_limits_of(arena)->pixels};
}

void gw_spend_on_sprite(gw_sprite_renderer *renderer, int width, int height)
{
    renderer->pixels_left -= (int64_t)width * height;
    if (renderer->pixels_left < 0) {
        gw_fail(renderer->arena, GW_OVER_LIMIT, (gw_place){.file = renderer->sprite->file},
                "its layers and frames come to over %d times %d pixels; merge layers, or split the "
                "file" GW_OR_RAISE(pixels),
                PASSES, gw_limits_of(renderer->arena)->pixels);
    }
}

void gw_check_sprite_frames(const gw_sprite_renderer *renderer, gw_span frames)
{
    const gw_sprite *sprite = renderer->sprite;
    gw_sprite_renderer trial = *renderer;
    for (int i = 0; i < frames.count; i++) {
        gw_spend_on_sprite(&trial, sprite->width, sprite->height);
    }
    for (int i = 0; i < sprite->cels.count; i++) {
        const gw_cel *cel = &sprite->cels.items[i];
        if (cel->frame >= frames.first && cel->frame < frames.first + frames.count) {
            gw_spend_on_sprite(&trial, cel->image.width, cel->image.height);
        }
    }
}

static const uint8_t *unpack(gw_sprite_renderer *renderer, gw_arena *arena,
                             const gw_sprite_image *image, const char *owner)
{
    gw_spend_on_sprite(renderer, image->width, image->height);
    if (!image->is_packed) {
        return image->bytes.data;
    }
    uint64_t size = (uint64_t)image->width * (uint64_t)image->height * (uint64_t)image->item_size;
    return gw_inflate_exactly(arena, image->bytes, size,
                              (gw_place){.file = renderer->sprite->file, .object = owner});
}

static gw_crop overlap_of(gw_crop a, gw_crop b)
{
    int x = gw_max(a.x, b.x);
    int y = gw_max(a.y, b.y);
    int width = gw_min(a.x + a.width, b.x + b.width) - x;
    int height = gw_min(a.y + a.height, b.y + b.height) - y;
    return width > 0 && height > 0 ? (gw_crop){x, y, width, height} : (gw_crop){0, 0, 0, 0};
}

static gw_crop union_of(gw_crop a, gw_crop b)
{
    if (a.width == 0 || b.width == 0) {
        return a.width == 0 ? b : a;
    }
    int x = gw_min(a.x, b.x);
    int y = gw_min(a.y, b.y);
    return (gw_crop){x, y, gw_max(a.x + a.width, b.x + b.width) - x,
                     gw_max(a.y + a.height, b.y + b.height) - y};
}

// NULL if the layer's tiles are not in the file.
static const gw_sprite_tileset *tileset_of(const gw_sprite *sprite, const gw_cel *cel)
{
    int index = gw_find_sprite_tileset(sprite, &sprite->layers.items[cel->layer]);
    bool has_tiles = index != GW_NONE && sprite->tilesets.items[index].tile_count > 0;
    return has_tiles ? &sprite->tilesets.items[index] : NULL;
}

// What the canvas shows of the cel.
static gw_crop box_of_cel(const gw_sprite *sprite, const gw_cel *cel)
{
    int64_t width = cel->image.width;
    int64_t height = cel->image.height;
    if (cel->is_tilemap) {
        const gw_sprite_tileset *tileset = tileset_of(sprite, cel);
        width *= tileset ? tileset->image.width : 0;
        height *= tileset ? tileset->tile_height : 0;
    }
    const int64_t far = 1 << 20; // past any canvas
    gw_crop box = {cel->x, cel->y, (int)(width < far ? width : far),
                   (int)(height < far ? height : far)};
    return overlap_of(box, gw_canvas_of(sprite));
}

// Paints along a row of the target, from pixels that lie `step` bytes apart.
static void paint_row(const brush *b, int x, int y, int count, const uint8_t *from, ptrdiff_t step)
{
    bool is_ready = b->pixel_size == 4 && step == 4;
    for (int i = 0; i < count && !is_ready; i++) {
        const uint8_t *pixel = from + i * step;
        b->row[i] = b->pixel_size == 4   ? (gw_color){pixel[0], pixel[1], pixel[2], pixel[3]}
                    : b->pixel_size == 2 ? (gw_color){pixel[0], pixel[0], pixel[0], pixel[1]}
                                         : b->palette.colors[*pixel];
    }
    gw_blend_row(gw_bitmap_at(b->target, x, y), is_ready ? (const gw_color *)from : b->row, count,
                 b->mode, b->opacity);
}

// Flips apply to the place in the cell, and then a diagonal one swaps its axes.
static void paint_tile(const brush *b, const uint8_t *tile, gw_crop cell, uint32_t bits,
                       const gw_tile_masks *masks)
{
    bool flips_x = bits & masks->flip_x;
    bool flips_y = bits & masks->flip_y;
    ptrdiff_t across = b->pixel_size;
    ptrdiff_t down = across * cell.width;
    if (bits & masks->flip_diagonal) {
        across = down;
        down = b->pixel_size;
        int side = gw_min(cell.width, cell.height); // of the square that has something to swap with
        cell = (gw_crop){cell.x + (flips_x ? cell.width - side : 0),
                         cell.y + (flips_y ? cell.height - side : 0), side, side};
    }
    gw_crop part = overlap_of(cell, b->target.box);
    int u = flips_x ? cell.x + cell.width - 1 - part.x : part.x - cell.x;
    for (int y = part.y; y < part.y + part.height; y++) {
        int v = flips_y ? cell.y + cell.height - 1 - y : y - cell.y;
        paint_row(b, part.x, y, part.width, tile + u * across + v * down,
                  flips_x ? -across : across);
    }
}

static uint32_t cell_at(const gw_sprite_image *image, const uint8_t *cells, int column, int row)
{
    size_t size = (size_t)image->item_size;
    const uint8_t *bytes = cells + ((size_t)row * (size_t)image->width + (size_t)column) * size;
    uint32_t bits = 0;
    while (size > 0) {
        bits = bits << 8 | bytes[--size];
    }
    return bits;
}

static void paint_tilemap(gw_sprite_renderer *renderer, const brush *b, const gw_cel *cel,
                          const uint8_t *cells, gw_crop box)
{
    const gw_sprite_tileset *tileset = tileset_of(renderer->sprite, cel);
    const uint8_t **tiles = &renderer->tiles[tileset - renderer->sprite->tilesets.items];
    *tiles = *tiles ? *tiles : unpack(renderer, renderer->arena, &tileset->image, tileset->name);
    int width = tileset->image.width;
    int height = tileset->tile_height;
    size_t tile_size = (size_t)width * (size_t)height * (size_t)b->pixel_size;
    for (int row = (box.y - cel->y) / height; cel->y + row * height < box.y + box.height; row++) {
        for (int column = (box.x - cel->x) / width; cel->x + column * width < box.x + box.width;
             column++) {
            uint32_t bits = cell_at(&cel->image, cells, column, row);
            uint32_t number = bits & cel->masks.number;
            if (number < (uint32_t)tileset->tile_count && (number > 0 || !tileset->zero_is_empty)) {
                gw_crop cell = {cel->x + column * width, cel->y + row * height, width, height};
                paint_tile(b, *tiles + number * tile_size, cell, bits, &cel->masks);
            }
        }
    }
}

static void paint_cel(gw_sprite_renderer *renderer, gw_bitmap target, const gw_cel *cel, int mode,
                      int opacity)
{
    const gw_sprite *sprite = renderer->sprite;
    const gw_sprite_layer *layer = &sprite->layers.items[cel->layer];
    gw_crop box = overlap_of(box_of_cel(sprite, cel), target.box);
    if (box.width == 0) {
        return;
    }
    gw_arena *scratch = gw_arena_open(renderer->arena);
    brush b = {target,
               GW_ALLOC(scratch, gw_color, box.width),
               sprite->pixel_size,
               *sprite->frames.items[cel->frame].palette,
               mode,
               opacity};
    if (!layer->is_background) {
        b.palette.colors[sprite->transparent_index].a = 0;
    }
    const char *owner = gw_format_text(scratch, "%s, frame %d", layer->name, cel->frame + 1);
    const uint8_t *items = unpack(renderer, scratch, &cel->image, owner);
    if (cel->is_tilemap) {
        gw_spend_on_sprite(renderer, box.width, box.height);
        paint_tilemap(renderer, &b, cel, items, box);
    }
    for (int y = box.y; !cel->is_tilemap && y < box.y + box.height; y++) {
        size_t first = (size_t)(y - cel->y) * (size_t)cel->image.width + (size_t)(box.x - cel->x);
        paint_row(&b, box.x, y, box.width, items + first * (size_t)b.pixel_size, b.pixel_size);
    }
    gw_arena_close(scratch);
}

bool *gw_visible_layers(gw_arena *arena, const gw_sprite *sprite)
{
    bool *visible = GW_ALLOC(arena, bool, sprite->layers.count);
    for (int i = 0; i < sprite->layers.count; i++) {
        const gw_sprite_layer *layer = &sprite->layers.items[i];
        visible[i] = layer->is_visible && (layer->parent == GW_NONE || visible[layer->parent]);
    }
    return visible;
}

// A cel's z-index is added to its place among the layers, and also breaks the ties that this makes.
gw_int_array gw_stack_layers(gw_arena *arena, const gw_sprite *sprite, int frame, int group)
{
    const int bias = 1 << 16; // more than any z-index takes away
    int end = group == GW_NONE ? sprite->layers.count : sprite->layers.items[group].end;
    GW_ARRAY(gw_keyed) order = {0};
    for (int i = group + 1, place = bias; i < end; place++) {
        const gw_sprite_layer *layer = &sprite->layers.items[i];
        const gw_cel *cel = gw_find_cel(sprite, frame, i);
        int z_index = cel ? cel->z_index : 0;
        if (cel || (layer->is_group && sprite->isolates_groups)) {
            uint64_t key = (uint64_t)(place + z_index) << 32 | (uint64_t)(bias + z_index);
            GW_PUSH(arena, order, (gw_keyed){layer->is_background ? 0 : key, i});
        }
        i = sprite->isolates_groups ? layer->end : i + 1;
    }
    gw_sort_keyed(arena, order.items, order.count);
    gw_int_array stack = {0};
    for (int i = 0; i < order.count; i++) {
        GW_PUSH(arena, stack, order.items[i].index);
    }
    return stack;
}

gw_crop gw_box_of_layers(const gw_sprite *sprite, gw_layer_choice choice, int layer)
{
    gw_crop box = {0, 0, 0, 0};
    int end = layer == GW_NONE ? sprite->layers.count : sprite->layers.items[layer].end;
    for (int i = gw_max(layer, 0); i < end; i++) {
        const gw_cel *cel = choice.chosen[i] ? gw_find_cel(sprite, choice.frame, i) : NULL;
        box = cel ? union_of(box, box_of_cel(sprite, cel)) : box;
    }
    return box;
}

gw_bitmap gw_clear_bitmap(gw_sprite_renderer *renderer, gw_arena *arena, gw_crop box)
{
    gw_spend_on_sprite(renderer, box.width, box.height);
    return (gw_bitmap){GW_ZEROED(arena, gw_color, (size_t)box.width * (size_t)box.height + 2), box};
}

int gw_opacity_of_layer(const gw_sprite *sprite, int frame, int layer)
{
    const gw_cel *cel = gw_find_cel(sprite, frame, layer);
    return gw_times_byte(cel ? cel->opacity : 255, sprite->layers.items[layer].opacity);
}

void gw_blend_bitmap(gw_bitmap backdrop, gw_bitmap source, int mode, int opacity)
{
    gw_crop box = source.box;
    for (int y = box.y; y < box.y + box.height; y++) {
        gw_blend_row(gw_bitmap_at(backdrop, box.x, y), gw_bitmap_at(source, box.x, y), box.width,
                     mode, opacity);
    }
}

static void paint_group(gw_sprite_renderer *renderer, gw_bitmap target, gw_layer_choice choice,
                        int group)
{
    const gw_sprite *sprite = renderer->sprite;
    gw_arena *scratch = gw_arena_open(renderer->arena);
    gw_spend_on_sprite(renderer, sprite->layers.count, 64); // for looking through them
    gw_int_array stack = gw_stack_layers(scratch, sprite, choice.frame, group);
    for (int i = 0; i < stack.count; i++) {
        int index = stack.items[i];
        const gw_sprite_layer *layer = &sprite->layers.items[index];
        int mode = choice.as_masks ? 0 : layer->blend_mode;
        int opacity = choice.as_masks ? 255 : gw_opacity_of_layer(sprite, choice.frame, index);
        gw_crop box = overlap_of(gw_box_of_layers(sprite, choice, index), target.box);
        if (box.width > 0 && layer->is_group) {
            gw_arena *own = gw_arena_open(scratch);
            gw_blend_bitmap(target, gw_render_layer(renderer, own, choice, index, box), mode,
                            opacity);
            gw_arena_close(own);
        } else if (box.width > 0) {
            paint_cel(renderer, target, gw_find_cel(sprite, choice.frame, index), mode, opacity);
        }
    }
    gw_arena_close(scratch);
}

gw_bitmap gw_render_layer(gw_sprite_renderer *renderer, gw_arena *arena, gw_layer_choice choice,
                          int layer, gw_crop box)
{
    gw_bitmap bitmap = gw_clear_bitmap(renderer, arena, box);
    const gw_cel *cel =
        layer == GW_NONE ? NULL : gw_find_cel(renderer->sprite, choice.frame, layer);
    if (cel) {
        paint_cel(renderer, bitmap, cel, 0, 255);
    } else {
        paint_group(renderer, bitmap, choice, layer);
    }
    return bitmap;
}

gw_pixels gw_flatten_sprite(gw_arena *arena, gw_bytes content, const char *file)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_sprite sprite = gw_read_sprite(scratch, content, file);
    gw_sprite_renderer renderer = gw_begin_rendering(scratch, &sprite);
    gw_check_sprite_frames(&renderer, (gw_span){0, 1});
    gw_layer_choice choice = {.chosen = gw_visible_layers(scratch, &sprite)};
    gw_bitmap bitmap = gw_render_layer(&renderer, arena, choice, GW_NONE, gw_canvas_of(&sprite));
    gw_arena_close(scratch);
    return gw_pixels_of_bitmap(bitmap);
}
