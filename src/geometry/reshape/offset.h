// Offsetting: outlines grow or shrink by a distance.
#pragma once

#include "geometry/area.h"

typedef struct gw_offset_style {
    double distance; // to the right of each edge, which is outwards; or if negative, to the left
    gw_join join;
    double miter_limit;  // in distances
    double round_step;   // the widest turn at one vertex of a round join, in radians
    double round_cosine; // of that
} gw_offset_style;

// Round joins that lie outside their arcs, by no more than the tolerance.
gw_offset_style gw_round_offset(double distance, double tolerance);

// Replaces `curve` by the ring's raw offset curve, which may cross itself. It winds about a point
// as the ring does, and once more for each edge or join that sweeps over it; or once less, for a
// negative distance. The ring may turn straight back, but no point may repeat the one before it.
void gw_raw_offset(gw_arena *arena, gw_vec2_array *curve, gw_ring ring,
                   const gw_offset_style *style);

// All the faces as one shape of material 0, grown or shrunk. Lengths are in grid steps. The
// tolerance decides the style's round step.
gw_area gw_offset_area(gw_arena *arena, const gw_area *area, gw_offset_style style,
                       double tolerance);
