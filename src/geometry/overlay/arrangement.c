// Snap rounding cuts the rings' segments into fragments that meet only at their ends. Sorting the
// ends numbers the vertices, and fragments that coincide become one edge. One plane sweep then
// finds the edge just below each edge, which is all that later stages need to locate faces.
#include "geometry/overlay/arrangement.h"

#include "base/sort.h"
#include "geometry/overlay/snap_round.h"
#include "geometry/sweep_line.h"

#include <assert.h>

// A straight part of a ring after snap rounding.
typedef struct fragment {
    int from, to; // vertices
    int segment;
} fragment;

typedef struct fragment_list {
    fragment *items;
    int count;
} fragment_list;

static gw_bend_array find_bends(gw_arena *arena, gw_point_array points, gw_span_array rings)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_segment *segments = GW_ALLOC(scratch, gw_segment, points.count);
    for (int r = 0; r < rings.count; r++) {
        gw_span ring = rings.items[r];
        const gw_point *p = points.items + ring.first;
        for (int i = 0; i < ring.count; i++) {
            segments[ring.first + i] = (gw_segment){p[i], p[gw_after(i, ring.count)]};
        }
    }
    gw_bend_array bends = gw_snap_round(arena, segments, points.count);
    gw_arena_close(scratch);
    return bends;
}

// Fills in the graph's vertices. Returns the vertex of each point, followed by that of each bend.
static int *number_vertices(gw_arena *arena, gw_arena *scratch, gw_arrangement *graph,
                            gw_point_array points, gw_bend_array bends)
{
    int count = points.count + bends.count;
    int *vertex_of = GW_ALLOC(scratch, int, count);
    gw_arena *sorting = gw_arena_open(arena);
    gw_keyed *order = GW_ALLOC(sorting, gw_keyed, count);
    for (int i = 0; i < points.count; i++) {
        order[i] = (gw_keyed){gw_sweep_key(points.items[i]), i};
    }
    for (int i = points.count; i < count; i++) {
        order[i] = (gw_keyed){gw_sweep_key(bends.items[i - points.count].at), i};
    }
    gw_sort_keyed(sorting, order, count);

    graph->vertices = GW_ALLOC(arena, gw_point, count);
    for (int i = 0; i < count; i++) {
        if (i == 0 || order[i].key != order[i - 1].key) {
            graph->vertices[graph->vertex_count++] = gw_point_of_key(order[i].key);
        }
        vertex_of[order[i].index] = graph->vertex_count - 1;
    }
    gw_arena_close(sorting);
    return vertex_of;
}

static fragment_list cut_fragments(gw_arena *arena, int point_count, gw_span_array rings,
                                   gw_bend_array bends, const int *vertex_of)
{
    fragment_list list = {GW_ALLOC(arena, fragment, point_count + bends.count), 0};
    int bend = 0;
    for (int r = 0; r < rings.count; r++) {
        gw_span ring = rings.items[r];
        for (int i = 0; i < ring.count; i++) {
            int segment = ring.first + i;
            int from = vertex_of[segment];
            for (; bend < bends.count && bends.items[bend].segment == segment; bend++) {
                list.items[list.count++] = (fragment){from, vertex_of[point_count + bend], segment};
                from = vertex_of[point_count + bend];
            }
            int end = vertex_of[ring.first + gw_after(i, ring.count)];
            if (from != end) {
                list.items[list.count++] = (fragment){from, end, segment};
            }
        }
    }
    return list;
}

// A fragment as the sweep sees it, from the end that it meets first.
typedef struct outgoing_edge {
    int to;
    gw_edge_use use;
} outgoing_edge;

// The edges that leave one vertex.
typedef struct vertex_star {
    gw_point center;
    const gw_point *vertices;
    outgoing_edge *outgoing;
} vertex_star;

static bool leaves_lower(const void *context, int a, int b)
{
    const vertex_star *f = context;
    return gw_orient(f->center, f->vertices[f->outgoing[a].to], f->vertices[f->outgoing[b].to]) > 0;
}

static void sort_by_angle(gw_arena *arena, const vertex_star *f, int count)
{
    if (count == 2) {
        int swapped = leaves_lower(f, 1, 0);
        outgoing_edge upper = f->outgoing[!swapped];
        f->outgoing[0] = f->outgoing[swapped];
        f->outgoing[1] = upper;
        return;
    }
    gw_arena *scratch = gw_arena_open(arena);
    int *order = GW_ALLOC(scratch, int, count);
    for (int i = 0; i < count; i++) {
        order[i] = i;
    }
    gw_sort_indices(scratch, order, count, leaves_lower, f);
    const outgoing_edge *unsorted = GW_COPY(scratch, outgoing_edge, f->outgoing, count);
    for (int i = 0; i < count; i++) {
        f->outgoing[i] = unsorted[order[i]];
    }
    gw_arena_close(scratch);
}

