// Places knots by equidistribution, as in de Boor's method for splines with variable knots.
//
// The square root of a chord's error grows about in proportion to its step. So those roots, in
// units of the tolerance, add up to the number of steps that the curve needs, and cutting their
// running sum into equal parts gives better knots. The first knots come from the curvature, and
// mostly pass at once. The steps of a round do not wait for one another, which makes this much
// faster than the greedy walk of spacing.c.
#include "geometry/path/cubic.h"

#include "base/array.h"

#include <assert.h>
#include <float.h>

enum {
    MOST_ROUNDS = 10,
    SAMPLES = 6, // of the curvature, for the first estimate
};

// The sum is only an estimate, and poorer for few steps. So n steps are tried while it is below
// n + OPTIMISM / n.
#define OPTIMISM 0.3

typedef struct partition {
    int count;
    double ends[GW_MOST_EVEN_STEPS];
    double ratios[GW_MOST_EVEN_STEPS]; // the square root of each step's error over the tolerance
    double least, most, sum;           // of the ratios
} partition;

// Returns false if a step runs well past an end of its chord, where errors follow another law.
static bool measure(partition *steps, const gw_curve *cubic, double tolerance)
{
    double scale = 1 / tolerance;
    double least = INFINITY, most = 0, sum = 0;
    double low = 0;
    for (int i = 0; i < steps->count; low = steps->ends[i++]) {
        gw_error_bounds bounds = gw_bound_cubic_error(cubic, low, steps->ends[i]);
        if (!(bounds.most - bounds.least <= tolerance / 16)) {
            return false;
        }
        double ratio = steps->ratios[i] = sqrt(bounds.most * scale);
        least = gw_least(least, ratio);
        most = gw_most(most, ratio);
        sum += ratio;
    }
    steps->least = least;
    steps->most = most;
    steps->sum = sum;
    return true;
}

// Cuts the running sum of the old ratios into `count` equal parts, interpolating within each old
// step.
static void redistribute(partition *even, const partition *old, int count)
{
    assert(count <= GW_MOST_EVEN_STEPS);
    double share = old->sum / count;
    double low = 0, before = 0; // where the old step starts, and the sum of the ratios before it
    for (int i = 1, step = 0; i < count; i++) {
        while (before + old->ratios[step] < i * share) {
            before += old->ratios[step];
            low = old->ends[step++];
        }
        even->ends[i - 1] =
            low + (old->ends[step] - low) * (i * share - before) / old->ratios[step];
    }
    even->ends[count - 1] = 1;
    even->count = count;
}

// The cross product of a cubic's velocity and acceleration is 2 (a t^2 + b t + c).
typedef struct bending {
    double a, b, c;
} bending;

// Whether the curve keeps turning one way, clear of inflections and cusps. Across those, a longer
// step can err less than a shorter one, and only the greedy walk looks for such steps.
static bool is_convex(bending k)
{
    // Bernstein coefficients, on a range that leaves out the ends, where the curve may stand still.
    const double low = 0.05, high = 0.95;
    double first = (k.a * low + k.b) * low + k.c;
    double middle = k.a * low * high + k.b * (low + high) / 2 + k.c;
    double last = (k.a * high + k.b) * high + k.c;
    return first * middle >= 0 && middle * last >= 0;
}

// A hairpin is nearly a cusp, where the greedy walk may save a step that is only just needed here.
static bool doubles_back(const gw_curve *cubic)
{
    gw_vec2 leaving = gw_cubic_velocity(cubic, 0.05);
    gw_vec2 arriving = gw_cubic_velocity(cubic, 0.95);
    return gw_dot(leaving, arriving) < -2 * fabs(gw_cross(leaving, arriving));
}

// The ratios of equal steps, from the curvature: a short chord errs by curvature * length^2 / 8.
static void estimate(partition *steps, const gw_curve *cubic, bending k, double tolerance)
{
    double scale = 1 / (4 * tolerance * SAMPLES * SAMPLES);
    for (int i = 0; i < SAMPLES; i++) {
        double t = (i + 0.5) / SAMPLES;
        double speed = gw_length(gw_cubic_velocity(cubic, t)) + DBL_MIN;
        steps->ratios[i] = sqrt(fabs((k.a * t + k.b) * t + k.c) * scale / speed) + DBL_EPSILON;
        steps->ends[i] = (i + 1.0) / SAMPLES;
    }
    steps->count = SAMPLES;
    steps->sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
        steps->sum += steps->ratios[i];
    }
}

int gw_equidistribute(const gw_curve *cubic, double tolerance, double ends[GW_MOST_EVEN_STEPS])
{
    bending k = {3 * gw_cross(cubic->v, cubic->w), 3 * gw_cross(cubic->u, cubic->w),
                 gw_cross(cubic->u, cubic->v)};
    if (!is_convex(k)) {
        return 0;
    }
    partition buffers[2];
    partition *steps = &buffers[0];
    estimate(steps, cubic, k, tolerance);
    int too_few = 0; // a count at which every step failed, so that no knots can make it pass
    int found = 0;
    for (int round = 1; round <= MOST_ROUNDS && steps->sum < GW_MOST_EVEN_STEPS; round++) {
        int count = gw_max((int)steps->sum, too_few + 1);
        count += (steps->sum - count) * count > OPTIMISM;
        if (found > 0 && count >= found) {
            bool is_close_call = found > 1 && steps->sum < found - 1 + OPTIMISM;
            return is_close_call && doubles_back(cubic) ? 0 : found;
        }
        redistribute(&buffers[round % 2], steps, count);
        steps = &buffers[round % 2];
        if (!measure(steps, cubic, tolerance)) {
            return 0;
        }
        if (steps->most <= 1) {
            found = count;
            for (int i = 0; i < count; i++) {
                ends[i] = steps->ends[i];
            }
        } else if (steps->least > 1) {
            too_few = count;
        }
    }
    return 0;
}
