// Meshes and textures, as resources within a Godot 4 scene.
#pragma once

#include "base/array.h"
#include "export/godot/syntax.h"

#include <groundwork/assets.h>

typedef struct gw_scene_texture {
    int id; // or GW_NONE, if the picture is missing
    gw_vec2 size;
    bool is_jpeg;
} gw_scene_texture;

// The pictures that have been written.
typedef struct gw_scene_textures {
    const gw_assets *assets; // or NULL
    gw_table index_of_key;
    GW_ARRAY(gw_scene_texture) all;
} gw_scene_textures;

// Writes the picture's file into the scene, unless it is there already.
gw_scene_texture gw_add_texture(gw_scene_text *scene, gw_scene_textures *textures,
                                const char *source, gw_color transparent);

// These return the id of an ArrayMesh. `picture_size` is for a mesh whose UVs count pixels.
int gw_add_art_resource(gw_scene_text *scene, const gw_art_mesh *mesh, gw_vec2 picture_size);

// `materials` has the id of each of the mesh's.
int gw_add_node_resource(gw_scene_text *scene, const gw_node *node, const int *materials);
