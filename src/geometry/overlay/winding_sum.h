// Weighted rings, and what their winding numbers add up to on each side of each edge. With weights
// in separate bits, one pass lays several partitions of the plane over one another.
#pragma once

#include "geometry/overlay/paint.h"

// Set `arena`, and leave the rest zero.
typedef struct gw_weighted_rings {
    gw_arena *arena;
    gw_point_array points;
    gw_span_array rings;  // of points
    gw_int_array weights; // for each point, that of its ring
} gw_weighted_rings;

void gw_add_weighted_ring(gw_weighted_rings *weighted, const gw_point *points, int count,
                          int weight);

// Adds some of an area's rings.
void gw_add_weighted_rings(gw_weighted_rings *weighted, const gw_area *area, gw_span rings,
                           int weight);

// The sums, in place of materials, for each edge of the arrangement of the rings.
gw_sides *gw_sum_windings(gw_arena *arena, const gw_weighted_rings *weighted,
                          const gw_arrangement *graph);

// Where the sum is positive, as material 0.
gw_area gw_positive_area(gw_arena *arena, const gw_weighted_rings *weighted);
