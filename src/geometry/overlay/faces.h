// From a painted arrangement to faces with their rings.
#pragma once

#include "geometry/overlay/paint.h"

gw_area gw_gather_faces(gw_arena *arena, const gw_arrangement *graph, const gw_sides *sides);
