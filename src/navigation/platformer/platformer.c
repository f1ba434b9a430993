// The public calls that make a platform graph, change it and copy it.
#include "base/sort.h"
#include "geometry/path/polylines.h"
#include "navigation/platformer/relink.h"
#include "navigation/platformer/surfaces.h"
#include "terrain/query/bodies.h"
#include "terrain/query/surface.h"

static bool counts_by_default(const gw_live_tiles *tiles, const gw_body *body)
{
    bool is_deadly = false;
    for (int i = 0; body->sensor && i < body->region_count; i++) {
        is_deadly |= tiles->terrain->materials.items[body->regions[i].material]->deadly;
    }
    is_deadly &= !((const gw_platform_graph *)tiles)->agent.ignores_deadly;
    return gw_is_avoided(body) || (body->type == GW_BODY_STATIC && (!body->sensor || is_deadly));
}

static void visit_facets(const gw_live_tiles *tiles, const gw_body *body,
                         const gw_facet_search *search)
{
    (void)tiles;
    gw_visit_body_facets(body, search);
}

static const gw_tile_kind platform_tiles = {counts_by_default, visit_facets, gw_make_surfaces,
                                            gw_relink};

typedef struct make_call {
    const gw_level *level;
    const gw_terrain *terrain;
    gw_agent_options options;
    gw_platform_graph *result;
} make_call;

static void make_graph(gw_arena *arena, void *context)
{
    make_call *call = context;
    gw_platform_graph *graph = gw_alloc_result(arena, sizeof *graph);
    gw_begin_live_tiles(arena, &graph->tiles, &platform_tiles, call->level, call->terrain);
    const gw_material_map *pixels = gw_surface_pixels(graph->tiles.terrain);
    graph->agent = gw_measure_agent(arena, &call->options, graph->tiles.terrain->pixels_per_meter,
                                    pixels ? pixels->pixel_size : 0);
    graph->tiles.size = GW_TILE_COLUMNS * graph->agent.spacing;
    graph->tiles.overlap = gw_overlap_of_tiles(&graph->agent);
    graph->revision = 1;
    gw_make_all_tiles(arena, &graph->tiles);
    call->result = gw_publish_result(graph);
}

static gw_platform_graph *make(make_call call, const gw_agent_options *agent, gw_error *error)
{
    call.options = gw_default_agent_options();
    if (gw_take_options(&call.options, agent, error)) {
        gw_run(call.options.host, error, make_graph, &call);
    }
    return call.result;
}

gw_platform_graph *gw_make_platform_graph(const gw_level *level, const gw_agent_options *agent,
                                          gw_error *error)
{
    return make((make_call){.level = level}, agent, error);
}

gw_platform_graph *gw_make_terrain_platform_graph(const gw_terrain *terrain,
                                                  const gw_agent_options *agent, gw_error *error)
{
    return make((make_call){.terrain = terrain}, agent, error);
}

bool gw_update_platform_graph(gw_platform_graph *graph, const gw_edit_report *report,
                              gw_error *error)
{
    return gw_follow_report(&graph->tiles, report, error);
}

bool gw_set_platform_obstacle(gw_platform_graph *graph, int body, bool blocks, gw_error *error)
{
    return gw_choose_body(&graph->tiles, body, blocks, error);
}

typedef struct copy_call {
    const gw_platform_graph *graph;
    gw_cell_range range;
    gw_platform_map *result;
} copy_call;

static bool is_in_range(gw_cell_range range, gw_cell cell)
{
    return cell.column >= range.low.column && cell.column <= range.high.column &&
           cell.row >= range.low.row && cell.row <= range.high.row;
}

// The next node of the same surface within the range, or NULL. At a fork only one branch is that.
static const gw_platform_node *next_on_surface(const copy_call *call, const gw_platform_node *node,
                                               int side)
{
    const gw_platform_tile *tile = NULL;
    const gw_platform_node *next =
        gw_can_walk(node, side)
            ? gw_node_at(call->graph, gw_place_beside(&call->graph->agent, node, side), &tile)
            : NULL;
    bool goes_on =
        next && next->beside[!side] == node->at.y && is_in_range(call->range, tile->cell);
    return goes_on ? next : NULL;
}

static void add_surface(const copy_call *call, gw_polyline_builder *surfaces,
                        const gw_platform_node *node)
{
    for (bool is_first = true; node; is_first = false) {
        const gw_platform_node *next = next_on_surface(call, node, 1);
        double bend = node->beside[0] + node->beside[1] - 2 * node->at.y;
        if (is_first || !next || fabs(bend) > call->graph->agent.spacing * 0x1p-20) {
            gw_extend_polyline(surfaces, node->at);
        }
        node = next;
    }
    gw_end_polyline(surfaces, false);
}

// The ids of the tiles in range, row after row.
static gw_keyed *list_tiles(gw_arena *arena, const copy_call *call, int *count)
{
    const gw_live_tiles *tiles = &call->graph->tiles;
    GW_ARRAY(gw_keyed) found = {0};
    for (int id = 0; id < tiles->ids.count; id++) {
        const gw_platform_tile *tile = tiles->items[id];
        if (tile && is_in_range(call->range, tile->cell)) {
            uint64_t key = gw_sweep_key((gw_point){tile->cell.row, tile->cell.column});
            GW_PUSH(arena, found, (gw_keyed){key, id});
        }
    }
    gw_sort_keyed(arena, found.items, found.count);
    *count = found.count;
    return found.items;
}

static bool is_same_link(const gw_move *a, const gw_move *b)
{
    return a->kind == b->kind && gw_same_vec2(a->from, b->from) && gw_same_vec2(a->to, b->to);
}

static void copy_map(gw_arena *arena, void *context)
{
    copy_call *call = context;
    gw_arena *scratch = gw_arena_open(arena);
    gw_polyline_builder surfaces = {.arena = scratch};
    GW_ARRAY(gw_move) links = {0};
    int count;
    const gw_keyed *ids = list_tiles(scratch, call, &count);
    for (int t = 0; t < count; t++) {
        const gw_platform_tile *tile = call->graph->tiles.items[ids[t].index];
        for (int i = 0; i < gw_node_count(tile); i++) {
            if (!next_on_surface(call, &tile->nodes[i], 0)) {
                add_surface(call, &surfaces, &tile->nodes[i]);
            }
        }
        for (int i = 0; i < tile->link_count; i++) {
            if (i == 0 || !is_same_link(&tile->links[i - 1].move, &tile->links[i].move)) {
                GW_PUSH(arena, links, tile->links[i].move);
            }
        }
    }
    gw_polylines lines = gw_copy_polylines(arena, &surfaces);
    gw_platform_map map = {lines.items, lines.count, links.items, links.count,
                           call->graph->agent.gravity};
    gw_arena_close(scratch);
    call->result = gw_publish(arena, &map, sizeof map);
}

gw_platform_map *gw_copy_platform_map(const gw_platform_graph *graph, const gw_bounds *within,
                                      gw_error *error)
{
    copy_call call = {graph, gw_tiles_within(&graph->tiles, within ? *within : GW_EVERYWHERE),
                      NULL};
    gw_run(&graph->tiles.host, error, copy_map, &call);
    return call.result;
}
