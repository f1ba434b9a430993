// Vectors, bounds and affine transforms in the plane.
#pragma once

#include <groundwork/base.h>

#include <math.h>

static inline gw_vec2 gw_add(gw_vec2 a, gw_vec2 b)
{
    return (gw_vec2){a.x + b.x, a.y + b.y};
}

static inline gw_vec2 gw_sub(gw_vec2 a, gw_vec2 b)
{
    return (gw_vec2){a.x - b.x, a.y - b.y};
}

static inline gw_vec2 gw_mul(gw_vec2 v, double factor)
{
    return (gw_vec2){v.x * factor, v.y * factor};
}

// a + factor * b
static inline gw_vec2 gw_mul_add(gw_vec2 a, double factor, gw_vec2 b)
{
    return (gw_vec2){a.x + factor * b.x, a.y + factor * b.y};
}

static inline gw_vec2 gw_lerp(gw_vec2 a, gw_vec2 b, double t)
{
    return gw_mul_add(a, t, gw_sub(b, a));
}

static inline double gw_dot(gw_vec2 a, gw_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double gw_cross(gw_vec2 a, gw_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

// Turned a quarter, from +x towards +y. Along a ring of positive area, this points inside.
static inline gw_vec2 gw_perp(gw_vec2 v)
{
    return (gw_vec2){-v.y, v.x};
}

static inline double gw_length(gw_vec2 v)
{
    return sqrt(gw_dot(v, v));
}

static inline double gw_distance(gw_vec2 a, gw_vec2 b)
{
    return gw_length(gw_sub(b, a));
}

// The zero vector stays zero.
static inline gw_vec2 gw_normalize(gw_vec2 v)
{
    double length = gw_length(v);
    return length > 0 ? (gw_vec2){v.x / length, v.y / length} : v;
}

static inline bool gw_same_vec2(gw_vec2 a, gw_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

// Unlike fmin and fmax these are inlined, and agree everywhere on the sign of zero.
static inline double gw_least(double a, double b)
{
    return a < b ? a : b;
}

static inline double gw_most(double a, double b)
{
    return a > b ? a : b;
}

static inline double gw_clamp(double value, double low, double high)
{
    return gw_least(gw_most(value, low), high);
}

static inline gw_vec2 gw_nearest_on_segment(gw_vec2 point, gw_vec2 a, gw_vec2 b)
{
    gw_vec2 along = gw_sub(b, a);
    double square = gw_dot(along, along);
    double t = square > 0 ? gw_dot(gw_sub(point, a), along) / square : 0;
    return gw_mul_add(a, gw_clamp(t, 0, 1), along);
}

static inline double gw_distance_to_segment(gw_vec2 point, gw_vec2 a, gw_vec2 b)
{
    return gw_distance(point, gw_nearest_on_segment(point, a, b));
}

// The bounds of nothing: including a point gives that point.
#define GW_NO_BOUNDS ((gw_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline bool gw_bounds_empty(gw_bounds bounds)
{
    return !(bounds.min.x <= bounds.max.x && bounds.min.y <= bounds.max.y);
}

static inline gw_bounds gw_bounds_union(gw_bounds a, gw_bounds b)
{
    return (gw_bounds){{gw_least(a.min.x, b.min.x), gw_least(a.min.y, b.min.y)},
                       {gw_most(a.max.x, b.max.x), gw_most(a.max.y, b.max.y)}};
}

// What they have in common, which may be empty.
static inline gw_bounds gw_bounds_meet(gw_bounds a, gw_bounds b)
{
    return (gw_bounds){{gw_most(a.min.x, b.min.x), gw_most(a.min.y, b.min.y)},
                       {gw_least(a.max.x, b.max.x), gw_least(a.max.y, b.max.y)}};
}

static inline gw_bounds gw_bounds_include(gw_bounds bounds, gw_vec2 point)
{
    return gw_bounds_union(bounds, (gw_bounds){point, point});
}

static inline gw_bounds gw_bounds_of_segment(gw_vec2 a, gw_vec2 b)
{
    return gw_bounds_include((gw_bounds){a, a}, b);
}

static inline gw_bounds gw_bounds_of_points(const gw_vec2 *points, int count)
{
    gw_bounds bounds = GW_NO_BOUNDS;
    for (int i = 0; i < count; i++) {
        bounds = gw_bounds_include(bounds, points[i]);
    }
    return bounds;
}

static inline gw_bounds gw_bounds_grow(gw_bounds bounds, double margin)
{
    gw_vec2 by = {margin, margin};
    return (gw_bounds){gw_sub(bounds.min, by), gw_add(bounds.max, by)};
}

static inline double gw_distance_to_bounds(gw_vec2 point, gw_bounds bounds)
{
    return gw_distance(point, (gw_vec2){gw_clamp(point.x, bounds.min.x, bounds.max.x),
                                        gw_clamp(point.y, bounds.min.y, bounds.max.y)});
}

static inline bool gw_bounds_overlap(gw_bounds a, gw_bounds b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline bool gw_bounds_contain(gw_bounds outer, gw_bounds inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

// Takes p to origin + p.x * x + p.y * y. In SVG's terms, matrix(x.x x.y y.x y.y origin.x origin.y).
typedef struct gw_transform {
    gw_vec2 x, y, origin;
} gw_transform;

#define GW_IDENTITY ((gw_transform){{1, 0}, {0, 1}, {0, 0}})

static inline gw_transform gw_translation(gw_vec2 by)
{
    return (gw_transform){{1, 0}, {0, 1}, by};
}

static inline gw_transform gw_scaling(double x, double y)
{
    return (gw_transform){{x, 0}, {0, y}, {0, 0}};
}

// Turns +x to the unit vector `direction`.
static inline gw_transform gw_rotation(gw_vec2 direction)
{
    return (gw_transform){direction, gw_perp(direction), {0, 0}};
}

static inline gw_vec2 gw_transform_vector(gw_transform t, gw_vec2 v)
{
    return gw_mul_add(gw_mul(t.x, v.x), v.y, t.y);
}

static inline gw_vec2 gw_transform_point(gw_transform t, gw_vec2 point)
{
    return gw_add(gw_transform_vector(t, point), t.origin);
}

// First `inner`, then `outer`.
static inline gw_transform gw_compose(gw_transform outer, gw_transform inner)
{
    return (gw_transform){gw_transform_vector(outer, inner.x), gw_transform_vector(outer, inner.y),
                          gw_transform_point(outer, inner.origin)};
}

// The transform must not collapse the plane.
static inline gw_transform gw_inverse(gw_transform t)
{
    double area = gw_cross(t.x, t.y);
    gw_transform back = {{t.y.y / area, -t.x.y / area}, {-t.y.x / area, t.x.x / area}, {0, 0}};
    back.origin = gw_mul(gw_transform_vector(back, t.origin), -1);
    return back;
}

// In order round the rectangle.
static inline void gw_transform_corners(gw_transform t, gw_bounds bounds, gw_vec2 corners[4])
{
    corners[0] = gw_transform_point(t, bounds.min);
    corners[1] = gw_transform_point(t, (gw_vec2){bounds.max.x, bounds.min.y});
    corners[2] = gw_transform_point(t, bounds.max);
    corners[3] = gw_transform_point(t, (gw_vec2){bounds.min.x, bounds.max.y});
}

// The bounds of the transformed corners.
static inline gw_bounds gw_transform_bounds(gw_transform t, gw_bounds bounds)
{
    gw_vec2 corners[4];
    gw_transform_corners(t, bounds, corners);
    return gw_bounds_empty(bounds) ? GW_NO_BOUNDS : gw_bounds_of_points(corners, 4);
}

// The most that the transform lengthens any vector: its larger singular value.
static inline double gw_largest_stretch(gw_transform t)
{
    gw_vec2 turning = {t.x.x + t.y.y, t.x.y - t.y.x};
    gw_vec2 mirroring = {t.x.x - t.y.y, t.x.y + t.y.x};
    return (gw_length(turning) + gw_length(mirroring)) / 2;
}
