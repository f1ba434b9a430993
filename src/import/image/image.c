// Chooses how an image is classed, warns of its stray colours, and makes a drawing of it.
#include "import/image/image.h"

#include "base/color.h"
#include "base/file.h"
#include "geometry/path/path.h"

enum {
    MOST_LISTED_STRAYS = 5
};

static bool has_colors(const gw_palette *palette)
{
    for (int i = 0; i < palette->swatches.count; i++) {
        if (palette->swatches.items[i].has_color) {
            return true;
        }
    }
    return false;
}

static void warn_of_strays(gw_arena *scratch, const gw_pixel_map *map, const char *file,
                           double scale, gw_report *report)
{
    int left = map->stray_count;
    for (int i = 0; i < gw_min(map->strays.count, MOST_LISTED_STRAYS + 1); i++) {
        const gw_stray *stray = &map->strays.items[i];
        gw_place place = {.file = file, .located = true};
        place.position = (gw_vec2){(stray->x + 0.5) * scale, (stray->y + 0.5) * scale};
        gw_buffer color = {.arena = scratch};
        gw_append_color(&color, stray->color);
        if (i == MOST_LISTED_STRAYS && left > stray->count) {
            gw_warn(report, place,
                    "%d more pixels are far from every material's colour, such as %s at (%d, %d); "
                    "if the image is not colour-coded, use --solid alpha or --solid dark",
                    left, color.data, stray->x, stray->y);
            break;
        }
        gw_warn(report, place,
                "%d pixel%s of about %s, starting at (%d, %d), %s far from every material's colour "
                "and taken as %s; repaint, or add the colour to the materials file",
                stray->count, stray->count == 1 ? "" : "s", color.data, stray->x, stray->y,
                stray->count == 1 ? "is" : "are",
                stray->value == 0
                    ? "empty"
                    : gw_format_text(scratch, "'%s'", map->swatches[stray->value]->material.name));
        left -= stray->count;
    }
}

// The value of `ground`, which follows the declared materials unless it is one of them.
static uint8_t value_of_ground(const gw_palette *palette)
{
    int value = 1;
    for (int i = 0; i < palette->swatches.count; i++) {
        const gw_swatch *swatch = &palette->swatches.items[i];
        if (!swatch->empty && !swatch->entity) {
            if (gw_same_text(swatch->material.name, "ground")) {
                break;
            }
            value++;
        }
    }
    return (uint8_t)value;
}

static void note_threshold(gw_report *report, gw_solid mode, bool was_asked)
{
    bool is_alpha = mode == GW_SOLID_ALPHA;
    const char *reason =
        is_alpha ? "since some pixels are transparent" : "since no pixel is transparent";
    gw_note(report, "solid: %s, %s: %s", is_alpha ? "alpha" : "dark",
            was_asked ? "as asked" : reason,
            is_alpha ? "pixels that are at least half opaque" : "opaque pixels darker than half");
}

static void check_request(gw_arena *arena, const char *file, const gw_palette *palette,
                          gw_solid mode)
{
    if (palette->swatches.count > GW_MOST_SWATCHES) {
        gw_fail(arena, GW_OVER_LIMIT, palette->swatches.items[GW_MOST_SWATCHES].place,
                "an image can have only %d materials; remove some", GW_MOST_SWATCHES);
    }
    if (mode == GW_SOLID_COLORS && !has_colors(palette)) {
        gw_fail(arena, GW_BAD_INPUT, (gw_place){.file = file},
                "--solid colors needs a materials file with colours in it; make one with "
                "'groundwork palette', or use --solid alpha or --solid dark");
    }
}

gw_pixel_map gw_class_pixels(gw_arena *arena, gw_arena *scratch, gw_image_source source,
                             const gw_palette *palette, const gw_load_options *options,
                             gw_report *report)
{
    gw_solid mode = options->solid;
    bool was_asked = mode != GW_SOLID_DEFAULT;
    check_request(scratch, source.file, palette, mode);
    gw_pixel_map map = {0};
    if (was_asked ? mode == GW_SOLID_COLORS : has_colors(palette)) {
        gw_class_by_color(arena, scratch, &map, source.content, source.file, palette);
        if (was_asked || !palette->is_shared || map.stray_count <= map.visible_count / 10) {
            gw_note(report, "solid: colors, %s: each pixel is the material of the nearest colour",
                    was_asked ? "as asked" : "since there is a materials file");
            warn_of_strays(scratch, &map, source.file, options->scale, report);
            return map;
        }
        gw_note(report,
                "colours: not those of the folder's materials file, which %d of %d pixels are far "
                "from; --solid colors uses them all the same",
                map.stray_count, map.visible_count);
    }
    mode = gw_class_by_threshold(arena, &map, source.content, source.file, mode,
                                 value_of_ground(palette));
    note_threshold(report, mode, was_asked);
    return map;
}

