// Convex decomposition by Hertel and Mehlhorn's method, "Fast triangulation of simple polygons"
// (1983): remove diagonals of a triangulation while the two sides together stay convex. The
// diagonals that partition.c chose go first. The triangles that are merged so far form a cluster.
//
// Here a cluster need only be nearly convex. A shallow concavity, or dent, is spanned by a bridge,
// which is an edge of the convex hull, and the cluster goes on as that hull. This absorbs slivers,
// and the fans of thin triangles along a fine curve. Each hull then goes to piece.c.
#include "geometry/decompose/convex.h"

#include "geometry/decompose/partition.h"
#include "geometry/decompose/piece.h"
#include "math/vector.h"

enum {
    MOST_BRIDGED = 6, // edges under one bridge
    MOST_RESCUES = 6, // rounds of merging the clusters that break Box2D's limits
};

// How deep a dent may be bridged, as a share of the tolerance: where it borders on empty space, and
// in a rescue, which merges a cluster that would break Box2D's limits alone.
#define SMOOTHING_DEPTH 0.2
#define RESCUE_DEPTH 0.45

// A half-edge of the triangulation, as an edge of its cluster's hull.
typedef struct hull_edge {
    int previous, next; // `next` is GW_NONE once it is no longer on a hull
    float error;        // these two are as in gw_hull_vertex
    bool open;
    bool bridged; // it is under a bridge, or has become one
} hull_edge;

typedef struct clustering {
    gw_triangulation mesh;
    const int *across;
    hull_edge *edges;
    int *next_in_cluster; // for each triangle, the next in a circle of its cluster's triangles
    gw_piece_limits limits;
} clustering;

// What a merge does at one end of its diagonal: the hull edges that it replaces with one, if any.
typedef struct bridge {
    int first, last;
    int spanned[MOST_BRIDGED];
    int count;
    double error;
    bool open;
} bridge;

static gw_point start_of(const clustering *c, int edge)
{
    return c->mesh.points[c->mesh.origin[edge]];
}

static gw_point end_of(const clustering *c, int edge)
{
    return start_of(c, c->edges[edge].next);
}

// Whether the edges meet in a corner that is too flat for Box2D, and cannot simply be cut off.
static bool is_flat_corner(const clustering *c, int in, int out)
{
    gw_point a = start_of(c, in);
    gw_point b = end_of(c, out);
    double area = (double)gw_orient(a, start_of(c, out), b);
    double least = c->limits.flattest * c->limits.flattest * (double)gw_square_distance(a, b);
    return area > 0 && area * area <= least && !(c->edges[in].open && c->edges[out].open);
}

// Whether the cluster, near this edge of it, would need repair that makes it overlap others.
static bool needs_repair(const clustering *c, int start)
{
    int e = start;
    for (int i = 0; i < GW_MAX_PIECE_POINTS && (i == 0 || e != start); i++, e = c->edges[e].next) {
        const hull_edge *edge = &c->edges[e];
        double square_length = (double)gw_square_distance(start_of(c, e), end_of(c, e));
        bool can_cut = edge->open && (c->edges[edge->previous].open || c->edges[edge->next].open);
        bool is_short = square_length <= c->limits.weld * c->limits.weld;
        if ((is_short && !can_cut) || is_flat_corner(c, e, edge->next)) {
            return true;
        }
    }
    return false;
}

// Whether a hull that ran through the points would turn inwards, or double back.
static bool is_dent(gw_point a, gw_point b, gw_point c)
{
    int64_t side = gw_orient(a, b, c);
    return side != 0 ? side < 0
                     : (gw_sweep_key(a) < gw_sweep_key(b)) != (gw_sweep_key(b) < gw_sweep_key(c));
}

// Takes one more edge under the bridge, at either of its ends, which leaves `dent` beneath it.
static void extend_bridge(const clustering *c, bridge *b, int edge, gw_point dent)
{
    gw_vec2 from = gw_as_vector(start_of(c, b->first));
    gw_vec2 to = gw_as_vector(end_of(c, b->last));
    b->spanned[b->count++] = edge;
    b->open = b->open && c->edges[edge].open;
    b->error = gw_most(b->error, c->edges[edge].error) +
               gw_distance_to_segment(gw_as_vector(dent), from, to);
}

