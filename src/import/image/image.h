// Painted levels: from a PNG to classed pixels, and from those to a drawing.
#pragma once

#include "import/image/pixel_map.h"
#include "level/drawing.h"

#include "base/report.h"

#define GW_IMAGE_TOLERANCE 0.75

bool gw_palette_has_colors(const gw_palette *palette);

// Whether nine pixels in ten are close to a material's colour.
static inline bool gw_fits_palette(const gw_pixel_map *map)
{
    return map->outlier_count <= map->visible_count / 10;
}

// Fails unless an image can be classed in that mode, with that palette.
void gw_check_image_request(gw_arena *arena, const char *file, const gw_palette *palette,
                            gw_solid mode);

// Classes the pixels in the mode that is asked for, or else chooses one, and says which. The values
// go in `arena`, and all else in `scratch`.
gw_pixel_map gw_class_pixels(gw_arena *arena, gw_arena *scratch, gw_image_source source,
                             const gw_palette *palette, const gw_load_options *options,
                             gw_report *report);

// Has the materials whose texture is "source" name the image, and span the level with it.
void gw_resolve_source_textures(gw_palette *palette, gw_image_source source, gw_report *report);

// An object of no name, in pixels that are `scale` wide in level space.
gw_object gw_plain_image_object(gw_object_type type, int parent, double scale);

gw_path gw_path_of_box(gw_arena *arena, gw_bounds box);

// An object that is a rectangle in a swatch's colour, or of `ground` for NULL.
gw_object gw_painted_box(gw_arena *arena, int parent, double scale, gw_bounds box,
                         const gw_swatch *swatch);

// These add a map's pixels as a grid, and its blobs as entities. `corner` is where the map lies on
// the canvas.
void gw_draw_pixels(gw_arena *arena, gw_drawing *drawing, int parent, const gw_pixel_map *map,
                    gw_vec2 corner, double scale);
void gw_draw_blobs(gw_arena *arena, gw_drawing *drawing, int parent, const gw_pixel_map *map,
                   gw_vec2 corner, double scale);

// The entities and the art, and the pixels too unless the map's values are NULL.
gw_drawing gw_draw_pixel_map(gw_arena *arena, const gw_pixel_map *map, gw_image_source source,
                             const gw_load_options *options, gw_report *report);
