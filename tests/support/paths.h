// Paths for tests, and points along them that owe nothing to the kernel's own curves.
#pragma once

#include "geometry/path/path.h"
#include "math/random.h"

// Reads absolute M, L, Q, C and Z commands, with spaces between all their parts.
gw_path path_of(gw_arena *arena, const char *text);

// A move and one curve within `size` of the origin. Kinds take turns as `index` rises: quadratics,
// cubics, arcs, and cubics with a cusp, a resting end or a straight but doubled-back course.
gw_path random_curve(gw_arena *arena, gw_random *random, int index, double size);

// The point of the curve that follows the path's first move.
gw_vec2 point_of_curve(gw_path path, double t);

double distance_to_polyline(gw_vec2 point, gw_polyline line);
