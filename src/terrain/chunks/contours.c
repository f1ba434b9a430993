// Collects a chunk's exposed edges, which have empty space beyond them, and links them end to end
// into contours. A contour is closed, or else it is open and runs from one side of the square to
// another.
//
// An edge along a side is exposed wherever no interval of the neighbouring chunk covers it. So
// neighbours need not agree on their shared side: whatever rounding has done to either, their open
// contours still join into closed outlines.
#include "terrain/chunks/contours.h"

#include "base/sort.h"

typedef struct exposed_edge {
    gw_point from, to;
    int material;
    bool used;
} exposed_edge;

typedef struct tracer {
    gw_arena *arena;
    gw_grid_box square;
    const gw_chunk *beyond[GW_SIDE_COUNT];
    GW_ARRAY(exposed_edge) edges;
    gw_keyed *starts; // of the edges, sorted
    gw_contours contours;
} tracer;

static gw_point moved_along(int side, gw_point point, int32_t place)
{
    return side < GW_LOW_Y ? (gw_point){point.x, place} : (gw_point){place, point.y};
}

// Subtracts the neighbour's intervals from an edge along a side, and adds what is left.
static void add_uncovered_parts(tracer *t, int side, exposed_edge edge)
{
    int32_t from = gw_position_along(side, edge.from);
    int32_t to = gw_position_along(side, edge.to);
    int32_t low = gw_min(from, to);
    int32_t end = gw_max(from, to);
    const gw_chunk *beyond = t->beyond[side];
    gw_span covers = gw_intervals_of(beyond, side ^ 1);
    for (int i = 0; i <= covers.count && low < end; i++) {
        gw_border_interval cover = i < covers.count ? beyond->intervals[covers.first + i]
                                                    : (gw_border_interval){end, end, 0};
        int32_t high = gw_min(cover.low, end);
        if (low < high) {
            GW_PUSH(t->arena, t->edges,
                    (exposed_edge){moved_along(side, edge.from, from < to ? low : high),
                                   moved_along(side, edge.from, from < to ? high : low),
                                   edge.material, false});
        }
        low = gw_max(low, cover.high);
    }
}

static void find_exposed_edges(tracer *t, const gw_area *area)
{
    GW_RESERVE(t->arena, t->edges, area->points.count);
    GW_RESERVE(t->arena, t->contours.links, area->points.count);
    for (int f = 0; f < area->faces.count; f++) {
        const gw_face *face = &area->faces.items[f];
        for (int r = 0; r < face->rings.count; r++) {
            gw_span ring = area->rings.items[face->rings.first + r];
            const gw_point *points = area->points.items + ring.first;
            for (int i = 0; i < ring.count; i++) {
                exposed_edge edge = {points[i], points[gw_after(i, ring.count)], face->material,
                                     false};
                int side = gw_side_along(t->square, edge.from, edge.to);
                if (side != GW_NONE) {
                    add_uncovered_parts(t, side, edge);
                } else if (area->across.items[ring.first + i] == GW_EMPTY) {
                    GW_PUSH(t->arena, t->edges, edge);
                }
            }
        }
    }
    t->starts = GW_ALLOC(t->arena, gw_keyed, t->edges.count);
    for (int e = 0; e < t->edges.count; e++) {
        t->starts[e] = (gw_keyed){gw_sweep_key(t->edges.items[e].from), e};
    }
    gw_sort_keyed(t->arena, t->starts, t->edges.count);
}

static bool is_on_side(gw_grid_box square, gw_point p)
{
    return p.x == square.low.x || p.x == square.high.x || p.y == square.low.y ||
           p.y == square.high.y;
}

// The edge that goes on round the same solid, unless that has been followed already.
static exposed_edge *next_edge(const tracer *t, const exposed_edge *edge)
{
    uint64_t key = gw_sweep_key(edge->to);
    exposed_edge *best = NULL;
    for (int i = gw_find_keyed(t->starts, t->edges.count, key);
         i < t->edges.count && t->starts[i].key == key; i++) {
        exposed_edge *other = &t->edges.items[t->starts[i].index];
        if (!best || gw_turns_further_left(edge->from, edge->to, other->to, best->to)) {
            best = other;
        }
    }
    return best && !best->used ? best : NULL;
}

static void follow(tracer *t, exposed_edge *edge)
{
    gw_link_array *links = &t->contours.links;
    int first = links->count;
    for (; edge; edge = next_edge(t, edge)) {
        edge->used = true;
        GW_PUSH(t->arena, *links, (gw_link){edge->from, edge->material});
        if (is_on_side(t->square, edge->to)) {
            GW_PUSH(t->arena, *links, (gw_link){edge->to, edge->material});
            GW_PUSH(t->arena, t->contours.open, (gw_span){first, links->count - first});
            return;
        }
    }
    GW_PUSH(t->arena, t->contours.closed, (gw_span){first, links->count - first});
}

static gw_contours trace_contours(const gw_transaction *transaction, const gw_chunk *chunk)
{
    gw_cell cell = gw_cell_of_chunk(chunk);
    tracer t = {.arena = transaction->arena, .square = gw_square_of(transaction->terrain, cell)};
    for (int side = 0; side < GW_SIDE_COUNT; side++) {
        t.beyond[side] = gw_current_chunk(transaction, gw_cell_beside(cell, side));
    }
    find_exposed_edges(&t, &chunk->area);
    // The open contours come first, so that the edges which remain can only form closed ones.
    for (int loops = 0; loops < 2; loops++) {
        for (int n = 0; n < t.edges.count; n++) {
            exposed_edge *edge = &t.edges.items[n];
            if (!edge->used && (loops || is_on_side(t.square, edge->from))) {
                follow(&t, edge);
            }
        }
    }
    return t.contours;
}

static bool side_changed(const gw_staged_chunk *staged, int side)
{
    gw_span now = gw_intervals_of(&staged->chunk, side);
    gw_span before = gw_intervals_of(staged->old, side);
    bool same = now.count == before.count;
    for (int i = 0; same && i < now.count; i++) {
        gw_border_interval a = staged->chunk.intervals[now.first + i];
        gw_border_interval b = staged->old->intervals[before.first + i];
        same = a.low == b.low && a.high == b.high;
    }
    return !same;
}

void gw_stage_affected_neighbors(gw_transaction *transaction)
{
    for (int i = 0; i < transaction->staged.count; i++) {
        gw_staged_chunk *staged = transaction->staged.items[i];
        staged->needs_contours |= staged->solid_changed;
        for (int side = 0; staged->solid_changed && side < GW_SIDE_COUNT; side++) {
            gw_cell cell = gw_cell_beside(gw_cell_of_chunk(&staged->chunk), side);
            if (side_changed(staged, side) &&
                gw_intervals_of(gw_current_chunk(transaction, cell), side ^ 1).count > 0) {
                gw_stage_chunk(transaction, cell)->needs_contours = true;
            }
        }
    }
}

void gw_update_contours(gw_transaction *transaction)
{
    gw_stage_affected_neighbors(transaction);
    for (int i = 0; i < transaction->staged.count; i++) {
        gw_chunk *chunk = &transaction->staged.items[i]->chunk;
        if (transaction->staged.items[i]->needs_contours) {
            chunk->contours =
                chunk->area.faces.count > 0 ? trace_contours(transaction, chunk) : (gw_contours){0};
        }
    }
}
