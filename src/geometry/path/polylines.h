// Gathers polylines a point at a time, all in one array.
#pragma once

#include "base/array.h"
#include "math/vector.h"

#include <groundwork/geometry.h>

// Zero all but the arena to begin.
typedef struct gw_polyline_builder {
    gw_arena *arena;
    GW_ARRAY(gw_vec2) points;
    GW_ARRAY(gw_polyline) lines; // without their addresses, since the points may yet move
    int first;                   // of the polyline in progress
} gw_polyline_builder;

// Adds a point, unless it repeats the one before.
void gw_extend_polyline(gw_polyline_builder *builder, gw_vec2 point);

// Ends the polyline in progress, which has at least one point.
void gw_end_polyline(gw_polyline_builder *builder, bool closed);

// A copy of all that was ended.
gw_polylines gw_copy_polylines(gw_arena *arena, const gw_polyline_builder *builder);
