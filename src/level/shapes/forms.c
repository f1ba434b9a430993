// Recognises rectangles, circles and straight lines.
#include "level/shapes/forms.h"

#include "geometry/path/flatten.h"
#include "math/trig.h"

#define ROUNDNESS 0.01     // of the radius
#define STRAIGHTNESS 0.001 // of the chord; editors round their handles

bool gw_is_upright_rectangle(gw_path path, gw_transform transform)
{
    gw_subpath subpath = {0};
    if (path.count > 8 || !gw_next_subpath(path, &subpath) || !gw_is_straight(subpath)) {
        return false;
    }
    gw_vec2 corners[9] = {gw_transform_point(transform, subpath.start)};
    int count = subpath.count + 1;
    for (int i = 1; i < count; i++) {
        corners[i] = gw_transform_point(transform, subpath.steps[i - 1].to);
    }
    gw_bounds bounds = gw_bounds_of_points(corners, count);
    double full = 2 * (bounds.max.x - bounds.min.x) * (bounds.max.y - bounds.min.y);
    return !gw_next_subpath(path, &subpath) &&
           fabs(fabs(gw_shoelace(corners, count)) - full) < 1e-12 * full;
}

bool gw_is_straight(gw_subpath subpath)
{
    gw_vec2 from = subpath.start;
    for (int i = 0; i < subpath.count; i++) {
        gw_step step = subpath.steps[i];
        double tolerance = STRAIGHTNESS * gw_distance(from, step.to);
        if (step.verb == GW_ARC ||
            (step.verb != GW_LINE && gw_distance_to_segment(step.a, from, step.to) > tolerance) ||
            (step.verb == GW_CUBIC && gw_distance_to_segment(step.b, from, step.to) > tolerance)) {
            return false;
        }
        from = step.to;
    }
    return true;
}

bool gw_has_area(gw_polyline line, double tolerance)
{
    gw_vec2 longest = {0, 0};
    for (int i = 1; i < line.count; i++) {
        gw_vec2 reach = gw_sub(line.points[i], line.points[0]);
        longest = gw_dot(reach, reach) > gw_dot(longest, longest) ? reach : longest;
    }
    gw_vec2 along = gw_normalize(longest);
    for (int i = 1; i < line.count; i++) {
        if (fabs(gw_cross(along, gw_sub(line.points[i], line.points[0]))) > tolerance) {
            return true;
        }
    }
    return false;
}

double gw_shoelace(const gw_vec2 *points, int count)
{
    double sum = 0;
    for (int i = 2; i < count; i++) {
        sum += gw_cross(gw_sub(points[i - 1], points[0]), gw_sub(points[i], points[0]));
    }
    return sum;
}

bool gw_follows_circle(gw_ring ring, gw_circle circle, double tolerance)
{
    tolerance += ROUNDNESS * circle.radius;
    double turn = 0;
    for (int i = 0; i < ring.count; i++) {
        gw_vec2 a = gw_sub(ring.points[i], circle.center);
        gw_vec2 b = gw_sub(ring.points[gw_after(i, ring.count)], circle.center);
        if (gw_length(a) > circle.radius + tolerance ||
            gw_distance_to_segment((gw_vec2){0, 0}, a, b) < circle.radius - tolerance) {
            return false;
        }
        turn += gw_angle((gw_vec2){gw_dot(a, b), gw_cross(a, b)});
    }
    return fabs(turn) > GW_PI;
}

gw_circle gw_circle_in_bounds(gw_bounds bounds)
{
    gw_vec2 size = gw_sub(bounds.max, bounds.min);
    return (gw_circle){gw_lerp(bounds.min, bounds.max, 0.5), (size.x + size.y) / 4};
}

gw_circle gw_circle_of_path(gw_arena *arena, gw_path path, gw_transform transform)
{
    gw_circle circle = gw_circle_in_bounds(gw_path_bounds(path, transform));
    if (circle.radius > 0) {
        double fineness = circle.radius * ROUNDNESS / 8;
        gw_polylines lines = gw_flatten_path(arena, path, transform, fineness);
        for (int i = 0; i < lines.count; i++) {
            if (gw_follows_circle((gw_ring){lines.items[i].points, lines.items[i].count}, circle,
                                  0)) {
                return circle;
            }
        }
    }
    return (gw_circle){0};
}
