// Fewer vertices along an area's borders, with no crossing, no gap and no face or hole lost.
#pragma once

#include "geometry/borders.h"

// The old and new outlines are within `tolerance` grid steps of each other.
gw_area gw_simplify_area(gw_arena *arena, const gw_area *area, double tolerance);

// The same in place. `must_stay` has a flag for each point, or is NULL.
void gw_simplify_borders(gw_arena *arena, gw_borders *borders, double tolerance,
                         const bool *must_stay);
