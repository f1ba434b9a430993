// Making and measuring paths.
#pragma once

#include "base/array.h"
#include "math/vector.h"

#include <groundwork/geometry.h>

typedef GW_ARRAY(gw_step) gw_step_array;

// Appends a closed rectangle of positive area. Its corners are round if both radii are positive;
// neither may pass half of its side. As in SVG, it starts at the left end of its top side.
void gw_add_rectangle(gw_arena *arena, gw_step_array *steps, gw_bounds bounds, gw_vec2 radii);

// Appends a closed ellipse of positive area, as four quarters from its point of greatest x.
void gw_add_ellipse(gw_arena *arena, gw_step_array *steps, gw_vec2 center, gw_vec2 radii);

// The exact bounds of the transformed path; GW_NO_BOUNDS if it has no steps.
gw_bounds gw_path_bounds(gw_path path, gw_transform transform);

// Lines and curves that follow one another, without the move before them or the close after.
typedef struct gw_subpath {
    gw_vec2 start;
    const gw_step *steps;
    int count;
    bool closed;
} gw_subpath;

// Goes on from a subpath of the path to the next, or from a zeroed one to the first. Returns false
// if there is none. A path that does not begin with a move begins at the origin.
bool gw_next_subpath(gw_path path, gw_subpath *subpath);
