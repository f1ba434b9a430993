// The outline of a stroke, from its cross sections.
#pragma once

#include "geometry/path/polylines.h"

// The pen at one point of its path: a segment from point - arm, on the right, to point + arm.
typedef struct gw_cross_section {
    gw_vec2 point;
    gw_vec2 tangent; // of unit length
    gw_vec2 arm;
    bool corner; // a join leads to the next section, which has the same point. Otherwise the pen
                 // sweeps
} gw_cross_section;

typedef GW_ARRAY(gw_vec2) gw_outline_points;

typedef struct gw_outliner {
    const gw_pen *pen;
    double round_step;      // the widest angle of one segment in a round cap or join
    gw_transform transform; // applies to the outline
    gw_polyline_builder rings;
    gw_outline_points edge, fold; // the rings in progress
} gw_outliner;

// Adds rings that wind about all that the pen covers, with its joins and caps, and all the same
// way. No sweep may turn by a right angle, and no corner follow another. Reorders the sections.
void gw_outline_sections(gw_outliner *outliner, gw_cross_section *sections, int count, bool closed);
