// A chunk: the terrain within one square. It is made in three layers, each from those before it.
//
//   ground    the solid, and all that follows from it alone: regions, pieces, clods, stretches
//   outside   where that solid meets nothing, which also depends on the four chunks beside it
//   chains    the outside, mended and given ghosts, which depends on where it leads
#pragma once

#include "geometry/decompose/chains.h"
#include "terrain/cell_map.h"

#include <groundwork/terrain.h>

// The sides of a square. Each is opposite the one whose number differs in the lowest bit.
enum {
    GW_LOW_X,
    GW_HIGH_X,
    GW_LOW_Y,
    GW_HIGH_Y,
    GW_SIDE_COUNT,
};

// Faces that hang together within the chunk. Touching at a point does not count.
typedef struct gw_clod {
    double area; // in square pixels
    gw_bounds bounds;
    gw_vec2 inside;
    bool indestructible; // some of it is
} gw_clod;

// Where a clod lies against a side, in grid steps along it.
typedef struct gw_stretch {
    int32_t low, high;
    int clod;
} gw_stretch;

// The outside of the ground, cut at each vertex on the square's sides.
typedef struct gw_outside {
    gw_link_array links;
    gw_span_array loops;   // of links: the outlines that meet no side
    gw_span_array strands; // of links: from a side to a side, with both ends
} gw_outside;

typedef struct gw_chunk {
    gw_terrain_chunk view; // its regions are the area's faces, in order
    gw_area area;          // along the square's sides, a face has its own material across
    const int *clod_of_face;
    const gw_clod *clods;
    int clod_count;
    const gw_stretch *stretches;          // side after side, and rising along each
    int first_stretch[GW_SIDE_COUNT + 1]; // of each side; the last is their count
    gw_outside outside;
    const gw_chain *lines; // the last of the view's chains, once the chunk is packed
    int line_count;
} gw_chunk;

// A copy in one loose allocation, with the lines appended to the view's chains.
gw_chunk *gw_pack_chunk(gw_arena *arena, const gw_chunk *chunk);

static inline gw_cell gw_cell_of_chunk(const gw_chunk *chunk)
{
    return (gw_cell){chunk->view.column, chunk->view.row};
}

static inline gw_cell gw_cell_beside(gw_cell cell, int side)
{
    return (gw_cell){cell.column + (side == GW_HIGH_X) - (side == GW_LOW_X),
                     cell.row + (side == GW_HIGH_Y) - (side == GW_LOW_Y)};
}

// The side of the square that the edge runs along, or GW_NONE.
static inline int gw_side_along(gw_grid_box square, gw_point a, gw_point b)
{
    if (a.x == b.x && (a.x == square.low.x || a.x == square.high.x)) {
        return a.x == square.low.x ? GW_LOW_X : GW_HIGH_X;
    }
    if (a.y == b.y && (a.y == square.low.y || a.y == square.high.y)) {
        return a.y == square.low.y ? GW_LOW_Y : GW_HIGH_Y;
    }
    return GW_NONE;
}

static inline int32_t gw_place_along(int side, gw_point point)
{
    return side < GW_LOW_Y ? point.y : point.x;
}

// Of `stretches`. The chunk may be NULL.
static inline gw_span gw_stretches_of(const gw_chunk *chunk, int side)
{
    if (!chunk) {
        return (gw_span){0};
    }
    return (gw_span){chunk->first_stretch[side],
                     chunk->first_stretch[side + 1] - chunk->first_stretch[side]};
}
