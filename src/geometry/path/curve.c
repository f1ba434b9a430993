// Points, derivatives and extremes of lines, cubics and elliptic arcs.
#include "geometry/path/curve.h"

#include "geometry/path/cubic.h"
#include "math/trig.h"

// A derivative this much smaller than the curve's coefficients is only rounding error.
#define STANDSTILL 0x1p-36

gw_curve gw_curve_of_step(gw_vec2 from, const gw_step *step, gw_transform transform)
{
    gw_curve curve = {.verb = GW_LINE, .from = from, .to = gw_transform_point(transform, step->to)};
    gw_vec2 whole = gw_sub(curve.to, from);
    if (step->verb == GW_LINE) {
        curve.u = whole;
        return curve;
    }
    gw_vec2 a = gw_sub(gw_transform_point(transform, step->a), from);
    if (step->verb == GW_QUADRATIC) {
        curve.verb = GW_CUBIC;
        curve.u = gw_mul(a, 2);
        curve.v = gw_sub(whole, curve.u);
        return curve;
    }
    gw_vec2 b = gw_sub(gw_transform_point(transform, step->b), from);
    curve.verb = step->verb;
    if (step->verb == GW_CUBIC) {
        curve.u = gw_mul(a, 3);
        curve.v = gw_mul(gw_mul_add(b, -2, a), 3);
        curve.w = gw_mul_add(whole, 3, gw_sub(a, b));
    } else {
        curve.u = gw_mul(a, -1);
        curve.v = gw_sub(b, a);
        curve.sweep = gw_clamp(step->sweep, 0, 2 * GW_PI);
    }
    return curve;
}

gw_curve gw_reverse_curve(const gw_curve *curve)
{
    gw_curve back = {curve->verb, curve->to, curve->from, .sweep = curve->sweep};
    if (curve->verb == GW_ARC) {
        gw_vec2 turn = gw_direction(curve->sweep);
        back.u = gw_mul_add(gw_mul(curve->u, turn.x), turn.y, curve->v);
        back.v = gw_mul_add(gw_mul(curve->u, turn.y), -turn.x, curve->v);
    } else {
        back.u = gw_mul(gw_curve_velocity(curve, 1), -1);
        back.v = gw_mul(gw_curve_acceleration(curve, 1), 0.5);
        back.w = gw_mul(curve->w, -1);
    }
    return back;
}

gw_vec2 gw_curve_point(const gw_curve *curve, double t)
{
    if (t >= 1) {
        return curve->to;
    }
    if (curve->verb == GW_ARC) {
        // By the half angle, since cos s - 1 would lose the digits of a flat arc.
        gw_vec2 half = gw_direction(curve->sweep * t / 2);
        gw_vec2 chord = gw_mul_add(gw_mul(curve->v, half.x), -half.y, curve->u);
        return gw_mul_add(curve->from, 2 * half.y, chord);
    }
    gw_vec2 slope = gw_mul_add(curve->u, t, gw_mul_add(curve->v, t, curve->w));
    return gw_mul_add(curve->from, t, slope);
}

gw_vec2 gw_curve_velocity(const gw_curve *curve, double t)
{
    if (curve->verb == GW_ARC) {
        gw_vec2 turn = gw_mul(gw_direction(curve->sweep * t), curve->sweep);
        return gw_mul_add(gw_mul(curve->v, turn.x), -turn.y, curve->u);
    }
    return gw_cubic_velocity(curve, t);
}

gw_vec2 gw_curve_acceleration(const gw_curve *curve, double t)
{
    if (curve->verb == GW_ARC) {
        gw_vec2 turn = gw_mul(gw_direction(curve->sweep * t), -curve->sweep * curve->sweep);
        return gw_mul_add(gw_mul(curve->u, turn.x), turn.y, curve->v);
    }
    return gw_mul_add(gw_mul(curve->v, 2), 6 * t, curve->w);
}

gw_vec2 gw_curve_tangent(const gw_curve *curve, double t)
{
    double size = gw_dot(curve->u, curve->u) + gw_dot(curve->v, curve->v);
    double noise = size * STANDSTILL * STANDSTILL;
    gw_vec2 way = gw_curve_velocity(curve, t);
    if (gw_dot(way, way) <= noise) {
        way = gw_mul(gw_curve_acceleration(curve, t), t < 1 ? 1 : -1);
    }
    if (gw_dot(way, way) <= noise) {
        way = curve->verb == GW_ARC ? curve->v : curve->w;
    }
    return gw_normalize(way);
}

static double longer_radius(const gw_curve *arc)
{
    return gw_largest_stretch((gw_transform){arc->u, arc->v, {0, 0}});
}

double gw_curve_top_speed(const gw_curve *curve)
{
    if (curve->verb == GW_ARC) {
        return longer_radius(curve) * curve->sweep;
    }
    // The velocity is a quadratic Bezier curve, which stays among its control points.
    double ends = gw_most(gw_length(curve->u), gw_length(gw_curve_velocity(curve, 1)));
    return gw_most(ends, gw_length(gw_add(curve->u, curve->v)));
}

