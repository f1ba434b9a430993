// The outlines of tiles or pixels, in linear time and with no overlay.
#pragma once

#include "geometry/area.h"
#include "geometry/raster/corners.h"

// Cells that touch only at a corner are not connected. `placing` takes the cells' coordinates to
// the grid's units. The area is valid if that does not mirror, and either needs no rounding or
// keeps to the axes and merges no points.
//
// A tolerance over 0 is for pixels, which `placing` must leave square. Their stairs are smoothed
// within it, if it is half a pixel or more, and their square corners stay.
gw_area gw_trace_cells(gw_arena *arena, gw_cells cells, gw_transform placing, gw_grid grid,
                       double tolerance);
