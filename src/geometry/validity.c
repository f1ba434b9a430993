// Each pair of edges whose boxes overlap is tested exactly.
#include "geometry/validity.h"

#include "base/limits.h"
#include "geometry/bvh.h"
#include "geometry/overlay/snap_round.h"

static int side_of(gw_segment segment, gw_point point)
{
    int64_t orientation = gw_orient(segment.a, segment.b, point);
    return (orientation > 0) - (orientation < 0);
}

static bool lies_within(gw_segment segment, gw_point point)
{
    uint64_t a = gw_sweep_key(segment.a);
    uint64_t b = gw_sweep_key(segment.b);
    uint64_t key = gw_sweep_key(point);
    return side_of(segment, point) == 0 && ((a < key && key < b) || (b < key && key < a));
}

// The reverse pair is tested in its own turn, and every end is some edge's start.
static bool meet_wrongly(gw_segment one, gw_segment other)
{
    return lies_within(one, other.a) ||
           (gw_same_point(one.a, other.a) && gw_same_point(one.b, other.b)) ||
           (side_of(one, other.a) * side_of(one, other.b) < 0 &&
            side_of(other, one.a) * side_of(other, one.b) < 0);
}

static bool edges_are_noded(gw_arena *arena, const gw_segment *edges, int count)
{
    gw_bounds *boxes = GW_ALLOC(arena, gw_bounds, count);
    for (int i = 0; i < count; i++) {
        gw_vec2 ends[] = {gw_as_vector(edges[i].a), gw_as_vector(edges[i].b)};
        boxes[i] = gw_bounds_of_points(ends, 2);
    }
    gw_bvh tree = gw_make_bvh(arena, boxes, count);
    int64_t pairs_left = 8 * (int64_t)count + 8 * (int64_t)gw_limits_of(arena)->crossings;
    for (int i = 0; i < count; i++) {
        gw_bvh_search search = {&tree, boxes[i], 0};
        for (int other = gw_next_box(&search); other != GW_NONE; other = gw_next_box(&search)) {
            if (other != i && meet_wrongly(edges[i], edges[other])) {
                return false;
            }
            if (--pairs_left < 0) {
                gw_fail(arena, GW_OVER_LIMIT, GW_NOWHERE,
                        "an outline is too tangled to check; simplify it" GW_OR_RAISE(crossings));
            }
        }
    }
    return true;
}

bool gw_is_noded_area(gw_arena *arena, const gw_area *area)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_segment *edges = GW_ALLOC(scratch, gw_segment, area->points.count);
    bool is_valid = true;
    for (int r = 0; r < area->rings.count; r++) {
        gw_span ring = area->rings.items[r];
        const gw_point *points = area->points.items + ring.first;
        for (int i = 0; i < ring.count; i++) {
            edges[ring.first + i] = (gw_segment){points[i], points[gw_after(i, ring.count)]};
            is_valid &= !gw_same_point(points[i], points[gw_after(i, ring.count)]);
        }
    }
    is_valid = is_valid && edges_are_noded(scratch, edges, area->points.count);
    for (int f = 0; is_valid && f < area->faces.count; f++) {
        gw_span rings = area->faces.items[f].rings;
        for (int r = rings.first; r < rings.first + rings.count; r++) {
            gw_span ring = area->rings.items[r];
            int64_t twice = gw_ring_area2(area->points.items + ring.first, ring.count);
            is_valid &= r == rings.first ? twice > 0 : twice < 0;
        }
    }
    gw_arena_close(scratch);
    return is_valid;
}
