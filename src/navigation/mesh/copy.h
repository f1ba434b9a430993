// A navigation's polygons as plain data.
#pragma once

#include "base/arena.h"

#include <groundwork/navigation.h>

// Those of a whole level, in the arena.
const gw_navigation_mesh *gw_navigation_mesh_of_level(gw_arena *arena, const gw_level *level,
                                                      double radius);
