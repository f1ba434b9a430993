// Turns the pixels of one frame into geometry. The layers without tags are blended and read as one
// picture. Each tagged layer is read by itself, where it is at least half opaque.
#include "import/aseprite/importer.h"

#include "geometry/path/path.h"
#include "geometry/raster/trace.h"
#include "import/image/image.h"

#include <string.h>

typedef struct frame_drawer {
    gw_sprite_importer *importer;
    gw_arena *scratch;
    int frame;
    bool *chosen;      // room for a choice of layers
    int *places;       // of each layer, from back to front
    int first_blended; // the layer that holds the blended picture; or GW_NONE
    gw_pixel_map blended;
} frame_drawer;

// Numbers the layers of a group from `next` on, and returns the next number.
static int place_layers(frame_drawer *d, int group, int next)
{
    const gw_sprite *sprite = &d->importer->sprite;
    gw_int_array stack = gw_stack_layers(d->scratch, sprite, d->frame, group);
    for (int i = 0; i < stack.count; i++) {
        int layer = stack.items[i];
        d->places[layer] = next++;
        next = sprite->layers.items[layer].is_group ? place_layers(d, layer, next) : next;
    }
    return next;
}

// The blended layers from a place on. People fade a collision layer to see the art through it, so
// its opacity does not count.
static gw_layer_choice choose_blended(const frame_drawer *d, int from)
{
    gw_layer_choice choice = {d->frame, d->chosen, false};
    for (int i = 0; i < d->importer->sprite.layers.count; i++) {
        const gw_layer_role *role = &d->importer->roles[i];
        d->chosen[i] = role->use == GW_LAYER_BLENDED && d->places[i] >= from;
        choice.as_masks |= d->chosen[i] && role->is_collision_layer;
    }
    return choice;
}

static gw_image_source source_of(const frame_drawer *d, gw_bitmap bitmap, const char *name)
{
    return (gw_image_source){.file = d->importer->sprite.file,
                             .pixels = gw_pixels_of_bitmap(bitmap),
                             .x = bitmap.box.x,
                             .y = bitmap.box.y,
                             .name = name};
}

static void class_blended(frame_drawer *d)
{
    gw_sprite_importer *importer = d->importer;
    gw_request *load = importer->load;
    gw_arena *scratch = gw_arena_open(d->scratch);
    gw_bitmap bitmap = gw_render_layer(&importer->renderer, scratch, choose_blended(d, 0), GW_NONE,
                                       gw_canvas_of(&importer->sprite));
    int note_count = load->report.notes.count;
    d->blended = gw_class_pixels(load->wants_pixels ? load->report.arena : importer->arena,
                                 importer->arena, source_of(d, bitmap, NULL), &importer->palette,
                                 &importer->options, &load->report);
    load->report.notes.count = importer->has_noted_mode ? note_count : load->report.notes.count;
    importer->has_noted_mode = true;
    importer->drawing.lists_ground |= d->blended.ground != 0;
    if (load->wants_pixels) {
        load->pixels = (gw_painted_pixels){d->blended.values, bitmap.box.width, bitmap.box.height,
                                           importer->options.scale};
        d->blended.values = NULL;
    }
    gw_arena_close(scratch);
}

// The blended picture comes first in the drawing, so a tagged layer must give way to the blended
// layers that lie over it.
static void clear_covered(frame_drawer *d, gw_arena *scratch, int layer, gw_bitmap bitmap)
{
    gw_bitmap cover = gw_render_layer(&d->importer->renderer, scratch,
                                      choose_blended(d, d->places[layer]), GW_NONE, bitmap.box);
    for (size_t i = 0; i < (size_t)bitmap.box.width * (size_t)bitmap.box.height; i++) {
        bitmap.pixels[i].a = cover.pixels[i].a >= 128 ? 0 : bitmap.pixels[i].a;
    }
}

