// The sum just below an edge is the sum just above the edge below it, so one pass over the edges in
// sweep order finds them all.
#include "geometry/overlay/winding_sum.h"

#include "geometry/overlay/faces.h"

void gw_add_weighted_ring(gw_weighted_rings *weighted, const gw_point *points, int count,
                          int weight)
{
    gw_check_vertex_count(weighted->arena, (double)weighted->points.count + count);
    GW_PUSH(weighted->arena, weighted->rings, (gw_span){weighted->points.count, count});
    for (int i = 0; i < count; i++) {
        GW_PUSH(weighted->arena, weighted->points, points[i]);
        GW_PUSH(weighted->arena, weighted->weights, weight);
    }
}

void gw_add_weighted_rings(gw_weighted_rings *weighted, const gw_area *area, gw_span rings,
                           int weight)
{
    for (int r = rings.first; r < rings.first + rings.count; r++) {
        gw_span ring = area->rings.items[r];
        gw_add_weighted_ring(weighted, area->points.items + ring.first, ring.count, weight);
    }
}

gw_sides *gw_sum_windings(gw_arena *arena, const gw_weighted_rings *weighted,
                          const gw_arrangement *graph)
{
    gw_sides *sums = GW_ALLOC(arena, gw_sides, graph->edge_count);
    for (int e = 0; e < graph->edge_count; e++) {
        const gw_edge *edge = &graph->edges[e];
        int below = edge->below == GW_NONE ? 0 : sums[edge->below].above;
        int64_t above = below;
        for (int u = edge->first_use; u < edge[1].first_use; u++) {
            above += graph->uses[u].winding * weighted->weights.items[graph->uses[u].segment];
        }
        sums[e] = (gw_sides){below, (int)above};
    }
    return sums;
}

gw_area gw_positive_area(gw_arena *arena, const gw_weighted_rings *weighted)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_arrangement graph = gw_arrange(scratch, weighted->points, weighted->rings);
    gw_sides *sides = gw_sum_windings(scratch, weighted, &graph);
    for (int e = 0; e < graph.edge_count; e++) {
        sides[e].below = sides[e].below > 0 ? 0 : GW_EMPTY;
        sides[e].above = sides[e].above > 0 ? 0 : GW_EMPTY;
    }
    gw_area area = gw_gather_faces(arena, &graph, sides);
    gw_arena_close(scratch);
    return area;
}
