// What the stages between a drawing and a level share. build.c runs them in order.
#pragma once

#include "base/table.h"
#include "geometry/decompose/colliders.h"
#include "geometry/overlay/overlay.h"
#include "level/build.h"
#include "level/tags/tags.h"

typedef enum gw_role {
    GW_ROLE_NONE,
    GW_ROLE_GEOMETRY,
    GW_ROLE_CUT,
    GW_ROLE_JOINT,
    GW_ROLE_PATH,       // a line that a body follows
    GW_ROLE_DECORATION, // outside the collision layers: it gives nothing, unless it is a joint
    GW_ROLE_ENTITY,
    GW_ROLE_IMAGE,
} gw_role;

// What has been worked out about an object of the drawing.
typedef struct gw_item {
    const char *name;    // its label, less the tags
    const gw_tags *tags; // shared with its group if it adds none
    uint32_t own_keys;   // those that it adds
    gw_bounds bounds;    // of its path, or of all the paths in it
    int end;             // the object after the last one in it
    int layer;           // the nearest layer around it, or GW_NONE
    int tile;            // the tile that it is or is in, or GW_NONE
    int grid, prototype; // the grid whose prototype it is or is in, or GW_NONE; and which
                         // prototype, from 0
    bool is_copied;      // it is in a prototype that has been copied to each of its cells
    bool is_layer;
    bool seen;               // it is visible, or was asked for
    bool shown;              // it is visible, or counts although it is not
    bool in_collision_layer; // or is one
    bool is_passable;        // in a map: it, or something around it, says that it is not solid
    gw_role role;
    bool has_joints; // some line of it was taken for a joint
    int owner;       // the object that stands for its body; GW_NONE for the terrain
    int entity;      // the object that stands for the entity which it is a part of, or GW_NONE
    int path;        // the shape that it follows as a body, or GW_NONE
    int clip;        // the object's own, less those that take nothing from it
    const char *id;  // the first that the level knows it by, or NULL
    uint32_t content_hash;      // 0 until an id needs it
    const gw_polylines *traced; // the outline of an image that gives geometry; else NULL
} gw_item;

// Some of a shape, flattened: all its solid subpaths, its stroke, or one line.
typedef struct gw_part {
    int object;
    gw_polylines lines;
    gw_bounds bounds;
    gw_fill_rule fill_rule;
    bool straight; // a line that was drawn without curves
    bool taken;    // a line that became a joint
} gw_part;

typedef GW_ARRAY(gw_part) gw_part_array;

// A body in the making.
typedef struct gw_body_builder {
    int owner; // as in gw_item
    gw_body body;
    gw_chain_array chains;
    gw_int_array solids; // of the builder's, in painter's order, cuts among them
    bool has_lines;      // some line or outline was meant for it
    gw_body *finished;   // the level's copy; NULL until then, and if nothing is left of the body
    int index;           // of that copy among the level's bodies
} gw_body_builder;

// How a joint was drawn.
typedef enum gw_joint_form {
    GW_FORM_LINE,
    GW_FORM_PIN,
    GW_FORM_OWN_CENTER, // not at all: it is a tag on its body
} gw_joint_form;

typedef struct gw_joint_source {
    int object;
    gw_joint_form form;
} gw_joint_source;

// What is known of a clip of the drawing.
typedef struct gw_clip_facts {
    gw_bounds rectangle;      // empty, unless its own shapes are one upright rectangle
    gw_bounds reach;          // of all the shapes that it depends on, but for such rectangles
    const gw_area *open_area; // of a mask, once it is needed
    int overlay, mask; // the overlay that it was last added to, and the mask that it is there
} gw_clip_facts;

typedef struct gw_builder {
    gw_arena *arena;   // the level's own
    gw_arena *scratch; // for all the rest
    const gw_drawing *drawing;
    const gw_palette *palette;
    const gw_load_options *options;
    gw_report *report;

    gw_item *items;         // one for each object
    bool has_parallax_tags; // on any of the art
    bool has_collision_layers;
    gw_grid grid;
    double flatness; // the tolerance for flattening

    gw_clip_facts *clips;
    gw_polylines *clip_outlines; // one for each clip shape, flattened when first needed
    int overlay_count;
    double vertex_count;    // of all that has been flattened
    double property_weight; // of all that objects have been given

    gw_part_array solids, lines;
    GW_ARRAY(gw_body_builder) body_builders; // the first is the terrain
    int *body_of_owner;

    gw_table swatch_of_name, swatch_of_color, material_of_name;
    struct gw_directory *directory; // made when a reference first needs it
    gw_table object_of_key, uses_of_id;

    GW_ARRAY(const gw_material *) materials;
    GW_ARRAY(const gw_body *) bodies;
    GW_ARRAY(gw_joint *) joints;             // they refer to body builders until they are fitted
    GW_ARRAY(gw_joint_source) joint_sources; // one for each joint
    GW_ARRAY(const gw_entity *) entities;
    GW_ARRAY(const gw_image *) images;
    GW_ARRAY(const gw_tile_layer *) tile_layers;
    GW_ARRAY(const gw_art_mesh *) art_meshes;
    GW_ARRAY(const gw_text_run *) text_runs;
} gw_builder;

