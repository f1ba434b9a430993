// Makes a tile's barriers and nodes.
#pragma once

#include "navigation/bodies.h"
#include "navigation/platformer/graph.h"

// How far beyond its square a tile must know the barriers.
gw_vec2 gw_overlap_of_tiles(const gw_agent *agent);

// A gw_platform_tile without links, or NULL. This is a gw_tile_kind's `make`.
void *gw_make_surfaces(gw_arena *arena, const gw_live_tiles *tiles, const gw_tile_order *order);
