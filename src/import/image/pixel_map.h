// An image with its pixels classed: a byte for each, and what else was found on the way.
#pragma once

#include "codec/png_reader.h"
#include "level/palette.h"

#include <groundwork/load.h>

enum {
    GW_MOST_SWATCHES = 254 // 0 is empty, and 255 marks pixels for a while
};

// A PNG, or pixels that another format has given.
typedef struct gw_image_source {
    gw_bytes content;
    const char *path; // NULL if it has none
    const char *file; // what messages call it
    gw_pixels pixels; // used in place of the content, unless their bytes are NULL
    int x, y;         // where its corner lies on the canvas
    const char *name; // of its layer, or NULL
} gw_image_source;

static inline gw_png *gw_open_image(gw_arena *arena, gw_image_source source, int kept_rows)
{
    return source.pixels.bytes ? gw_open_pixels(arena, source.pixels)
                               : gw_open_png(arena, source.content, source.file, kept_rows);
}

// Touching pixels of one entity colour.
typedef struct gw_blob {
    int value;
    gw_bounds bounds; // in the image's pixels
} gw_blob;

// Pixels of much the same colour, which is far from every swatch and is no blend along an edge.
typedef struct gw_color_outlier {
    gw_color color; // of the first of them,
    int x, y;       // and its place
    int value;      // that it was given
    int count;
} gw_color_outlier;

// A value of 0 is empty. Those up to `material_count` are the level's materials in order, and the
// later ones are entities. These are gone from the finished map.
typedef struct gw_pixel_map {
    uint8_t *values; // row after row
    int width, height;
    int material_count;
    int ground; // the value of all that is solid, if colours do not count; else 0
    const gw_swatch *swatches[256]; // for each value that may occur, if colours count
    GW_ARRAY(gw_blob) blobs;
    GW_ARRAY(gw_color_outlier) outliers; // the most pixels first
    int outlier_count, visible_count;    // of pixels
    bool has_misses;                     // some flat colour is not that of any swatch
    int pinhole_count; // of transparent pixels, where they were too few to choose the mode
} gw_pixel_map;

static inline uint8_t *gw_map_row(const gw_pixel_map *map, int y)
{
    return map->values + (size_t)y * (size_t)map->width;
}

static inline bool gw_map_holds(const gw_pixel_map *map, int x, int y)
{
    return x >= 0 && y >= 0 && x < map->width && y < map->height;
}

// The two ways to class an image. `values` is allocated in `arena` unless the map has them already.

// Gives `solid` to the pixels that the mode takes. Returns the mode, with the default settled.
gw_solid gw_class_by_threshold(gw_arena *arena, gw_pixel_map *map, gw_image_source source,
                               gw_solid mode, uint8_t solid);

// Some swatch has a colour, and there are at most GW_MOST_SWATCHES. Lists go in `scratch`.
void gw_class_by_color(gw_arena *arena, gw_arena *scratch, gw_pixel_map *map,
                       gw_image_source source, const gw_palette *palette);

// Moves entities from the marked rows' values to the map's blobs.
void gw_lift_blobs(gw_arena *arena, gw_pixel_map *map, const bool *marked_rows, const char *file);
