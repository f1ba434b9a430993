// In each column, every barrier keeps the feet out of one interval of y. The top of an interval is
// a node if no other covers it and the contact there is gentle. A tile also works out the columns
// just beyond its square, so that it knows where its surfaces end without asking its neighbours.
#include "navigation/platformer/surfaces.h"

#include "terrain/chunks/ground.h"
#include "terrain/pixels/pixels.h"
#include "terrain/query/outlines.h"
#include "terrain/query/surface.h"

#include <groundwork/query.h>

#define MOST_RESTITUTION 0.5 // no landing on a trampoline ends where it was planned

enum {
    BORDER = GW_FIRM_STEPS + 1, // columns on each side
    COLUMNS = GW_TILE_COLUMNS + 2 * BORDER,
};

typedef struct interval {
    gw_barrier_touch top;
    double bottom;
    const gw_barrier *barrier;
} interval;

typedef struct column {
    double x;
    GW_ARRAY(interval) intervals;
    gw_span nodes; // from the top down
} column;

typedef struct builder {
    gw_arena *arena;
    const gw_agent *agent;
    const gw_terrain *terrain;
    const gw_tile_order *order;
    GW_ARRAY(gw_barrier) barriers;
    GW_ARRAY(gw_platform_node) nodes;
    column columns[COLUMNS];
} builder;

gw_vec2 gw_overlap_of_tiles(const gw_agent *agent)
{
    return (gw_vec2){BORDER * agent->spacing + agent->width / 2 + agent->margin,
                     (BORDER + 1) * agent->climb + agent->height + agent->margin};
}

static void add_barrier(builder *b, const gw_facet *facet, bool is_hazard)
{
    const gw_material *material = b->terrain->materials.items[facet->material];
    is_hazard |=
        (material->deadly && !b->agent->ignores_deadly) || material->restitution > MOST_RESTITUTION;
    gw_vec2 front = gw_facet_front(facet);
    bool is_floor = !is_hazard && (facet->kind != GW_FACET_SOLID || front.y < 0);
    GW_PUSH(b->arena, b->barriers,
            (gw_barrier){facet->a, facet->b, front, facet->kind, is_hazard, is_floor});
}

static void add_ground(void *context, const gw_facet *facet)
{
    builder *b = context;
    if (gw_segment_meets_box(facet->a, facet->b, b->order->around)) {
        add_barrier(b, facet, false);
    }
}

static void gather_barriers(builder *b)
{
    gw_facet_search search = {b->order->around, add_ground, b};
    if (gw_surface_pixels(b->terrain)) {
        gw_visit_pixel_facets(gw_surface_pixels(b->terrain), &search);
    } else {
        gw_visit_outline_facets(b->terrain, &search);
    }
    for (int i = 0; i < b->order->facets.count; i++) {
        const gw_body_facet *facet = &b->order->facets.items[i];
        add_barrier(b, &facet->facet, facet->body->sensor || gw_is_avoided(facet->body));
    }
}

static void add_intervals(builder *b, const gw_barrier *barrier)
{
    const gw_agent *agent = b->agent;
    double extra = barrier->is_hazard ? agent->margin : 0;
    double half = agent->width * (0.5 - GW_SKIN) + extra;
    gw_bounds box = gw_bounds_of_barrier(barrier);
    double left = (box.min.x - half) / agent->spacing, right = (box.max.x + half) / agent->spacing;
    double origin = b->columns[0].x / agent->spacing;
    int last = (int)gw_clamp(floor(right) - origin, -1, COLUMNS - 1);
    for (int i = (int)gw_clamp(ceil(left) - origin, 0, COLUMNS); i <= last; i++) {
        double x = b->columns[i].x;
        GW_PUSH(b->arena, b->columns[i].intervals,
                (interval){gw_touch_barrier(agent, barrier, x, extra, -1),
                           gw_touch_barrier(agent, barrier, x, extra, 1).y, barrier});
    }
}

static bool covers(const builder *b, const interval *in, double y)
{
    double skin = GW_SKIN * b->agent->width;
    return in->top.y + skin < y && y < in->bottom - skin && gw_always_blocks(in->barrier);
}

// The corner of a step is steep, but will do with a floor just below it.
static bool can_rest_on(const builder *b, const column *c, const interval *rest)
{
    double y = rest->top.y;
    bool is_held = rest->top.is_gentle;
    for (int i = 0; i < c->intervals.count; i++) {
        const interval *in = &c->intervals.items[i];
        // A ledge blocks nothing, but one that is just above another takes its place.
        bool is_over = !gw_always_blocks(rest->barrier) && in->top.is_gentle && in->top.y < y &&
                       in->top.y >= y - b->agent->climb && in->barrier->is_floor;
        if (is_over || covers(b, in, y)) {
            return false;
        }
        is_held |= in->top.is_gentle && in->top.y > y && in->top.y <= y + b->agent->step_height &&
                   in->barrier->is_floor;
    }
    return is_held;
}

// A floor can lie deep inside a solid: where bodies overlap each other or the ground, in a crack
// that is thinner than the skin, and at the tip of a cave.
static bool is_enclosed(const builder *b, gw_vec2 feet)
{
    gw_vec2 center = {feet.x, feet.y - b->agent->height / 2};
    for (int i = 0; i < b->order->regions.count; i++) {
        const gw_body_region *solid = &b->order->regions.items[i];
        if (!solid->body->one_way &&
            gw_bounds_overlap(solid->bounds, (gw_bounds){center, center}) &&
            gw_region_holds(solid->region, center)) {
            return true;
        }
    }
    return gw_material_at(b->terrain, center) != GW_EMPTY;
}

