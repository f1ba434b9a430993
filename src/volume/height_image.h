// A picture whose brightness is a height.
#pragma once

#include "base/array.h"

typedef struct gw_height_image {
    int columns, rows;
    const uint16_t *samples; // row by row, from black at 0 to white at UINT16_MAX
} gw_height_image;

// The image with no more than so many columns and rows. Each sample is the mean of those whose
// centres it covers.
gw_height_image gw_shrink_heights(gw_arena *arena, gw_height_image image, int columns, int rows);

// From 0 to 1, interpolated between the pixels' centres. The point runs from (0, 0) at the top left
// corner to (1, 1); beyond those, the rim goes on.
double gw_height_in_image(const gw_height_image *image, gw_vec2 at);