// Sorts the fragments into the order of edges, and makes one edge of those that coincide.
static void join_fragments(gw_arena *arena, gw_arena *scratch, gw_arrangement *graph,
                           fragment_list list)
{
    int *cursor = GW_ZEROED(scratch, int, graph->vertex_count + 1);
    outgoing_edge *outgoing = GW_ALLOC(scratch, outgoing_edge, list.count);
    for (int i = 0; i < list.count; i++) {
        cursor[gw_min(list.items[i].from, list.items[i].to) + 1]++;
    }
    for (int v = 1; v < graph->vertex_count; v++) {
        cursor[v] += cursor[v - 1];
    }
    for (int i = 0; i < list.count; i++) {
        fragment f = list.items[i];
        outgoing[cursor[gw_min(f.from, f.to)]++] =
            (outgoing_edge){gw_max(f.from, f.to), {f.segment, f.from < f.to ? 1 : -1}};
    }

    graph->edges = GW_ALLOC(arena, gw_edge, list.count + 1);
    graph->uses = GW_ALLOC(arena, gw_edge_use, list.count);
    for (int v = 0, first = 0; v < graph->vertex_count; first = cursor[v++]) {
        if (cursor[v] - first > 1) {
            sort_by_angle(scratch,
                          &(vertex_star){graph->vertices[v], graph->vertices, outgoing + first},
                          cursor[v] - first);
        }
        for (int i = first, last_end = GW_NONE; i < cursor[v]; i++) {
            if (outgoing[i].to != last_end) {
                last_end = outgoing[i].to;
                graph->edges[graph->edge_count++] = (gw_edge){v, last_end, GW_NONE, i};
            }
            graph->uses[i] = outgoing[i].use;
        }
    }
    graph->edges[graph->edge_count] = (gw_edge){GW_NONE, GW_NONE, GW_NONE, list.count};
}

static bool slot_ends_at(const gw_sweep_line *line, int slot, gw_point at)
{
    return slot != GW_SWEEP_END && gw_same_point(line->slots.items[slot].to, at);
}

#ifndef NDEBUG
static bool straddles(const gw_sweep_slot *edge, const gw_sweep_slot *line)
{
    int64_t from = gw_orient(line->from, line->to, edge->from);
    int64_t to = gw_orient(line->from, line->to, edge->to);
    return (from < 0 && to > 0) || (from > 0 && to < 0);
}

// If any two edges crossed, some two would do so as neighbours on the sweep line (Shamos and Hoey).
static bool crosses_edge_above(const gw_sweep_line *line, int slot)
{
    const gw_sweep_slot *lower = &line->slots.items[slot];
    const gw_sweep_slot *upper = &line->slots.items[lower->above];
    return straddles(lower, upper) && straddles(upper, lower); // the end slot has no length
}
#endif

// Finds each edge's `below`. At each vertex, the edges that start take over the slots of those
// that end, so only a vertex where none ends needs a search.
static void sweep(gw_arena *scratch, gw_arrangement *graph)
{
    gw_sweep_line line = gw_make_sweep_line(scratch);
    int *arriving = GW_ZEROED(scratch, int, graph->vertex_count); // a slot that ends there
    int e = 0;
    for (int v = 0; v < graph->vertex_count; v++) {
        gw_point at = graph->vertices[v];
        int below = arriving[v] != GW_SWEEP_END ? arriving[v] : gw_sweep_find(&line, at, at);
        while (slot_ends_at(&line, below, at)) {
            below = line.slots.items[below].below;
        }
        for (; graph->edges[e].from == v; e++) {
            int slot = line.slots.items[below].above;
            if (!slot_ends_at(&line, slot, at)) {
                slot = gw_sweep_insert(&line, below);
            }
            gw_edge *edge = &graph->edges[e];
            edge->below = line.slots.items[below].item;
            gw_sweep_assign(&line, slot, at, graph->vertices[edge->to], e);
            assert(edge->from < edge->to && edge->below < e);
            assert(!crosses_edge_above(&line, below));
            arriving[edge->to] = slot;
            below = slot;
        }
        while (slot_ends_at(&line, line.slots.items[below].above, at)) {
            gw_sweep_remove(&line, line.slots.items[below].above);
        }
        assert(!crosses_edge_above(&line, below));
    }
    assert(e == graph->edge_count && line.root == GW_SWEEP_END);
}

gw_arrangement gw_arrange(gw_arena *arena, gw_point_array points, gw_span_array rings)
{
    gw_arrangement graph = {0};
    gw_arena *scratch = gw_arena_open(arena);
    gw_bend_array bends = find_bends(scratch, points, rings);
    const int *vertex_of = number_vertices(arena, scratch, &graph, points, bends);
    fragment_list fragments = cut_fragments(scratch, points.count, rings, bends, vertex_of);
    join_fragments(arena, scratch, &graph, fragments);
    sweep(scratch, &graph);
    gw_arena_close(scratch);
    return graph;
}
