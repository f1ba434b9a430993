// Margins round outlines, within which art is taken to belong to them.
#pragma once

#include "geometry/overlay/overlay.h"

// How far art may reach beyond the solid that it paints.
#define GW_WIDEST_OVERHANG_METERS 0.4

// Adds rings to the overlay's latest shape that cover about `margin` on each side of the line.
// Those that would lie outside `reach` are left out.
void gw_add_dilated_line(gw_overlay_input *overlay, gw_polyline line, double margin,
                         gw_bounds reach);
