// Cuts a range of a curve's parameter into few steps, none of which errs by more than a tolerance.
#pragma once

#include "geometry/grid.h"

typedef GW_ARRAY(double) gw_knot_array;

typedef struct gw_spacing {
    // The error of one step. The search is quickest where it grows as the square of the step.
    double (*error)(const void *context, double low, double high);
    // Where the error of a step from `low`, having grown, next dips beyond `high`; or INFINITY.
    double (*next_dip)(const void *context, double low, double high); // may be NULL
    const void *context;
    double tolerance;
    double safe_step; // positive, and so short that it needs no check
} gw_spacing;

// Replaces the knots by the end of each step from `low` on. The last is exactly `high`.
void gw_space_knots(gw_arena *arena, const gw_spacing *spacing, double low, double high,
                    gw_knot_array *knots);
