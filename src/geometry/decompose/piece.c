// Box2D refuses a polygon with over 8 vertices, two that are too close, or a corner that is too
// flat. A large hull is thinned out and cut into parts. Each flaw is then repaired in the cheapest
// of several ways: by cutting a corner off, extending two edges until they meet, or moving vertices
// outwards. A sliver that cannot be repaired is replaced by a box.
//
// Each repair moves an edge by a known distance and adds that to the edge's `error`. So a polygon
// that ends within the tolerance is proven to be, with no look at the solid. Polygons only ever
// grow, except along open edges, which have empty space beyond them. A new vertex stands clear of
// the old edges, so that rounding it opens no crack.
#include "geometry/decompose/piece.h"

#include "math/vector.h"

#include <string.h>

enum {
    MOST_REPAIRS = 24,
    RECENT_PIECES = 8,
};

// Shares of the tolerance: how far thinning may move an edge, and the error up to which a repair
// removes a vertex without trying to move one instead.
#define THINNING 0.6
#define CHEAP 0.45

// A move goes a little further than it must, so that rounding cannot leave it just short.
#define OVERSHOOT 1.001

typedef struct polygon {
    gw_hull_vertex vertices[GW_MAX_PIECE_POINTS];
    int count;
} polygon;

// How far v is outside the line from a to b, in a polygon that runs a, v, b.
static double height(gw_vec2 a, gw_vec2 v, gw_vec2 b)
{
    return gw_cross(gw_sub(v, a), gw_sub(b, v)) / gw_distance(a, b);
}

static bool too_close(gw_vec2 a, gw_vec2 b, const gw_piece_limits *limits)
{
    return gw_dot(gw_sub(b, a), gw_sub(b, a)) <= limits->weld * limits->weld;
}

// The edge that would leave `before` if `vertex` were gone.
static gw_hull_vertex bypass(gw_hull_vertex before, gw_hull_vertex vertex, gw_vec2 after)
{
    double shift = gw_distance_to_segment(vertex.at, before.at, after);
    return (gw_hull_vertex){before.at, gw_most(before.error, vertex.error) + shift,
                            before.open && vertex.open};
}

// The shift that takes a corner between these directions a quantum outside both its edges. A needle
// would need too much, and gets less.
static gw_vec2 clearance(gw_vec2 in, gw_vec2 out, const gw_piece_limits *limits)
{
    double bluntness = gw_most(1 + gw_dot(in, out), 0x1p-12);
    return gw_mul(gw_perp(gw_add(in, out)), -limits->quantum / bluntness);
}

// Lets the neighbours of the edge from `a` to `b` run on until they meet, where `b` then lies; `a`
// is no longer needed. Returns false if they never meet.
static bool meet_over_edge(gw_hull_vertex *before, gw_hull_vertex a, gw_hull_vertex *b,
                           gw_vec2 after, const gw_piece_limits *limits)
{
    gw_vec2 in = gw_normalize(gw_sub(a.at, before->at));
    gw_vec2 out = gw_normalize(gw_sub(after, b->at));
    gw_vec2 edge = gw_sub(b->at, a.at);
    if (gw_cross(in, out) <= 0 || gw_cross(in, edge) < 0 || gw_cross(edge, out) < 0) {
        return false;
    }
    gw_vec2 meeting = gw_mul_add(a.at, gw_cross(edge, out) / gw_cross(in, out), in);
    meeting = gw_add(meeting, clearance(in, out, limits));
    double error = a.error + gw_distance_to_segment(meeting, a.at, b->at);
    *before = (gw_hull_vertex){before->at, gw_most(before->error, error), before->open && a.open};
    *b = (gw_hull_vertex){meeting, gw_most(b->error, error), b->open && a.open};
    return true;
}

// Removes a vertex from a ring of `next` links if it is in line, or is flawed and cheap to remove.
static bool try_thinning(gw_hull_vertex *hull, const int *next, int previous,
                         const gw_piece_limits *limits)
{
    gw_hull_vertex before = hull[previous];
    gw_hull_vertex vertex = hull[next[previous]];
    int following = next[next[previous]];
    gw_hull_vertex after = hull[following];
    double rise = height(before.at, vertex.at, after.at);
    if (rise > limits->flattest && !too_close(vertex.at, after.at, limits)) {
        return false;
    }
    if (rise <= 0 || (before.open && vertex.open)) {
        before = bypass(before, vertex, after.at);
    } else if (!meet_over_edge(&before, vertex, &after, hull[next[following]].at, limits)) {
        return false;
    }
    if (rise > 0 && before.error > THINNING * limits->tolerance) {
        return false;
    }
    hull[previous] = before;
    hull[following] = after;
    return true;
}

