// Chains around the outside of an area.
#pragma once

#include "geometry/colliders.h"

// Appends a one-sided loop for each ring of the area's outside. `regions` are the area's own; a
// loop shares their points where it can.
void gw_add_area_loops(gw_arena *arena, gw_chain_array *chains, const gw_area *area,
                       const gw_region *regions, gw_grid grid, double pixels_per_meter);
