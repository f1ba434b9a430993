// Turns a painted arrangement into faces. Only an edge between different materials is a border, and
// it gives a half-edge for each side that is not empty. Each half-edge is linked to the next one
// round its face, and rings.c follows those links.
//
// If a ring's first half-edge in sweep order has its material above it, the ring is an outer ring.
// Otherwise it is a hole, and belongs to the face of the nearest half-edge below it.
#include "geometry/overlay/faces.h"

#include "geometry/rings.h"

#include <assert.h>

// What is known of a half-edge, beside its links.
typedef struct side {
    int to;
    int material, across;
    int sibling;   // the next half-edge that leaves the same vertex
    int enclosing; // if its material is below it, the next half-edge down in that face
} side;

typedef struct face_builder {
    const gw_point *vertices;
    gw_half_edge *half_edges; // in sweep order
    side *sides;
    int count;
    int *leaving; // for each vertex, its first half-edge
    int *degree;  // and how many edges meet there that are borders
} face_builder;

static int add_half_edge(face_builder *g, int from, int to, int material, int across, int enclosing)
{
    g->half_edges[g->count].from = from;
    g->sides[g->count] = (side){to, material, across, g->leaving[from], enclosing};
    g->leaving[from] = g->count;
    return g->count++;
}

static void find_half_edges(face_builder *g, gw_arena *scratch, const gw_arrangement *graph,
                            const gw_sides *paints)
{
    // For each edge, the nearest half-edge at or below it whose material is above it. Index GW_NONE
    // is the outside.
    int *nearest_upward = GW_ALLOC(scratch, int, graph->edge_count + 1) + 1;
    nearest_upward[GW_NONE] = GW_NONE;
    int count = 0;
    for (int e = 0; e < graph->edge_count; e++) {
        count += (paints[e].below != paints[e].above) *
                 ((paints[e].below != GW_EMPTY) + (paints[e].above != GW_EMPTY));
    }
    g->half_edges = GW_ALLOC(scratch, gw_half_edge, count);
    g->sides = GW_ALLOC(scratch, side, count);
    for (int e = 0; e < graph->edge_count; e++) {
        gw_edge edge = graph->edges[e];
        gw_sides paint = paints[e];
        nearest_upward[e] = nearest_upward[edge.below];
        if (paint.below == paint.above) {
            continue;
        }
        g->degree[edge.from]++;
        g->degree[edge.to]++;
        if (paint.below != GW_EMPTY) {
            add_half_edge(g, edge.to, edge.from, paint.below, paint.above,
                          nearest_upward[edge.below]);
        }
        if (paint.above != GW_EMPTY) {
            nearest_upward[e] =
                add_half_edge(g, edge.from, edge.to, paint.above, paint.below, GW_NONE);
        }
    }
}

// The half-edge that follows this one round its face: the sharpest turn to the left at its end.
static int next_half_edge(const face_builder *g, int half_edge)
{
    const side *sides = g->sides;
    int best = g->leaving[sides[half_edge].to];
    for (int h = sides[best].sibling; h != GW_NONE; h = sides[h].sibling) {
        if (gw_turns_further_left(g->vertices[g->half_edges[half_edge].from],
                                  g->vertices[sides[half_edge].to], g->vertices[sides[h].to],
                                  g->vertices[sides[best].to])) {
            best = h;
        }
    }
    assert(sides[best].material == sides[half_edge].material);
    return best;
}

static int find_enclosing(const void *sides, int half_edge)
{
    return ((const side *)sides)[half_edge].enclosing;
}

// Starts at the ring's first vertex in sweep order. Drops those that neither turn nor meet others.
static void emit_ring(gw_area *area, const face_builder *g, const int *walked, int count)
{
    int at = g->sides[walked[0]].enclosing == GW_NONE ? 0 : 1;
    int first = area->points.count;
    int kept = first;
    int from = g->half_edges[walked[at]].from;
    gw_point before = g->vertices[g->half_edges[walked[gw_before(at, count)]].from];
    for (int i = 0; i < count; i++, at = gw_after(at, count)) {
        const side *half_edge = &g->sides[walked[at]];
        gw_point point = g->vertices[from];
        area->points.items[kept] = point;
        area->across.items[kept] = half_edge->across;
        kept += (g->degree[from] > 2) | (gw_orient(before, point, g->vertices[half_edge->to]) != 0);
        before = point;
        from = half_edge->to;
    }
    area->points.count = area->across.count = kept;
    area->rings.items[area->rings.count++] = (gw_span){first, kept - first};
}

gw_area gw_gather_faces(gw_arena *arena, const gw_arrangement *graph, const gw_sides *sides)
{
    gw_arena *scratch = gw_arena_open(arena);
    face_builder g = {.vertices = graph->vertices};
    g.leaving = gw_filled_ints(scratch, graph->vertex_count, GW_NONE);
    g.degree = GW_ZEROED(scratch, int, graph->vertex_count);
    find_half_edges(&g, scratch, graph, sides);
    for (int h = 0; h < g.count; h++) {
        g.half_edges[h].next = next_half_edge(&g, h);
    }
    gw_rings found = gw_gather_rings(scratch, g.half_edges, g.count, graph->vertex_count,
                                     find_enclosing, g.sides);

    gw_area area = {0};
    GW_RESERVE(arena, area.points, g.count);
    GW_RESERVE(arena, area.across, g.count);
    GW_RESERVE(arena, area.rings, found.rings.count);
    for (int r = 0; r < found.rings.count; r++) {
        emit_ring(&area, &g, found.half_edges + found.rings.items[r].first,
                  found.rings.items[r].count);
    }
    for (int f = 0; f < found.faces.count; f++) {
        gw_span rings = found.faces.items[f];
        int half_edge = found.half_edges[found.rings.items[rings.first].first];
        GW_PUSH(arena, area.faces, (gw_face){g.sides[half_edge].material, rings});
    }
    gw_arena_close(scratch);
    return area;
}
