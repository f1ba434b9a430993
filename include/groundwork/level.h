// A level: materials, bodies with their colliders, joints and entities, as plain read-only data.
//
// Points are in level space: pixels, y down. Angles are radians, from +x towards +y. No string is
// NULL; one that is missing is empty. Structs that are reached through arrays of pointers may gain
// members at their end, so never allocate or copy one.
#ifndef GROUNDWORK_LEVEL_H
#define GROUNDWORK_LEVEL_H

#include "art.h"
#include "geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gw_value_type {
    GW_VALUE_NULL,
    GW_VALUE_BOOL,   // `number` is 0 or 1
    GW_VALUE_NUMBER, // `number`
    GW_VALUE_TEXT,   // `text`
    GW_VALUE_LIST,   // `members`, whose keys are empty
    GW_VALUE_RECORD, // `members`
} gw_value_type;

// What the designer said about an object, beyond what Groundwork itself acts on. Keys are unique.
typedef struct gw_properties {
    const struct gw_property *items;
    int count;
} gw_properties;

typedef struct gw_property {
    const char *key;
    gw_value_type type;
    double number;
    const char *text;
    gw_properties members;
} gw_property;

typedef enum gw_edge_kind {
    GW_EDGE_STRIP,   // runs along the edge, with the picture's top outwards
    GW_EDGE_CONVEX,  // an upright square, at an outer corner that turns by over 45 degrees
    GW_EDGE_CONCAVE, // the same at an inner corner
} gw_edge_kind;

// What generated art lays along some of a material's outside. Lengths are in pixels.
typedef struct gw_edge_art {
    gw_edge_kind kind;
    double min_slope, max_slope; // in degrees: 0 is a level floor, 90 a wall and 180 a ceiling
    int facing;                  // -1 only where the edge faces left, 1 right, and 0 either way
    const char *texture;         // a path from the level's folder, or empty
    gw_color color;              // multiplies that
    double width;                // across the edge; 0 for half a metre
    double length;               // after which a strip's picture repeats; 0 for its width
    double overhang;             // how much of the width lies outside the solid
} gw_edge_art;

// Where an object overrides friction, restitution or density, it gets a material of its own, named
// like "wood density=2". So a collider's material always holds the values to use.
typedef struct gw_material {
    const char *name;
    int base;            // the material that this one overrides; otherwise its own index
    gw_color color;      // as declared, or else chosen from the name
    const char *texture; // a path from the level's folder, or empty
    double friction;     // 0.6 unless given
    double restitution;  // 0
    double density;      // 1, in kg per square metre
    double drag;         // 0; the rate, per second, at which it slows what touches it
    bool sticky, deadly, indestructible;
    gw_properties properties;
    bool texture_spans_level; // it covers the level's bounds once, rather than repeating each metre
    const gw_edge_art *const *edge_art; // of each kind, the first that suits an edge is used
    int edge_art_count;
} gw_material;

typedef enum gw_body_type {
    GW_BODY_STATIC,
    GW_BODY_KINEMATIC,
    GW_BODY_DYNAMIC,
} gw_body_type;

typedef struct gw_circle {
    gw_vec2 center;
    double radius;
} gw_circle;

// The line that a kinematic body follows without turning. Wherever it is on the line, the body has
// moved from its drawn place by as much as that point lies from `points[start]`. It sets off
// towards the next point, and goes back and forth, or round and round a closed line.
typedef struct gw_body_path {
    const gw_vec2 *points; // at least two; none is the same as the one before it
    int point_count;
    int start; // 0, unless the body was drawn part of the way along an open line
    bool closed;
    double speed; // in pixels per second; above 0
    double wait;  // seconds of rest at each end, or at the start of a closed line after each lap
} gw_body_path;

// Regions, pieces and one-sided loops each describe the same solid: give an engine the pieces or
// the loops, not both. The other chains are lines and outlines, which have no inside.
typedef struct gw_body {
    const char *id; // unique in the level, and kept when other objects are edited
    const char *name;
    gw_body_type type;
    bool sensor;         // detects, and does not block
    bool one_way;        // blocks from above only
    bool bullet;         // wants continuous collision
    bool fixed_rotation; // the tag `norotate`
    int group;           // Box2D's filter: 0,
    uint64_t category;   // 1,
    uint64_t mask;       // and all bits, unless given
    gw_vec2 origin;      // a moving body's centre of mass: subtract it from its points. Else 0, 0
    gw_circle circle;    // if the radius is not 0, the body moves and is this circle: prefer it
    const gw_region *regions;
    int region_count;
    const gw_piece *pieces;
    int piece_count;
    const gw_chain *chains;
    int chain_count;
    gw_properties properties;
    const gw_body_path *path; // a kinematic body's, or NULL
    // A sensor's: the ids of the bodies whose paths, and the joints whose motors, run only while it
    // is touched. An id outlives what an edit removes, so it may name nothing.
    const char *const *targets;
    int target_count;
    bool latch; // once the sensor has been touched, its targets keep running
} gw_body;

