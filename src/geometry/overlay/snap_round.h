// Snap rounding: segments are bent onto grid points so that they meet only at those.
#pragma once

#include "geometry/grid.h"

#include <stdlib.h>

typedef struct gw_segment {
    gw_point a, b;
} gw_segment;

// A point that a segment is to pass through, between its ends.
typedef struct gw_bend {
    int segment;
    gw_point at;
} gw_bend;

typedef GW_ARRAY(gw_bend) gw_bend_array;

// A key that sorts by segment, and then along it from its start. The grid points that a segment
// passes form a staircase, so their distance by the axes puts them in order.
static inline uint64_t gw_key_along(int segment, gw_point start, gw_point at)
{
    return (uint64_t)segment << 32 |
           ((uint64_t)abs(at.x - start.x) + (uint64_t)abs(at.y - start.y));
}

// The bends in order of segment, and along each from a to b. Every b must be some segment's a, as
// it is in rings. Once bent, two segments coincide or touch at their ends, or do not touch at all.
gw_bend_array gw_snap_round(gw_arena *arena, const gw_segment *segments, int count);
