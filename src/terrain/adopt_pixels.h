// Makes a terrain that is only pixels: it has no outlines, chunks or colliders.
#pragma once

#include "base/arena.h"

#include <groundwork/level.h>

// The most materials that a byte for each pixel can tell apart.
#define GW_MOST_PIXEL_MATERIALS 255

// A byte for each pixel, row after row: 0 where it is empty, and else its material plus 1.
typedef struct gw_painted_pixels {
    uint8_t *bytes;
    int width, height;
    double scale; // pixel (i, j) is the square from (i, j) * scale to (i + 1, j + 1) * scale
} gw_painted_pixels;

// Publishes `arena` as the terrain, so this is the last thing that the job does. Nothing is copied:
// the bytes and the level must lie in that arena. The level gives the materials, and whatever else
// the game should find in it, such as entities; its bodies have no geometry.
struct gw_terrain *gw_adopt_pixels(gw_arena *arena, const gw_level *level,
                                   gw_painted_pixels pixels);