// What a joint's points are. With two, the first is on body `a` and the second on body `b`.
typedef enum gw_joint_type {
    GW_JOINT_ROD,    // two anchors that keep their distance
    GW_JOINT_HINGE,  // one pivot
    GW_JOINT_ROPE,   // two anchors that stay within `length`
    GW_JOINT_SPRING, // two anchors, at rest when `length` apart
    GW_JOINT_WELD,   // one point
    GW_JOINT_SLIDER, // two points on the axis
    GW_JOINT_WHEEL,  // a point on the chassis `a`, and the axle of the wheel `b`; they may be the
                     // same
} gw_joint_type;

// `min` and `max` are radians on a hinge and pixels on the others; `motor` is the same per second.
// On a hinge or a slider they are those of `a` against `b`, or the reverse if `a` is not dynamic:
// from the drawn pose, and along the axis from the first point to the second. Otherwise `min` and
// `max` bound the length. A wheel differs: `motor` turns `b` against `a`, in radians per second, so
// a positive one drives to the right, and `min` and `max` bound the axle's travel along `axis`.
typedef struct gw_joint {
    const char *id;
    const char *name;
    gw_joint_type type;
    int a, b; // two different bodies
    const gw_vec2 *points;
    int point_count;
    double length;    // of a rod, rope or spring, in pixels; else 0
    double stiffness; // in hertz; 4 on a spring or wheel unless given, else 0, which is rigid
    double damping;   // 1 is critical; 0.5 on a spring and 0.7 on a wheel unless given, else 0
    double motor;
    double min, max;
    bool has_motor, has_min, has_max;
    bool collide; // the two bodies still collide with each other
    gw_properties properties;
    gw_vec2 axis;       // of a wheel's suspension: a unit vector from the chassis to the wheel
    double break_force; // in newtons: the joint parts under more than this; 0 for never
    double strength;    // the most that the motor gives: newtons on a slider, else newton metres
    bool has_strength;  // otherwise the motor is as strong as it needs to be
} gw_joint;

// Something for the game to place. It has no colliders.
typedef struct gw_entity {
    const char *id;
    const char *name;
    const char *kind;
    const char *layer;
    gw_vec2 position;
    double angle;
    double width, height;  // before it is turned by `angle`
    const gw_vec2 *points; // if it was drawn as a path or a polygon
    int point_count;
    gw_properties properties;

    // One that a recipe placed stands at `position` and `z`, in voxels with y up. Its `angle` is a
    // turn about +y, from +z towards +x.
    bool has_z;
    double z;
    double scale;
    gw_vec3 normal; // of the surface that it stands on

    bool closed;         // its points are a polygon, and not a path with two ends
    bool flip_x, flip_y; // it was drawn mirrored: negate that axis before turning it by `angle`
} gw_entity;

// A rectangle of a picture's own pixels. One of width 0 stands for the whole picture.
typedef struct gw_crop {
    int x, y, width, height;
} gw_crop;

// A picture that the source places. The level holds only its name.
typedef struct gw_image {
    const char *id;
    const char *name;
    const char *layer;
    const char *source;   // a path from the level's folder, or a data: URI
    gw_vec2 origin;       // where its top left corner lies
    gw_vec2 across, down; // its top edge and its left edge
    double opacity;
    int order;            // from back to front, among all of the level's art
    gw_crop crop;         // the part of the picture that is placed
    gw_color transparent; // the colour that stands for no colour, unless its alpha is 0
    gw_color tint;        // multiplies its colours
    gw_vec2 parallax;     // move it by (1 - parallax) * (view's centre - level's parallax_origin)
    bool repeat_x, repeat_y;
    int tile;          // the level's tile that it shows, which may be animated; or -1
    const char *owner; // the id of the entity or body that it is the picture of, or empty
    gw_properties properties;
    const char *body; // as in gw_art_mesh
} gw_image;

typedef struct gw_frame {
    int tile; // the level's tile whose picture is shown
    double seconds;
} gw_frame;

// A tile of a tileset, flipped in one way. Only those that the level uses are listed.
typedef struct gw_tile {
    const char *tileset; // its name
    int number;          // in the tileset
    const char *kind;    // its class
    const char *source;  // a path from the level's folder
    gw_crop crop;
    gw_color transparent; // the colour that stands for no colour, unless its alpha is 0
    // Where the crop's top left corner lies from its cell's position, and the crop's top edge and
    // left edge. Flips, turns, the tileset's offset and the level's scale are all in these.
    gw_vec2 origin, across, down;
    bool flip_x, flip_y, flip_diagonal, turn_120; // as Tiled has them, for a game that asks
    const gw_frame *frames;                       // if it is animated
    int frame_count;
    gw_properties properties;
} gw_tile;