// Thins out finely drawn curves, every other vertex in each round, so that few shifts add up.
// Returns how many vertices are left, in `thinned`.
static int thin_out(gw_hull_vertex *hull, int *next, int count, gw_hull_vertex *thinned,
                    const gw_piece_limits *limits)
{
    for (int i = 0; i < count; i++) {
        next[i] = gw_after(i, count);
    }
    int at = 0;
    for (int unchanged = 0; unchanged < count && count > 3; at = next[at], unchanged++) {
        if (try_thinning(hull, next, at, limits)) {
            next[at] = next[next[at]];
            count--;
            unchanged = -1;
        }
    }
    for (int i = 0; i < count; i++, at = next[at]) {
        thinned[i] = hull[at];
    }
    return count;
}

static gw_vec2 point_of(const polygon *p, int index)
{
    return p->vertices[(index + p->count) % p->count].at;
}

static double worst_error(const polygon *p)
{
    double worst = 0;
    for (int i = 0; i < p->count; i++) {
        worst = gw_most(worst, p->vertices[i].error);
    }
    return worst;
}

static void remove_vertex(polygon *p, int i)
{
    p->count--;
    memmove(&p->vertices[i], &p->vertices[i + 1], (size_t)(p->count - i) * sizeof p->vertices[0]);
}

static void skip_vertex(polygon *p, int i)
{
    gw_hull_vertex *before = &p->vertices[gw_before(i, p->count)];
    *before = bypass(*before, p->vertices[i], point_of(p, i + 1));
    remove_vertex(p, i);
}

static void move_vertex(polygon *p, int i, gw_vec2 by, const gw_piece_limits *limits)
{
    gw_vec2 in = gw_normalize(gw_sub(point_of(p, i), point_of(p, i - 1)));
    gw_vec2 out = gw_normalize(gw_sub(point_of(p, i + 1), point_of(p, i)));
    by = gw_add(by, clearance(in, out, limits));
    p->vertices[i].at = gw_add(p->vertices[i].at, by);
    p->vertices[i].error += gw_length(by);
    p->vertices[gw_before(i, p->count)].error += gw_length(by);
}

// The ways to repair a flaw at vertex i, or in the edge that leaves it. Each may be impossible.

static bool cut_corner(polygon *p, int i)
{
    if (p->count == 3 || !p->vertices[i].open || !p->vertices[gw_before(i, p->count)].open) {
        return false;
    }
    skip_vertex(p, i);
    return true;
}

static bool close_over_edge(polygon *p, int i, const gw_piece_limits *limits)
{
    if (p->count == 3 ||
        !meet_over_edge(&p->vertices[gw_before(i, p->count)], p->vertices[i],
                        &p->vertices[gw_after(i, p->count)], point_of(p, i + 2), limits)) {
        return false;
    }
    remove_vertex(p, i);
    return true;
}

static bool raise_corner(polygon *p, int i, const gw_piece_limits *limits)
{
    gw_vec2 a = point_of(p, i - 1);
    gw_vec2 v = point_of(p, i);
    gw_vec2 b = point_of(p, i + 1);
    gw_vec2 base = gw_sub(b, a);
    if (gw_dot(gw_sub(v, a), base) < 0 || gw_dot(gw_sub(v, b), base) > 0) {
        return false; // it overhangs its base, so raising it would uncover some of the polygon
    }
    double lack = OVERSHOOT * limits->flattest - height(a, v, b);
    move_vertex(p, i, gw_mul(gw_perp(gw_normalize(base)), -lack), limits);
    return true;
}

static void spread_pair(polygon *p, int i, int j, const gw_piece_limits *limits)
{
    gw_vec2 apart = gw_sub(point_of(p, j), point_of(p, i));
    gw_vec2 by = gw_mul(gw_normalize(apart), (OVERSHOOT * limits->weld - gw_length(apart)) / 2);
    move_vertex(p, i, gw_mul(by, -1), limits);
    move_vertex(p, j, by, limits);
}

// The best of the repairs that have been tried on one flaw.
typedef struct best_repair {
    const polygon *flawed;
    polygon trial, best;
    double error; // the best's
} best_repair;

static void consider(best_repair *c, bool possible)
{
    if (possible && worst_error(&c->trial) < c->error) {
        c->best = c->trial;
        c->error = worst_error(&c->trial);
    }
    c->trial = *c->flawed;
}

static void repair_close_pair(best_repair *c, int i, int j, const gw_piece_limits *limits)
{
    int count = c->flawed->count;
    if (gw_after(i, count) == j || gw_after(j, count) == i) {
        consider(c, cut_corner(&c->trial, i));
        consider(c, cut_corner(&c->trial, j));
        consider(c, close_over_edge(&c->trial, gw_after(i, count) == j ? i : j, limits));
    }
    if (c->error > CHEAP * limits->tolerance) {
        spread_pair(&c->trial, i, j, limits);
        consider(c, true);
    }
}

