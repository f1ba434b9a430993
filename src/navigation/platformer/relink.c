// Comparing new tiles with old gives tight boxes round what changed. An anchor that can reach one
// is stale: its links are dropped and looked for again. All others are kept as they are.
#include "navigation/platformer/relink.h"

#include "base/sort.h"
#include "base/tasks.h"
#include "geometry/bvh.h"
#include "navigation/platformer/links.h"

#include <assert.h>

enum {
    ANCHORS_A_TASK = 256
};

typedef struct anchor {
    const gw_platform_node *node;
    int way;
    gw_earlier_links earlier;
} anchor;

// A tile whose links may change.
typedef struct relinked_tile {
    gw_cell cell;
    const gw_platform_tile *old; // whose links it had, or NULL
    gw_platform_links links;
    bool is_changed;
} relinked_tile;

typedef struct relinking {
    gw_arena *arena;
    gw_platform_graph *graph;
    gw_bounds_array boxes; // round the changes
    gw_bvh tree;           // of those
    gw_cell_map cells;
    GW_ARRAY(relinked_tile) tiles; // by their index in `cells`
    GW_ARRAY(anchor) anchors;      // that are stale
    gw_platform_links dropped;     // the links that they had
    gw_platform_links *found;      // by each task
} relinking;

static bool is_same_barrier(const gw_barrier *a, const gw_barrier *b)
{
    return gw_same_vec2(a->a, b->a) && gw_same_vec2(a->b, b->b) && a->kind == b->kind &&
           a->is_hazard == b->is_hazard;
}

static bool is_same_node(const gw_platform_node *a, const gw_platform_node *b)
{
    bool is_same = gw_same_vec2(a->at, b->at) && a->is_one_way == b->is_one_way;
    for (int side = 0; side < 2; side++) {
        is_same = is_same && a->beside[side] == b->beside[side] && a->room[side] == b->room[side] &&
                  a->falls[side] == b->falls[side];
    }
    return is_same;
}

// Around the barriers and nodes of one tile that the other lacks. They are mostly in the same
// order, so each search goes on from the last match.
static gw_bounds bounds_of_extra(const gw_platform_graph *graph, const gw_platform_tile *tile,
                                 const gw_platform_tile *other)
{
    gw_bounds extra = GW_NO_BOUNDS;
    for (int i = 0, match = 0; i < tile->barrier_count; i++) {
        int left = other->barrier_count;
        for (; left > 0 && !is_same_barrier(&tile->barriers[i], &other->barriers[match]); left--) {
            match = gw_after(match, other->barrier_count);
        }
        if (left == 0) {
            extra = gw_bounds_union(extra, gw_bounds_of_barrier(&tile->barriers[i]));
        }
    }
    for (int n = 0; n < gw_node_count(tile); n++) {
        const gw_platform_node *node = &tile->nodes[n];
        const gw_platform_tile *within = other;
        const gw_platform_node *twin = gw_node_at(graph, node->at, &within);
        if (!twin || !is_same_node(node, twin)) {
            extra = gw_bounds_include(extra, node->at);
        }
    }
    return extra;
}

static void note_change(relinking *r, const gw_tile_order *order, const gw_platform_tile *old)
{
    const gw_platform_tile *now = gw_platform_tile_at(r->graph, order->cell);
    gw_bounds box = now || old ? order->square : GW_NO_BOUNDS;
    if (now && old && !r->graph->tiles.is_behind) {
        box = gw_bounds_union(bounds_of_extra(r->graph, now, old),
                              bounds_of_extra(r->graph, old, now));
    }
    if (!gw_bounds_empty(box)) {
        GW_PUSH(r->arena, r->boxes, box);
    }
}

static void add_tile(relinking *r, gw_cell cell, const gw_platform_tile *old, bool is_changed)
{
    gw_cell_map_add(r->arena, &r->cells, cell);
    GW_PUSH(r->arena, r->tiles,
            (relinked_tile){.cell = cell, .old = old, .is_changed = is_changed});
}

