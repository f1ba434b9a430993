// What meshes, platform graphs and occluders agree on about a level and its bodies.
#pragma once

#include "base/arena.h"

#include <groundwork/bodies.h>

// Whether it has the property by which a designer keeps agents off it.
bool gw_is_avoided(const gw_body *body);

// Whether it is one of the level's bodies, or a part that still moves with one, as the halves of a
// door do. What has fallen off is never an obstacle. It may be NULL.
bool gw_stays_with_source(const gw_terrain_body *kept);

// Fails unless there is a terrain, or else a level that is not a volume. Later failures name the
// level's file.
void gw_check_level_or_terrain(gw_arena *arena, const gw_level *level, const gw_terrain *terrain);

// Fails unless it is the index of one of so many bodies, other than the terrain.
void gw_check_body_index(gw_arena *arena, int index, int body_count);
