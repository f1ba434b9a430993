// The corners of the borders between cells, linked so that a walk along them never looks at a cell.
#pragma once

#include "geometry/grid.h"

// A byte for each cell, row after row. Cell (i, j) is the square from (i, j) to (i + 1, j + 1).
typedef struct gw_cells {
    const uint8_t *values;
    int width, height;
    const int *materials; // a different one for each value that occurs; GW_EMPTY for 0
} gw_cells;

// The ways out of a junction, where over two borders meet. Each is a left turn from the one before.
typedef enum gw_arm {
    GW_PLUS_X,
    GW_PLUS_Y,
    GW_MINUS_X,
    GW_MINUS_Y,
    GW_ARM_COUNT,
} gw_arm;

// Points 2i and 2i + 1 are the ends of an edge along a row, and they stand in reading order. An
// edge along a column links two such ends. To reach a junction, it links to an edge of no length
// there, at that edge's even end.
typedef struct gw_corners {
    const gw_point *points;
    const int *links; // for each point another; or, at a junction, ~(GW_ARM_COUNT * junction + arm)
    int count;
    int junction_count;
} gw_corners;

gw_corners gw_find_corners(gw_arena *arena, gw_cells cells);

// Sets a bit for each byte that differs, in so many words of 64.
void gw_mark_differences(const uint8_t *a, const uint8_t *b, int word_count, uint64_t *bits);
void gw_portable_mark_differences(const uint8_t *a, const uint8_t *b, int word_count,
                                  uint64_t *bits);
