// Cuts a level's terrain body into chunks, and joins chunks into one body again.
#pragma once

#include "terrain/terrain.h"

// Cuts the body into chunks, for a terrain that has none yet. The arena gives scratch memory only.
void gw_cut_into_chunks(gw_arena *arena, gw_terrain *terrain, const gw_body *body);

// The level with the terrain's ground and materials, which are copied into the arena.
gw_level gw_join_chunks(gw_arena *arena, const gw_level *level, const gw_terrain *terrain);
