// Dashes. Each subpath is measured by adaptive Gauss-Legendre quadrature, which leaves a table of
// arc lengths. Newton's method then finds the ends of each dash within an entry of that table.
#include "geometry/path/dash.h"

#include "base/job.h"
#include "base/limits.h"

// Lengths that differ by less than this share of the whole are the same.
#define PRECISION 0x1p-32

// An entry of the table: a range of t that one quadrature measures well, and how far along the
// subpath its ends lie.
typedef struct length_entry {
    int curve;
    double low, high;
    double start, end;
} length_entry;

// A place in the pattern. Even entries are drawn.
typedef struct phase {
    int entry;
    double left;
} phase;

struct gw_dasher {
    gw_arena *arena;
    const gw_pen *pen;
    int entry_count; // even
    phase first;
    int dash_count;
    gw_polycurve subpath;
    GW_ARRAY(length_entry) lengths;
    GW_ARRAY(gw_subcurve) dash;
};

static phase next_phase(const gw_dasher *dasher, phase now)
{
    int entry = gw_after(now.entry, dasher->entry_count);
    return (phase){entry, dasher->pen->dashes[entry % dasher->pen->dash_count]};
}

gw_dasher *gw_new_dasher(gw_arena *arena, const gw_pen *pen)
{
    int rounds = pen->dash_count % 2 + 1;
    double period = 0;
    for (int i = 0; i < pen->dash_count; i++) {
        period += rounds * pen->dashes[i];
    }
    if (!(period > 0 && isfinite(period))) {
        return NULL;
    }
    gw_dasher *dasher = GW_ZEROED(arena, gw_dasher, 1);
    dasher->arena = arena;
    dasher->pen = pen;
    dasher->entry_count = rounds * pen->dash_count;

    double offset = isfinite(pen->dash_offset) ? fmod(pen->dash_offset, period) : 0;
    offset += offset < 0 ? period : 0;
    phase first = {0, pen->dashes[0]};
    for (int i = 0; i < dasher->entry_count && offset > 0 && offset >= first.left; i++) {
        offset -= first.left;
        first = next_phase(dasher, first);
    }
    dasher->first = (phase){first.entry, gw_most(first.left - offset, 0)};
    return dasher;
}

static double speed_at(const gw_curve *curve, double t)
{
    return gw_length(gw_curve_velocity(curve, t));
}

static double arc_length(const gw_curve *curve, double low, double high)
{
    static const double nodes[2] = {0.33998104358485626, 0.86113631159405258};
    static const double weights[2] = {0.65214515486254614, 0.34785484513745386};
    double half = (high - low) / 2;
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        sum += weights[i] * (speed_at(curve, low + half * (1 - nodes[i])) +
                             speed_at(curve, low + half * (1 + nodes[i])));
    }
    return sum * half;
}

static double length_so_far(const gw_dasher *dasher)
{
    int count = dasher->lengths.count;
    return count > 0 ? dasher->lengths.items[count - 1].end : 0;
}

static void add_length_entry(gw_dasher *dasher, int curve, double low, double high, double length)
{
    double start = length_so_far(dasher);
    GW_PUSH(dasher->arena, dasher->lengths,
            (length_entry){curve, low, high, start, start + length});
}

static void measure(gw_dasher *dasher, int index, double low, double high, double precision,
                    int depth)
{
    const gw_curve *curve = dasher->subpath.parts[index].curve;
    double middle = (low + high) / 2;
    double halves = arc_length(curve, low, middle) + arc_length(curve, middle, high);
    if (depth > 0 && fabs(halves - arc_length(curve, low, high)) > precision) {
        measure(dasher, index, low, middle, precision, depth - 1);
        measure(dasher, index, middle, high, precision, depth - 1);
    } else {
        add_length_entry(dasher, index, low, high, halves);
    }
}

