// Chains around the outside of an area.
#pragma once

#include "geometry/colliders.h"

// A point of an outline, and the material of the link that leaves it.
typedef struct gw_link {
    gw_point at;
    int material;
} gw_link;

typedef GW_ARRAY(gw_link) gw_link_array;

// A rectangle of the grid, sides included.
typedef struct gw_grid_box {
    gw_point low, high;
} gw_grid_box;

// The outside of an area that fills part of a box, cut at each vertex on the box's sides.
typedef struct gw_outside {
    gw_link_array links;
    gw_span_array loops;   // of links: the outlines that meet no side
    gw_span_array strands; // of links: from a side to a side, with both ends
} gw_outside;

// Appends a one-sided loop for each ring of the area's outside. `regions` are the area's own; a
// loop shares their points where it can.
void gw_add_area_loops(gw_arena *arena, gw_chain_array *chains, const gw_area *area,
                       const gw_region *regions, gw_grid grid, double pixels_per_meter);
