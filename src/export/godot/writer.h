// What the parts of a scene share while it is written.
#pragma once

#include "base/report.h"
#include "export/godot/syntax.h"

#include <groundwork/export.h>
#include <groundwork/physics.h>

#define GW_STIFFEST_HERTZ 9.5 // of a spring in Godot 3: a radian in each sixtieth of a second

// What a body or an entity has become.
typedef struct gw_scene_object {
    const char *path;      // of its node
    gw_transform frame;    // from that node's space to the level's
    gw_string_array parts; // the paths of the nodes that hold a static body's other materials
    const char *sensor;    // the path of a sensor's Area2D, which may be its node
    size_t targets_at;     // where in the text of the nodes its list of targets belongs
    bool is_jointed;
    bool is_instance; // of one of the game's scenes, which brings its own art
} gw_scene_object;

typedef struct gw_scene_writer {
    gw_scene_text scene;
    const gw_level *level;
    const gw_export_options *options;
    gw_report *report;
    const gw_physics *physics; // in pixels, with y down
    bool has_art;              // else regions and lines are drawn in their materials' colours
    gw_scene_object *objects;  // the bodies, and then the entities
} gw_scene_writer;

// In the order in which they must run, since each refers to the nodes of those before it.
void gw_add_scene_bodies(gw_scene_writer *writer);
void gw_add_scene_mechanisms(gw_scene_writer *writer);
void gw_add_scene_art(gw_scene_writer *writer, const char *parent);

void gw_add_scene_navigation(gw_scene_text *scene, const struct gw_navigation_mesh *mesh);
void gw_add_scene_occluders(gw_scene_text *scene, const gw_level *level);

// The game's scene for that kind of entity, or NULL.
const char *gw_scene_of_kind(gw_arena *arena, const gw_export_options *options, const char *kind);

// Begins an entity's node: an instance of its scene, else a marker of that type. Returns its path.
const char *gw_begin_entity(gw_scene_text *scene, const gw_export_options *options,
                            const gw_entity *entity, const char *marker);

// Places the Node2D in hand, whose path is `parent`, and gives it the first line of the runs.
void gw_add_label(gw_scene_text *scene, const char *parent, gw_transform to_parent,
                  const gw_text_run *const *runs, int count);

// Whether a body has a mask or a group, which mean something else in Godot.
bool gw_has_filters(const gw_level *level);

void gw_warn_of_losses(const gw_scene_writer *writer);

// Warns of the object with that name or, if it has none, that id.
void gw_warn_in_scene(const gw_scene_writer *writer, const char *name, const char *id,
                      const char *message);
