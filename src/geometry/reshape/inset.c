// Each ring is moved inwards edge by edge, however it then crosses itself and the others. What the
// moved rings wind about positively is the inset, as in Chen and McMains, "Polygon offsetting by
// computing winding numbers" (2005).
#include "geometry/reshape/inset.h"

#include "geometry/overlay/winding_sum.h"
#include "geometry/reshape/simplify.h"

// The cosine of the sharpest turn, away from the inside, that is mitred and not cut square.
#define SHARPEST_MITER (-0.2)

bool gw_has_seams(const gw_area *area)
{
    for (int i = 0; i < area->across.count; i++) {
        if (area->across.items[i] != GW_EMPTY) {
            return true;
        }
    }
    return false;
}

gw_area gw_silhouette(gw_arena *arena, const gw_area *area)
{
    gw_weighted_rings weighted = {.arena = gw_arena_open(arena)};
    gw_add_weighted_rings(&weighted, area, (gw_span){0, area->rings.count}, 1);
    gw_area whole = gw_positive_area(arena, &weighted);
    gw_arena_close(weighted.arena);
    return whole;
}

// Finds the points of the moved ring that stand for the corner `at`, and returns their number.
static int move_corner(gw_vec2 before, gw_vec2 at, gw_vec2 after, double distance, gw_vec2 moved[3])
{
    gw_vec2 in = gw_normalize(gw_sub(at, before));
    gw_vec2 out = gw_normalize(gw_sub(after, at));
    gw_vec2 end = gw_mul_add(at, distance, gw_perp(in));
    gw_vec2 start = gw_mul_add(at, distance, gw_perp(out));
    double sine = gw_cross(in, out);
    double cosine = gw_dot(in, out);
    if (gw_cross(gw_sub(at, before), gw_sub(after, at)) > 0) {
        // The moved edges cross. Unless both are long enough to end there, go by way of the corner,
        // which winds negatively about all that they sweep.
        double shorter = gw_least(gw_distance(before, at), gw_distance(at, after));
        if (2 * distance * sine >= shorter * (1 + cosine)) {
            moved[0] = end;
            moved[1] = at;
            moved[2] = start;
            return 3;
        }
    } else if (cosine < SHARPEST_MITER) {
        double reach = distance * sqrt((1 - cosine) / 2) / (1 + sqrt(gw_most(1 + cosine, 0) / 2));
        moved[0] = gw_mul_add(end, reach, in);
        moved[1] = gw_mul_add(start, -reach, out);
        return 2;
    }
    moved[0] = gw_mul_add(end, -distance * sine / (1 + cosine), in);
    return 1;
}

static gw_area move_inwards(gw_arena *arena, const gw_area *area, double distance)
{
    gw_weighted_rings weighted = {.arena = gw_arena_open(arena)};
    gw_point_array ring = {0};
    for (int r = 0; r < area->rings.count; r++) {
        const gw_point *p = area->points.items + area->rings.items[r].first;
        int count = area->rings.items[r].count;
        ring.count = 0;
        for (int i = 0; i < count; i++) {
            gw_vec2 moved[3];
            int found = move_corner(gw_as_vector(p[gw_before(i, count)]), gw_as_vector(p[i]),
                                    gw_as_vector(p[gw_after(i, count)]), distance, moved);
            for (int k = 0; k < found; k++) {
                GW_PUSH(weighted.arena, ring, gw_snap((gw_grid){1, 1}, moved[k]));
            }
        }
        gw_add_weighted_ring(&weighted, ring.items, ring.count, 1);
    }
    gw_area inset = gw_positive_area(arena, &weighted);
    gw_arena_close(weighted.arena);
    return inset;
}

double gw_typical_edge(const gw_area *area)
{
    int counts[32] = {0};
    for (int r = 0; r < area->rings.count; r++) {
        const gw_point *p = area->points.items + area->rings.items[r].first;
        int count = area->rings.items[r].count;
        for (int i = 0; i < count; i++) {
            int exponent = 0;
            (void)frexp(sqrt((double)gw_square_distance(p[i], p[gw_after(i, count)])), &exponent);
            counts[exponent]++;
        }
    }
    int exponent = 0;
    for (int seen = counts[0]; 2 * seen < area->points.count; seen += counts[exponent]) {
        exponent++;
    }
    return ldexp(0.5, exponent);
}

// Edges that move many times their length would each cross many others. So a long way is gone in
// strides that double, and the outline loses its detail as it goes.
gw_area gw_inset_area(gw_arena *arena, const gw_area *area, double distance, double tolerance)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_area inset = gw_simplify_area(scratch, area, tolerance / 2);
    for (double gone = 0, left = distance; left > 0 && inset.points.count > 0;) {
        double stride = gw_least(left, gw_most(gw_most(4 * gw_typical_edge(&inset), 16), gone));
        inset = move_inwards(scratch, &inset, stride);
        gone += stride;
        left -= stride;
    }
    inset = gw_simplify_area(arena, &inset, tolerance / 2);
    gw_arena_close(scratch);
    return inset;
}
