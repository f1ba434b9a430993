// What the stages between a scene and its triangles share. tessellate.h tells how they fit.
#pragma once

#include "art/tessellate.h"
#include "geometry/overlay/overlay.h"

// The inside of some rings, in level space.
typedef struct gw_outline {
    gw_polylines rings;
    gw_fill_rule fill_rule;
    gw_bounds bounds;
    int clip; // the flat clip that it lies within, or GW_NONE
} gw_outline;

// A clip, flattened: the union of some outlines, within another clip.
typedef struct gw_flat_clip {
    const gw_outline *outlines;
    int count;
    int within;
    gw_bounds bounds;    // of all that it lets through, or more
    gw_bounds rectangle; // empty, unless its own outlines are one upright rectangle
    int overlay, mask;   // the overlay that it was last added to, and the mask that it is there
} gw_flat_clip;

typedef struct gw_corner {
    gw_vec2 point;
    gw_rgba color;
} gw_corner;

// Three for each triangle.
typedef GW_ARRAY(gw_corner) gw_corner_array;

// A fill or a stroke, in a colour, a gradient or a picture.
typedef struct gw_coat {
    gw_outline outline;
    gw_bounds shown; // of what its clip leaves of it, or more
    const gw_art_brush *brush;
    gw_transform transform;    // from the brush's space to level space
    gw_corner_array triangles; // in level space, if that is the kind of brush
    int group;
    const gw_art_target *target;
} gw_coat;

typedef enum gw_group_role {
    GW_GROUP_PAINTS,
    GW_GROUP_MASKS_BY_LUMINANCE,
    GW_GROUP_MASKS_BY_ALPHA,
} gw_group_role;

// Coats that are composited with each other first, and then as one with the rest of their parent.
// The first group holds all, and does nothing.
typedef struct gw_group {
    int parent;
    int first, end; // coats
    int hides_from; // an opaque coat of this group hides all from this one up to itself
    double opacity;
    gw_art_blend blend;
    gw_group_role role;
    bool is_masked; // by a group that is its last child, if any of that is left
    bool in_mask;   // it is a mask, or in one
    bool is_faded;  // it has opacity, or is in a group that has
} gw_group;

typedef GW_ARRAY(gw_coat) gw_coat_array;
typedef GW_ARRAY(gw_group) gw_group_array;
typedef GW_ARRAY(gw_flat_clip) gw_flat_clip_array;

typedef struct gw_clip_memo {
    int showing, flat; // the showing of a scene in which a clip was last flattened, and the result
} gw_clip_memo;

typedef struct gw_painter {
    gw_arena *arena;   // for the result
    gw_arena *scratch; // for the clips
    gw_arena *passing; // for the display list, until it is drawn
    gw_art_quality quality;
    double grid_step, flatness;
    double work; // in vertices, and in what takes as long

    gw_clip_table table;
    gw_clip_memo *clip_memos; // one for each clip of the table
    gw_flat_clip_array clips;
    int showing_count, overlay_count;

    gw_coat_array coats;
    gw_group_array groups;
    int group; // the one that is open
    int depth;
    const gw_art_target *target; // of the figure in hand
    bool holds_back;             // the display list is kept, and not drawn
    bool in_shadow;              // what is listed is only the copy that a shadow is made of

    gw_art_batches batches;
} gw_painter;

// One showing of a scene.
typedef struct gw_showing {
    const gw_scene *scene;
    const gw_art_target *targets; // NULL but for the outermost
    gw_transform transform;       // to level space
    int clip;                     // a flat clip that all of it lies within, or GW_NONE
    int lifted_clip; // a clip of the table that is left out, with those around it; or GW_NONE
    int number;
} gw_showing;

// A convex part of a coat, in which the colour is linear.
typedef struct gw_color_cell {
    int coat;
    gw_rgba from, to;      // the colours where the measure below is 0 and 1
    gw_vec2 origin, slope; // the measure of a point p is dot(p - origin, slope)
    gw_rgba aside;         // a triangle's third colour, where a second such measure is 1
    gw_vec2 aside_slope;   // 0, 0 if there is none
} gw_color_cell;

