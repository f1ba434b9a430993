// A* (Hart, Nilsson and Raphael 1968) over nodes, with time as the cost. A walk runs on to the next
// node that has a link, so only those pass through the heap. A tile's nodes get their records when
// the search first enters it, so a search costs nothing for the parts that it leaves alone.
#include "navigation/platformer/search.h"

#include "navigation/platformer/arcs.h"
#include "terrain/query/surface.h"

#include <string.h>

#define LINK_PENALTY 0.1 // seconds

typedef struct record {
    const gw_platform_node *node; // NULL until it is reached
    const gw_platform_tile *tile;
    const gw_move *link; // that reached it, or NULL for a walk
    double cost;
    int parent; // a record, or GW_NONE
    int place;  // in the heap, or GW_NONE
} record;

typedef struct heap_entry {
    double estimate;
    int record;
} heap_entry;

typedef struct tile_records {
    uint64_t search; // that they belong to
    int first;
} tile_records;

struct gw_platform_pathfinder {
    const gw_platform_graph *graph;
    gw_host host;
    void *memory; // of the next four
    record *records;
    heap_entry *heap;
    gw_move *moves;
    tile_records *tiles; // by id
    int node_capacity, tile_capacity;

    uint64_t search; // how many there have been
    int record_count, heap_count;
    const gw_platform_node *goal; // or NULL
    gw_vec2 target;               // its place, or else the point that was asked for
    int nearest;                  // the record that is nearest to that
    double nearest_square;
    gw_platform_route route;
};

const gw_platform_graph *gw_graph_of_pathfinder(const gw_platform_pathfinder *pathfinder)
{
    return pathfinder->graph;
}

static void grow(gw_arena *arena, void *context)
{
    gw_platform_pathfinder *p = context;
    int nodes = p->graph->node_count + p->graph->node_count / 4 + 1024;
    int tiles = p->graph->tiles.ids.count + p->graph->tiles.ids.count / 4 + 64;
    size_t each = sizeof(record) + sizeof(heap_entry) + sizeof(gw_move);
    if ((size_t)nodes > SIZE_MAX / 2 / each) {
        gw_fail(arena, GW_OUT_OF_MEMORY, GW_NOWHERE, "the graph is too large; use a wider agent");
    }
    void *memory = gw_heap_alloc(arena, (size_t)nodes * each + (size_t)tiles * sizeof *p->tiles);
    gw_heap_free(&p->host.allocator, p->memory);
    p->records = p->memory = memory;
    p->heap = (heap_entry *)(p->records + nodes);
    p->moves = (gw_move *)(p->heap + nodes);
    p->tiles = memset(p->moves + nodes, 0, (size_t)tiles * sizeof *p->tiles);
    p->node_capacity = nodes;
    p->tile_capacity = tiles;
}

static void release(void *resource)
{
    gw_platform_pathfinder *p = resource;
    gw_heap_free(&p->host.allocator, p->memory);
}

typedef struct make_call {
    const gw_platform_graph *graph;
    gw_platform_pathfinder *result;
} make_call;

static void make_pathfinder(gw_arena *arena, void *context)
{
    make_call *call = context;
    if (!call->graph) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "the graph is NULL; check that it was made");
    }
    gw_platform_pathfinder *p = gw_alloc_result(arena, sizeof *p);
    p->graph = call->graph;
    p->host = gw_lasting_host(arena);
    gw_arena_defer(arena, release, p);
    grow(arena, p);
    call->result = gw_publish_result(p);
}

gw_platform_pathfinder *gw_make_platform_pathfinder(const gw_platform_graph *graph, gw_error *error)
{
    make_call call = {graph, NULL};
    gw_run(graph ? &graph->tiles.host : NULL, error, make_pathfinder, &call);
    return call.result;
}

static void place_entry(gw_platform_pathfinder *p, int place, heap_entry entry)
{
    p->heap[place] = entry;
    p->records[entry.record].place = place;
}

// Adds a record to the heap, or moves it up.
static void enqueue(gw_platform_pathfinder *p, int index)
{
    const record *r = &p->records[index];
    heap_entry entry = {r->cost + fabs(p->target.x - r->node->at.x) / p->graph->agent.speed, index};
    int place = r->place == GW_NONE ? p->heap_count++ : r->place;
    for (; place > 0 && entry.estimate < p->heap[(place - 1) / 2].estimate;
         place = (place - 1) / 2) {
        place_entry(p, place, p->heap[(place - 1) / 2]);
    }
    place_entry(p, place, entry);
}

static int dequeue(gw_platform_pathfinder *p)
{
    int first = p->heap[0].record;
    heap_entry last = p->heap[--p->heap_count];
    int place = 0;
    for (int child = 1; child < p->heap_count; place = child, child = 2 * child + 1) {
        child += child + 1 < p->heap_count && p->heap[child + 1].estimate < p->heap[child].estimate;
        if (last.estimate <= p->heap[child].estimate) {
            break;
        }
        place_entry(p, place, p->heap[child]);
    }
    place_entry(p, place, last);
    p->records[first].place = GW_NONE;
    return first;
}

static int first_record_of(gw_platform_pathfinder *p, const gw_platform_tile *tile)
{
    tile_records *records = &p->tiles[gw_cell_map_get(&p->graph->tiles.ids, tile->cell)];
    if (records->search != p->search) {
        *records = (tile_records){p->search, p->record_count};
        for (int i = 0; i < gw_node_count(tile); i++) {
            p->records[p->record_count++].node = NULL;
        }
    }
    return records->first;
}

