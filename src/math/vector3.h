// Vectors in space, in double precision. Meshes store them as gw_vec3, in single.
#pragma once

#include "math/vector.h"

#include <groundwork/mesh.h>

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