double gw_curve_top_acceleration(const gw_curve *curve)
{
    if (curve->verb == GW_ARC) {
        return longer_radius(curve) * curve->sweep * curve->sweep;
    }
    return gw_most(2 * gw_length(curve->v), gw_length(gw_curve_acceleration(curve, 1)));
}

int gw_solve_quadratic(double a, double b, double c, double roots[2])
{
    double discriminant = b * b - a * c;
    if (!(discriminant > 0)) {
        return 0;
    }
    double q = b < 0 ? sqrt(discriminant) - b : -sqrt(discriminant) - b; // this does not cancel
    if (a == 0) {
        roots[0] = c / q;
        return 1;
    }
    roots[0] = gw_least(c / q, q / a);
    roots[1] = gw_most(c / q, q / a);
    return 2;
}

int gw_curve_turns(const gw_curve *curve, gw_vec2 axis, double low, double high, double turns[2])
{
    double u = gw_dot(curve->u, axis);
    double v = gw_dot(curve->v, axis);
    double roots[2];
    int found = 0;
    if (curve->verb != GW_ARC) {
        found = gw_solve_quadratic(3 * gw_dot(curve->w, axis), v, u, roots);
    } else if (curve->sweep > 0) {
        double angle = gw_angle((gw_vec2){u, v});
        angle += angle < 0 ? GW_PI : 0;
        roots[0] = angle / curve->sweep;
        roots[1] = (angle + GW_PI) / curve->sweep;
        found = 2;
    }
    int count = 0;
    for (int i = 0; i < found; i++) {
        if (roots[i] > low && roots[i] < high) {
            turns[count++] = roots[i];
        }
    }
    return count;
}

// The search for the farthest point of a curve that runs past an end of its chord.
typedef struct overshoot {
    const gw_curve *curve;
    gw_vec2 start, end;
    double bend; // over a step h, the curve is within bend * h^2 of its chord
    double farthest;
} overshoot;

typedef struct probe {
    double t, distance;
    bool beside; // the nearest point of the chord's line is on the chord
} probe;

static probe probe_at(overshoot *search, double t)
{
    gw_vec2 point = gw_curve_point(search->curve, t);
    gw_vec2 chord = gw_sub(search->end, search->start);
    double along = gw_dot(gw_sub(point, search->start), chord);
    double square = gw_dot(chord, chord);
    double distance = gw_distance_to_segment(point, search->start, search->end);
    search->farthest = gw_most(distance, search->farthest);
    return (probe){t, distance, square > 0 && along >= 0 && along <= square};
}

// Branch and bound, on a part of the curve that goes one way along the chord. The distance to a
// segment is convex, so between two probes it passes the greater by no more than the curve bends.
static void search_between(overshoot *search, probe a, probe b, int depth)
{
    double step = b.t - a.t;
    double bound = gw_most(a.distance, b.distance) + search->bend * step * step;
    if (depth == 0 || (a.beside && b.beside) || !(bound > search->farthest * (1 + 0x1p-24))) {
        return;
    }
    probe middle = probe_at(search, a.t + step / 2);
    search_between(search, a, middle, depth - 1);
    search_between(search, middle, b, depth - 1);
}

double gw_chord_error(const gw_curve *curve, double low, double high)
{
    if (curve->verb != GW_ARC) {
        gw_error_bounds error = gw_bound_cubic_error(curve, low, high);
        if (error.most <= error.least * (1 + 0x1p-24)) {
            return error.most;
        }
    }
    gw_vec2 start = gw_curve_point(curve, low);
    gw_vec2 end = gw_curve_point(curve, high);
    gw_vec2 chord = gw_sub(end, start);
    double square = gw_dot(chord, chord);

    // Beside the chord, the curve is farthest where it runs parallel to it.
    double turns[2];
    double across = 0;
    int count = gw_curve_turns(curve, gw_perp(chord), low, high, turns);
    for (int i = 0; i < count; i++) {
        gw_vec2 offset = gw_sub(gw_curve_point(curve, turns[i]), start);
        across = gw_most(fabs(gw_cross(chord, offset)), across);
    }
    across = square > 0 ? across / sqrt(square) : 0;

    count = gw_curve_turns(curve, chord, low, high, turns);
    if (count == 0 && square > 0) {
        return across;
    }
    overshoot search = {curve, start, end, gw_curve_top_acceleration(curve) / 8, across};
    probe probes[4] = {probe_at(&search, low)};
    for (int i = 0; i <= count; i++) {
        probes[i + 1] = probe_at(&search, i < count ? turns[i] : high);
    }
    for (int i = 0; i <= count; i++) {
        search_between(&search, probes[i], probes[i + 1], 14);
    }
    return search.farthest;
}

double gw_widest_arc(double radius, double tolerance)
{
    if (tolerance >= 2 * radius) {
        return 2 * GW_PI;
    }
    return 2 * gw_angle((gw_vec2){radius - tolerance, sqrt(tolerance * (2 * radius - tolerance))});
}
