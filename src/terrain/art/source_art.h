// How the source's art comes into a terrain, and goes back to a level.
#pragma once

#include "terrain/terrain.h"

// Whether art with this `body` is the terrain's to carve.
bool gw_paints_terrain(const char *body);

// Gives a terrain, whose ground is in its chunks, its share of the level's art, if that has any.
// `arena` is the one that the terrain was begun in.
void gw_take_source_art(gw_arena *arena, gw_terrain *terrain, const gw_level *level);

// Puts the terrain's art, as edits have left it, in place of what it took from the level.
void gw_join_art(gw_arena *arena, gw_level *level, const gw_terrain *terrain);

// One of the level's tile layers, less the tiles that have broken. `terrain` may be NULL.
gw_tile_layer gw_live_tile_layer(const gw_terrain *terrain, const gw_level *level, int index);
