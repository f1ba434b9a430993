// Flattens a path to polylines, by the true greatest distance between the curve and each chord. A
// circular arc takes equal steps. Most cubics are cut by cubic.c, and all other curves by the
// slower but more general search of spacing.c.
#include "geometry/path/flatten.h"

#include "geometry/path/cubic.h"
#include "geometry/path/path.h"
#include "geometry/path/polylines.h"
#include "geometry/path/spacing.h"

static double chord_error(const void *curve, double low, double high)
{
    return gw_chord_error(curve, low, high);
}

// Across an inflection a cubic lies on both sides of its chord, and errs least where it crosses
// the chord half way. The lengths of such steps are the roots of a quadratic.
static double next_balanced_chord(const void *context, double low, double high)
{
    const gw_curve *curve = context;
    gw_vec2 u = gw_curve_velocity(curve, low);
    gw_vec2 v = gw_mul(gw_curve_acceleration(curve, low), 0.5);
    double a = gw_cross(v, curve->w);
    double b = 1.5 * gw_cross(u, curve->w);
    double c = 2 * gw_cross(u, v);
    double roots[2];
    int count = gw_solve_quadratic(a, b, c, roots);
    for (int i = 0; i < count; i++) {
        if (low + roots[i] > high) {
            return low + roots[i];
        }
    }
    return INFINITY;
}

static bool is_circular(const gw_curve *curve)
{
    double u = gw_dot(curve->u, curve->u);
    double v = gw_dot(curve->v, curve->v);
    return curve->verb == GW_ARC && fabs(u - v) + fabs(gw_dot(curve->u, curve->v)) <= u * 0x1p-20;
}

static void add_circular_arc(gw_polyline_builder *builder, const gw_curve *arc, double tolerance)
{
    double radius = gw_largest_stretch((gw_transform){arc->u, arc->v, {0, 0}});
    double count = ceil(arc->sweep / gw_widest_arc(radius, tolerance));
    gw_check_vertex_count(builder->arena, builder->points.count + count);
    for (int i = 1; i < (int)count; i++) {
        gw_extend_polyline(builder, gw_curve_point(arc, i / count));
    }
    gw_extend_polyline(builder, arc->to);
}

static void walk_greedily(gw_polyline_builder *builder, const gw_curve *curve, double tolerance,
                          gw_knot_array *knots)
{
    // So many equal steps always pass. The walk needs fewer, but seldom under half as many.
    double enough = sqrt(gw_curve_top_acceleration(curve) / (8 * tolerance));
    gw_check_vertex_count(builder->arena, builder->points.count + enough);
    gw_spacing spacing = {chord_error, curve->verb == GW_CUBIC ? next_balanced_chord : NULL, curve,
                          tolerance, 1 / gw_most(enough, 1)};
    gw_space_knots(builder->arena, &spacing, 0, 1, knots);
}

static void add_curve(gw_polyline_builder *builder, const gw_curve *curve, double tolerance,
                      gw_knot_array *knots)
{
    // Two shapes that share a curve often go along it in opposite ways. It is always cut from the
    // same end, so that no slivers open between them. Few chords are square to this slant.
    bool backwards = gw_dot(gw_sub(curve->to, curve->from), (gw_vec2){1, 0.618}) < 0;
    gw_curve walked = backwards ? gw_reverse_curve(curve) : *curve;
    double even[GW_MOST_EVEN_STEPS];
    const double *ends = even;
    int count = curve->verb == GW_CUBIC ? gw_equidistribute(&walked, tolerance, even) : 0;
    if (count == 0) {
        walk_greedily(builder, &walked, tolerance, knots);
        ends = knots->items;
        count = knots->count;
    }
    for (int i = 0; i < count - 1; i++) {
        gw_extend_polyline(builder, gw_curve_point(&walked, ends[backwards ? count - 2 - i : i]));
    }
    gw_extend_polyline(builder, curve->to);
}

gw_polylines gw_flatten_path(gw_arena *arena, gw_path path, gw_transform transform,
                             double tolerance)
{
    gw_polyline_builder builder = {.arena = gw_arena_open(arena)};
    gw_knot_array knots = {0};
    tolerance *= 1 - 0x1p-22; // errors are measured a little finer than this
    for (gw_subpath subpath = {0}; gw_next_subpath(path, &subpath);) {
        gw_vec2 at = gw_transform_point(transform, subpath.start);
        gw_extend_polyline(&builder, at);
        for (int i = 0; i < subpath.count; i++) {
            gw_curve curve = gw_curve_of_step(at, &subpath.steps[i], transform);
            if (curve.verb == GW_LINE) {
                gw_extend_polyline(&builder, curve.to);
            } else if (is_circular(&curve)) {
                add_circular_arc(&builder, &curve, tolerance);
            } else {
                add_curve(&builder, &curve, tolerance, &knots);
            }
            at = curve.to;
        }
        gw_end_polyline(&builder, subpath.closed);
    }
    gw_polylines lines = gw_copy_polylines(arena, &builder);
    gw_arena_close(builder.arena);
    return lines;
}