static void measure_curve(gw_dasher *dasher, int index)
{
    const gw_curve *curve = dasher->subpath.parts[index].curve;
    if (curve->verb == GW_LINE) {
        add_length_entry(dasher, index, 0, 1, gw_distance(curve->from, curve->to));
        return;
    }
    // The speed has a kink at a cusp, which a quadrature may miss. There the curve turns back along
    // any axis, so it is measured from turn to turn.
    gw_vec2 axis = curve->verb == GW_ARC || gw_length(curve->u) > 0 ? curve->u : curve->v;
    double turns[2];
    int count = gw_curve_turns(curve, axis, 0, 1, turns);
    double precision = gw_curve_top_speed(curve) * PRECISION;
    for (int i = 0; i <= count; i++) {
        measure(dasher, index, i > 0 ? turns[i - 1] : 0, i < count ? turns[i] : 1, precision, 16);
    }
}

// The first entry that ends beyond the distance, or else the last.
static const length_entry *length_entry_at(const gw_dasher *dasher, double distance)
{
    int low = 0;
    int high = dasher->lengths.count - 1;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (dasher->lengths.items[middle].end > distance) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return &dasher->lengths.items[low];
}

static double parameter_at(const gw_dasher *dasher, const length_entry *entry, double distance)
{
    if (distance <= entry->start || distance >= entry->end) {
        return distance <= entry->start ? entry->low : entry->high;
    }
    const gw_curve *curve = dasher->subpath.parts[entry->curve].curve;
    double wanted = distance - entry->start;
    double length = entry->end - entry->start;
    double low = entry->low;
    double high = entry->high;
    double t = low + (high - low) * wanted / length;
    for (int round = 0; round < 40 && curve->verb != GW_LINE; round++) {
        double excess = arc_length(curve, entry->low, t) - wanted;
        if (fabs(excess) <= length * PRECISION) {
            break;
        }
        *(excess > 0 ? &high : &low) = t;
        double speed = speed_at(curve, t);
        t = speed > 0 ? t - excess / speed : low;
        t = t > low && t < high ? t : (low + high) / 2;
    }
    return t;
}

// Adds what lies between two distances to the dash in progress. A dash that only rounding takes
// around a corner stops at it.
static void extend_dash(gw_dasher *dasher, double start, double end)
{
    double precision = length_so_far(dasher) * PRECISION;
    const length_entry *first = length_entry_at(dasher, start + precision);
    const length_entry *last = length_entry_at(dasher, end - precision);
    last = last < first ? first : last;
    for (int i = first->curve; i <= last->curve; i++) {
        double low = i == first->curve ? parameter_at(dasher, first, start) : 0;
        double high = i == last->curve ? parameter_at(dasher, last, end) : 1;
        GW_PUSH(dasher->arena, dasher->dash,
                (gw_subcurve){dasher->subpath.parts[i].curve, low, gw_most(low, high)});
    }
}

static void end_dash(gw_dasher *dasher, gw_polycurve_visitor *visit, void *context)
{
    if (++dasher->dash_count > gw_limits_of(dasher->arena)->dashes) {
        gw_fail(dasher->arena, GW_OVER_LIMIT, GW_NOWHERE,
                "a stroke has more than %d dashes; make the dashes longer" GW_OR_RAISE(dashes),
                gw_limits_of(dasher->arena)->dashes);
    }
    visit(context, (gw_polycurve){dasher->dash.items, dasher->dash.count, false});
    dasher->dash.count = 0;
}

void gw_visit_dashes(gw_dasher *dasher, gw_polycurve subpath, gw_polycurve_visitor *visit,
                     void *context)
{
    dasher->subpath = subpath;
    dasher->lengths.count = 0;
    for (int i = 0; i < subpath.count; i++) {
        measure_curve(dasher, i);
    }
    double length = length_so_far(dasher);
    double nearly_all = length * (1 - PRECISION);
    phase now = dasher->first;
    if (now.left >= nearly_all) {
        if (now.entry % 2 == 0) {
            visit(context, subpath);
        }
        return;
    }
    // The dash at the start of a closed subpath waits for the one at its end.
    bool waiting = subpath.closed && now.entry % 2 == 0 && now.left > 0;
    for (double start = 0; start < nearly_all; now = next_phase(dasher, now)) {
        double end = start + now.left;
        if (now.entry % 2 == 0 && !(waiting && start == 0)) {
            extend_dash(dasher, start, gw_least(end, length));
            if (!waiting || end < nearly_all) {
                end_dash(dasher, visit, context);
            }
        }
        start = end;
    }
    if (waiting) {
        extend_dash(dasher, 0, dasher->first.left);
        end_dash(dasher, visit, context);
    }
}
