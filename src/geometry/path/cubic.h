// The fast way to flatten a convex cubic: its error in closed form, and knots that share that error
// evenly.
#pragma once

#include "geometry/path/curve.h"

static inline gw_vec2 gw_cubic_velocity(const gw_curve *cubic, double t)
{
    return gw_mul_add(cubic->u, 2 * t, gw_mul_add(cubic->v, 1.5 * t, cubic->w));
}

// Bounds on a cubic's greatest distance from its chord between `low` and `high`. They are equal
// unless the curve may run past an end of the chord.
typedef struct gw_error_bounds {
    double least, most;
} gw_error_bounds;

static inline gw_error_bounds gw_bound_cubic_error(const gw_curve *cubic, double low, double high)
{
    // All three vectors are divided by the step, so that a short one loses no digits.
    double step = high - low;
    gw_vec2 leaving = gw_cubic_velocity(cubic, low);
    gw_vec2 arriving = gw_cubic_velocity(cubic, high);
    gw_vec2 chord = gw_mul_add(gw_lerp(leaving, arriving, 0.5), -0.5 * step * step, cubic->w);
    double square = gw_dot(chord, chord);
    if (!(square > 0)) {
        return (gw_error_bounds){0, (gw_length(leaving) + gw_length(arriving)) * step / 4};
    }

    // As x runs from -1 to 1, the distance across the chord is in proportion to
    // (1 - x^2) (bulge + skew x). This is the maximum of that.
    double bulge = fabs(gw_cross(chord, gw_sub(leaving, arriving)));
    double skew = gw_cross(chord, gw_add(leaving, arriving));
    double root = sqrt(bulge * bulge + 3 * skew * skew);
    double length = sqrt(square);
    double divisor = 36 * (root + bulge) * length;
    double across = divisor > 0 ? step * (root + 2 * bulge) * (root + 2 * bulge) / divisor : 0;

    // Along it, the curve goes at most 3/4 as far past an end as its inner control points do.
    double first = gw_dot(chord, leaving);
    double second = gw_dot(chord, arriving);
    double beyond = gw_most(-gw_least(first, second), gw_most(first, second) - 3 * square);
    return (gw_error_bounds){across, beyond > 0 ? across + step * beyond / (4 * length) : across};
}

enum {
    GW_MOST_EVEN_STEPS = 128
};

// Cuts a cubic into few steps within the tolerance. Writes the t at which each ends, and returns
// their count; or 0 if this method does not suit the curve.
int gw_equidistribute(const gw_curve *cubic, double tolerance, double ends[GW_MOST_EVEN_STEPS]);
