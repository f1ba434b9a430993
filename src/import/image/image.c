// Chooses how an image is classed, warns of its outlying colours, and makes a drawing of it.
#include "import/image/image.h"

#include "base/color.h"
#include "base/file.h"
#include "codec/png_profile.h"
#include "geometry/path/path.h"
#include "import/request.h"

enum {
    MOST_LISTED_OUTLIERS = 5
};

bool gw_palette_has_colors(const gw_palette *palette)
{
    for (int i = 0; i < palette->swatches.count; i++) {
        if (palette->swatches.items[i].has_color) {
            return true;
        }
    }
    return false;
}

static void warn_of_outliers(gw_arena *scratch, const gw_pixel_map *map, gw_image_source source,
                             double scale, gw_report *report)
{
    int left = map->outlier_count;
    for (int i = 0; i < gw_min(map->outliers.count, MOST_LISTED_OUTLIERS + 1); i++) {
        const gw_color_outlier *outlier = &map->outliers.items[i];
        int x = source.x + outlier->x;
        int y = source.y + outlier->y;
        gw_place place = {.file = source.file, .object = source.name, .located = true};
        place.position = (gw_vec2){(x + 0.5) * scale, (y + 0.5) * scale};
        gw_buffer color = {.arena = scratch};
        gw_append_color(&color, outlier->color);
        if (i == MOST_LISTED_OUTLIERS && left > outlier->count) {
            gw_warn(report, place,
                    "%d more pixels are far from every material's colour, such as %s at (%d, %d); "
                    "if the image is not colour-coded, use the option 'solid' set to 'alpha' or "
                    "the option 'solid' set to 'dark'",
                    left, color.data, x, y);
            break;
        }
        gw_warn(report, place,
                "%d pixel%s of about %s, starting at (%d, %d), %s far from every material's colour "
                "and taken as %s; repaint, or add the colour to the materials file",
                outlier->count, outlier->count == 1 ? "" : "s", color.data, x, y,
                outlier->count == 1 ? "is" : "are",
                outlier->value == 0 ? "empty"
                                    : gw_format_text(scratch, "'%s'",
                                                     map->swatches[outlier->value]->material.name));
        left -= outlier->count;
    }
}

