// A weighted sum of squared distances from planes, as a function of a point x: xAx + 2bx + c.
// Each is kept about the vertex that it belongs to, so x is small and c is that vertex's own error.
#pragma once

#include "math/vector3.h"

typedef struct gw_symmetric_matrix {
    double xx, yy, zz, xy, xz, yz;
} gw_symmetric_matrix;

typedef struct gw_quadric {
    gw_symmetric_matrix a;
    gw_xyz b;
    double c;
} gw_quadric;

static inline gw_xyz gw_apply_symmetric(const gw_symmetric_matrix *m, gw_xyz v)
{
    return (gw_xyz){m->xx * v.x + m->xy * v.y + m->xz * v.z,
                    m->xy * v.x + m->yy * v.y + m->yz * v.z,
                    m->xz * v.x + m->yz * v.y + m->zz * v.z};
}

// Of a matrix that is positive definite.
static inline gw_symmetric_matrix gw_invert_symmetric(const gw_symmetric_matrix *m)
{
    gw_xyz first = {m->yy * m->zz - m->yz * m->yz, m->xz * m->yz - m->xy * m->zz,
                    m->xy * m->yz - m->xz * m->yy};
    double scale = 1 / gw_dot3(first, (gw_xyz){m->xx, m->xy, m->xz});
    return (gw_symmetric_matrix){.xx = scale * first.x,
                                 .yy = scale * (m->xx * m->zz - m->xz * m->xz),
                                 .zz = scale * (m->xx * m->yy - m->xy * m->xy),
                                 .xy = scale * first.y,
                                 .xz = scale * first.z,
                                 .yz = scale * (m->xy * m->xz - m->xx * m->yz)};
}

// For the plane through the origin that has a unit normal.
static inline gw_quadric gw_quadric_of_plane(gw_xyz normal, double weight)
{
    gw_xyz n = gw_mul3(normal, weight);
    return (gw_quadric){.a = {n.x * normal.x, n.y * normal.y, n.z * normal.z, n.x * normal.y,
                              n.x * normal.z, n.y * normal.z}};
}

static inline void gw_add_quadric(gw_quadric *sum, const gw_quadric *q)
{
    sum->a = (gw_symmetric_matrix){sum->a.xx + q->a.xx, sum->a.yy + q->a.yy, sum->a.zz + q->a.zz,
                                   sum->a.xy + q->a.xy, sum->a.xz + q->a.xz, sum->a.yz + q->a.yz};
    sum->b = gw_add3(sum->b, q->b);
    sum->c += q->c;
}

// The same function, about another origin.
static inline gw_quadric gw_quadric_about(const gw_quadric *q, gw_xyz origin)
{
    gw_xyz b = gw_add3(q->b, gw_apply_symmetric(&q->a, origin));
    return (gw_quadric){q->a, b, q->c + gw_dot3(gw_add3(q->b, b), origin)};
}
