// Finds nodes by their places.
#include "navigation/platformer/graph.h"

#include <string.h>

static void *append(char **end, const void *items, int count, size_t size)
{
    void *start = *end;
    if (count > 0) {
        memcpy(start, items, (size_t)count * size);
    }
    *end += (size_t)count * size;
    return start;
}

gw_platform_tile *gw_pack_platform_tile(gw_arena *arena, const gw_platform_tile *tile)
{
    size_t head = (sizeof *tile + 7) / 8 * 8;
    gw_platform_tile *copy =
        gw_heap_alloc(arena, head + (size_t)tile->barrier_count * sizeof(gw_barrier) +
                                 (size_t)gw_node_count(tile) * sizeof(gw_platform_node) +
                                 (size_t)tile->link_count * sizeof(gw_platform_link));
    *copy = *tile;
    char *end = (char *)copy + head;
    copy->barriers = append(&end, tile->barriers, tile->barrier_count, sizeof(gw_barrier));
    copy->nodes = append(&end, tile->nodes, gw_node_count(tile), sizeof(gw_platform_node));
    copy->links = append(&end, tile->links, tile->link_count, sizeof(gw_platform_link));
    return copy;
}

const gw_platform_node *gw_node_at(const gw_platform_graph *graph, gw_vec2 at,
                                   const gw_platform_tile **tile)
{
    gw_bounds square = *tile ? gw_tile_square(&graph->tiles, (*tile)->cell) : GW_NO_BOUNDS;
    if (at.x < square.min.x || at.x >= square.max.x || at.y < square.min.y ||
        at.y >= square.max.y) {
        *tile = gw_platform_tile_at(graph,
                                    gw_cells_holding(graph->tiles.size, (gw_bounds){at, at}).low);
    }
    gw_span nodes = *tile ? gw_column_of(&graph->agent, *tile, at.x) : (gw_span){0};
    for (int i = nodes.first; i < nodes.first + nodes.count; i++) {
        if ((*tile)->nodes[i].at.y == at.y) {
            return &(*tile)->nodes[i];
        }
    }
    return NULL;
}

const gw_platform_node *gw_highest_node(const gw_platform_graph *graph, double x, double top,
                                        double bottom)
{
    gw_cell_range strip = gw_tiles_within(&graph->tiles, (gw_bounds){{x, top}, {x, bottom}});
    GW_EACH_CELL (cell, strip) {
        const gw_platform_tile *tile = gw_platform_tile_at(graph, cell);
        gw_span nodes = tile ? gw_column_of(&graph->agent, tile, x) : (gw_span){0};
        for (int i = nodes.first; i < nodes.first + nodes.count; i++) {
            if (tile->nodes[i].at.y >= top) {
                return tile->nodes[i].at.y <= bottom ? &tile->nodes[i] : NULL;
            }
        }
    }
    return NULL;
}

// The x of the columns around a point, from the nearest on.
static double nearby_column(const gw_agent *agent, double x, int rank)
{
    double nearest = floor(x / agent->spacing + 0.5) * agent->spacing;
    int way = (x >= nearest) == (rank % 2 == 1) ? 1 : -1;
    int steps = (rank + 1) / 2;
    return nearest + way * steps * agent->spacing;
}

// Feet may be a little past a surface's last node, on the corner or against a slope.
const gw_platform_node *gw_node_under_feet(const gw_platform_graph *graph, gw_vec2 feet)
{
    const gw_agent *agent = &graph->agent;
    for (int rank = 0; rank < 4; rank++) {
        double x = nearby_column(agent, feet.x, rank);
        double slack = 2 * agent->margin + agent->step_height + fabs(x - feet.x) * agent->slope;
        const gw_platform_node *node = gw_highest_node(graph, x, feet.y - slack, feet.y + slack);
        if (node) {
            return node;
        }
    }
    return NULL;
}

const gw_platform_node *gw_node_below(const gw_platform_graph *graph, gw_vec2 point)
{
    const gw_agent *agent = &graph->agent;
    const gw_platform_node *best = NULL;
    for (int rank = 0; rank * agent->spacing <= agent->width + 2 * agent->spacing; rank++) {
        double x = nearby_column(agent, point.x, rank);
        const gw_platform_node *node =
            gw_highest_node(graph, x, point.y - agent->height / 2, INFINITY);
        if (node && (!best || node->at.y < best->at.y - agent->height)) {
            best = node;
        }
    }
    return best;
}

bool gw_is_in_solid(const gw_platform_graph *graph, gw_vec2 point)
{
    int winding = 0;
    gw_cell_range strip = gw_tiles_within(&graph->tiles, (gw_bounds){point, {point.x, INFINITY}});
    GW_EACH_CELL (cell, strip) {
        const gw_platform_tile *tile = gw_platform_tile_at(graph, cell);
        gw_bounds square = gw_tile_square(&graph->tiles, cell);
        for (int i = 0; tile && i < tile->barrier_count; i++) {
            gw_vec2 a = tile->barriers[i].a, b = tile->barriers[i].b;
            if (tile->barriers[i].kind == GW_FACET_SOLID && (a.x <= point.x) != (b.x <= point.x)) {
                double y = a.y + (b.y - a.y) * (point.x - a.x) / (b.x - a.x);
                bool is_here = y >= gw_most(point.y, square.min.y) && y < square.max.y;
                winding += is_here ? (a.x > b.x) - (a.x < b.x) : 0;
            }
        }
    }
    return winding > 0;
}

double gw_surface_height(const gw_platform_graph *graph, const gw_platform_node *node, double x)
{
    const gw_platform_tile *tile = NULL;
    int side = x > node->at.x;
    while (gw_can_walk(node, side)) {
        double share = fabs(x - node->at.x) / graph->agent.spacing;
        const gw_platform_node *next =
            gw_node_at(graph, gw_place_beside(&graph->agent, node, side), &tile);
        if (share <= 1 || !next) {
            return node->at.y + (node->beside[side] - node->at.y) * share;
        }
        node = next;
    }
    return node->at.y;
}