// A tagged layer may well be art, so by default its colours count only if they are the materials'.
static gw_pixel_map class_tagged(const frame_drawer *d, int layer, gw_bitmap bitmap)
{
    gw_sprite_importer *importer = d->importer;
    const gw_layer_role *role = &importer->roles[layer];
    gw_image_source source = source_of(d, bitmap, role->name);
    gw_solid mode = importer->options.solid;
    gw_pixel_map map = {0};
    if (!role->has_material && role->use != GW_LAYER_ENTITIES &&
        (mode == GW_SOLID_DEFAULT || mode == GW_SOLID_COLORS) &&
        gw_palette_has_colors(&importer->palette)) {
        gw_class_by_color(importer->arena, importer->arena, &map, source, &importer->palette);
        if (mode == GW_SOLID_COLORS || gw_fits_palette(&map)) {
            return map;
        }
    }
    gw_class_by_threshold(importer->arena, &map, source, GW_SOLID_ALPHA, 1);
    return map;
}

static void draw_shapes(const frame_drawer *d, int parent, const gw_pixel_map *map, gw_vec2 corner)
{
    gw_sprite_importer *importer = d->importer;
    double scale = importer->options.scale;
    int values[256] = {GW_EMPTY};
    for (int i = 1; i < GW_COUNT_OF(values); i++) {
        values[i] = i;
    }
    gw_grid grid = gw_choose_grid(d->scratch, gw_bounds_of_crop(gw_canvas_of(&importer->sprite)),
                                  (gw_place){.file = importer->sprite.file});
    gw_area area =
        gw_trace_cells(d->scratch, (gw_cells){map->values, map->width, map->height, values},
                       gw_translation(corner), grid, importer->options.tolerance / scale);
    const gw_region *regions = gw_area_regions(d->scratch, &area, grid);
    for (int i = 0; i < area.faces.count; i++) {
        gw_step_array steps = {0};
        for (int r = 0; r < regions[i].ring_count; r++) {
            gw_ring ring = regions[i].rings[r];
            for (int k = 0; k < ring.count; k++) {
                GW_PUSH(importer->arena, steps,
                        (gw_step){.verb = k == 0 ? GW_MOVE : GW_LINE, .to = ring.points[k]});
            }
            GW_PUSH(importer->arena, steps, (gw_step){.verb = GW_CLOSE});
        }
        gw_object shape =
            gw_painted_box(importer->arena, parent, scale, (gw_bounds){{0, 0}, {1, 1}},
                           map->swatches[regions[i].material]);
        shape.element = "path";
        shape.path = (gw_path){steps.items, steps.count};
        GW_PUSH(importer->arena, importer->drawing.objects, shape);
    }
}

// Each blob is a group, so that it has its own piece of the layer's art.
static void draw_entities(const frame_drawer *d, int layer, int parent, gw_pixel_map map,
                          gw_crop box, gw_layer_art art)
{
    gw_sprite_importer *importer = d->importer;
    double scale = importer->options.scale;
    bool *rows = GW_ALLOC(d->scratch, bool, map.height);
    memset(rows, true, (size_t)map.height);
    map.material_count = 0;
    gw_lift_blobs(d->scratch, &map, rows, importer->sprite.file);
    for (int i = 0; i < map.blobs.count; i++) {
        gw_bounds own = map.blobs.items[i].bounds;
        gw_crop part = {box.x + (int)own.min.x, box.y + (int)own.min.y,
                        (int)(own.max.x - own.min.x), (int)(own.max.y - own.min.y)};
        int group = importer->drawing.objects.count;
        GW_PUSH(importer->arena, importer->drawing.objects,
                gw_plain_image_object(GW_OBJECT_GROUP, parent, scale));
        GW_PUSH(importer->arena, importer->drawing.objects,
                gw_painted_box(importer->arena, group, scale, gw_bounds_of_crop(part), NULL));
        gw_draw_layer_art(importer, group, layer, art, part);
    }
}

