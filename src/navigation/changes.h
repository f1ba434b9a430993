// Where an edit has changed a terrain's ground.
#pragma once

#include "base/array.h"

#include <groundwork/terrain.h>

#include <math.h>

#define GW_EVERYWHERE ((gw_bounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

typedef GW_ARRAY(gw_bounds) gw_bounds_array;

// Boxes that hold all the solid, facets and lines that came or went. Bodies are not counted. The
// report need not be the terrain's latest.
gw_bounds_array gw_touched_boxes(gw_arena *arena, const gw_terrain *terrain,
                                 const gw_edit_report *report);
