// A volume's water in a mesh.
#pragma once

#include "base/job.h"

#include <groundwork/mesh.h>
#include <groundwork/volume.h>

#define GW_WATER_ROUGHNESS 0.2 // for renderers that have highlights

enum {
    GW_WATER_TRIANGLES = 12 // of one box
};

// Adds a node for each box. Each has a translucent material of its own, so that ground of the same
// name stays as it is.
void gw_add_water_nodes(gw_arena *arena, gw_mesh *mesh, const gw_volume *volume);

bool gw_is_water_material(const gw_mesh *mesh, int material);
