// The outlines of tiles or pixels, in linear time and with no overlay.
#pragma once

#include "geometry/area.h"

// A byte for each cell, row after row.
typedef struct gw_cells {
    const uint8_t *values;
    int width, height;
    const int *materials; // for each value that occurs, its material or GW_EMPTY
} gw_cells;

// Cell (i, j) is the square from (i, j) to (i + 1, j + 1). Cells that touch only at a corner are
// not connected.
gw_area gw_trace_cells(gw_arena *arena, gw_cells cells);
