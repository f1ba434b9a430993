// A level with a terrain's bodies, joints and bodies' art in place of its own.
#pragma once

#include "terrain/terrain.h"

// Unless `copies` is set, the level points into the terrain until its next edit, and each broken
// body keeps the origin that its pose is measured from.
void gw_join_bodies(gw_arena *arena, gw_level *level, const gw_terrain *terrain, bool copies);