// Gets to a place from a record. Returns the place's own, or GW_NONE if it has a way as quick.
static int reach(gw_platform_pathfinder *p, int parent, gw_vec2 at, double cost,
                 const gw_move *link)
{
    const record *from = parent == GW_NONE ? NULL : &p->records[parent];
    const gw_platform_tile *tile = from ? from->tile : NULL;
    const gw_platform_node *node = gw_node_at(p->graph, at, &tile);
    if (!node) { // only after a change has failed
        return GW_NONE;
    }
    int index = from && tile == from->tile ? parent + (int)(node - from->node)
                                           : first_record_of(p, tile) + (int)(node - tile->nodes);
    record *r = &p->records[index];
    if (r->node && r->cost <= cost + 0x1p-20) {
        return GW_NONE;
    }
    *r = (record){node, tile, link, cost, parent, r->node ? r->place : GW_NONE};
    double square = gw_dot(gw_sub(at, p->target), gw_sub(at, p->target));
    if (square < p->nearest_square) {
        p->nearest_square = square;
        p->nearest = index;
    }
    return index;
}

// Whether there is more to do at a node than to walk on, when coming from that height.
static bool is_junction(const gw_platform_pathfinder *p, const gw_platform_node *node, int side,
                        double y)
{
    return node->links.count > 0 || node == p->goal || node->beside[!side] != y;
}

static void walk(gw_platform_pathfinder *p, int index, int side)
{
    const gw_agent *agent = &p->graph->agent;
    double step = agent->spacing / agent->speed;
    while (index != GW_NONE && gw_can_walk(p->records[index].node, side)) {
        const record *from = &p->records[index];
        index = reach(p, index, gw_place_beside(agent, from->node, side), from->cost + step, NULL);
        if (index != GW_NONE && is_junction(p, p->records[index].node, side, from->node->at.y)) {
            enqueue(p, index);
            return;
        }
    }
}

static void expand(gw_platform_pathfinder *p, int index)
{
    const record *from = &p->records[index];
    walk(p, index, 0);
    walk(p, index, 1);
    for (int i = 0; i < from->node->links.count; i++) {
        const gw_move *link = &from->tile->links[from->node->links.first + i].move;
        int next = reach(p, index, link->to, from->cost + link->seconds + LINK_PENALTY, link);
        if (next != GW_NONE) {
            enqueue(p, next);
        }
    }
}

// Writes the moves from the last to the first, and joins the steps of each walk.
static void trace_route(gw_platform_pathfinder *p, int index)
{
    double speed = p->graph->agent.speed;
    gw_move *end = p->moves + p->node_capacity, *first = end;
    for (const record *r = &p->records[index]; r->parent != GW_NONE; r = &p->records[r->parent]) {
        gw_vec2 from = p->records[r->parent].node->at;
        gw_vec2 velocity = {r->node->at.x > from.x ? speed : -speed, 0};
        if (r->link) {
            *--first = *r->link;
            continue;
        }
        if (first == end || first->kind != GW_MOVE_WALK || first->velocity.x != velocity.x) {
            *--first = (gw_move){.kind = GW_MOVE_WALK, .to = r->node->at, .velocity = velocity};
        }
        first->from = from;
        first->seconds = fabs(first->to.x - from.x) / speed;
    }
    p->route.moves = first;
    p->route.move_count = (int)(end - first);
    for (; first < end; first++) {
        p->route.seconds += first->seconds;
    }
}

static gw_platform_status search(gw_platform_pathfinder *p, const gw_platform_node *start,
                                 gw_vec2 to)
{
    p->search++;
    p->record_count = p->heap_count = 0;
    p->goal = gw_is_in_solid(p->graph, (gw_vec2){to.x, to.y - p->graph->agent.height / 2})
                  ? NULL
                  : gw_node_below(p->graph, to);
    p->target = p->goal ? p->goal->at : to;
    p->nearest_square = INFINITY;
    enqueue(p, reach(p, GW_NONE, start->at, 0, NULL));
    while (p->heap_count > 0) {
        int index = dequeue(p);
        if (p->records[index].node == p->goal) {
            break;
        }
        expand(p, index);
    }
    trace_route(p, p->nearest);
    return p->records[p->nearest].node == p->goal ? GW_PLATFORM_FOUND : GW_PLATFORM_UNREACHABLE;
}

static gw_platform_status find_path(gw_platform_pathfinder *p, gw_vec2 from, gw_vec2 to)
{
    const gw_platform_graph *graph = p->graph;
    if (!gw_usable_point(from) || !gw_usable_point(to)) {
        return GW_PLATFORM_START_BLOCKED;
    }
    const gw_platform_node *start = gw_node_under_feet(graph, from);
    if (!start) {
        bool is_blocked =
            gw_is_in_solid(graph, (gw_vec2){from.x, from.y - graph->agent.height / 2});
        return is_blocked || !gw_agent_fits(graph, from, graph->agent.margin)
                   ? GW_PLATFORM_START_BLOCKED
                   : GW_PLATFORM_START_IN_AIR;
    }
    if ((graph->node_count > p->node_capacity || graph->tiles.ids.count > p->tile_capacity) &&
        !gw_run(&p->host, NULL, grow, p)) {
        return GW_PLATFORM_OUT_OF_MEMORY;
    }
    return search(p, start, to);
}

const gw_platform_route *gw_find_platform_path(gw_platform_pathfinder *pathfinder, gw_vec2 from,
                                               gw_vec2 to)
{
    pathfinder->route = (gw_platform_route){0};
    pathfinder->route.status = find_path(pathfinder, from, to);
    return &pathfinder->route;
}
