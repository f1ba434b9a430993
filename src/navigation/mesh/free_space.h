// The free space within one tile, from the obstacles near it alone.
#pragma once

#include "geometry/area.h"
#include "navigation/mesh/navmesh.h"
#include "navigation/mesh/obstacles.h"

// In grid steps: no obstacle that is further from a tile has any effect on it.
int gw_obstacle_reach(const gw_navigation *navigation);

// The surroundings are those of the tile's box, grown by that reach.
gw_area gw_free_space(gw_arena *arena, const gw_navigation *navigation, gw_grid_box tile,
                      const gw_surroundings *near);
