// Painted levels: from a PNG to classed pixels, and from those to a drawing.
#pragma once

#include "import/image/pixel_map.h"
#include "level/drawing.h"

#include "base/report.h"

#define GW_IMAGE_TOLERANCE 0.75

typedef struct gw_image_source {
    gw_bytes content;
    const char *path; // NULL if it has none
    const char *file; // what messages call it
} gw_image_source;

// Classes the pixels in the mode that is asked for, or else chooses one, and says which. The values
// go in `arena`, and all else in `scratch`.
gw_pixel_map gw_class_pixels(gw_arena *arena, gw_arena *scratch, gw_image_source source,
                             const gw_palette *palette, const gw_load_options *options,
                             gw_report *report);

// Has the materials whose texture is "source" name the image, and span the level with it.
void gw_resolve_source_textures(gw_palette *palette, gw_image_source source, gw_report *report);

// The entities and the art, and the pixels too unless the map's values are NULL.
gw_drawing gw_draw_pixel_map(gw_arena *arena, const gw_pixel_map *map, gw_image_source source,
                             const gw_load_options *options, gw_report *report);
