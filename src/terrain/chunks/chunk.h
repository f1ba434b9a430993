// A chunk is the part of the terrain that lies within one square of a regular grid. It is built in
// three stages, each from those before it:
//
//   ground     the solid polygons, with their regions, convex pieces and connected components
//   contours   the edges where that solid meets empty space, which the chunks beside it affect
//   chains     the contours as a physics engine takes them: no short links, and ghost vertices
#pragma once

#include "geometry/decompose/chains.h"
#include "terrain/chunks/cell_map.h"

#include <groundwork/terrain.h>

// The sides of a square. Each is opposite the one whose number differs in the lowest bit.
enum {
    GW_LOW_X,
    GW_HIGH_X,
    GW_LOW_Y,
    GW_HIGH_Y,
    GW_SIDE_COUNT,
};

// A connected component of one chunk: faces that are joined by shared edges. Faces that touch only
// at a point are not connected.
typedef struct gw_component {
    double area; // in square pixels
    gw_bounds bounds;
    gw_vec2 inside;      // some point in its interior
    bool indestructible; // some of it is
} gw_component;

// An interval of one side of the square that has solid against it, in grid steps along that side.
// Two chunks' components are connected where their intervals overlap.
typedef struct gw_border_interval {
    int32_t low, high;
    int component;
} gw_border_interval;

// The boundary between solid and empty space, cut at each vertex on the square's sides.
typedef struct gw_contours {
    gw_link_array links;
    gw_span_array closed; // of links: the contours that meet no side
    gw_span_array open;   // of links: the contours that run from a side to a side, with both ends
} gw_contours;

typedef struct gw_chunk {
    gw_terrain_chunk view; // its regions are the area's faces, in order
    gw_area area;          // along the square's sides, a face has its own material across
    const int *component_of_face;
    const gw_component *components;
    int component_count;
    const gw_border_interval *intervals;   // side after side, and rising along each
    int first_interval[GW_SIDE_COUNT + 1]; // of each side; the last is their count
    gw_contours contours;
    const gw_chain *lines; // the last of the view's chains, once the chunk is packed
    int line_count;
    uint64_t hash; // of its regions and lines, once it is live
} gw_chunk;

// The chunk may be NULL.
static inline uint64_t gw_hash_of_chunk(const gw_chunk *chunk)
{
    return chunk ? chunk->hash : 0;
}

// A copy in one heap allocation, with the lines appended to the view's chains.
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

// The point's coordinate on the axis that the side runs along.
static inline int32_t gw_position_along(int side, gw_point point)
{
    return side < GW_LOW_Y ? point.y : point.x;
}

// The chunk's `intervals` that lie on one side. The chunk may be NULL, and then has none.
static inline gw_span gw_intervals_of(const gw_chunk *chunk, int side)
{
    if (!chunk) {
        return (gw_span){0};
    }
    return (gw_span){chunk->first_interval[side],
                     chunk->first_interval[side + 1] - chunk->first_interval[side]};
}
