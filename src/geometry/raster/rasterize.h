// How much of each pixel some rings cover.
#pragma once

#include "base/arena.h"

#include <groundwork/geometry.h>

// Pixels in a row that are covered alike.
typedef struct gw_run_of_pixels {
    int x, y, count;
    int coverage; // from 1 to 255
} gw_run_of_pixels;

typedef struct gw_coverage {
    const gw_run_of_pixels *runs; // from the top down, and from left to right
    int count;
} gw_coverage;

// Fills the polylines, each taken as closed, by the non-zero rule. Pixel (i, j) is the square from
// (i, j) to (i + 1, j + 1); those outside the width and height are left out. Coverage is the true
// area, except in a pixel where rings overlap in part: there their signed areas add up.
gw_coverage gw_rasterize(gw_arena *arena, gw_polylines rings, int width, int height);
