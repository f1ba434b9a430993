// The binary half of a glTF file, and the views and accessors that describe it.
#pragma once

#include "base/array.h"
#include "base/json_writer.h"

#include <groundwork/mesh.h>

// Set the arena of `bytes`, and leave the rest zero.
typedef struct gw_gltf_data {
    gw_buffer bytes;
    GW_ARRAY(struct gw_gltf_view) views;
    GW_ARRAY(struct gw_gltf_accessor) accessors;
} gw_gltf_data;

// Adds a file, and returns its view.
int gw_gltf_add_file(gw_gltf_data *data, gw_bytes content);

// Each of these adds an array, and returns its accessor.
int gw_gltf_add_positions(gw_gltf_data *data, const gw_vec3 *positions, int count);
int gw_gltf_add_vectors(gw_gltf_data *data, const gw_vec3 *vectors, int count);
int gw_gltf_add_colors(gw_gltf_data *data, const gw_color *colors, int count); // made linear
int gw_gltf_add_uvs(gw_gltf_data *data, const gw_uv *uvs, int count);
int gw_gltf_add_indices(gw_gltf_data *data, const gw_primitive *primitive);

void gw_gltf_put_numbers(gw_json_writer *out, const char *key, const double *numbers, int count);

// Writes `accessors`, `bufferViews` and `buffers`, where there are any.
void gw_gltf_describe_data(gw_json_writer *out, const gw_gltf_data *data);

// Appends the container that holds the JSON and the data.
void gw_gltf_pack(gw_buffer *file, gw_buffer *json, const gw_gltf_data *data);
