// The arrangement of some rings: the plane graph that they draw, however they cross.
#pragma once

#include "geometry/grid.h"

// A ring's passing along an edge.
typedef struct gw_edge_use {
    int segment; // the index of the ring's point from which it is on its way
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
