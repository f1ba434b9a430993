// Makes a convex polygon fit for Box2D, while keeping it close to the solid that it stands for.
#pragma once

#include "geometry/decompose/colliders.h"

// In grid steps. The first two are Box2D's limits with a margin for 32-bit floats.
typedef struct gw_piece_limits {
    double weld;      // vertices are further apart than this
    double flattest;  // and further than this from the line through their neighbours
    double tolerance; // the most that a piece may differ from the solid
    double quantum;   // moved vertices are rounded to this power of two, which is at most 1
} gw_piece_limits;

// A vertex of a convex polygon, and the edge that leaves it. The edge stands for some of the true
// outline of the polygon's share of the solid.
typedef struct gw_hull_vertex {
    gw_vec2 at;   // in grid steps
    double error; // the edge, that outline and all between them are within this of each other
    bool open;    // nothing solid lies beyond that outline, so cutting it short opens no crack
} gw_hull_vertex;

// Where pieces go, and what they are made of.
typedef struct gw_piece_sink {
    gw_arena *arena;
    gw_piece_array *pieces;
    gw_piece_limits limits;
    gw_grid grid;
    int material;
} gw_piece_sink;

// Appends pieces for the convex hull of a connected part of the solid. Returns false, and appends
// nothing, if the tolerance is not enough. For a true triangle of the solid it always is. Give it
// neighbours one after another: a sliver that the latest pieces take care of gets none.
bool gw_add_hull_pieces(const gw_piece_sink *sink, const gw_hull_vertex *hull, int count);
