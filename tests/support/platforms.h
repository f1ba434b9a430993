// Platform graphs and occluders for tests. All are freed when the arena closes.
#pragma once

#include "base/array.h"
#include "math/random.h"
#include "support/terrains.h"

gw_platform_graph *platform_graph_of(gw_arena *arena, const gw_level *level,
                                     const gw_agent_options *agent);
const gw_platform_map *platform_map_of(gw_arena *arena, const gw_platform_graph *graph);
gw_platform_pathfinder *platform_pathfinder_of(gw_arena *arena, const gw_platform_graph *graph);
gw_viewer *viewer_of(gw_arena *arena, const gw_occluders *occluders);

// A hill of 400 by 300 pixels, with a line, ledges, lava, glass and static bodies that overlap it.
const gw_level *mixed_level(gw_arena *arena);

// A terrain of that size, made of pixels.
gw_terrain *hill_of_pixels(gw_arena *arena);

// A carve, a fill, a blast or a rollback to the snapshot, which may be NULL.
const gw_edit_report *random_edit(gw_arena *arena, gw_terrain *terrain, gw_random *random,
                                  const gw_terrain_snapshot *snapshot);

// A third of its coordinates are multiples of 8, as the sides of tiles and shapes are.
gw_vec2 random_spot(gw_random *random);
