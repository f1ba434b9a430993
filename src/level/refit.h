// Changes to a finished level, such as one that was read from JSON. What is new goes in the arena.
#pragma once

#include "base/report.h"

// Triangulates each region that has no triangles.
void gw_add_missing_triangles(gw_arena *arena, gw_level *level);

// Makes the pieces and chains anew for another physics scale. The regions stay as they are.
void gw_change_pixels_per_meter(gw_arena *arena, gw_level *level, double pixels_per_meter,
                                const char *file, gw_report *report);
