// The overlay: any number of shapes, however they cross, to one valid area in a single pass.
#pragma once

#include "geometry/area.h"

// In place of a material: the shape paints nothing, and serves only as part of a mask.
#define GW_MASK_ONLY (-2)

typedef struct gw_scene_shape {
    gw_span rings;
    gw_fill_rule fill_rule;
    int material; // from 0 up; GW_EMPTY erases; or GW_MASK_ONLY
    int mask;     // it counts only within this mask; or GW_NONE
} gw_scene_shape;

// The union of some GW_MASK_ONLY shapes, within another mask. The masks that it depends on, through
// `within` or through its shapes, must have lower indices than its own.
typedef struct gw_scene_mask {
    gw_span shapes;
    int within; // or GW_NONE
} gw_scene_mask;

// Shapes in painter's order. Set `arena` and `grid`, and leave the rest zero.
typedef struct gw_scene {
    gw_arena *arena;
    gw_grid grid;
    gw_point_array points;
    gw_span_array rings; // of points
    GW_ARRAY(gw_scene_shape) shapes;
    GW_ARRAY(gw_scene_mask) masks;
} gw_scene;

// Begins a shape, above all those before it.
void gw_scene_add_shape(gw_scene *scene, gw_fill_rule fill_rule, int material, int mask);

// Adds a ring to the latest shape. It may have any number of points.
void gw_scene_add_ring(gw_scene *scene, const gw_vec2 *points, int count);

// Adds a shape that is one face of an area on the same grid.
void gw_scene_add_face(gw_scene *scene, const gw_area *area, int face, int material, int mask);

// Adds a shape for each face of an area that is on the same grid.
void gw_scene_add_area(gw_scene *scene, const gw_area *area, int mask);

// Makes a mask of the shapes from `first_shape` to the latest, and returns its index.
int gw_scene_add_mask(gw_scene *scene, int first_shape, int within);

// Each point of the plane gets the material of the topmost shape that covers it.
gw_area gw_overlay_scene(gw_arena *arena, const gw_scene *scene);

// The parts of the lines that lie in or on what the scene paints, in their own direction. A closed
// line that loses nothing stays closed.
gw_polylines gw_clip_lines(gw_arena *arena, const gw_scene *scene, gw_polylines lines);
