// Only edges between different materials are borders. Following them with the material on the left,
// and always turning as far left as possible, goes round one connected face. Such a walk is cut
// into rings wherever it comes back to a vertex, which is just what OGC validity asks for: a hole
// may touch its outer ring, but no ring touches itself.
#include "geometry/faces.h"

// One side of a border, directed so that its material is on the left.
typedef struct border {
    int from, to; // vertices
    int material, across;
    int sibling; // the next border that leaves the same vertex
    int floor;   // if it faces down, a border that faces up at the same face from below
    int ring;
} border;

typedef struct ring {
    gw_span borders; // in `walked`
    int lowest;      // its first border in sweep order, as an offset in the span
    int face;
    int next_in_face;
} ring;

typedef struct gathering {
    gw_arena *scratch;
    const gw_point *vertices;
    GW_ARRAY(border) borders; // in sweep order
    int *leaving;             // for each vertex, its first border
    int *degree;              // and how many edges meet there that are borders
    gw_int_array walked;      // borders, ring by ring
    GW_ARRAY(ring) rings;
} gathering;

static int add_border(gathering *g, int from, int to, int material, int across, int floor)
{
    border b = {from, to, material, across, g->leaving[from], floor, GW_NONE};
    g->leaving[from] = g->borders.count;
    GW_PUSH(g->scratch, g->borders, b);
    return g->borders.count - 1;
}

static void find_borders(gathering *g, const gw_arrangement *graph, const gw_sides *sides)
{
    // For each edge, the nearest border at or below it that faces up. Index GW_NONE is the outside.
    int *floors = GW_ALLOC(g->scratch, int, graph->edge_count + 1) + 1;
    floors[GW_NONE] = GW_NONE;
    int count = 0;
    for (int e = 0; e < graph->edge_count; e++) {
        count += (sides[e].below != sides[e].above) *
                 ((sides[e].below != GW_EMPTY) + (sides[e].above != GW_EMPTY));
    }
    GW_RESERVE(g->scratch, g->borders, count);
    for (int e = 0; e < graph->edge_count; e++) {
        gw_edge edge = graph->edges[e];
        gw_sides side = sides[e];
        floors[e] = floors[edge.below];
        if (side.below == side.above) {
            continue;
        }
        g->degree[edge.from]++;
        g->degree[edge.to]++;
        if (side.below != GW_EMPTY) {
            add_border(g, edge.to, edge.from, side.below, side.above, floors[edge.below]);
        }
        if (side.above != GW_EMPTY) {
            floors[e] = add_border(g, edge.from, edge.to, side.above, side.below, GW_NONE);
        }
    }
}

static int next_border(const gathering *g, const border *in)
{
    const border *borders = g->borders.items;
    int best = g->leaving[in->to];
    for (int b = borders[best].sibling; b != GW_NONE; b = borders[b].sibling) {
        if (gw_turns_further_left(g->vertices[in->from], g->vertices[in->to],
                                  g->vertices[borders[b].to], g->vertices[borders[best].to])) {
            best = b;
        }
    }
    return best;
}

// Makes a ring of the path's borders from `first` on.
static void close_ring(gathering *g, gw_int_array *path, int first, int *position)
{
    ring r = {{g->walked.count, path->count - first}, 0, GW_NONE, GW_NONE};
    for (int i = first; i < path->count; i++) {
        border *b = &g->borders.items[path->items[i]];
        b->ring = g->rings.count;
        position[b->from] = GW_NONE;
        r.lowest = path->items[i] < path->items[first + r.lowest] ? i - first : r.lowest;
        GW_PUSH(g->scratch, g->walked, path->items[i]);
    }
    GW_PUSH(g->scratch, g->rings, r);
    path->count = first;
}

