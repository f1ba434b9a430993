// Inside occluders: square tiles of edges. Solids may overlap, and their edges cross, so nothing is
// merged: a point is inside if any of them winds round it.
#pragma once

#include "navigation/live_tiles.h"
#include "navigation/sight/opacity.h"

#include <groundwork/sight.h>

// A point this near to an edge, in pixels, is on it.
#define GW_ON_SURFACE 0x1p-8

// A solid's edge winds as its ring does. A line occludes from both sides.
typedef struct gw_occluding_edge {
    gw_vec2 a, b;
    bool is_line;
} gw_occluding_edge;

// One heap allocation.
typedef struct gw_occluder_tile {
    gw_vec2 probe; // a point of the square that is on no edge
    int depth;     // how many solids cover that
    int edge_count;
    gw_occluding_edge edges[]; // all that meet the square
} gw_occluder_tile;

struct gw_occluders {
    gw_live_tiles tiles;
    gw_opacity opacity;
};

// Appends the opaque regions of the ground, from the chunks or pixels that lie within the box.
void gw_add_opaque_ground(gw_arena *arena, gw_region_array *regions, const gw_occluders *occluders,
                          gw_bounds box);

// Moves a point that is on a surface just off it. Returns false if the point is inside a solid.
bool gw_place_eye(const gw_occluders *occluders, gw_vec2 *eye);
