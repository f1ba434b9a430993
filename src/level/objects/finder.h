// Finds what lies under, near or across a point or a body, for the joints that hold on to it.
#pragma once

#include "geometry/bvh.h"
#include "level/builder.h"

// Bodies are counted as the builder's body builders are.
enum {
    GW_TERRAIN_BODY = 0
};

typedef struct gw_held_piece {
    gw_piece piece; // of two points, if it is a link of a line
    int body;
} gw_held_piece;

typedef struct gw_body_finder {
    const gw_builder *builder;
    GW_ARRAY(gw_held_piece) pieces;
    gw_bvh tree;
    double tolerance; // an end that was snapped to a curve may lie this far outside its pieces
} gw_body_finder;

// Of all the bodies that a joint can hold on to, besides the terrain.
gw_body_finder gw_make_body_finder(gw_builder *builder);

// Of the terrain's pieces, and of the lines that it has so far.
gw_body_finder gw_make_terrain_finder(gw_builder *builder);

// The body under the point, other than `except`; or the terrain. A dynamic body goes before any
// other, then one that holds the point before one that is only near it, then the topmost.
int gw_body_under(const gw_body_finder *finder, gw_vec2 point, int except);

// How far the nearest body other than `except` is, or infinity if none is within reach.
double gw_distance_to_bodies(const gw_body_finder *finder, gw_vec2 point, double reach, int except);

// Whether the body reaches further than `depth` into any piece, so that they do not merely touch.
bool gw_overlaps_bodies(const gw_body_finder *finder, const gw_body *body, double depth);

static inline bool gw_is_dynamic(const gw_builder *builder, int body)
{
    return builder->body_builders.items[body].body.type == GW_BODY_DYNAMIC;
}
