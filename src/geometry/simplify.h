// Fewer vertices along an area's borders, with no crossing, no gap and no face or hole lost.
#pragma once

#include "geometry/area.h"

// The old and new outlines are within `tolerance` grid steps of each other.
//
// For traced pixels, `pixel` is their size in grid steps, and otherwise 0. New vertices then lie in
// the middle of stair steps rather than at their corners, and square corners stay as they are.
gw_area gw_simplify_area(gw_arena *arena, const gw_area *area, double tolerance, double pixel);