void gw_resolve_source_textures(gw_palette *palette, gw_image_source source, gw_report *report)
{
    for (int i = 0; i < palette->swatches.count; i++) {
        gw_swatch *swatch = &palette->swatches.items[i];
        if (!gw_same_text(swatch->material.texture, "source")) {
            continue;
        }
        swatch->material.texture = source.path ? gw_file_name(source.path) : "";
        swatch->material.texture_spans_level = source.path != NULL;
        if (!source.path) {
            gw_warn(report, swatch->place,
                    "the image has no path, so it cannot be a texture; load it with one");
        }
    }
}

typedef struct sketcher {
    gw_arena *arena;
    gw_drawing drawing;
    gw_transform scaling;
} sketcher;

static gw_object plain_object(const sketcher *s, gw_object_type type, int parent)
{
    return (gw_object){
        .type = type,
        .parent = parent,
        .label = "",
        .key = "",
        .element = "pixels",
        .classes = "",
        .description = "",
        .clip = GW_NONE,
        .transform = s->scaling,
        .source = "",
        .opacity = 1,
    };
}

static gw_path box_path(gw_arena *arena, gw_bounds box)
{
    gw_step_array steps = {0};
    gw_add_rectangle(arena, &steps, box, (gw_vec2){0, 0});
    return (gw_path){steps.items, steps.count};
}

// The builder knows a swatch by its colour, and rules also by its name as a class.
static gw_object painted_box(const sketcher *s, int parent, gw_bounds box, const gw_swatch *swatch)
{
    gw_object object = plain_object(s, GW_OBJECT_SHAPE, parent);
    object.element = "rect";
    object.path = box_path(s->arena, box);
    object.fill.painted = true;
    object.classes = swatch ? swatch->material.name : "ground";
    if (swatch) {
        object.fill = (gw_paint){true, true, swatch->material.color};
    }
    return object;
}

// A grid with a prototype for each material. One that no pixel can have is an empty group.
static void draw_pixels(sketcher *s, const gw_pixel_map *map)
{
    gw_cell_grid *grid = GW_ALLOC(s->arena, gw_cell_grid, 1);
    *grid = (gw_cell_grid){s->scaling, .prototype_count = map->material_count, .is_picture = true};
    GW_PUSH(s->arena, grid->patches, (gw_patch){0, 0, map->width, map->height, map->values, NULL});
    int parent = s->drawing.objects.count;
    gw_object group = plain_object(s, GW_OBJECT_GROUP, GW_NONE);
    group.cells = grid;
    GW_PUSH(s->arena, s->drawing.objects, group);
    for (int value = 1; value <= map->material_count; value++) {
        gw_object prototype = plain_object(s, GW_OBJECT_GROUP, parent);
        if (map->swatches[value] || value == map->ground) {
            prototype = painted_box(s, parent, (gw_bounds){{0, 0}, {1, 1}}, map->swatches[value]);
        }
        GW_PUSH(s->arena, s->drawing.objects, prototype);
    }
}

gw_drawing gw_draw_pixel_map(gw_arena *arena, const gw_pixel_map *map, gw_image_source source,
                             const gw_load_options *options, gw_report *report)
{
    double scale = options->scale;
    gw_bounds frame = {{0, 0}, {map->width, map->height}};
    sketcher s = {
        .arena = arena,
        .drawing = {.file = source.file,
                    .is_untraced = !map->values,
                    .lists_ground = map->ground != 0,
                    .bounds.max = gw_mul(frame.max, scale)},
        .scaling = {.x = {scale, 0}, .y = {0, scale}},
    };
    if (options->art && source.path) {
        gw_object image = plain_object(&s, GW_OBJECT_IMAGE, GW_NONE);
        image.key = image.element = "image";
        image.source = gw_file_name(source.path);
        image.path = box_path(arena, frame);
        GW_PUSH(arena, s.drawing.objects, image);
    } else if (options->art) {
        gw_warn(report, (gw_place){.file = source.file},
                "the image has no path, so it cannot be kept as art; load it with one");
    }
    if (map->values) {
        draw_pixels(&s, map);
    }
    for (int i = 0; i < map->blobs.count; i++) {
        const gw_blob *blob = &map->blobs.items[i];
        gw_object entity = painted_box(&s, GW_NONE, blob->bounds, map->swatches[blob->value]);
        GW_PUSH(arena, s.drawing.objects, entity);
    }
    return s.drawing;
}