// A stale anchor lies within its reach of a change, and its links leave within that of itself.
static void add_tiles_in_reach(relinking *r, gw_bounds box)
{
    gw_bounds reach = gw_reach_of_anchor(&r->graph->agent, (gw_vec2){0, 0}, 1);
    gw_vec2 by = {reach.max.x, reach.max.y - reach.min.y};
    gw_cell_range range =
        gw_tiles_within(&r->graph->tiles, (gw_bounds){gw_sub(box.min, (gw_vec2){2 * by.x, by.y}),
                                                      gw_add(box.max, (gw_vec2){2 * by.x, by.y})});
    GW_EACH_CELL (cell, range) {
        const gw_platform_tile *tile = gw_platform_tile_at(r->graph, cell);
        if (gw_node_count(tile) > 0 && gw_cell_map_get(&r->cells, cell) == GW_NONE) {
            add_tile(r, cell, tile, false);
        }
    }
}

// Round the changes that an anchor can reach. It is stale unless that is empty.
static gw_bounds changes_in_reach(const relinking *r, gw_vec2 at, int way)
{
    gw_bounds changed = GW_NO_BOUNDS;
    gw_bvh_search search = {&r->tree, gw_reach_of_anchor(&r->graph->agent, at, way), 0};
    for (int i; (i = gw_next_box(&search)) != GW_NONE;) {
        changed = gw_bounds_union(changed, r->boxes.items[i]);
    }
    return changed;
}

static void survey_tile(relinking *r, relinked_tile *relinked)
{
    const gw_platform_tile *old = r->graph->tiles.is_behind ? NULL : relinked->old;
    for (int i = 0; old && i < old->link_count; i++) {
        if (!gw_bounds_empty(changes_in_reach(r, old->links[i].anchor, old->links[i].way))) {
            GW_PUSH(r->arena, r->dropped, old->links[i]);
            relinked->is_changed = true;
        } else {
            GW_PUSH(r->arena, relinked->links, old->links[i]);
        }
    }
    const gw_platform_tile *tile = gw_platform_tile_at(r->graph, relinked->cell);
    for (int n = 0; n < gw_node_count(tile); n++) {
        const gw_platform_node *node = &tile->nodes[n];
        for (int way = -1; way <= 1; way++) {
            gw_bounds changed = gw_is_anchor(r->graph, node, way)
                                    ? changes_in_reach(r, node->at, way)
                                    : GW_NO_BOUNDS;
            if (!gw_bounds_empty(changed)) {
                GW_PUSH(r->arena, r->anchors, (anchor){node, way, {.changed = changed}});
            }
        }
    }
}

static uint64_t key_of_anchor(gw_vec2 at, int way)
{
    return gw_mix_bits(gw_key_of_double(at.x + 0.0) + (uint64_t)way) + gw_key_of_double(at.y + 0.0);
}

static void remind_anchors(relinking *r)
{
    gw_keyed *keys = GW_ALLOC(r->arena, gw_keyed, r->dropped.count);
    for (int i = 0; i < r->dropped.count; i++) {
        keys[i] = (gw_keyed){key_of_anchor(r->dropped.items[i].anchor, r->dropped.items[i].way), i};
    }
    gw_sort_keyed(r->arena, keys, r->dropped.count);
    for (int i = 0; i < r->anchors.count; i++) {
        anchor *a = &r->anchors.items[i];
        uint64_t key = key_of_anchor(a->node->at, a->way);
        for (int k = gw_find_keyed(keys, r->dropped.count, key);
             k < r->dropped.count && keys[k].key == key; k++) {
            GW_PUSH(r->arena, a->earlier.links, r->dropped.items[keys[k].index]);
        }
    }
}

static void find_some(gw_arena *arena, void *context, int task)
{
    const relinking *r = context;
    int end = gw_min(r->anchors.count, (task + 1) * ANCHORS_A_TASK);
    for (int i = task * ANCHORS_A_TASK; i < end; i++) {
        const anchor *a = &r->anchors.items[i];
        gw_find_links(arena, r->graph, a->node, a->way,
                      r->graph->tiles.is_behind ? NULL : &a->earlier, &r->found[task]);
    }
}