// A rectangle of a layer's cells, row after row. Each is an index of the level's tiles, or -1.
typedef struct gw_tile_block {
    int column, row, width, height;
    const int *cells;
} gw_tile_block;

// A map's layer of tiles. gw_cell_position says where a cell is, whatever the map's projection.
typedef struct gw_tile_layer {
    const char *id;
    const char *name;
    int order;                   // from back to front, among all of the level's art
    gw_vec2 origin;              // the position of cell 0, 0
    gw_vec2 across, down;        // from one column to the next, and from one row to the next
    gw_vec2 odd_column, odd_row; // how much further those lie, on staggered and hexagonal maps
    bool leftwards, upwards;     // the order in which tiles that overlap are drawn
    const gw_tile_block *blocks; // one, unless the map is infinite
    int block_count;
    double opacity;
    gw_color tint;
    gw_vec2 parallax;
    gw_properties properties;
} gw_tile_layer;

// Something that the designer should look at, or a choice that was made for them.
typedef struct gw_problem {
    const char *text; // "file:line: warning: 'object': what is wrong; what to do"
    const char *file;
    int line;            // from 1, or 0
    const char *object;  // its name, or empty
    const char *message; // "what is wrong; what to do"
    bool located;        // whether `position` says where it lies in the level
    gw_vec2 position;
} gw_problem;

typedef struct gw_level {
    gw_bounds bounds; // the canvas; geometry may reach beyond it
    double pixels_per_meter;
    double grid;      // a power of two; every coordinate of a region is a multiple of it
    double tolerance; // how far outlines may stray from the source's
    const gw_material *const *materials;
    int material_count;
    const gw_body *const *bodies; // the first is the terrain, even when that is empty
    int body_count;
    const gw_joint *const *joints;
    int joint_count;
    const gw_entity *const *entities;
    int entity_count;
    const gw_image *const *images; // from back to front; only with the option `art`
    int image_count;
    const gw_problem *const *warnings;
    int warning_count;
    const char *const *notes; // how the source was read: which mode, which layers, and why
    int note_count;
    const char *const *files; // every file that was read, the source first
    int file_count;
    const gw_tile_layer *const *tile_layers; // from back to front; only with the option `art`
    int tile_layer_count;
    const gw_tile *const *tiles;
    int tile_count;
    gw_properties properties;       // a map's own; in a world, a record for each map
    gw_color background;            // a map's, with the option `art`; else all zero
    int solid_tile_count;           // how many tiles of a map gave geometry; 0 for other sources
    const struct gw_volume *volume; // the voxels of a recipe or a saved volume; else NULL
    const gw_art_mesh *const *art_meshes; // from back to front; only with the option `art`
    int art_mesh_count;
    const gw_text_run *const *text_runs; // likewise
    int text_run_count;
    // If the level was saved away from its source: the path from its own folder to the source's,
    // where its textures, models and pictures are looked for first. It ends in a slash. Else empty.
    const char *asset_folder;

    // With the view's centre here, art that has parallax lies at its own points. It is the middle
    // of the canvas in an SVG or an Aseprite file that has parallax, and 0, 0 in any other level.
    gw_vec2 parallax_origin;

    // Where an agent can be, as navigation.h describes it; only with the option `navigation`.
    const struct gw_navigation_mesh *navigation;
} gw_level;

// The property of that key, or NULL.
GW_API const gw_property *gw_find_property(gw_properties properties, const char *key);

// The first entity of that kind, or NULL.
GW_API const gw_entity *gw_find_entity(const gw_level *level, const char *kind);

// The index of the body, joint or entity that has this id. Failing that, of the first that has this
// name, and then of the first that has it in another case of the letters A to Z. Otherwise -1.
GW_API int gw_body_index(const gw_level *level, const char *id_or_name);
GW_API int gw_joint_index(const gw_level *level, const char *id_or_name);
GW_API int gw_entity_index(const gw_level *level, const char *id_or_name);

// The box around a body's regions, chains and circle, as drawn. All zero if it has none.
GW_API gw_bounds gw_body_bounds(const gw_body *body);

// The top left corner of the box around a cell.
GW_API gw_vec2 gw_cell_position(const gw_tile_layer *layer, int column, int row);

// The names that tags and JSON use, such as "dynamic" and "hinge".
GW_API const char *gw_body_type_name(gw_body_type type);
GW_API const char *gw_joint_type_name(gw_joint_type type);

// Reads a level's JSON, or a saved volume, from memory. This needs none of the importers'
// libraries, so a shipped game can use it alone. `host` may be NULL. Free the level with gw_free.
GW_API gw_level *gw_read_level(gw_bytes content, const gw_host *host, gw_error *error);

// The level's JSON, as gw_export_level gives it, but with the run-time library alone. A zero byte
// follows it. `host` may be NULL. Free the result with gw_free.
GW_API gw_bytes *gw_write_level(const gw_level *level, const gw_host *host, gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
