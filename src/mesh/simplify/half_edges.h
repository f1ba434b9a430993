// Triangles that share their points and know their neighbours.
//
// Half-edge 3t + k runs from corner k of triangle t to the next corner, so that no edge needs a
// record of its own (Rossignac's corner table).
#pragma once

#include "base/array.h"
#include "geometry/decompose/triangulate.h"

#include <groundwork/mesh.h>

typedef struct gw_half_edge_mesh {
    gw_vec3 *points;
    gw_vec3 *normals; // for each point, as it was given; NULL once any has moved
    bool *locked;     // for each point: its triangles are not one closed fan, so it must stay
    int point_count;
    int *origins;       // for each half-edge, its first point; GW_NONE if the triangle has gone
    int *twins;         // for each half-edge, the one that runs the other way, or GW_NONE
    uint8_t *materials; // for each triangle
    int triangle_count; // with those that have gone
    int remaining;      // without them
} gw_half_edge_mesh;

// Joins the triangles of all the nodes, wherever their vertices have the same position. Their
// materials are a volume's.
gw_half_edge_mesh gw_weld_mesh(gw_arena *arena, const gw_mesh *source);

// The next half-edge that has the same origin, anticlockwise; or GW_NONE.
static inline int gw_turn_about_origin(const gw_half_edge_mesh *mesh, int edge)
{
    return mesh->twins[gw_previous_half_edge(edge)];
}

static inline int gw_end_of_half_edge(const gw_half_edge_mesh *mesh, int edge)
{
    return mesh->origins[gw_next_half_edge(edge)];
}
