// Replaces those of a navigation's tiles whose obstacles have changed.
#pragma once

#include "navigation/changes.h"
#include "navigation/mesh/navmesh.h"

// Checks the tiles that obstacles within the boxes could affect, and makes those that are missing.
// If this fails, the tiles are as they were.
void gw_rebuild_tiles(gw_arena *arena, gw_navigation *navigation, gw_bounds_array boxes);
