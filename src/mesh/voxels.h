// A volume's triangles, as the nodes of a mesh.
#pragma once

#include "mesh/builder.h"
#include "volume/volume.h"

// Puts a node for each chunk that has triangles before the mesh's own nodes.
void gw_add_volume_nodes(gw_arena *arena, gw_mesh *mesh, const gw_volume *volume,
                         const gw_mesh_options *options);

// From the side that the surface faces most, with v downwards, and never mirrored.
gw_uv gw_uv_in_volume(gw_vec3 at, gw_xyz normal);

// The light that falls on a point of the surface, or of something that stands on it, as linear red,
// green and blue. The sun is of unit length.
gw_vec3 gw_light_in_volume(const gw_volume *volume, gw_xyz sun, gw_xyz position, gw_xyz normal);

// Colours every vertex of the builder of a level that has a volume, and sets `lit`.
void gw_light_scenery_in_volume(gw_mesh_builder *builder, const gw_mesh_options *options);