static void repair_flat_corner(best_repair *c, int i, const gw_piece_limits *limits)
{
    consider(c, cut_corner(&c->trial, i));
    consider(c, close_over_edge(&c->trial, i, limits));
    consider(c, close_over_edge(&c->trial, gw_before(i, c->flawed->count), limits));
    if (c->error > CHEAP * limits->tolerance) {
        consider(c, raise_corner(&c->trial, i, limits));
    }
}

// The vertex with the least height over its neighbours, and that height.
static int flattest_vertex(const polygon *p, double *least)
{
    int flattest = 0;
    *least = INFINITY;
    for (int i = 0; i < p->count; i++) {
        double rise = height(p->vertices[gw_before(i, p->count)].at, p->vertices[i].at,
                             p->vertices[gw_after(i, p->count)].at);
        flattest = rise < *least ? i : flattest;
        *least = gw_least(rise, *least);
    }
    return flattest;
}

static bool find_close_pair(const polygon *p, const gw_piece_limits *limits, int *first,
                            int *second)
{
    for (int gap = 1; gap <= p->count / 2; gap++) {
        for (int i = 0, j = gap; i < p->count; i++, j = gw_after(j, p->count)) {
            if (too_close(p->vertices[i].at, p->vertices[j].at, limits)) {
                *first = i;
                *second = j;
                return true;
            }
        }
    }
    return false;
}

static bool repair(polygon *p, const gw_piece_limits *limits)
{
    for (int round = 0; round < MOST_REPAIRS && p->count >= 3; round++) {
        double rise;
        int flattest = flattest_vertex(p, &rise);
        if (rise <= 0) {
            skip_vertex(p, flattest);
            continue;
        }
        int i;
        int j;
        bool has_close_pair = find_close_pair(p, limits, &i, &j);
        if (!has_close_pair && rise > limits->flattest) {
            return worst_error(p) <= limits->tolerance;
        }
        best_repair c = {.flawed = p, .trial = *p, .error = INFINITY};
        if (has_close_pair) {
            repair_close_pair(&c, i, j, limits);
        } else {
            repair_flat_corner(&c, flattest, limits);
        }
        if (c.error > limits->tolerance) {
            return false;
        }
        *p = c.best;
    }
    return false;
}

static void emit(const gw_piece_sink *sink, const polygon *p)
{
    double quantum = sink->limits.quantum;
    gw_vec2 *points = GW_ALLOC(sink->arena, gw_vec2, p->count);
    for (int i = 0; i < p->count; i++) {
        gw_vec2 at = gw_mul(p->vertices[i].at, 1 / quantum);
        at = (gw_vec2){floor(at.x + 0.5), floor(at.y + 0.5)};
        points[i] = gw_mul(at, quantum * sink->grid.step);
    }
    GW_PUSH(sink->arena, *sink->pieces, (gw_piece){points, p->count, sink->material});
}

// Cuts the hull into the fewest parts that are small enough, as evenly as it can, and repairs each.
// The hull is a queue: a part is taken from its head, and leaves its first vertex at the tail.
static bool add_parts(const gw_piece_sink *sink, gw_hull_vertex *hull, int count)
{
    int capacity = count;
    int head = 0;
    for (int parts = (count + GW_MAX_PIECE_POINTS - 5) / (GW_MAX_PIECE_POINTS - 2); parts > 0;
         parts--) {
        polygon part = {.count = (count - 2) / parts + 2};
        for (int i = 0; i < part.count; i++) {
            part.vertices[i] = hull[(head + i) % capacity];
        }
        if (parts > 1) {
            gw_hull_vertex *cut = &part.vertices[part.count - 1];
            *cut = (gw_hull_vertex){cut->at, worst_error(&part), false};
            hull[(head + count) % capacity] = (gw_hull_vertex){hull[head].at, cut->error, false};
            head = (head + part.count - 1) % capacity;
            count -= part.count - 2;
        }
        if (!repair(&part, &sink->limits)) {
            return false;
        }
        emit(sink, &part);
    }
    return true;
}

