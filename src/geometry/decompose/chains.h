// Chains around the outside of an area.
#pragma once

#include "geometry/decompose/colliders.h"

// A point of an outline, and the material of the link that leaves it.
typedef struct gw_link {
    gw_point at;
    int material;
} gw_link;

typedef GW_ARRAY(gw_link) gw_link_array;

// A chain's links are longer than this, in grid steps. The margin is for 32-bit floats.
static inline double gw_shortest_link(gw_grid grid, double pixels_per_meter)
{
    return 1.05 * GW_SHORTEST_LINK_METERS * pixels_per_meter * grid.scale;
}

// Appends a one-sided chain along the path, rid of links that are too short. An open one keeps both
// its ends. Returns false if too little is left for a chain.
bool gw_add_repaired_chain(gw_arena *arena, gw_chain_array *chains, gw_link_array path, bool loop,
                           gw_grid grid, double pixels_per_meter);

// Appends a one-sided loop for each ring of the area's outside. `regions` are the area's own; a
// loop shares their points where it can.
void gw_add_area_loops(gw_arena *arena, gw_chain_array *chains, const gw_area *area,
                       const gw_region *regions, gw_grid grid, double pixels_per_meter);
