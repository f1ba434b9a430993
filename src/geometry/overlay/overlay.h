// The overlay does all boolean operations. It takes any number of shapes in painter's order,
// however they cross, and gives one valid area in a single pass.
#pragma once

#include "geometry/area.h"

// In place of a material: the shape paints nothing, and serves only as part of a mask.
#define GW_MASK_ONLY (-2)

typedef struct gw_overlay_shape {
    gw_span rings;
    gw_fill_rule fill_rule;
    int material; // from 0 up; GW_EMPTY erases; or GW_MASK_ONLY
    int mask;     // it counts only within this mask; or GW_NONE
} gw_overlay_shape;

// The union of some GW_MASK_ONLY shapes, within another mask. The masks that it depends on, through
// `within` or through its shapes, must have lower indices than its own.
typedef struct gw_overlay_mask {
    gw_span shapes;
    int within; // or GW_NONE
} gw_overlay_mask;

// Shapes in painter's order. Set `arena` and `grid`, and leave the rest zero.
typedef struct gw_overlay_input {
    gw_arena *arena;
    gw_grid grid;
    gw_point_array points;
    gw_span_array rings; // of points
    GW_ARRAY(gw_overlay_shape) shapes;
    GW_ARRAY(gw_overlay_mask) masks;

    // If this is set, shapes show through each other. It is told the material of each shape that
    // covers a face, from the top down, and works it into `*combined`, which starts as GW_EMPTY and
    // ends as the face's material. It returns the index of a shape: only those below come next.
    int (*combine)(void *context, int *combined, int material);
    void *context;
} gw_overlay_input;

// Begins a shape, above all those before it.
void gw_overlay_add_shape(gw_overlay_input *overlay, gw_fill_rule fill_rule, int material,
                          int mask);

// Adds a ring to the latest shape. It may have any number of points.
void gw_overlay_add_ring(gw_overlay_input *overlay, const gw_vec2 *points, int count);

// Adds a shape that is one face of an area on the same grid.
void gw_overlay_add_face(gw_overlay_input *overlay, const gw_area *area, int face, int material,
                         int mask);

// Adds a shape for each face of an area that is on the same grid.
void gw_overlay_add_area(gw_overlay_input *overlay, const gw_area *area, int mask);

// Makes a mask of the shapes from `first_shape` to the latest, and returns its index.
int gw_overlay_add_mask(gw_overlay_input *overlay, int first_shape, int within);

// Each point of the plane gets the material of the topmost shape that covers it.
gw_area gw_resolve_overlay(gw_arena *arena, const gw_overlay_input *overlay);

// The parts of the lines that lie in or on what the overlay paints, in their own direction. A
// closed line that loses nothing stays closed.
gw_polylines gw_clip_lines(gw_arena *arena, const gw_overlay_input *overlay, gw_polylines lines);