static void find_links(relinking *r)
{
    int task_count = (r->anchors.count + ANCHORS_A_TASK - 1) / ANCHORS_A_TASK;
    r->found = GW_ZEROED(r->arena, gw_platform_links, task_count);
    gw_run_tasks(r->arena, task_count, find_some, r);
    for (int task = 0; task < task_count; task++) {
        for (int i = 0; i < r->found[task].count; i++) {
            const gw_platform_link *link = &r->found[task].items[i];
            gw_bounds from = {link->move.from, link->move.from};
            gw_cell cell = gw_cells_holding(r->graph->tiles.size, from).low;
            relinked_tile *relinked = &r->tiles.items[gw_cell_map_get(&r->cells, cell)];
            GW_PUSH(r->arena, relinked->links, *link);
            relinked->is_changed = true;
        }
    }
}

// An order that owes nothing to the order in which links were found.
static bool precedes(const void *links, int first, int second)
{
    const gw_move *a = &((const gw_platform_link *)links)[first].move;
    const gw_move *b = &((const gw_platform_link *)links)[second].move;
    const double differences[] = {a->from.x - b->from.x, a->from.y - b->from.y, a->to.x - b->to.x,
                                  a->to.y - b->to.y};
    for (int i = 0; i < GW_COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i] < 0;
        }
    }
    return a->kind < b->kind;
}

static void install_links(relinking *r, const relinked_tile *relinked)
{
    gw_live_tiles *tiles = &r->graph->tiles;
    int count = relinked->links.count;
    int *order = GW_ALLOC(r->arena, int, count);
    for (int i = 0; i < count; i++) {
        order[i] = i;
    }
    gw_sort_indices(r->arena, order, count, precedes, relinked->links.items);

    void **slot = &tiles->items[gw_cell_map_get(&tiles->ids, relinked->cell)];
    gw_platform_tile draft = *(gw_platform_tile *)*slot;
    draft.links = relinked->links.items;
    draft.link_count = count;
    gw_platform_tile *tile = gw_pack_platform_tile(r->arena, &draft);
    int next = 0;
    for (int n = 0; n < gw_node_count(tile); n++) {
        gw_platform_node *node = &tile->nodes[n];
        node->links.first = next;
        for (; next < count && gw_same_vec2(draft.links[order[next]].move.from, node->at); next++) {
            tile->links[next] = draft.links[order[next]];
        }
        node->links.count = next - node->links.first;
    }
    assert(next == count);
    gw_heap_free(&tiles->host.allocator, *slot);
    *slot = tile;
}

void gw_relink(gw_arena *arena, gw_live_tiles *tiles, const gw_tile_order *orders, void *const *old,
               int count)
{
    relinking r = {.arena = arena, .graph = (gw_platform_graph *)tiles};
    for (int i = 0; i < count; i++) {
        r.graph->node_count +=
            gw_node_count(gw_platform_tile_at(r.graph, orders[i].cell)) - gw_node_count(old[i]);
    }
    r.graph->revision += count > 0;
    for (int i = 0; i < count; i++) {
        note_change(&r, &orders[i], old[i]);
        if (gw_node_count(gw_platform_tile_at(r.graph, orders[i].cell)) > 0) {
            add_tile(&r, orders[i].cell, old[i], true);
        }
    }
    for (int i = 0; !tiles->is_behind && i < r.boxes.count; i++) {
        add_tiles_in_reach(&r, r.boxes.items[i]);
    }
    r.tree = gw_make_bvh(arena, r.boxes.items, r.boxes.count);
    for (int i = 0; i < r.tiles.count; i++) {
        survey_tile(&r, &r.tiles.items[i]);
    }
    remind_anchors(&r);
    find_links(&r);
    for (int i = 0; i < r.tiles.count; i++) {
        if (r.tiles.items[i].is_changed) {
            install_links(&r, &r.tiles.items[i]);
        }
    }
}
