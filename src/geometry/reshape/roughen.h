// Makes an area's outlines wobble.
#pragma once

#include "geometry/area.h"

// No point moves further than `amplitude` pixels, which is positive. How it moves depends only on
// where it is, and on the seed.
gw_area gw_roughen_area(gw_arena *arena, const gw_area *area, gw_grid grid, double amplitude,
                        uint64_t seed);
