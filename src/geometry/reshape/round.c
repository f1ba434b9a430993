// Rounds corners with fillets. A corner's tip, which lies between the corner and its arc, is
// painted over with the material that surrounds it, and the overlay does the cutting and joining. A
// tip takes at most half of each edge and holds no other vertex, so no two tips overlap and no
// outline runs through one.
#include "geometry/reshape/round.h"

#include "base/sort.h"
#include "geometry/overlay/overlay.h"
#include "geometry/point_index.h"
#include "math/trig.h"
#include "math/vector.h"

typedef struct ring_edge {
    gw_point from, to;
    int material;
} ring_edge;

typedef struct rounder {
    gw_overlay_input overlay;
    double radius, tolerance; // in grid steps
    gw_point_index index;
    gw_point_array near;
    gw_vec2_array outline, ring;
} rounder;

// A corner, with unit vectors along its two edges.
typedef struct corner {
    gw_vec2 at, back, on;
} corner;

static gw_point nearest_point(gw_vec2 v)
{
    return gw_snap((gw_grid){1, 1}, v);
}

// How far along the edges the tip may reach before it comes near another vertex.
static double clear_reach(rounder *r, corner c, double reach)
{
    gw_vec2 a = gw_mul_add(c.at, reach, c.back);
    gw_vec2 b = gw_mul_add(c.at, reach, c.on);
    gw_find_points_near(r->overlay.arena, &r->near, &r->index, nearest_point(a), nearest_point(b),
                        gw_distance(c.at, gw_lerp(a, b, 0.5)) + 1);
    double span = gw_cross(c.back, c.on);
    for (int i = 0; i < r->near.count; i++) {
        gw_vec2 offset = gw_sub(gw_as_vector(r->near.items[i]), c.at);
        double back = gw_cross(offset, c.on) / span;
        double on = gw_cross(c.back, offset) / span;
        if (back > 0 && on > 0) {
            reach = gw_least(reach, 0.95 * (back + on));
        }
    }
    return reach;
}

// The outline holds an arc. Paints between the tip and some of it.
static void paint(rounder *r, gw_vec2 tip, gw_span arc, int material)
{
    double step = r->overlay.grid.step;
    r->ring.count = 0;
    GW_PUSH(r->overlay.arena, r->ring, gw_mul(tip, step));
    for (int i = arc.first; i < arc.first + arc.count; i++) {
        GW_PUSH(r->overlay.arena, r->ring, gw_mul(r->outline.items[i], step));
    }
    gw_overlay_add_shape(&r->overlay, GW_FILL_NONZERO, material, GW_NONE);
    gw_overlay_add_ring(&r->overlay, r->ring.items, r->ring.count);
}

// Paints the tip with one material along the edge before it, and another along the edge after.
static void round_corner(rounder *r, gw_point from, gw_point at, gw_point to, int before, int after)
{
    if (gw_orient(from, at, to) == 0) {
        return;
    }
    gw_vec2 back = gw_sub(gw_as_vector(from), gw_as_vector(at));
    gw_vec2 on = gw_sub(gw_as_vector(to), gw_as_vector(at));
    corner c = {gw_as_vector(at), gw_normalize(back), gw_normalize(on)};
    double half_cosine = gw_length(gw_sub(c.back, c.on)) / 2; // of half the turn
    double half_sine = gw_length(gw_add(c.back, c.on)) / 2;
    double reach =
        gw_least(r->radius * half_sine / half_cosine, gw_least(gw_length(back), gw_length(on)) / 2);
    if (reach * half_sine <= r->tolerance) {
        return; // the corner is as near to its arc as a flattened arc would be
    }
    reach = clear_reach(r, c, reach);

    double radius = reach * half_cosine / half_sine;
    double turn = 2 * gw_angle((gw_vec2){half_cosine, half_sine});
    double widest = 2 * gw_acos(1 - r->tolerance / radius);
    int chords = (int)gw_clamp(ceil(turn / widest), 1, 1 << 16);
    chords += before != after && chords % 2 == 1;
    gw_vec2 start = gw_mul_add(c.at, reach, c.back);
    gw_vec2 inward = gw_mul(gw_perp(c.back), gw_cross(c.back, c.on) > 0 ? 1 : -1);
    r->outline.count = 0;
    for (int i = 0; i < chords; i++) {
        gw_vec2 turned = gw_direction(turn * i / chords);
        gw_vec2 point = gw_mul_add(start, -radius * turned.y, c.back);
        GW_PUSH(r->overlay.arena, r->outline, gw_mul_add(point, radius * (1 - turned.x), inward));
    }
    GW_PUSH(r->overlay.arena, r->outline, gw_mul_add(c.at, reach, c.on));

    int middle = before != after ? chords / 2 : chords;
    paint(r, c.at, (gw_span){0, middle + 1}, before);
    if (before != after) {
        paint(r, c.at, (gw_span){middle, middle + 1}, after);
    }
}

