// The outline of what a pen paints along a path.
#pragma once

#include "base/arena.h"
#include "math/vector.h"

#include <groundwork/geometry.h>

// Closed polylines that cover the stroke when they are filled together by the non-zero rule. The
// pen works in the path's own space. `tolerance` is positive, and applies after the transform.
gw_polylines gw_stroke_path(gw_arena *arena, gw_path path, const gw_pen *pen,
                            gw_transform transform, double tolerance);

// How far from its path the pen can paint, before any transform.
double gw_pen_reach(const gw_pen *pen);
