// Places the knots, which are the values of t at which a curve is cut. A greedy walk takes the
// longest step whose error is within the tolerance, again and again, which gives the fewest steps.
// The last is mostly short, so all are then evened out.
#include "geometry/path/spacing.h"

#include "math/vector.h"

// The share of its greatest length by which a step may fall short.
#define ROUGH 0x1p-7
#define FINE 0x1p-24

// Up to this many steps, one more would be over a tenth too many.
enum {
    FEW_STEPS = 10
};

// A step that was tried. Its ratio is the square root of error over tolerance, which grows about in
// proportion to the step. It passes if that is at most 1.
typedef struct trial {
    double end, ratio;
} trial;

static trial try_step(const gw_spacing *spacing, double start, double end)
{
    return (trial){end, sqrt(spacing->error(spacing->context, start, end) / spacing->tolerance)};
}

// Secants through the last two trials, kept between a step that passes and one that does not.
static trial longest_step(const gw_spacing *spacing, double start, double guess, double high,
                          double precision)
{
    trial good = {gw_least(start + spacing->safe_step, high), 1};
    trial last = {start, 0};
    double bad = INFINITY;
    double end = gw_clamp(guess, good.end, high);
    for (int round = 0; round < 80; round++) {
        trial now = try_step(spacing, start, end);
        if (now.ratio <= 1) {
            good = now;
            if (end == high || now.ratio >= 1 - precision) {
                break;
            }
        } else {
            bad = end;
        }
        if (bad - good.end <= precision * (good.end - start)) {
            break;
        }
        double rise = now.ratio - last.ratio;
        end = rise != 0 ? end + (1 - precision / 2 - now.ratio) * (end - last.end) / rise : start;
        if (!(end > good.end && end < bad) || round % 5 == 4) {
            end = gw_least((good.end + bad) / 2, start + 2 * (good.end - start));
        }
        end = gw_least(end, high);
        last = now;
    }
    return good;
}

// A step that fails may pass again when it is longer still.
static trial leap_to_dip(const gw_spacing *spacing, double start, trial step, double high,
                         double precision)
{
    double dip = gw_least(spacing->next_dip(spacing->context, start, step.end), high);
    if (dip - start > 2.5 * (step.end - start) || !(try_step(spacing, start, dip).ratio <= 1)) {
        return step;
    }
    gw_spacing onwards = *spacing;
    onwards.safe_step = dip - start;
    return longest_step(&onwards, start, dip, high, precision);
}

// Returns the ratio of the last step.
static double walk(gw_arena *arena, const gw_spacing *spacing, double low, double high,
                   double first_step, double precision, gw_knot_array *knots)
{
    knots->count = 0;
    trial step = {low, 0};
    for (double length = first_step; step.end < high;) {
        double start = step.end;
        step = longest_step(spacing, start, start + length, high, precision);
        if (spacing->next_dip && step.end < high) {
            step = leap_to_dip(spacing, start, step, high, precision);
        }
        length = step.end - start;
        gw_check_vertex_count(arena, knots->count + 1);
        GW_PUSH(arena, *knots, step.end);
    }
    return step.ratio;
}

// Shortens all steps alike until the last is as full as the others, if they then still pass.
static bool even_out(gw_arena *arena, const gw_spacing *spacing, double low, double last_ratio,
                     gw_knot_array *knots)
{
    int count = knots->count;
    GW_RESERVE(arena, *knots, count);
    double *old = knots->items;
    double *even = old + count;
    double lack = (1 - last_ratio) / count;
    for (int i = 0; i < count; i++) {
        double length = old[i] - (i > 0 ? old[i - 1] : low);
        even[i] = i + 1 < count ? old[i] - length * lack * (i + 1) : old[i];
        if (!(try_step(spacing, i > 0 ? even[i - 1] : low, even[i]).ratio <= 1)) {
            return false;
        }
    }
    for (int i = 0; i < count; i++) {
        old[i] = even[i];
    }
    return true;
}

void gw_space_knots(gw_arena *arena, const gw_spacing *spacing, double low, double high,
                    gw_knot_array *knots)
{
    double ratio = high - low > spacing->safe_step ? try_step(spacing, low, high).ratio : 0;
    if (!(ratio > 1)) {
        knots->count = 0;
        GW_PUSH(arena, *knots, high);
        return;
    }
    ratio = walk(arena, spacing, low, high, (high - low) / ratio, ROUGH, knots);
    if (knots->count > 2 && knots->count <= FEW_STEPS && ratio < 0.25) {
        // The last step is so short that an exact walk may do without it.
        ratio = walk(arena, spacing, low, high, knots->items[0] - low, FINE, knots);
    }
    if (knots->count > 1 && ratio < 0.9 && !even_out(arena, spacing, low, ratio, knots)) {
        // A shorter step across an inflection can err more. Let only the last two share.
        double *last = knots->items + knots->count - 1;
        gw_knot_array pair = {(double[4]){last[-1], last[0]}, 2, 4};
        even_out(arena, spacing, knots->count > 2 ? last[-2] : low, ratio, &pair);
        last[-1] = pair.items[0];
    }
}
