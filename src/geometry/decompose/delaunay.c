// Lawson's flip algorithm, from "Software for C1 surface interpolation" (1977). A diagonal is
// flipped if a triangle's circumcircle holds the far corner of its neighbour, and the four edges
// round it are then checked again. The polygon's own edges are never flipped, so the result is the
// constrained Delaunay triangulation.
#include "geometry/decompose/triangulate.h"

#include <assert.h>
#include <math.h>

// For each triangle. Real outlines need a few. Two hollow curves that face each other need flips by
// the square of their vertices, and past many thousands of those, some thin triangles are left.
enum {
    MOST_FLIPS = 256
};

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

// The diagonals that may need a flip, each by one of its half-edges. On fine curves, taking them in
// turn needs half the flips that following up each flip at once does.
typedef struct suspect_queue {
    int *items; // a ring
    bool *is_queued;
    int capacity, head, count;
} suspect_queue;

// It has no branch, since none could be predicted. The ring always has a free place.
static inline void suspect(suspect_queue *queue, const int *twin, int h)
{
    int is_new = (twin[h] >= 0) & !(queue->is_queued[h] | queue->is_queued[gw_max(twin[h], 0)]);
    int tail = queue->head + queue->count;
    queue->items[tail < queue->capacity ? tail : tail - queue->capacity] = h;
    queue->is_queued[h] |= is_new;
    queue->count += is_new;
}

#ifndef NDEBUG
static bool is_anticlockwise(const gw_triangulation *mesh, int triangle)
{
    const int *corners = mesh->origin + 3 * triangle;
    return gw_orient(mesh->points[corners[0]], mesh->points[corners[1]], mesh->points[corners[2]]) >
           0;
}
#endif

void gw_make_delaunay(gw_arena *arena, gw_triangulation *mesh)
{
    const gw_point *points = mesh->points;
    int *origin = mesh->origin;
    int *twin = mesh->twin;
    gw_arena *scratch = gw_arena_open(arena);
    suspect_queue queue = {.capacity = 3 * mesh->triangle_count};
    queue.items = GW_ALLOC(scratch, int, queue.capacity);
    queue.is_queued = GW_ZEROED(scratch, bool, queue.capacity);
    for (int h = 0; h < queue.capacity; h++) {
        queue.items[queue.count] = h;
        queue.is_queued[h] = twin[h] > h;
        queue.count += twin[h] > h;
    }

    for (int64_t flips = (int64_t)MOST_FLIPS * mesh->triangle_count;
         flips > 0 && queue.count > 0;) {
        int h = queue.items[queue.head];
        queue.head = gw_after(queue.head, queue.capacity);
        queue.count--;
        queue.is_queued[h] = false;
        int t = twin[h];
        if (t < 0) {
            continue;
        }
        int h_before = gw_previous_half_edge(h);
        int t_before = gw_previous_half_edge(t);
        assert(twin[t] == h &&
               gw_same_point(points[origin[t]], points[origin[gw_next_half_edge(h)]]));
        if (!inside_circle(points[origin[h]], points[origin[t]], points[origin[h_before]],
                           points[origin[t_before]])) {
            continue;
        }
        flips--;
        int beyond_h = twin[h_before];
        int beyond_t = twin[t_before];
        origin[h] = origin[t_before];
        origin[t] = origin[h_before];
        assert(is_anticlockwise(mesh, h / 3) && is_anticlockwise(mesh, t / 3));
        gw_link_twins(twin, h, beyond_t);
        gw_link_twins(twin, t, beyond_h);
        gw_link_twins(twin, h_before, t_before);
        suspect(&queue, twin, h);
        suspect(&queue, twin, t);
        suspect(&queue, twin, gw_next_half_edge(h));
        suspect(&queue, twin, gw_next_half_edge(t));
    }
    gw_arena_close(scratch);
}
