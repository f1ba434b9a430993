// Groups linked half-edges into rings, and rings into faces with holes.
#pragma once

#include "base/array.h"

// One side of a border, directed so that its material is on the left.
typedef struct gw_half_edge {
    int from; // a vertex
    int next; // the half-edge that turns furthest left at its end; GW_NONE if this one is in no
              // ring
} gw_half_edge;

// Asked of a ring's first half-edge. Returns GW_NONE if it is an outer ring. For a hole, returns an
// earlier half-edge of the face around it.
typedef int gw_enclosing_finder(const void *context, int half_edge);

typedef struct gw_rings {
    const int *half_edges;
    gw_span_array rings; // of half-edges, each from its first one on
    gw_span_array faces; // of rings: the outer one, and then the holes
} gw_rings;

// The half-edges stand in the order in which a sweep meets them.
gw_rings gw_gather_rings(gw_arena *arena, const gw_half_edge *half_edges, int half_edge_count,
                         int vertex_count, gw_enclosing_finder *find_enclosing,
                         const void *context);
