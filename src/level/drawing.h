// A drawing: what an importer makes of a source. It is a tree of named objects with their geometry
// and paint. Nothing in it has been judged solid or not, and no tag has been read.
#pragma once

#include "art/scene.h"
#include "base/array.h"
#include "base/job.h"
#include "level/cells.h"

#include <groundwork/level.h>

typedef enum gw_object_type {
    GW_OBJECT_GROUP,
    // A tile of a map, in a grid or placed alone. It holds first its cell, a shape that has no tags
    // of its own, and then any collision shapes and its picture.
    GW_OBJECT_TILE,
    GW_OBJECT_SHAPE,
    GW_OBJECT_IMAGE, // gives no geometry; `path` is the rectangle that the picture fills
    GW_OBJECT_TEXT,  // gives no geometry; `path` is one move, to its anchor
} gw_object_type;

typedef struct gw_paint {
    bool painted;
    bool has_color; // false for a gradient or a pattern
    gw_color color;
} gw_paint;

// No string is NULL, unless its comment says so.
typedef struct gw_object {
    gw_object_type type;
    int parent;             // an earlier group or tile, or GW_NONE
    bool is_layer;          // a group that its editor shows as a layer
    bool is_declared_layer; // its file says so; any other layer may be just a group at the top
    bool is_hollow;         // a shape whose subpaths are lines, even where they end as they began
    bool is_typed;          // its attributes have their types already, and its class is its kind
    bool is_anchored;       // as an entity it stands at its own origin, and not at its centre
    bool is_slice;          // a shape that is an entity, whatever its tags
    bool is_skewed;         // by a map's projection, so that as an entity it needs its points
    const gw_cell_grid *cells; // a group's, if it is a grid; else NULL
    const char *file;          // NULL for the drawing's
    int line;

    const char *label;        // its name, with any tags in it, as the designer typed it
    const char *key;          // what its file knows it by, such as an id; may be empty or repeat
    const char *element;      // "rect", "circle", "path" and so on
    const char *classes;      // separated by spaces
    const char *description;  // prose, in which `key: value` pairs are tags
    gw_properties attributes; // tags that came as pairs; text values are still to be typed
    gw_properties implied;    // a tile's tags for when it is solid, where none says otherwise
    // Where the value of `path` or `target` is no name, as a list of points is not: the key of each
    // object that it leads to.
    gw_properties links;
    int twin; // if not 0, an earlier object with all the same tags, so that they are read once

    bool hidden;    // with all that is in it, unless it is asked for or is a collision layer
    bool invisible; // this object alone, as SVG's `visibility` works out for it
    int clip;       // all that it lies within, its ancestors' clips included; or GW_NONE

    gw_transform transform; // from its own space to level space, `scale` included
    gw_path path;           // in its own space; every number is finite
    gw_fill_rule fill_rule;
    gw_paint fill, stroke;
    gw_pen pen; // in its own space

    const char *words;   // a text's, or NULL
    const char *source;  // an image's path or data: URI
    double opacity;      // an image's
    bool paints_terrain; // an image of the very pixels that the terrain is read from
    const struct gw_picture_frame *frame; // an image's, for the drawing's tracer; or NULL
    // In a map, with the option `art`. What they point to lies in the level's arena.
    const gw_image *picture;    // an image's look; its `order` counts within its layer
    const gw_tile_layer *tiles; // a grid's
} gw_object;

typedef GW_ARRAY(gw_object) gw_object_array;

static inline bool gw_holds_objects(const gw_object *object)
{
    return object->type == GW_OBJECT_GROUP || object->type == GW_OBJECT_TILE;
}

// A property of one object that holds another's key.
typedef struct gw_reference {
    const char *from, *property, *to;
} gw_reference;

// Outlines the opaque part of an image that has a frame, as rings in level space. Pictures are
// opened only on demand, since only the tags tell which images are bodies.
typedef struct gw_image_tracer {
    gw_polylines (*trace)(void *context, const gw_object *image, double tolerance, gw_place place);
    void *context;
} gw_image_tracer;

typedef struct gw_drawing {
    const char *file;
    bool is_untraced;  // its pixels go straight to a terrain, so it is meant to have no geometry
    bool lists_ground; // the level has the material `ground`, even if no shape is of it
    gw_bounds bounds;  // the canvas, in level space
    gw_object_array objects;   // in painter's order; a group's descendants follow it directly
    GW_ARRAY(gw_bounds) pages; // Inkscape's, in level space
    GW_ARRAY(gw_clip) clips;
    GW_ARRAY(gw_clip_shape) clip_shapes;
    // How the objects are painted, if art is wanted and they are vector shapes; else it is empty.
    // It ends with a figure for each object, and may begin with a group round them all.
    gw_scene scene;
    gw_image_tracer tracer; // zero if no image has a frame

    // In a tile map, whichever editor made it, objects are entities unless they are meant to be
    // solid, and the modes are auto, cells and shapes.
    bool is_tile_map;
    // A tile map whose editor has grids of values. Only those can be its collision layers, and only
    // a body's tags make an object solid.
    bool has_value_grids;
    gw_properties properties; // of the whole level
    gw_color background;
    GW_ARRAY(gw_reference) references;
    GW_ARRAY(const gw_tile *) tiles; // in the level's arena; only with the option `art`
} gw_drawing;

static inline gw_clip_table gw_clips_of(const gw_drawing *drawing)
{
    return (gw_clip_table){drawing->clips.items, drawing->clips.count, drawing->clip_shapes.items};
}