// Finds the common tangent of two hulls, at the corner where edge `in` of one would meet edge `out`
// of the other. Returns false if that dent is deeper than `depth`.
static bool find_bridge(const clustering *c, int in, int out, double depth, bridge *b)
{
    *b = (bridge){.first = in, .last = out};
    if (!is_dent(start_of(c, in), start_of(c, out), end_of(c, out))) {
        return true;
    }
    double area = (double)gw_orient(start_of(c, in), start_of(c, out), end_of(c, out));
    if (area * area > depth * depth * (double)gw_square_distance(start_of(c, in), end_of(c, out))) {
        return false;
    }
    *b = (bridge){in, out, {in}, 1, c->edges[in].error, c->edges[in].open};
    extend_bridge(c, b, out, start_of(c, out));
    int near_diagonal = c->edges[in].next;
    int far_diagonal = c->edges[out].previous;
    while (b->error <= depth && b->count < MOST_BRIDGED && b->first != near_diagonal &&
           b->last != far_diagonal) {
        gw_point from = start_of(c, b->first);
        gw_point to = end_of(c, b->last);
        if (is_dent(start_of(c, c->edges[b->first].previous), from, to)) {
            b->first = c->edges[b->first].previous;
            extend_bridge(c, b, b->first, from);
        } else if (is_dent(from, to, end_of(c, c->edges[b->last].next))) {
            b->last = c->edges[b->last].next;
            extend_bridge(c, b, b->last, to);
        } else {
            return true;
        }
    }
    return false;
}

// Whether one bridge spans an edge that the other needs.
static bool reaches_into(const bridge *b, const bridge *other)
{
    for (int i = 0; i < b->count; i++) {
        if (b->spanned[i] == other->first || b->spanned[i] == other->last) {
            return other->count > 0;
        }
    }
    return false;
}

static void link_edges(clustering *c, int in, int out)
{
    c->edges[in].next = out;
    c->edges[out].previous = in;
}

static void build_bridge(clustering *c, const bridge *b)
{
    if (b->count == 0) {
        return;
    }
    int beyond = c->edges[b->last].next;
    for (int i = 0; i < b->count; i++) {
        c->edges[b->spanned[i]].bridged = true;
        c->edges[b->spanned[i]].next = GW_NONE;
    }
    link_edges(c, b->first, beyond);
    c->edges[b->first].error = (float)b->error;
    c->edges[b->first].open = b->open;
}

// Whether this end of a merge covers nothing but empty space, and leaves no flat corner.
static bool is_clean(const clustering *c, const bridge *b)
{
    return b->count > 0 ? b->open : !is_flat_corner(c, b->first, b->last);
}

// Merges across a diagonal if the result is clean or, in a rescue, if either side needs repair.
static bool try_merge(clustering *c, int diagonal, bool rescue)
{
    int twin = c->mesh.twin[diagonal];
    hull_edge near = c->edges[diagonal];
    hull_edge far = c->edges[twin];
    if (near.bridged || far.bridged) {
        return false;
    }
    double depth = (rescue ? RESCUE_DEPTH : SMOOTHING_DEPTH) * c->limits.tolerance;
    bridge ends[2];
    if (!find_bridge(c, near.previous, far.next, depth, &ends[0]) ||
        !find_bridge(c, far.previous, near.next, depth, &ends[1]) ||
        reaches_into(&ends[0], &ends[1]) || reaches_into(&ends[1], &ends[0])) {
        return false;
    }
    if (rescue ? !needs_repair(c, diagonal) && !needs_repair(c, twin)
               : !is_clean(c, &ends[0]) || !is_clean(c, &ends[1])) {
        return false;
    }
    link_edges(c, near.previous, far.next);
    link_edges(c, far.previous, near.next);
    c->edges[diagonal].next = c->edges[twin].next = GW_NONE;
    build_bridge(c, &ends[0]);
    build_bridge(c, &ends[1]);

    int next_in_cluster = c->next_in_cluster[diagonal / 3];
    c->next_in_cluster[diagonal / 3] = c->next_in_cluster[twin / 3];
    c->next_in_cluster[twin / 3] = next_in_cluster;
    return true;
}

static void merge_triangles(gw_arena *scratch, clustering *c, gw_int_array planned)
{
    for (int i = 0; i < planned.count; i++) {
        try_merge(c, planned.items[i], false);
    }
    gw_int_array left = {0};
    for (int e = 0; e < 3 * c->mesh.triangle_count; e++) {
        if (c->mesh.twin[e] > e && c->edges[e].next != GW_NONE && !try_merge(c, e, false)) {
            GW_PUSH(scratch, left, e);
        }
    }
    for (int round = 0, before = -1; round < MOST_RESCUES && left.count != before; round++) {
        before = left.count;
        left.count = 0;
        for (int i = 0; i < before; i++) {
            left.items[left.count] = left.items[i];
            left.count += !try_merge(c, left.items[i], true);
        }
    }
}

static bool is_open(const clustering *c, int half_edge)
{
    int twin = c->mesh.twin[half_edge];
    return twin < 0 && c->across[gw_border_twin(twin)] == GW_EMPTY;
}