static void walk_rings(gathering *g, int vertex_count)
{
    gw_int_array path = {0};
    int *position = gw_filled_ints(g->scratch, vertex_count, GW_NONE); // of a vertex in the path
    for (int start = 0; start < g->borders.count; start++) {
        for (int b = start; g->borders.items[b].ring == GW_NONE;) {
            const border *here = &g->borders.items[b];
            position[here->from] = path.count;
            GW_PUSH(g->scratch, path, b);
            if (position[here->to] != GW_NONE) {
                close_ring(g, &path, position[here->to], position);
            }
            b = next_border(g, here);
        }
    }
}

// A ring whose lowest border faces up is an outer ring. Any other is a hole, in the face of the
// border below it, which comes earlier. Returns the outer rings, each heading a list of its holes.
static gw_int_array assign_holes(gathering *g)
{
    gw_int_array outers = {0};
    int *last_of_face = GW_ALLOC(g->scratch, int, g->rings.count);
    for (int b = 0; b < g->borders.count; b++) {
        const border *first = &g->borders.items[b];
        ring *r = &g->rings.items[first->ring];
        if (r->face != GW_NONE) {
            continue;
        }
        if (first->from < first->to) {
            r->face = outers.count;
            GW_PUSH(g->scratch, outers, first->ring);
        } else {
            r->face = g->rings.items[g->borders.items[first->floor].ring].face;
            g->rings.items[last_of_face[r->face]].next_in_face = first->ring;
        }
        last_of_face[r->face] = first->ring;
    }
    return outers;
}

// Starts at the ring's first vertex in sweep order. Drops those that neither turn nor meet others.
static void emit_ring(gw_arena *arena, gw_area *area, bool *junctions, const gathering *g,
                      const ring *r)
{
    const int *walked = g->walked.items + r->borders.first;
    const border *borders = g->borders.items;
    int count = r->borders.count;
    const border *lowest = &borders[walked[r->lowest]];
    int at = lowest->from < lowest->to ? r->lowest : gw_after(r->lowest, count);
    int first = area->points.count;
    int kept = first;
    gw_point before = g->vertices[borders[walked[gw_before(at, count)]].from];
    gw_point point = g->vertices[borders[walked[at]].from];
    for (int i = 0; i < count; i++, at = gw_after(at, count)) {
        const border *b = &borders[walked[at]];
        gw_point after = g->vertices[b->to];
        area->points.items[kept] = point;
        area->across.items[kept] = b->across;
        junctions[kept] = g->degree[b->from] > 2;
        kept += junctions[kept] | (gw_orient(before, point, after) != 0);
        before = point;
        point = after;
    }
    area->points.count = area->across.count = kept;
    GW_PUSH(arena, area->rings, (gw_span){first, area->points.count - first});
}

gw_area gw_gather_faces(gw_arena *arena, const gw_arrangement *graph, const gw_sides *sides)
{
    gathering g = {.scratch = gw_arena_open(arena), .vertices = graph->vertices};
    g.leaving = gw_filled_ints(g.scratch, graph->vertex_count, GW_NONE);
    g.degree = GW_ZEROED(g.scratch, int, graph->vertex_count);
    find_borders(&g, graph, sides);
    GW_RESERVE(g.scratch, g.walked, g.borders.count);
    walk_rings(&g, graph->vertex_count);
    gw_int_array outers = assign_holes(&g);

    bool *junctions = GW_ALLOC(arena, bool, g.borders.count);
    gw_area area = {.junctions = junctions};
    GW_RESERVE(arena, area.points, g.borders.count);
    GW_RESERVE(arena, area.across, g.borders.count);
    for (int f = 0; f < outers.count; f++) {
        const ring *outer = &g.rings.items[outers.items[f]];
        gw_face face = {g.borders.items[g.walked.items[outer->borders.first]].material,
                        {area.rings.count, 0}};
        for (int r = outers.items[f]; r != GW_NONE; r = g.rings.items[r].next_in_face) {
            emit_ring(arena, &area, junctions, &g, &g.rings.items[r]);
            face.rings.count++;
        }
        GW_PUSH(arena, area.faces, face);
    }
    gw_arena_close(g.scratch);
    return area;
}
