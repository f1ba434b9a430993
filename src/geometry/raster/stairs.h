// Straight lines in place of the stair steps of traced pixels.
#pragma once

#include "geometry/borders.h"

// The range of tolerances, in pixels. The most is over half a pixel's diagonal, and so is enough
// for a straight edge of any slope.
#define GW_LEAST_SMOOTHING 0.5
#define GW_MOST_SMOOTHING 0.75

// Takes borders that turn at each point and are in whole pixels, whose loops do not start along a
// step, and leaves them in half pixels, within the tolerance of where they were. Returns whether
// each new point is a square corner.
const bool *gw_smooth_stairs(gw_arena *arena, gw_borders *borders, double tolerance);
