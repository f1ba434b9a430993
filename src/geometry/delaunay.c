// Lawson's flips, from "Software for C1 surface interpolation" (1977).
#include "geometry/triangulate.h"

#include <math.h>

// Whether d is certainly inside the circle through the anticlockwise a, b and c. The bound on the
// rounding error is Shewchuk's. Within it, either diagonal is as good, and neither is flipped.
static bool inside_circle(gw_point a, gw_point b, gw_point c, gw_point d)
{
    double ax = a.x - d.x;
    double ay = a.y - d.y;
    double bx = b.x - d.x;
    double by = b.y - d.y;
    double cx = c.x - d.x;
    double cy = c.y - d.y;
    double lift_a = ax * ax + ay * ay;
    double lift_b = bx * bx + by * by;
    double lift_c = cx * cx + cy * cy;
    double volume =
        lift_a * (bx * cy - cx * by) + lift_b * (cx * ay - ax * cy) + lift_c * (ax * by - bx * ay);
    return volume > 0 && volume > 0x1p-49 * (lift_a * (fabs(bx * cy) + fabs(cx * by)) +
                                             lift_b * (fabs(cx * ay) + fabs(ax * cy)) +
                                             lift_c * (fabs(ax * by) + fabs(bx * ay)));
}

void gw_make_delaunay(gw_arena *arena, gw_triangulation *mesh)
{
    const gw_point *points = mesh->points;
    int *origin = mesh->origin;
    int *twin = mesh->twin;
    gw_arena *scratch = gw_arena_open(arena);
    gw_int_array suspects = {0};

    // A diagonal is sound if it is no suspect and both its half-edges come before `next`.
    for (int next = 0; next < 3 * mesh->triangle_count; next++) {
        if (twin[next] < 0 || twin[next] > next) {
            continue;
        }
        GW_PUSH(scratch, suspects, next);
        while (suspects.count > 0) {
            int h = suspects.items[--suspects.count];
            int t = twin[h];
            if (t < 0 || t > next || h > next) {
                continue;
            }
            int h_before = gw_previous_half_edge(h);
            int t_before = gw_previous_half_edge(t);
            if (!inside_circle(points[origin[h]], points[origin[t]], points[origin[h_before]],
                               points[origin[t_before]])) {
                continue;
            }
            int beyond_h = twin[h_before];
            int beyond_t = twin[t_before];
            origin[h] = origin[t_before];
            origin[t] = origin[h_before];
            gw_link_twins(twin, h, beyond_t);
            gw_link_twins(twin, t, beyond_h);
            gw_link_twins(twin, h_before, t_before);
            GW_PUSH(scratch, suspects, h);
            GW_PUSH(scratch, suspects, t);
            GW_PUSH(scratch, suspects, gw_next_half_edge(h));
            GW_PUSH(scratch, suspects, gw_next_half_edge(t));
        }
    }
    gw_arena_close(scratch);
}
