// Polygons to work on.
#pragma once

#include "bench.h"

typedef GW_ARRAY(gw_regions) polygon_list;

// The regions of each file of rings that matches the pattern and has over 100 vertices. Those that
// are not in whole numbers are first fitted to 4096 pixels. With no such files, some generated
// ones.
polygon_list load_polygons(gw_arena *arena, const char *pattern);

double ring_area(const gw_vec2 *points, int count);
double regions_area(gw_regions regions);
