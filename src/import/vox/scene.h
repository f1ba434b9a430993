// What a .vox file holds: models, a palette, and a graph that places the models. Its z is up.
#pragma once

#include "base/table.h"
#include "volume/voxel_model.h"

typedef struct gw_vox_model {
    int size[3];
    const uint8_t *cubes; // x, y, z and a colour for each; in the file's own bytes
    int cube_count;
} gw_vox_model;

// Coordinate i of the result is signs[i] * point[axes[i]] + shift[i].
typedef struct gw_vox_transform {
    int axes[3], signs[3], shift[3];
} gw_vox_transform;

#define GW_VOX_IDENTITY ((gw_vox_transform){{0, 1, 2}, {1, 1, 1}, {0, 0, 0}})

// The file's three kinds of node in one: a transform has one child, a group many, and a shape none.
typedef struct gw_vox_node {
    gw_vox_transform transform;
    gw_int_array children; // by their ids
    int model, layer;      // or GW_NONE
    bool is_hidden;
} gw_vox_node;

typedef struct gw_vox_scene {
    GW_ARRAY(gw_vox_model) models;
    GW_ARRAY(gw_vox_node) nodes; // none in an old file
    gw_table node_of_id, hidden_layers;
    gw_color colors[GW_MODEL_COLORS];
} gw_vox_scene;

// Checks all but what the nodes refer to.
gw_vox_scene gw_read_vox_scene(gw_arena *arena, gw_bytes content, const char *file);

// The node of that id, or NULL.
const gw_vox_node *gw_find_vox_node(const gw_vox_scene *scene, int id);

bool gw_is_vox_layer_hidden(const gw_vox_scene *scene, int id);
