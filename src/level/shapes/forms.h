// Telling the form of a path, however it was drawn: a rectangle, a circle, a line.
#pragma once

#include "base/arena.h"
#include "geometry/path/path.h"

#include <groundwork/level.h>

// Whether the transformed path is one rectangle along the axes, and so fills its bounds.
bool gw_is_upright_rectangle(gw_path path, gw_transform transform);

// Whether all its steps are straight, as is a Bezier curve with its handles on its chord.
bool gw_is_straight(gw_subpath subpath);

// Whether some point lies further than `tolerance` off the line through the others.
bool gw_has_area(gw_polyline line, double tolerance);

// Whether the ring goes once round the circle, with all of it within a hundredth of the radius and
// `tolerance` more. A regular polygon needs some two dozen sides for that.
bool gw_follows_circle(gw_ring ring, gw_circle circle, double tolerance);

// The circle that fills the bounds as well as one can.
gw_circle gw_circle_in_bounds(gw_bounds bounds);

// The circle that the transformed path is; or one of radius 0.
gw_circle gw_circle_of_path(gw_arena *arena, gw_path path, gw_transform transform);

// Twice the signed area.
double gw_shoelace(const gw_vec2 *points, int count);