// A cell, with the stack of those that lie over it.
typedef struct gw_stack {
    int cell;
    int above; // or GW_EMPTY
} gw_stack;

// An overlay of coats. The materials of its shapes are cells, and those of its faces are stacks.
typedef struct gw_layering {
    gw_painter *painter;
    gw_overlay_input overlay;
    GW_ARRAY(gw_color_cell) cells;
    GW_ARRAY(gw_stack) stacks;
    int *slots; // a hash table of the stacks
    int slot_count;
    gw_int_array hidden_shapes; // for each cell, the lowest of the shapes below that it hides
    gw_area area;
} gw_layering;

// tessellate.c

// Counts work against the limit on vertices. Not a number is too much.
void gw_spend_on_art(gw_painter *painter, double vertices);

void gw_begin_list(gw_painter *painter);

// Draws the display list and empties it, unless a group is open.
void gw_flush_coats(gw_painter *painter);

// display_list.c

// Adds figures that are siblings, with all that is in them.
void gw_list_figures(gw_painter *painter, const gw_showing *showing, int first, int end);

// Adds a figure's paint or its children, without its filter, opacity and mask.
void gw_list_content(gw_painter *painter, const gw_showing *showing, int index);

// Adds a mask to the open group, as its last child.
void gw_list_mask(gw_painter *painter, const gw_mask *mask, gw_transform transform);

// Opens a group within the one that is open. Only its opacity, blend, role and is_masked are read.
void gw_open_group(gw_painter *painter, gw_group group);
void gw_close_group(gw_painter *painter);

// flat_clips.c

// Counts the rings' points as work.
gw_outline gw_make_outline(gw_painter *painter, gw_polylines rings, gw_fill_rule fill_rule,
                           int clip);

// Each returns a flat clip. An outline's rings must last as long as the clip is used.
int gw_flatten_clip(gw_painter *painter, const gw_showing *showing, int index);
int gw_clip_to_outline(gw_painter *painter, gw_outline outline);
int gw_clip_to_window(gw_painter *painter, gw_bounds window, gw_transform transform, int within);

// The part of the bounds that a flat clip may let through.
gw_bounds gw_clipped_bounds(const gw_painter *painter, gw_bounds bounds, int clip);

// Adds an outline to the overlay as a shape, within its clip.
void gw_overlay_outline(gw_painter *painter, gw_overlay_input *overlay, const gw_outline *outline,
                        int material);

// gradient.c

// Adds the cells of a coat's gradient, as shapes within the overlay's mask. They cover the coat.
void gw_add_gradient_cells(gw_layering *layering, int coat, int mask);

// filters.c

// Adds what a figure's filter makes of it. Returns whether that takes the place of its content.
bool gw_list_filtered(gw_painter *painter, const gw_showing *showing, int index);

// As for a gradient: a cell for each of the coat's triangles.
void gw_add_triangle_cells(gw_layering *layering, int coat, int mask);

gw_bounds gw_bounds_of_corners(gw_corner_array corners);

// blur.c

// Returns false, and leaves the triangles, if the blur is too slight to be drawn.
bool gw_blur_triangles(gw_painter *painter, gw_corner_array *triangles, double deviation);

// stacks.c

// Overlays the coats from `first` up to `end`, and the masks that bear on them.
gw_layering gw_layer_coats(gw_painter *painter, gw_arena *arena, gw_grid grid, int first, int end);

// shade.c

// The topmost coat of a stack that is no part of a mask, or GW_NONE.
int gw_top_coat(const gw_layering *layering, int stack);

// How the colour of a stack varies.
typedef enum gw_variation {
    GW_CONSTANT,
    GW_LINEAR,
    GW_CURVED,
} gw_variation;

gw_variation gw_stack_variation(const gw_layering *layering, int stack);
gw_rgba gw_stack_color(const gw_layering *layering, int stack, gw_vec2 point);

// For a display list that holds only a mask of flat colours: how open it is, from 0 to 1.
double gw_mask_openness(const gw_layering *layering, int stack);

// triangles.c

// Adds the triangles of all that is painted to the painter's batches.
void gw_emit_triangles(gw_layering *layering);