static void start_clusters(gw_arena *scratch, clustering *c)
{
    c->edges = GW_ALLOC(scratch, hull_edge, 3 * c->mesh.triangle_count);
    c->next_in_cluster = GW_ALLOC(scratch, int, c->mesh.triangle_count);
    for (int t = 0; t < c->mesh.triangle_count; t++) {
        c->next_in_cluster[t] = t;
        for (int k = 0; k < 3; k++) {
            c->edges[3 * t + k] = (hull_edge){3 * t + (k + 2) % 3, 3 * t + (k + 1) % 3, 0,
                                              is_open(c, 3 * t + k), false};
        }
    }
}

// The last resort for a cluster that cannot be repaired: each of its triangles can.
static void add_triangles(const gw_piece_sink *sink, const clustering *c, int first)
{
    int t = first;
    do {
        gw_hull_vertex triangle[3];
        for (int k = 0; k < 3; k++) {
            triangle[k] =
                (gw_hull_vertex){gw_as_vector(start_of(c, 3 * t + k)), 0, is_open(c, 3 * t + k)};
        }
        gw_add_hull_pieces(sink, triangle, 3);
        t = c->next_in_cluster[t];
    } while (t != first);
}

// Goes from each cluster on to its neighbours, depth first.
static void add_clusters(gw_arena *scratch, const gw_piece_sink *sink, clustering *c)
{
    GW_ARRAY(gw_hull_vertex) hull = {0};
    bool *done = GW_ZEROED(scratch, bool, c->mesh.triangle_count);
    gw_int_array waiting = {0};
    GW_PUSH(scratch, waiting, 0);
    while (waiting.count > 0) {
        int first = waiting.items[--waiting.count];
        int start = GW_NONE;
        for (int t = first; !done[t]; t = c->next_in_cluster[t]) {
            done[t] = true;
            GW_RESERVE(scratch, waiting, 3);
            for (int e = 3 * t; e < 3 * t + 3; e++) {
                start = c->edges[e].next != GW_NONE ? e : start;
                int beyond = (c->mesh.twin[e] >= 0 ? c->mesh.twin[e] : e) / 3;
                waiting.items[waiting.count] = beyond;
                waiting.count += !done[beyond];
            }
        }
        hull.count = 0;
        for (int e = start; e != GW_NONE && (e != start || hull.count == 0); e = c->edges[e].next) {
            const hull_edge *edge = &c->edges[e];
            GW_PUSH(scratch, hull,
                    (gw_hull_vertex){gw_as_vector(start_of(c, e)), edge->error, edge->open});
        }
        if (hull.count > 0 && !gw_add_hull_pieces(sink, hull.items, hull.count)) {
            add_triangles(sink, c, first);
        }
    }
}

// The margin covers a few roundings to 32-bit floats, this far from the origin.
static gw_piece_limits limits_within(gw_bounds bounds, double meter)
{
    double weld = GW_WELD_METERS * meter;
    double reach = gw_most(gw_length(bounds.min), gw_length(bounds.max));
    double margin = gw_clamp(reach * 0x1p-21, 0.005 * weld, 0.04 * weld);
    double quantum = 1;
    while (quantum > margin / 4) {
        quantum /= 2;
    }
    return (gw_piece_limits){weld + margin, GW_FLATTEST_METERS * meter + margin, weld - margin,
                             quantum};
}

void gw_add_face_pieces(gw_arena *arena, gw_piece_array *pieces, const gw_area *area,
                        const gw_face *face, gw_triangulation mesh, gw_grid grid,
                        double pixels_per_meter)
{
    gw_span span = gw_face_points(area, face);
    clustering c = {.mesh = mesh, .across = area->across.items + span.first};
    gw_bounds bounds = GW_NO_BOUNDS;
    bool is_alone = true;
    for (int i = 0; i < span.count; i++) {
        bounds = gw_bounds_include(bounds, gw_as_vector(mesh.points[i]));
        is_alone = is_alone && c.across[i] == GW_EMPTY;
    }
    c.limits = limits_within(bounds, pixels_per_meter * grid.scale);
    if (is_alone && gw_distance(bounds.min, bounds.max) < 2 * c.limits.tolerance) {
        return;
    }

    gw_arena *scratch = gw_arena_open(arena);
    gw_piece_sink sink = {arena, pieces, c.limits, grid, face->material};
    gw_int_array planned = gw_plan_partition(scratch, &mesh);
    start_clusters(scratch, &c);
    merge_triangles(scratch, &c, planned);
    add_clusters(scratch, &sink, &c);
    gw_arena_close(scratch);
}
