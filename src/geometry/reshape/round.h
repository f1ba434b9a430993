// Rounds an area's corners.
#pragma once

#include "geometry/area.h"

// Gives convex and concave corners that radius, or less where edges are short or another outline is
// in the way. Parts that touched at a corner are joined. Lengths are in pixels; the tolerance,
// which is positive, is that of the arcs.
gw_area gw_round_area(gw_arena *arena, const gw_area *area, gw_grid grid, double radius,
                      double tolerance);
