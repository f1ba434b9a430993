// The `d` and `points` attributes. As SVG asks, what comes before an error is kept.
#pragma once

#include "geometry/path/path.h"

// Each appends steps, and returns where the first error lies, or NULL if there is none.
const char *gw_svg_parse_path(gw_arena *arena, const char *text, gw_step_array *steps);
const char *gw_svg_parse_points(gw_arena *arena, const char *text, gw_step_array *steps);
