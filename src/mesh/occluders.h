// The scenery that stands in the way of light, in the mesh's space.
#pragma once

#include "geometry/bvh.h"
#include "math/vector3.h"
#include "mesh/builder.h"

typedef struct gw_occluders {
    GW_ARRAY(struct gw_occluding_triangle) triangles;
    gw_bvh tree;
} gw_occluders;

gw_occluders gw_gather_occluders(gw_arena *arena, const gw_mesh_builder *builder);

// Whether any scenery lies on the way.
bool gw_scenery_blocks(const gw_occluders *occluders, gw_xyz from, gw_xyz way);

// False only if no scenery lies within that distance, as seen from the front.
bool gw_scenery_is_near(const gw_occluders *occluders, gw_vec2 point, double distance);
