// The promises about regions, triangles, pieces and chains, checked with GEOS. Each function
// returns the first one that is broken, or NULL. The oracle must have been started.
#pragma once

#include "support/oracle.h"

#include <groundwork/level.h>

const char *region_fault(gw_arena *arena, gw_regions regions);
const char *triangle_fault(gw_arena *arena, const gw_region *region, gw_triangles triangles);
const char *piece_fault(gw_arena *arena, gw_regions regions, gw_pieces pieces, double meter);
const char *chain_fault(gw_arena *arena, gw_regions regions, gw_chains chains, double meter);

// All of those, for every body.
const char *level_fault(gw_arena *arena, const gw_level *level);
