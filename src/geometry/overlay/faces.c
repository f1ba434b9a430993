// Only edges between different materials are borders, and each side of one that is not empty is a
// half. A ring whose first half faces up is an outer ring. Any other is a hole, in the face of the
// nearest half below it.
#include "geometry/overlay/faces.h"

#include "geometry/rings.h"

// What is known of a half, beside its links.
typedef struct side {
    int to;
    int material, across;
    int sibling; // the next half that leaves the same vertex
    int floor;   // if it faces down, a half that faces up at the same face from below
} side;

typedef struct gathering {
    const gw_point *vertices;
    gw_half *halves; // in sweep order
    side *sides;
    int count;
    int *leaving; // for each vertex, its first half
    int *degree;  // and how many edges meet there that are borders
} gathering;

static int add_half(gathering *g, int from, int to, int material, int across, int floor)
{
    g->halves[g->count].from = from;
    g->sides[g->count] = (side){to, material, across, g->leaving[from], floor};
    g->leaving[from] = g->count;
    return g->count++;
}

static void find_halves(gathering *g, gw_arena *scratch, const gw_arrangement *graph,
                        const gw_sides *paints)
{
    // For each edge, the nearest half at or below it that faces up. Index GW_NONE is the outside.
    int *floors = GW_ALLOC(scratch, int, graph->edge_count + 1) + 1;
    floors[GW_NONE] = GW_NONE;
    int count = 0;
    for (int e = 0; e < graph->edge_count; e++) {
        count += (paints[e].below != paints[e].above) *
                 ((paints[e].below != GW_EMPTY) + (paints[e].above != GW_EMPTY));
    }
    g->halves = GW_ALLOC(scratch, gw_half, count);
    g->sides = GW_ALLOC(scratch, side, count);
    for (int e = 0; e < graph->edge_count; e++) {
        gw_edge edge = graph->edges[e];
        gw_sides paint = paints[e];
        floors[e] = floors[edge.below];
        if (paint.below == paint.above) {
            continue;
        }
        g->degree[edge.from]++;
        g->degree[edge.to]++;
        if (paint.below != GW_EMPTY) {
            add_half(g, edge.to, edge.from, paint.below, paint.above, floors[edge.below]);
        }
        if (paint.above != GW_EMPTY) {
            floors[e] = add_half(g, edge.from, edge.to, paint.above, paint.below, GW_NONE);
        }
    }
}

static int next_half(const gathering *g, int half)
{
    const side *sides = g->sides;
    int best = g->leaving[sides[half].to];
    for (int h = sides[best].sibling; h != GW_NONE; h = sides[h].sibling) {
        if (gw_turns_further_left(g->vertices[g->halves[half].from], g->vertices[sides[half].to],
                                  g->vertices[sides[h].to], g->vertices[sides[best].to])) {
            best = h;
        }
    }
    return best;
}

static int find_floor(const void *sides, int half)
{
    return ((const side *)sides)[half].floor;
}

// Starts at the ring's first vertex in sweep order. Drops those that neither turn nor meet others.
static void emit_ring(gw_area *area, const gathering *g, const int *walked, int count)
{
    int at = g->sides[walked[0]].floor == GW_NONE ? 0 : 1;
    int first = area->points.count;
    int kept = first;
    int from = g->halves[walked[at]].from;
    gw_point before = g->vertices[g->halves[walked[gw_before(at, count)]].from];
    for (int i = 0; i < count; i++, at = gw_after(at, count)) {
        const side *half = &g->sides[walked[at]];
        gw_point point = g->vertices[from];
        area->points.items[kept] = point;
        area->across.items[kept] = half->across;
        kept += (g->degree[from] > 2) | (gw_orient(before, point, g->vertices[half->to]) != 0);
        before = point;
        from = half->to;
    }
    area->points.count = area->across.count = kept;
    area->rings.items[area->rings.count++] = (gw_span){first, kept - first};
}

gw_area gw_gather_faces(gw_arena *arena, const gw_arrangement *graph, const gw_sides *sides)
{
    gw_arena *scratch = gw_arena_open(arena);
    gathering g = {.vertices = graph->vertices};
    g.leaving = gw_filled_ints(scratch, graph->vertex_count, GW_NONE);
    g.degree = GW_ZEROED(scratch, int, graph->vertex_count);
    find_halves(&g, scratch, graph, sides);
    for (int h = 0; h < g.count; h++) {
        g.halves[h].next = next_half(&g, h);
    }
    gw_rings found =
        gw_gather_rings(scratch, g.halves, g.count, graph->vertex_count, find_floor, g.sides);

    gw_area area = {0};
    GW_RESERVE(arena, area.points, g.count);
    GW_RESERVE(arena, area.across, g.count);
    GW_RESERVE(arena, area.rings, found.rings.count);
    for (int r = 0; r < found.rings.count; r++) {
        emit_ring(&area, &g, found.halves + found.rings.items[r].first, found.rings.items[r].count);
    }
    for (int f = 0; f < found.faces.count; f++) {
        gw_span rings = found.faces.items[f];
        int half = found.halves[found.rings.items[rings.first].first];
        GW_PUSH(arena, area.faces, (gw_face){g.sides[half].material, rings});
    }
    gw_arena_close(scratch);
    return area;
}