// Returns false if the layer is empty in this frame.
static bool draw_tagged(frame_drawer *d, int layer, int group, gw_layer_art art)
{
    gw_sprite_importer *importer = d->importer;
    gw_layer_use use = importer->roles[layer].use;
    gw_layer_choice choice = {d->frame, d->chosen, true};
    d->chosen[layer] = true;
    gw_crop box = gw_box_of_layers(&importer->sprite, choice, layer);
    if (box.width == 0) {
        return false;
    }
    gw_arena *scratch = gw_arena_open(d->scratch);
    gw_bitmap bitmap = gw_render_layer(&importer->renderer, scratch, choice, layer, box);
    if (use == GW_LAYER_TERRAIN) {
        clear_covered(d, scratch, layer, bitmap);
    }
    gw_pixel_map map = class_tagged(d, layer, bitmap);
    gw_arena_close(scratch);

    gw_vec2 corner = {box.x, box.y};
    double scale = importer->options.scale;
    if (use == GW_LAYER_ENTITIES) {
        draw_entities(d, layer, group, map, box, art);
        return true;
    }
    if (use == GW_LAYER_SHAPES) {
        draw_shapes(d, group, &map, corner);
    } else {
        gw_draw_pixels(importer->arena, &importer->drawing, group, &map, corner, scale);
    }
    gw_draw_blobs(importer->arena, &importer->drawing, group, &map, corner, scale);
    return true;
}

// A layer that gives nothing of its own still gets a grid, of no cells, so that the builder sees
// it as one with geometry, and chooses and names the same collision layers as before.
static void draw_content(frame_drawer *d, int layer, int group, gw_layer_art art)
{
    gw_sprite_importer *importer = d->importer;
    const gw_layer_role *role = &importer->roles[layer];
    double scale = importer->options.scale;
    gw_pixel_map none = {.material_count = 1, .ground = 1};
    if (role->use == GW_LAYER_BLENDED) {
        none = d->blended;
        none.values = layer == d->first_blended ? none.values : NULL;
        none.blobs.count = layer == d->first_blended ? none.blobs.count : 0;
    }
    bool is_tagged = role->use > GW_LAYER_BLENDED;
    bool is_drawn = is_tagged && draw_tagged(d, layer, group, art);
    if (!is_drawn && role->use < GW_LAYER_BODY && importer->sprite.layers.items[layer].has_cels) {
        gw_draw_pixels(importer->arena, &importer->drawing, group, &none, (gw_vec2){0, 0}, scale);
        gw_draw_blobs(importer->arena, &importer->drawing, group, &none, (gw_vec2){0, 0}, scale);
    }
    if (role->use != GW_LAYER_ENTITIES) {
        gw_draw_layer_art(importer, group, layer, art, art.bitmap.box);
    }
}

void gw_draw_sprite_layers(gw_sprite_importer *importer, int frame, int parent)
{
    const gw_sprite *sprite = &importer->sprite;
    int count = sprite->layers.count;
    gw_arena *scratch = gw_arena_open(importer->arena);
    frame_drawer d = {importer,
                      scratch,
                      frame,
                      GW_ZEROED(scratch, bool, count),
                      gw_filled_ints(scratch, count, GW_NONE),
                      .first_blended = GW_NONE};
    place_layers(&d, GW_NONE, 0);
    for (int i = count - 1; i >= 0; i--) {
        d.first_blended = importer->roles[i].use == GW_LAYER_BLENDED ? i : d.first_blended;
    }
    if (d.first_blended != GW_NONE || importer->load->wants_pixels) {
        class_blended(&d);
    }
    const gw_layer_art *art = gw_paint_layer_art(importer, scratch, frame);
    int *groups = GW_ALLOC(scratch, int, count);
    for (int i = 0; i < count; i++) {
        int outer = sprite->layers.items[i].parent;
        gw_object group =
            gw_object_of_layer(importer, i, outer == GW_NONE ? parent : groups[outer]);
        group.is_declared_layer = importer->roles[i].inherits_entity;
        const gw_cel *cel = gw_find_cel(sprite, frame, i);
        if (cel) {
            group.attributes =
                gw_with_user_data(importer->arena, group.attributes, "cel", cel->user_data);
        }
        if (parent != GW_NONE) {
            group.key =
                gw_format_text(importer->arena, "%s-%d", importer->roles[i].name, frame + 1);
        }
        groups[i] = importer->drawing.objects.count;
        GW_PUSH(importer->arena, importer->drawing.objects, group);
        draw_content(&d, i, groups[i], art[i]);
    }
    gw_arena_close(scratch);
}
