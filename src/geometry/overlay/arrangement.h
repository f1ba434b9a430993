// The arrangement of some rings: the planar graph that they draw, with a vertex at each crossing.
#pragma once

#include "geometry/grid.h"

// One ring's passage along an edge. Several rings, or one several times, may share an edge.
typedef struct gw_edge_use {
    int segment; // the input segment that it is part of, by the index of its first point
    int winding; // 1 if it runs from the edge's `from` to its `to`, else -1
} gw_edge_use;

typedef struct gw_edge {
    int from, to;  // vertices; `from` is the lower index
    int below;     // the edge just below its start, which has a lower index; or GW_NONE
    int first_use; // its uses end where the next edge's begin
} gw_edge;

// What lies just below an edge also lies just above its `below`. So the edges form a tree, along
// which whatever is known of the outside can be carried to every face.
typedef struct gw_arrangement {
    gw_point *vertices; // in sweep order
    int vertex_count;
    gw_edge *edges; // by `from`, and then from the bottom up; one more ends the last one's uses
    int edge_count;
    gw_edge_use *uses;
} gw_arrangement;

// The rings are spans that divide the points among them, in order.
gw_arrangement gw_arrange(gw_arena *arena, gw_point_array points, gw_span_array rings);