typedef GW_ARRAY(ring_edge) edge_array;

// Rounds the corners of seams, and returns the edges that are none.
static edge_array round_seams(rounder *r, const gw_area *area)
{
    edge_array outside = {0};
    const int *twins = gw_twin_edges(r->overlay.arena, area);
    for (int f = 0; f < area->faces.count; f++) {
        const gw_face *face = &area->faces.items[f];
        for (int k = 0; k < face->rings.count; k++) {
            gw_span ring = area->rings.items[face->rings.first + k];
            const gw_point *p = area->points.items + ring.first;
            const int *across = area->across.items + ring.first;
            for (int i = 0; i < ring.count; i++) {
                int before = gw_before(i, ring.count);
                gw_point next = p[gw_after(i, ring.count)];
                if (twins[ring.first + i] == GW_NONE) {
                    GW_PUSH(r->overlay.arena, outside, (ring_edge){p[i], next, face->material});
                } else if (across[before] == across[i] && gw_orient(p[before], p[i], next) > 0) {
                    round_corner(r, p[before], p[i], next, across[i], across[i]);
                }
            }
        }
    }
    return outside;
}

// Goes round the empty space, whichever faces border on it.
static void round_outside(rounder *r, edge_array edges)
{
    gw_keyed *starts = GW_ALLOC(r->overlay.arena, gw_keyed, edges.count);
    for (int e = 0; e < edges.count; e++) {
        starts[e] = (gw_keyed){gw_sweep_key(edges.items[e].from), e};
    }
    gw_sort_keyed(r->overlay.arena, starts, edges.count);
    for (int e = 0; e < edges.count; e++) {
        ring_edge in = edges.items[e];
        int i = gw_find_keyed(starts, edges.count, gw_sweep_key(in.to));
        ring_edge out = edges.items[starts[i].index];
        for (i++; i < edges.count && starts[i].key == starts[i - 1].key; i++) {
            ring_edge other = edges.items[starts[i].index];
            out = gw_turns_further_left(in.from, in.to, out.to, other.to) ? other : out;
        }
        bool is_convex = gw_orient(in.from, in.to, out.to) > 0;
        round_corner(r, in.from, in.to, out.to, is_convex ? GW_EMPTY : in.material,
                     is_convex ? GW_EMPTY : out.material);
    }
}

gw_area gw_round_area(gw_arena *arena, const gw_area *area, gw_grid grid, double radius,
                      double tolerance)
{
    gw_arena *scratch = gw_arena_open(arena);
    rounder r = {.overlay = {.arena = scratch, .grid = grid},
                 .radius = radius * grid.scale,
                 .tolerance = tolerance * grid.scale};
    r.index = gw_index_points(scratch, area->points.items, area->points.count);
    gw_overlay_add_area(&r.overlay, area, GW_NONE);
    round_outside(&r, round_seams(&r, area));
    gw_area rounded = gw_resolve_overlay(arena, &r.overlay);
    gw_arena_close(scratch);
    return rounded;
}
