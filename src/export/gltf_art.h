// A level's art in glTF: a node for each mesh and run of text, after the mesh's own nodes.
#pragma once

#include "base/table.h"
#include "export/gltf_data.h"
#include "export/gltf_image.h"

#include <groundwork/assets.h>

typedef struct gw_gltf_art_node {
    const gw_art_mesh *mesh; // or NULL, and then
    const gw_text_run *text;
    int parent;       // its owner among the mesh's nodes, or GW_NONE
    int next_sibling; // among the art's nodes, or GW_NONE
    double z;
    int material; // among the art's
} gw_gltf_art_node;

typedef struct gw_gltf_art_material {
    int image; // among the art's, or GW_NONE
    gw_gltf_sampler sampler;
} gw_gltf_art_material;

// A zeroed one has no nodes.
typedef struct gw_gltf_art {
    const gw_level *level;
    const gw_mesh *mesh;
    GW_ARRAY(gw_gltf_art_node) nodes; // from back to front
    int *first_child;                 // of each of the mesh's nodes, or GW_NONE
    GW_ARRAY(gw_gltf_art_material) materials;
    GW_ARRAY(gw_gltf_image) images;
} gw_gltf_art;

// Art whose picture is not among the assets is left out.
gw_gltf_art gw_plan_gltf_art(gw_arena *arena, const gw_mesh *mesh, const gw_level *level,
                             const gw_assets *assets);

// Each appends items to the list that is open. `first_...` is the index of the art's first one.
void gw_put_gltf_art_nodes(gw_json_writer *out, const gw_gltf_art *art, int first_mesh);
void gw_put_gltf_art_meshes(gw_json_writer *out, const gw_gltf_art *art, gw_gltf_data *data,
                            int first_material);
