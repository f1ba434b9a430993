// From a volume's welded surface back to the nodes of a mesh.
#pragma once

#include "mesh/simplify/half_edges.h"
#include "volume/volume.h"

// Puts a node for each cube of `side` voxels that holds the middle of a triangle before the mesh's
// own nodes. No triangle is cut, so a node's bounds may reach out of its cube.
void gw_add_regrouped_nodes(gw_arena *arena, gw_mesh *mesh, const gw_half_edge_mesh *surface,
                            const gw_volume *volume, int side, const gw_mesh_options *options);
