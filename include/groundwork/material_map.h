// A terrain as a byte for each pixel, to upload as a texture or to mask a painted level's art with.
#ifndef GROUNDWORK_MATERIAL_MAP_H
#define GROUNDWORK_MATERIAL_MAP_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

// It belongs to its terrain, and edits change it in place. Pixel (i, j) is the square whose top
// left corner is origin + (i, j) * pixel_size.
typedef struct gw_material_map {
    const uint8_t *bytes; // rows from the top, unpadded: 0 is empty, and else the material plus 1
    int width, height;
    gw_vec2 origin;
    double pixel_size; // in the level's pixels
} gw_material_map;

// The terrain's map, which covers the level's bounds and all its solid. The first call makes it,
// and so must not run during a query; from then on every edit keeps it up to date. Returns NULL and
// an error if the level has over 255 materials or the map would have over 2^28 pixels.
GW_API const gw_material_map *gw_get_material_map(gw_terrain *terrain, gw_error *error);

// The rectangle around all that has changed in the map since the last call, or all zero. The first
// time that there is a map, it is the whole map.
GW_API gw_crop gw_take_dirty_pixels(gw_terrain *terrain);

// Brings a rectangle of the game's own picture of the terrain up to date. `rgba` is the picture's
// top left pixel; it has the map's size, four bytes a pixel, and `stride` bytes a row. Empty pixels
// become all zero, those that a fill has changed take their material's colour, and the rest keep
// their looks. Does nothing if there is no map yet, or outside it.
GW_API void gw_mask_art(const gw_terrain *terrain, gw_crop pixels, uint8_t *rgba, size_t stride);

#ifdef __cplusplus
}
#endif

#endif