static void warn_of_gamut(gw_arena *scratch, const gw_pixel_map *map, gw_image_source source,
                          gw_report *report)
{
    bool misses = map->has_misses || map->outlier_count > 0;
    const char *name = misses ? gw_wide_gamut_of_png(scratch, source.content) : NULL;
    if (name) {
        gw_warn(report, (gw_place){.file = source.file},
                "the image has a wide-gamut colour profile ('%s'), and its stored colours miss the "
                "materials'; convert it to sRGB as you export it",
                name);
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

static void note_threshold(gw_report *report, const gw_pixel_map *map, gw_solid mode,
                           bool was_asked)
{
    bool is_alpha = mode == GW_SOLID_ALPHA;
    const char *reason = is_alpha                 ? "since some pixels are transparent"
                         : map->pinhole_count > 0 ? "since only a few stray pixels are transparent"
                                                  : "since no pixel is transparent";
    gw_note(report, "solid: %s, %s: %s", is_alpha ? "alpha" : "dark",
            was_asked ? "as asked" : reason,
            is_alpha ? "pixels that are at least half opaque" : "opaque pixels darker than half");
}

void gw_check_image_request(gw_arena *arena, const char *file, const gw_palette *palette,
                            gw_solid mode)
{
    if (mode != GW_SOLID_DEFAULT && mode < GW_SOLID_COLORS) {
        gw_fail(arena, GW_BAD_ARGUMENT, (gw_place){.file = file},
                "the option 'solid' set to '%s' is not a mode for PNG or Aseprite; use colors, "
                "alpha or dark",
                gw_mode_names[mode]);
    }
    if (palette->swatches.count > GW_MOST_SWATCHES) {
        gw_fail(arena, GW_OVER_LIMIT, palette->swatches.items[GW_MOST_SWATCHES].place,
                "an image can have only %d materials; remove some", GW_MOST_SWATCHES);
    }
    if (mode == GW_SOLID_COLORS && !gw_palette_has_colors(palette)) {
        gw_fail(arena, GW_BAD_INPUT, (gw_place){.file = file},
                "the option 'solid' set to 'colors' needs a materials file with colours in it; "
                "make one with "
                "'groundwork palette', or use the option 'solid' set to 'alpha' or the option "
                "'solid' set to 'dark'");
    }
}

gw_pixel_map gw_class_pixels(gw_arena *arena, gw_arena *scratch, gw_image_source source,
                             const gw_palette *palette, const gw_load_options *options,
                             gw_report *report)
{
    gw_solid mode = options->solid;
    bool was_asked = mode != GW_SOLID_DEFAULT;
    gw_check_image_request(scratch, source.file, palette, mode);
    gw_pixel_map map = {0};
    if (was_asked ? mode == GW_SOLID_COLORS : gw_palette_has_colors(palette)) {
        gw_class_by_color(arena, scratch, &map, source, palette);
        warn_of_gamut(scratch, &map, source, report);
        if (was_asked || !palette->is_shared || gw_fits_palette(&map)) {
            gw_note(report, "solid: colors, %s: each pixel is the material of the nearest colour",
                    was_asked ? "as asked" : "since there is a materials file");
            warn_of_outliers(scratch, &map, source, options->scale, report);
            return map;
        }
        gw_note(report,
                "colours: not those of the folder's materials file, which %d of %d pixels are far "
                "from; the option 'solid' set to 'colors' uses them all the same",
                map.outlier_count, map.visible_count);
    }
    mode = gw_class_by_threshold(arena, &map, source, mode, value_of_ground(palette));
    note_threshold(report, &map, mode, was_asked);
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

gw_object gw_plain_image_object(gw_object_type type, int parent, double scale)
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
        .transform = {.x = {scale, 0}, .y = {0, scale}},
        .source = "",
        .opacity = 1,
    };
}

gw_path gw_path_of_box(gw_arena *arena, gw_bounds box)
{
    gw_step_array steps = {0};
    gw_add_rectangle(arena, &steps, box, (gw_vec2){0, 0});
    return (gw_path){steps.items, steps.count};
}

// The builder knows a swatch by its colour, and rules also by its name as a class.
gw_object gw_painted_box(gw_arena *arena, int parent, double scale, gw_bounds box,
                         const gw_swatch *swatch)
{
    gw_object object = gw_plain_image_object(GW_OBJECT_SHAPE, parent, scale);
    object.element = "rect";
    object.path = gw_path_of_box(arena, box);
    object.fill.painted = true;
    object.classes = swatch ? swatch->material.name : "ground";
    if (swatch) {
        object.fill = (gw_paint){true, true, swatch->material.color};
    }
    return object;
}

// The grid has a prototype for each material. One that no pixel can have is an empty group.
void gw_draw_pixels(gw_arena *arena, gw_drawing *drawing, int parent, const gw_pixel_map *map,
                    gw_vec2 corner, double scale)
{
    gw_object group = gw_plain_image_object(GW_OBJECT_GROUP, parent, scale);
    gw_cell_grid *grid = GW_ALLOC(arena, gw_cell_grid, 1);
    *grid =
        (gw_cell_grid){group.transform, .prototype_count = map->material_count, .is_picture = true};
    if (map->values) {
        GW_PUSH(
            arena, grid->patches,
            (gw_patch){(int)corner.x, (int)corner.y, map->width, map->height, map->values, NULL});
    }
    group.cells = grid;
    int index = drawing->objects.count;
    GW_PUSH(arena, drawing->objects, group);
    for (int value = 1; value <= map->material_count; value++) {
        gw_object prototype = gw_plain_image_object(GW_OBJECT_GROUP, index, scale);
        if (map->swatches[value] || value == map->ground) {
            prototype = gw_painted_box(arena, index, scale, (gw_bounds){{0, 0}, {1, 1}},
                                       map->swatches[value]);
        }
        GW_PUSH(arena, drawing->objects, prototype);
    }
}

void gw_draw_blobs(gw_arena *arena, gw_drawing *drawing, int parent, const gw_pixel_map *map,
                   gw_vec2 corner, double scale)
{
    for (int i = 0; i < map->blobs.count; i++) {
        const gw_blob *blob = &map->blobs.items[i];
        gw_bounds box = {gw_add(blob->bounds.min, corner), gw_add(blob->bounds.max, corner)};
        gw_object entity = gw_painted_box(arena, parent, scale, box, map->swatches[blob->value]);
        GW_PUSH(arena, drawing->objects, entity);
    }
}

gw_drawing gw_draw_pixel_map(gw_arena *arena, const gw_pixel_map *map, gw_image_source source,
                             const gw_load_options *options, gw_report *report)
{
    double scale = options->scale;
    gw_bounds frame = {{0, 0}, {map->width, map->height}};
    gw_drawing drawing = {.file = source.file,
                          .is_untraced = !map->values,
                          .lists_ground = map->ground != 0,
                          .bounds.max = gw_mul(frame.max, scale)};
    if (options->art && source.path) {
        gw_object image = gw_plain_image_object(GW_OBJECT_IMAGE, GW_NONE, scale);
        image.key = image.element = "image";
        image.source = gw_file_name(source.path);
        image.paints_terrain = true;
        image.path = gw_path_of_box(arena, frame);
        GW_PUSH(arena, drawing.objects, image);
    } else if (options->art) {
        gw_warn(report, (gw_place){.file = source.file},
                "the image has no path, so it cannot be kept as art; load it with one");
    }
    if (map->values) {
        gw_draw_pixels(arena, &drawing, GW_NONE, map, frame.min, scale);
    }
    gw_draw_blobs(arena, &drawing, GW_NONE, map, frame.min, scale);
    return drawing;
}
