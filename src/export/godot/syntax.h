// The syntax of Godot's text scenes: sections, properties and values.
#pragma once

#include "base/table.h"
#include "base/text.h"
#include "math/vector.h"

#include <groundwork/level.h>

#define GW_ADDON_FOLDER "addons/groundwork"

// Entries for gw_set_metadata.
#define GW_TEXT_ENTRY(name, value)                                                                 \
    ((gw_property){.key = (name), .type = GW_VALUE_TEXT, .text = (value)})
#define GW_FLAG_ENTRY(name, value)                                                                 \
    ((gw_property){.key = (name), .type = GW_VALUE_BOOL, .number = (value)})
#define GW_NUMBER_ENTRY(name, value)                                                               \
    ((gw_property){.key = (name), .type = GW_VALUE_NUMBER, .number = (value)})
#define GW_RECORD_ENTRY(name, value)                                                               \
    ((gw_property){.key = (name), .type = GW_VALUE_RECORD, .members = (value)})

// Resources come before nodes in the file, but are written as the nodes need them.
typedef struct gw_scene_text {
    gw_arena *arena;
    bool is_godot_3;
    bool has_base64; // which Godot reads from 4.3 on
    bool needs_addon;
    gw_buffer links, resources, nodes; // links are to other files
    gw_table id_of_link;
    int resource_count;
    gw_table paths; // of all nodes, with the last number that a namesake got
} gw_scene_text;

gw_scene_text gw_begin_scene(gw_arena *arena, bool is_godot_3);
void gw_append_scene(gw_buffer *buffer, const gw_scene_text *scene);

// Begins a resource, whose properties go to `resources`. Returns its id.
int gw_begin_resource(gw_scene_text *scene, const char *type);

// Begins a node, whose properties go to `nodes`. The name is made valid, and unlike its siblings'.
// `parent` is "." for a child of the root, and NULL for the root. Returns its path.
const char *gw_begin_node(gw_scene_text *scene, const char *parent, const char *name,
                          const char *type);

// The same for an instance of another scene, as a child of the root.
const char *gw_begin_instance(gw_scene_text *scene, const char *name, const char *file);

// Gives the node one of the add-on's scripts. The script's own properties must come after it.
void gw_set_script(gw_scene_text *scene, const char *name);

void gw_append_quoted(gw_buffer *out, const char *text);
void gw_append_byte_array(gw_scene_text *scene, const gw_buffer *bytes); // to `resources`

// Writes nothing unless it is set.
void gw_set_flag(gw_buffer *out, const char *key, bool is_set);
void gw_set_numbers(gw_buffer *out, const char *key, const char *type, const double *numbers,
                    int count);
void gw_set_transform(gw_buffer *out, gw_transform to);
void gw_set_number(gw_buffer *out, const char *key, double number);
void gw_set_vector(gw_buffer *out, const char *key, gw_vec2 vector);
void gw_set_color(gw_buffer *out, const char *key, gw_color color);
void gw_set_resource(gw_scene_text *scene, const char *key, int id);

// The way between two nodes' paths. `from` is a child or a grandchild of the root.
void gw_append_node_path(gw_scene_text *scene, const char *from, const char *to);
void gw_set_node_path(gw_scene_text *scene, const char *key, const char *from, const char *to);

// The points, less an origin.
void gw_set_points(const gw_scene_text *scene, gw_buffer *out, const char *key,
                   const gw_vec2 *points, int count, gw_vec2 origin);

// A Path2D's curve, of straight lines through the points less an origin.
void gw_set_curve(gw_scene_text *scene, const gw_vec2 *points, int count, bool closes,
                  gw_vec2 origin);

// The entries of the node's metadata. Their keys must be identifiers.
void gw_set_metadata(gw_scene_text *scene, const gw_property *entries, int count);
