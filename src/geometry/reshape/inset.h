// Shrinks an area from its outside.
#pragma once

#include "geometry/area.h"

// Whether any two faces share a border.
bool gw_has_seams(const gw_area *area);

// All the faces as one material, 0.
gw_area gw_silhouette(gw_arena *arena, const gw_area *area);

// The length that half of the edges reach, in grid steps, rounded down to a power of two.
double gw_typical_edge(const gw_area *area);

// What lies over `distance` grid steps inside an area that has no seams, as material 0. Corners
// stay sharp, and narrow parts vanish. Details within `tolerance` steps may be passed over.
gw_area gw_inset_area(gw_arena *arena, const gw_area *area, double distance, double tolerance);
