// What a navigation keeps away from: the outlines of a level's bodies, and a terrain's ground.
#pragma once

#include "geometry/bvh.h"
#include "geometry/overlay/snap_round.h"

#include <groundwork/level.h>
#include <groundwork/terrain.h>

typedef GW_ARRAY(gw_segment) gw_segment_array;

// A body's edges, in one heap allocation. Each has solid on its left, and a line is there both
// ways. So as many edges reach each point as leave it.
typedef struct gw_body_outline {
    const gw_segment *edges;
    gw_bvh tree;
} gw_body_outline;

typedef struct gw_obstacle {
    gw_body_outline *outline;
    bool blocks;
} gw_obstacle;

typedef struct gw_obstacles {
    gw_allocator allocator;
    gw_grid grid;
    const gw_terrain *terrain; // or NULL. With one, the first body's outline is empty
    gw_obstacle *bodies;       // those of the level, by index
    int body_count;
    gw_bvh tree; // of the bodies as they were drawn, which edits only make smaller
} gw_obstacles;

// Each lasts as long as the arena.
gw_obstacles *gw_obstacles_of_level(gw_arena *arena, const gw_level *level);
gw_obstacles *gw_obstacles_of_terrain(gw_arena *arena, const gw_terrain *terrain);

// Of what edits have left of one of the level's bodies, in all the parts that stay with it.
gw_body_outline *gw_outline_of_parts(gw_arena *arena, const gw_terrain *terrain, int source);

// The side of a pixel, if the ground is only pixels; else 0.
double gw_obstacle_pixel_size(const gw_obstacles *obstacles);

// The obstacles in and around a box.
typedef struct gw_surroundings {
    gw_grid_box box;
    gw_segment_array edges; // all whose own boxes meet it, in no order
    gw_vec2 probe;          // a point in the box and on no edge, in grid steps
    int depth;              // how many solids cover that
    uint64_t hash;          // of the edges and the depth
} gw_surroundings;

// The probe lies within a pixel of `near`.
gw_surroundings gw_find_surroundings(gw_arena *arena, const gw_obstacles *obstacles,
                                     gw_grid_box box, gw_point near);

// What an edge adds to its ring's winding number about a point.
static inline int gw_winding_of_edge(gw_vec2 a, gw_vec2 b, gw_vec2 point)
{
    if ((a.y > point.y) == (b.y > point.y)) {
        return 0;
    }
    bool is_left = gw_cross(gw_sub(b, a), gw_sub(point, a)) > 0;
    return b.y > a.y ? is_left : -!is_left;
}