// Counts the lines against the limit on a level's vertices, and returns them.
gw_polylines gw_counted_lines(gw_builder *builder, gw_polylines lines);

// The object's path, flattened and counted.
gw_polylines gw_flatten_object(gw_builder *builder, const gw_object *object);

// How many cells of a map's grids give geometry, once the parts are made.
int gw_count_solid_tiles(const gw_builder *builder);

// The stages, a file each.
void gw_tag_objects(gw_builder *builder);      // tagging.c
void gw_choose_layers(gw_builder *builder);    // layers.c
void gw_ready_prototypes(gw_builder *builder); // prototypes.c
void gw_assign_roles(gw_builder *builder);     // roles.c
void gw_assign_map_roles(gw_builder *builder); // map_roles.c, for roles.c
void gw_find_paths(gw_builder *builder);       // paths.c
void gw_trace_images(gw_builder *builder);     // traced_images.c, for roles.c
void gw_make_parts(gw_builder *builder);       // parts.c
void gw_make_solids(gw_builder *builder);      // solids.c
void gw_make_joints(gw_builder *builder);      // joints.c
void gw_make_lines(gw_builder *builder);       // lines.c
void gw_finish_bodies(gw_builder *builder);    // bodies.c
void gw_pin_bodies(gw_builder *builder);       // joints.c
void gw_fit_joints(gw_builder *builder);       // joint_fitting.c
void gw_give_paths(gw_builder *builder);       // paths.c
void gw_give_targets(gw_builder *builder);     // targets.c
void gw_place_entities(gw_builder *builder);   // entities.c
void gw_place_art(gw_builder *builder);        // art.c
void gw_give_advice(gw_builder *builder);      // advice.c

static inline const gw_object *gw_object_at(const gw_builder *builder, int object)
{
    return &builder->drawing->objects.items[object];
}

// Whether the object is the cell of its tile.
static inline bool gw_is_cell(const gw_builder *builder, int object)
{
    return builder->items[object].tile != GW_NONE && object == builder->items[object].tile + 1;
}

// Takes each object's `end` and bounds into those of the groups around it.
void gw_measure_groups(gw_builder *builder);

// Gives the tiles that are solid the tags that they imply.
void gw_imply_tags(gw_builder *builder);

// Whether the mode `auto` finds anything solid in a map, with the layers as they are now chosen.
bool gw_map_has_solids(gw_builder *builder);

// Whether a tag or its material makes the object an entity.
bool gw_is_tagged_entity(const gw_builder *builder, int object);

// Add to the builder's lines. The line's points are not copied.
void gw_add_line(gw_builder *builder, int object, gw_polyline line, bool straight);
void gw_add_outlines(gw_builder *builder, int object, const gw_area *area);

// The name of the object's layer, in the level's arena.
const char *gw_layer_name(gw_builder *builder, int object);

// The object's properties, inherited ones first, with those known tags whose keys are in `echoed`.
// They count against the limit `objects`.
gw_properties gw_properties_of(gw_builder *builder, int object, uint32_t echoed);

// Only counts them, before work that grows with their number.
void gw_count_properties(gw_builder *builder, int object);

// What a message calls the object: its label, else its key, else its element.
const char *gw_title_of(const gw_builder *builder, int object);

gw_place gw_place_of(const gw_builder *builder, int object);
gw_place gw_place_at(const gw_builder *builder, int object, gw_vec2 position);

// "'a', 'b' and 'c'", with repeats left out and a long list cut short.
const char *gw_list_names(gw_arena *arena, gw_string_array names);

// The builder of the body that a part of this object belongs to.
static inline int gw_body_index_of(const gw_builder *builder, int object)
{
    int owner = builder->items[object].owner;
    return owner == GW_NONE ? 0 : builder->body_of_owner[owner];
}
