// Making and measuring paths.
#include "geometry/path/path.h"

#include "geometry/path/curve.h"
#include "math/trig.h"

gw_step gw_arc_step(gw_vec2 from, gw_vec2 to, gw_vec2 radii, double rotation, bool large,
                    bool positive_sweep)
{
    gw_step line = {.verb = GW_LINE, .to = to};
    if (radii.x == 0 || radii.y == 0 || !isfinite(rotation)) {
        return line;
    }
    // Work where the ellipse is the unit circle, and the chord's middle is the origin.
    radii = (gw_vec2){fabs(radii.x), fabs(radii.y)};
    gw_vec2 axis = gw_direction(rotation);
    gw_vec2 half_chord = gw_mul(gw_sub(to, from), 0.5);
    gw_vec2 half = {gw_dot(axis, half_chord) / radii.x, gw_cross(axis, half_chord) / radii.y};
    double sine = gw_length(half); // of half the smaller sweep
    if (!isfinite(sine) || sine <= (large ? 0 : 0x1p-26)) {
        return line; // no length, or too flat for its centre to be written down
    }
    gw_vec2 along = gw_normalize(half);
    if (sine > 1 - 0x1p-50) {
        radii = gw_mul(radii, sine);
        sine = 1;
    }
    double cosine = sqrt((1 - sine) * (1 + sine)) * (large ? -1 : 1);
    double turn = positive_sweep ? 1 : -1;
    gw_vec2 center = gw_mul(gw_perp(along), turn * cosine);
    gw_vec2 quarter = gw_mul(gw_perp(gw_mul_add(center, sine, along)), -turn);

    gw_transform ellipse = {gw_mul(axis, radii.x), gw_mul(gw_perp(axis), radii.y),
                            gw_add(from, half_chord)};
    return (gw_step){GW_ARC, to, gw_transform_point(ellipse, center),
                     gw_transform_point(ellipse, gw_add(center, quarter)),
                     2 * gw_angle((gw_vec2){cosine, sine})};
}

static gw_step quarter_arc(gw_vec2 center, gw_vec2 to)
{
    return (gw_step){GW_ARC, to, center, to, GW_PI / 2};
}

void gw_add_rectangle(gw_arena *arena, gw_step_array *steps, gw_bounds bounds, gw_vec2 radii)
{
    bool round = radii.x > 0 && radii.y > 0;
    gw_vec2 inset = round ? radii : (gw_vec2){0, 0};
    gw_vec2 min = gw_add(bounds.min, inset);
    gw_vec2 max = gw_sub(bounds.max, inset);
    const struct {
        gw_vec2 from, center, to;
    } corners[4] = {
        {{max.x, bounds.min.y}, {max.x, min.y}, {bounds.max.x, min.y}},
        {{bounds.max.x, max.y}, max, {max.x, bounds.max.y}},
        {{min.x, bounds.max.y}, {min.x, max.y}, {bounds.min.x, max.y}},
        {{bounds.min.x, min.y}, min, {min.x, bounds.min.y}},
    };
    GW_PUSH(arena, *steps, (gw_step){.verb = GW_MOVE, .to = corners[3].to});
    for (int i = 0; i < (round ? 4 : 3); i++) {
        GW_PUSH(arena, *steps, (gw_step){.verb = GW_LINE, .to = corners[i].from});
        if (round) {
            GW_PUSH(arena, *steps, quarter_arc(corners[i].center, corners[i].to));
        }
    }
    GW_PUSH(arena, *steps, (gw_step){.verb = GW_CLOSE});
}

void gw_add_ellipse(gw_arena *arena, gw_step_array *steps, gw_vec2 center, gw_vec2 radii)
{
    const gw_vec2 spokes[4] = {{0, radii.y}, {-radii.x, 0}, {0, -radii.y}, {radii.x, 0}};
    GW_PUSH(arena, *steps, (gw_step){.verb = GW_MOVE, .to = gw_add(center, spokes[3])});
    for (int i = 0; i < 4; i++) {
        GW_PUSH(arena, *steps, quarter_arc(center, gw_add(center, spokes[i])));
    }
    GW_PUSH(arena, *steps, (gw_step){.verb = GW_CLOSE});
}

bool gw_next_subpath(gw_path path, gw_subpath *subpath)
{
    int first = 0;
    if (subpath->steps) {
        first = (int)(subpath->steps - path.steps) + subpath->count + subpath->closed;
    }
    while (first > 0 && first < path.count && path.steps[first].verb == GW_CLOSE) {
        first++; // closing twice is closing once
    }
    if (first >= path.count) {
        return false;
    }
    if (path.steps[first].verb == GW_MOVE) {
        subpath->start = path.steps[first++].to;
    }
    int end = first;
    while (end < path.count && path.steps[end].verb != GW_MOVE &&
           path.steps[end].verb != GW_CLOSE) {
        end++;
    }
    subpath->steps = path.steps + first;
    subpath->count = end - first;
    subpath->closed = end < path.count && path.steps[end].verb == GW_CLOSE;
    return true;
}

static gw_bounds include_turns(gw_bounds bounds, const gw_curve *curve, gw_vec2 axis)
{
    double turns[2];
    int count = gw_curve_turns(curve, axis, 0, 1, turns);
    for (int i = 0; i < count; i++) {
        bounds = gw_bounds_include(bounds, gw_curve_point(curve, turns[i]));
    }
    return bounds;
}

// The bounds hold the step's ends. A cubic stays among its control points.
static bool may_leave(gw_bounds bounds, const gw_step *step, gw_transform transform)
{
    if (step->verb != GW_CUBIC) {
        return step->verb != GW_LINE;
    }
    gw_vec2 controls[2] = {gw_transform_point(transform, step->a),
                           gw_transform_point(transform, step->b)};
    return !gw_bounds_contain(bounds, gw_bounds_of_points(controls, 2));
}

gw_bounds gw_path_bounds(gw_path path, gw_transform transform)
{
    gw_bounds bounds = GW_NO_BOUNDS;
    for (gw_subpath subpath = {0}; gw_next_subpath(path, &subpath);) {
        gw_vec2 at = gw_transform_point(transform, subpath.start);
        bounds = gw_bounds_include(bounds, at);
        for (int i = 0; i < subpath.count; i++) {
            const gw_step *step = &subpath.steps[i];
            gw_vec2 to = gw_transform_point(transform, step->to);
            bounds = gw_bounds_include(bounds, to);
            if (may_leave(bounds, step, transform)) {
                gw_curve curve = gw_curve_of_step(at, step, transform);
                bounds = include_turns(bounds, &curve, (gw_vec2){1, 0});
                bounds = include_turns(bounds, &curve, (gw_vec2){0, 1});
            }
            at = to;
        }
    }
    return bounds;
}
