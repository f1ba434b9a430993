// Brings links up to date when tiles have been replaced.
#pragma once

#include "navigation/platformer/graph.h"

// This is a gw_tile_kind's `finish`.
void gw_relink(gw_arena *arena, gw_live_tiles *tiles, const gw_tile_order *orders, void *const *old,
               int count);