// The least rectangle that Box2D takes around a sliver, along its longest edge. The solid runs the
// sliver's whole length, which bounds how far from it a corner can be; that bound is returned.
static double box_around(polygon *box, const gw_hull_vertex *hull, int count,
                         const gw_piece_limits *limits)
{
    double least_side = OVERSHOOT * limits->weld;
    gw_vec2 longest = {0, 0};
    for (int i = 0; i < count; i++) {
        gw_vec2 edge = gw_sub(hull[gw_after(i, count)].at, hull[i].at);
        longest = gw_dot(edge, edge) > gw_dot(longest, longest) ? edge : longest;
    }
    gw_transform frame = gw_rotation(gw_normalize(longest));
    frame.origin = hull[0].at;
    gw_bounds local = GW_NO_BOUNDS;
    for (int i = 0; i < count; i++) {
        gw_vec2 offset = gw_sub(hull[i].at, frame.origin);
        local =
            gw_bounds_include(local, (gw_vec2){gw_dot(offset, frame.x), gw_dot(offset, frame.y)});
    }
    gw_vec2 size = gw_sub(local.max, local.min);
    gw_vec2 pad = {gw_most((least_side - size.x) / 2, limits->quantum),
                   gw_most((least_side - size.y) / 2, limits->quantum)};
    gw_vec2 low = gw_sub(local.min, pad);
    gw_vec2 high = gw_add(local.max, pad);
    gw_vec2 corners[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
    for (box->count = 0; box->count < 4; box->count++) {
        box->vertices[box->count].at = gw_transform_point(frame, corners[box->count]);
    }
    return gw_length((gw_vec2){pad.x, pad.y + size.y});
}

static bool meets_limits(const polygon *p, const gw_piece_limits *limits)
{
    double rise;
    int i;
    int j;
    flattest_vertex(p, &rise);
    return rise > limits->flattest && !find_close_pair(p, limits, &i, &j);
}

static bool is_within(gw_vec2 point, double distance, const gw_piece *piece)
{
    bool inside = true;
    for (int i = 0; i < piece->count; i++) {
        gw_vec2 a = piece->points[i];
        gw_vec2 b = piece->points[gw_after(i, piece->count)];
        if (gw_cross(gw_sub(b, a), gw_sub(point, a)) < 0) {
            if (distance > 0 && gw_distance_to_segment(point, a, b) <= distance) {
                return true;
            }
            inside = false;
        }
    }
    return inside;
}

// Whether all of the polygon is within the tolerance of the open air.
static bool is_near_surface(const polygon *p, const gw_piece_limits *limits)
{
    for (int e = 0; e < p->count; e++) {
        double reach = p->vertices[e].open ? limits->tolerance - p->vertices[e].error : -1;
        int i = 0;
        while (i < p->count && gw_distance_to_segment(point_of(p, i), point_of(p, e),
                                                      point_of(p, e + 1)) <= reach) {
            i++;
        }
        if (i == p->count) {
            return true;
        }
    }
    return false;
}

// A sliver needs no piece if a recent one covers it; near the surface, if one is near enough.
static bool is_needless(const gw_piece_sink *sink, const polygon *p)
{
    double near =
        is_near_surface(p, &sink->limits) ? THINNING * sink->limits.tolerance * sink->grid.step : 0;
    for (int k = gw_max(sink->pieces->count - RECENT_PIECES, 0); k < sink->pieces->count; k++) {
        const gw_piece *piece = &sink->pieces->items[k];
        int i = 0;
        while (i < p->count && piece->material == sink->material &&
               is_within(gw_mul(p->vertices[i].at, sink->grid.step), near, piece)) {
            i++;
        }
        if (i == p->count) {
            return true;
        }
    }
    return false;
}

static bool add_repaired(const gw_piece_sink *sink, const gw_hull_vertex *hull, int count)
{
    gw_arena *scratch = gw_arena_open(sink->arena);
    gw_hull_vertex *thinned = GW_ALLOC(scratch, gw_hull_vertex, count);
    gw_hull_vertex *copy = GW_COPY(scratch, gw_hull_vertex, hull, count);
    count = thin_out(copy, GW_ALLOC(scratch, int, count), count, thinned, &sink->limits);
    int pieces_before = sink->pieces->count;
    bool repaired = add_parts(sink, thinned, count);
    sink->pieces->count = repaired ? sink->pieces->count : pieces_before;
    gw_arena_close(scratch);
    return repaired;
}

bool gw_add_hull_pieces(const gw_piece_sink *sink, const gw_hull_vertex *hull, int count)
{
    polygon p = {.count = count};
    if (count <= GW_MAX_PIECE_POINTS) {
        memcpy(p.vertices, hull, (size_t)count * sizeof *hull);
        if (meets_limits(&p, &sink->limits)) {
            emit(sink, &p);
            return true;
        }
        if (is_needless(sink, &p)) {
            return true;
        }
    }
    if (add_repaired(sink, hull, count)) {
        return true;
    }
    // A triangle that cannot be repaired is so thin or small that its box is within 0.8 of the
    // tolerance.
    double spill = box_around(&p, hull, count, &sink->limits);
    bool is_true_triangle = count == 3 && hull[0].error + hull[1].error + hull[2].error == 0;
    if (spill > sink->limits.tolerance && !is_true_triangle) {
        return false;
    }
    emit(sink, &p);
    return true;
}