static void insert_node(builder *b, column *c, gw_vec2 at, bool is_one_way)
{
    gw_platform_node node = {.at = at, .beside = {INFINITY, INFINITY}, .is_one_way = is_one_way};
    GW_PUSH(b->arena, b->nodes, node);
    c->nodes.count++;
    gw_platform_node *place = &b->nodes.items[b->nodes.count - 1];
    for (; place > b->nodes.items + c->nodes.first && place[-1].at.y > at.y; place--) {
        place[0] = place[-1];
    }
    *place = node;
}

// Floors that all but coincide give one node, at the highest.
static void merge_nodes(builder *b, column *c)
{
    b->nodes.count = c->nodes.first;
    double last_y = -INFINITY;
    for (int i = c->nodes.first; i < c->nodes.first + c->nodes.count; i++) {
        gw_platform_node node = b->nodes.items[i];
        if (node.at.y - last_y > GW_SKIN * b->agent->width) {
            b->nodes.items[b->nodes.count++] = node;
        }
        b->nodes.items[b->nodes.count - 1].is_one_way &= node.is_one_way;
        last_y = node.at.y;
    }
    c->nodes.count = b->nodes.count - c->nodes.first;
}

static void find_nodes(builder *b, int index)
{
    column *c = &b->columns[index];
    gw_bounds wanted = gw_bounds_grow(b->order->square, BORDER * b->agent->climb);
    c->nodes.first = b->nodes.count;
    for (int i = 0; i < c->intervals.count; i++) {
        const interval *in = &c->intervals.items[i];
        gw_vec2 feet = {c->x, in->top.y};
        if (feet.y >= wanted.min.y && feet.y <= wanted.max.y && in->barrier->is_floor &&
            (in->top.is_gentle || b->agent->step_height > 0) && can_rest_on(b, c, in) &&
            !is_enclosed(b, feet)) {
            insert_node(b, c, feet, in->barrier->kind == GW_FACET_PLATFORM);
        }
    }
    merge_nodes(b, c);
}

// The node of a column that a walk from that height reaches, or NULL. Where a ledge branches off
// the ground, the higher one carries the agent.
static const gw_platform_node *step_to(const builder *b, int index, double y)
{
    gw_span nodes = b->columns[index].nodes;
    for (int i = nodes.first; i < nodes.first + nodes.count; i++) {
        if (fabs(b->nodes.items[i].at.y - y) <= b->agent->climb) {
            return &b->nodes.items[i];
        }
    }
    return NULL;
}

static bool is_wall(const builder *b, int index, double y)
{
    bool is_blocked = false;
    for (int i = 0; i < b->columns[index].intervals.count; i++) {
        const interval *in = &b->columns[index].intervals.items[i];
        if (covers(b, in, y)) {
            if (in->barrier->is_hazard) {
                return false;
            }
            is_blocked = true;
        }
    }
    return is_blocked;
}

static void look_to_side(const builder *b, gw_platform_node *node, int index, int side)
{
    for (double y = node->at.y; node->room[side] < BORDER; node->room[side]++) {
        index += gw_way_of(side);
        const gw_platform_node *next = step_to(b, index, y);
        if (!next) {
            node->falls[side] = !is_wall(b, index, y);
            return;
        }
        y = next->at.y;
        if (node->room[side] == 0) {
            node->beside[side] = y;
        }
    }
}

static void keep_nodes(builder *b, gw_platform_tile *tile)
{
    tile->nodes = GW_ALLOC(b->arena, gw_platform_node, b->nodes.count);
    int count = 0;
    for (int index = BORDER; index < BORDER + GW_TILE_COLUMNS; index++) {
        gw_span nodes = b->columns[index].nodes;
        for (int i = nodes.first; i < nodes.first + nodes.count; i++) {
            gw_platform_node node = b->nodes.items[i];
            if (node.at.y >= b->order->square.min.y && node.at.y < b->order->square.max.y) {
                look_to_side(b, &node, index, 0);
                look_to_side(b, &node, index, 1);
                tile->nodes[count++] = node;
            }
        }
        tile->first_node[index - BORDER + 1] = count;
    }
}

void *gw_make_surfaces(gw_arena *arena, const gw_live_tiles *tiles, const gw_tile_order *order)
{
    const gw_platform_graph *graph = (const gw_platform_graph *)tiles;
    builder b = {.arena = arena, .agent = &graph->agent, .terrain = tiles->terrain, .order = order};
    gather_barriers(&b);
    if (b.barriers.count == 0) {
        return NULL;
    }
    for (int index = 0; index < COLUMNS; index++) {
        b.columns[index].x = order->square.min.x + (index - BORDER) * b.agent->spacing;
    }
    for (int i = 0; i < b.barriers.count; i++) {
        add_intervals(&b, &b.barriers.items[i]);
    }
    for (int index = 0; index < COLUMNS; index++) {
        find_nodes(&b, index);
    }
    gw_platform_tile tile = {.cell = order->cell, .barriers = b.barriers.items};
    keep_nodes(&b, &tile);
    for (int i = 0; i < b.barriers.count; i++) {
        gw_barrier barrier = b.barriers.items[i];
        if (gw_segment_meets_box(barrier.a, barrier.b, order->square)) {
            b.barriers.items[tile.barrier_count++] = barrier;
        }
    }
    bool is_empty = tile.barrier_count == 0 && gw_node_count(&tile) == 0;
    return is_empty ? NULL : gw_pack_platform_tile(arena, &tile);
}
