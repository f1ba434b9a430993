// Checks an area that came from outside, and that must be kept exactly as it is.
#pragma once

#include "geometry/area.h"

// Whether its outer rings are of positive area and its holes of negative, and two edges meet only
// at their ends or as the two sides of a seam. Triangulating finds a hole that is out of place.
// Fails the job if more pairs of edges lie close than the limit on crossings allows.
bool gw_is_noded_area(gw_arena *arena, const gw_area *area);
