// The syntax of Godot's text scenes: sections, properties and values.
#pragma once

#include "base/table.h"
#include "base/text.h"

#include <groundwork/level.h>

// Resources come before nodes in the file, but are written as the nodes need them.
typedef struct gw_scene_text {
    gw_arena *arena;
    bool is_godot_3;
    gw_buffer resources, nodes;
    int resource_count;
    gw_table paths; // of all nodes, with the last number that a namesake got
} gw_scene_text;

// Begins a resource, whose properties go to `resources`. Returns its id.
int gw_begin_resource(gw_scene_text *scene, const char *type);

// Begins a node, whose properties go to `nodes`. The name is made valid, and unlike its siblings'.
// `parent` is "." for a child of the root, and NULL for the root. Returns its path.
const char *gw_begin_node(gw_scene_text *scene, const char *parent, const char *name,
                          const char *type);

void gw_set_number(gw_buffer *out, const char *key, double number);
void gw_set_vector(gw_buffer *out, const char *key, gw_vec2 vector);
void gw_set_color(gw_buffer *out, const char *key, gw_color color);
void gw_set_resource(gw_scene_text *scene, const char *key, int id);
void gw_set_node_path(gw_scene_text *scene, const char *key, const char *path);

// The points, less an origin.
void gw_set_points(const gw_scene_text *scene, gw_buffer *out, const char *key,
                   const gw_vec2 *points, int count, gw_vec2 origin);

// The entries of the node's metadata. Their keys must be identifiers.
void gw_set_metadata(gw_scene_text *scene, const gw_property *entries, int count);
