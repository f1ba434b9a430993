// Vectors in space, in double precision. Meshes store them as gw_vec3, in single.
#pragma once

#include "math/vector.h"

typedef struct gw_xyz {
    double x, y, z;
} gw_xyz;

static inline gw_xyz gw_widen(gw_vec3 v)
{
    return (gw_xyz){v.x, v.y, v.z};
}

static inline gw_vec3 gw_narrow(gw_xyz v)
{
    return (gw_vec3){(float)v.x, (float)v.y, (float)v.z};
}

// As seen from the front.
static inline gw_vec2 gw_xy(gw_xyz v)
{
    return (gw_vec2){v.x, v.y};
}

static inline gw_xyz gw_add3(gw_xyz a, gw_xyz b)
{
    return (gw_xyz){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline gw_xyz gw_sub3(gw_xyz a, gw_xyz b)
{
    return (gw_xyz){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline gw_xyz gw_mul3(gw_xyz v, double factor)
{
    return (gw_xyz){v.x * factor, v.y * factor, v.z * factor};
}

// Component by component, as one colour filters another.
static inline gw_xyz gw_modulate3(gw_xyz a, gw_xyz b)
{
    return (gw_xyz){a.x * b.x, a.y * b.y, a.z * b.z};
}

// a + factor * b
static inline gw_xyz gw_mul_add3(gw_xyz a, double factor, gw_xyz b)
{
    return gw_add3(a, gw_mul3(b, factor));
}

static inline gw_xyz gw_lerp3(gw_xyz a, gw_xyz b, double t)
{
    return gw_mul_add3(a, t, gw_sub3(b, a));
}

static inline double gw_dot3(gw_xyz a, gw_xyz b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline gw_xyz gw_cross3(gw_xyz a, gw_xyz b)
{
    return (gw_xyz){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double gw_length3(gw_xyz v)
{
    return sqrt(gw_dot3(v, v));
}

// A vector too short to have a direction gives `otherwise`.
static inline gw_xyz gw_unit3(gw_xyz v, gw_xyz otherwise)
{
    double length = gw_length3(v);
    return length > 1e-100 ? gw_mul3(v, 1 / length) : otherwise;
}

// Of a triangle that runs anticlockwise and has an area.
static inline gw_vec3 gw_triangle_normal(gw_vec3 a, gw_vec3 b, gw_vec3 c)
{
    gw_vec3 u = {b.x - a.x, b.y - a.y, b.z - a.z};
    gw_vec3 v = {c.x - a.x, c.y - a.y, c.z - a.z};
    gw_vec3 normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    float scale = 1 / sqrtf(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    return (gw_vec3){normal.x * scale, normal.y * scale, normal.z * scale};
}

// Where a turn takes the three axes.
typedef struct gw_axes {
    gw_xyz x, y, z;
} gw_axes;

static inline gw_xyz gw_from_axes(const gw_axes *axes, gw_xyz v)
{
    return gw_mul_add3(gw_mul_add3(gw_mul3(axes->x, v.x), v.y, axes->y), v.z, axes->z);
}

static inline gw_xyz gw_into_axes(const gw_axes *axes, gw_xyz v)
{
    return (gw_xyz){gw_dot3(v, axes->x), gw_dot3(v, axes->y), gw_dot3(v, axes->z)};
}

// The axes after a turn about their own y, from z towards x. `turn` is its cosine and sine.
static inline gw_axes gw_turned_axes(const gw_axes *axes, gw_vec2 turn)
{
    return (gw_axes){gw_from_axes(axes, (gw_xyz){turn.x, 0, -turn.y}), axes->y,
                     gw_from_axes(axes, (gw_xyz){turn.y, 0, turn.x})};
}

// Such a turn, and then the least one that takes +y to a unit vector.
static inline gw_axes gw_axes_along(gw_xyz up, gw_vec2 turn)
{
    gw_axes tilt = {{1, 0, 0}, up, {0, 0, -1}};
    if (up.y > -1 + 1e-9) {
        double k = 1 / (1 + up.y);
        tilt.x = (gw_xyz){1 - up.x * up.x * k, -up.x, -up.x * up.z * k};
        tilt.z = (gw_xyz){-up.x * up.z * k, -up.z, 1 - up.z * up.z * k};
    }
    return gw_turned_axes(&tilt, turn);
}
