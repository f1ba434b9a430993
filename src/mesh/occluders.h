// What stands in the way of light, in the mesh's space. Static bodies count as rock that goes on
// without end along z, so a flat mesh has the shadows of a deep one. Scenery counts as it is.
#pragma once

#include "geometry/bvh.h"
#include "math/vector3.h"
#include "mesh/builder.h"

typedef struct gw_occluders {
    GW_ARRAY(struct gw_rock_edge) edges;
    GW_ARRAY(struct gw_occluding_triangle) triangles;
    gw_bvh edge_tree, triangle_tree;
    gw_bounds extent; // of the edges
} gw_occluders;

gw_occluders gw_gather_occluders(gw_arena *arena, const gw_mesh_builder *builder,
                                 const gw_level *level);

// How many bodies hold the point.
int gw_rock_at(const gw_occluders *occluders, gw_vec2 point);

// The part of the way from `from` to `from + way` that lies in rock. `rock` is that at `from`.
double gw_rock_along(const gw_occluders *occluders, gw_vec2 from, int rock, gw_vec2 way);

// Whether any scenery lies on the way.
bool gw_scenery_blocks(const gw_occluders *occluders, gw_xyz from, gw_xyz way);
