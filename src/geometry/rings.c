// Following half-edges with the material on the left, and always turning as far left as possible,
// goes round one connected face. Such a walk is cut into rings wherever it comes back to a vertex,
// which is just what OGC validity asks for: a hole may touch its outer ring, but no ring touches
// itself.
#include "geometry/rings.h"

#include <assert.h>

typedef struct ring {
    gw_span half_edges; // in `walked`
    int face;
    int next_in_face;
} ring;

typedef struct ring_builder {
    gw_arena *scratch;
    const gw_half_edge *half_edges;
    int half_edge_count;
    int *ring_of;  // for each half-edge
    int *position; // for each vertex, where the path leaves it; or GW_NONE
    gw_int_array path;
    int *walked; // half-edges, ring by ring
    int walked_count;
    GW_ARRAY(ring) rings;
} ring_builder;

// Makes a ring of the path's half-edges from `first` on.
static void close_ring(ring_builder *g, int first)
{
    const int *loop = g->path.items + first;
    int count = g->path.count - first;
    int lowest = 0;
    for (int i = 0; i < count; i++) {
        g->ring_of[loop[i]] = g->rings.count;
        g->position[g->half_edges[loop[i]].from] = GW_NONE;
        lowest = loop[i] < loop[lowest] ? i : lowest;
    }
    GW_PUSH(g->scratch, g->rings, (ring){{g->walked_count, count}, GW_NONE, GW_NONE});
    for (int i = 0, at = lowest; i < count; i++, at = gw_after(at, count)) {
        g->walked[g->walked_count++] = loop[at];
    }
    g->path.count = first;
}

static void walk_rings(ring_builder *g)
{
    for (int start = 0; start < g->half_edge_count; start++) {
        for (int h = start; g->ring_of[h] == GW_NONE && g->half_edges[h].next != GW_NONE;) {
            g->position[g->half_edges[h].from] = g->path.count;
            GW_PUSH(g->scratch, g->path, h);
            h = g->half_edges[h].next;
            if (g->position[g->half_edges[h].from] != GW_NONE) {
                close_ring(g, g->position[g->half_edges[h].from]);
            }
        }
        assert(g->path.count == 0); // every walk comes back to its start
    }
}

// Returns the outer rings, each heading a list of its holes.
static gw_int_array assign_holes(ring_builder *g, gw_enclosing_finder *find_enclosing,
                                 const void *context)
{
    gw_int_array outers = {0};
    ring *rings = g->rings.items;
    int *last_of_face = GW_ALLOC(g->scratch, int, g->rings.count);
    for (int h = 0; h < g->half_edge_count; h++) {
        int r = g->ring_of[h];
        if (r == GW_NONE || rings[r].face != GW_NONE) {
            continue;
        }
        int enclosing = find_enclosing(context, h);
        if (enclosing == GW_NONE) {
            rings[r].face = outers.count;
            GW_PUSH(g->scratch, outers, r);
        } else {
            assert(rings[g->ring_of[enclosing]].face != GW_NONE); // the sweep met it earlier
            rings[r].face = rings[g->ring_of[enclosing]].face;
            rings[last_of_face[rings[r].face]].next_in_face = r;
        }
        last_of_face[rings[r].face] = r;
    }
    return outers;
}

gw_rings gw_gather_rings(gw_arena *arena, const gw_half_edge *half_edges, int half_edge_count,
                         int vertex_count, gw_enclosing_finder *find_enclosing, const void *context)
{
    ring_builder g = {.scratch = gw_arena_open(arena),
                      .half_edges = half_edges,
                      .half_edge_count = half_edge_count};
    g.ring_of = gw_filled_ints(g.scratch, half_edge_count, GW_NONE);
    g.position = gw_filled_ints(g.scratch, vertex_count, GW_NONE);
    g.walked = GW_ALLOC(arena, int, half_edge_count);
    GW_RESERVE(g.scratch, g.path, gw_min(half_edge_count, vertex_count));
    g.rings.capacity = 16;
    g.rings.items = GW_ALLOC(g.scratch, ring, g.rings.capacity);
    walk_rings(&g);
    gw_int_array outers = assign_holes(&g, find_enclosing, context);

    gw_rings found = {.half_edges = g.walked};
    GW_RESERVE(arena, found.rings, g.rings.count);
    for (int f = 0; f < outers.count; f++) {
        int first = found.rings.count;
        for (int r = outers.items[f]; r != GW_NONE; r = g.rings.items[r].next_in_face) {
            GW_PUSH(arena, found.rings, g.rings.items[r].half_edges);
        }
        GW_PUSH(arena, found.faces, (gw_span){first, found.rings.count - first});
    }
    gw_arena_close(g.scratch);
    return found;
}
