// The connected components of the single chunks are the nodes of a graph. Two are adjacent where
// their border intervals overlap across a side.
//
// To learn whether a carve has split the ground, a breadth-first search starts from each component
// near it, and searches that meet are merged. Searches that began in what was one piece of ground
// are siblings. Siblings advance in turn, except for the one that will stay in place, so the work
// is in proportion to what broke off and not to what remains (Even and Shiloach, "An on-line
// edge-deletion problem", 1981). A search that runs out of nodes has found loose ground.
#include "terrain/edit/connectivity.h"

#include "base/sets.h"
#include "geometry/overlay/overlay.h"
#include "level/mass.h"
#include "terrain/chunks/contours.h"
#include "terrain/chunks/ground.h"
#include "terrain/query/outlines.h"

typedef struct node {
    const gw_chunk *chunk;
    int component;
    int search;      // that reached it first, or GW_NONE
    int next_queued; // the next node in that search's queue
} node;

typedef struct search {
    int first, last;    // of its queue; it has finished when `first` is GW_NONE
    gw_component whole; // all that it has reached
    bool anchored;      // it holds something indestructible, or reaches the level's bounds
} search;

typedef struct component_graph {
    gw_transaction *transaction;
    gw_arena *arena;
    gw_bounds carved;
    gw_cell_map cells;
    gw_int_array first_node; // for each of the cells
    GW_ARRAY(node) nodes;
    GW_ARRAY(search) searches;
    gw_int_array merged;   // sets of searches that have met
    gw_int_array siblings; // sets of searches whose ground was one before the carve
} component_graph;

static int node_of(component_graph *e, const gw_chunk *chunk, int component)
{
    int index = gw_cell_map_get(&e->cells, gw_cell_of_chunk(chunk));
    if (index == GW_NONE) {
        index = gw_cell_map_add(e->arena, &e->cells, gw_cell_of_chunk(chunk));
        GW_PUSH(e->arena, e->first_node, e->nodes.count);
        for (int i = 0; i < chunk->component_count; i++) {
            GW_PUSH(e->arena, e->nodes, (node){chunk, i, GW_NONE, GW_NONE});
        }
    }
    return e->first_node.items[index] + component;
}

// Adds a search to another, which takes over its queue.
static void absorb(component_graph *e, search *into, search other)
{
    if (other.whole.area > into->whole.area) {
        into->whole.inside = other.whole.inside;
    }
    into->whole.area += other.whole.area;
    into->whole.bounds = gw_bounds_union(into->whole.bounds, other.whole.bounds);
    into->whole.indestructible |= other.whole.indestructible;
    into->anchored |= other.anchored;
    if (other.first != GW_NONE) {
        *(into->first == GW_NONE ? &into->first : &e->nodes.items[into->last].next_queued) =
            other.first;
        into->last = other.last;
    }
}

static search search_of_node(const component_graph *e, int index)
{
    const node *n = &e->nodes.items[index];
    gw_component component = n->chunk->components[n->component];
    gw_bounds level = e->transaction->terrain->bounds;
    bool is_within = component.bounds.min.x > level.min.x && component.bounds.min.y > level.min.y &&
                     component.bounds.max.x < level.max.x && component.bounds.max.y < level.max.y;
    return (search){index, index, component, component.indestructible || !is_within};
}

static int start_search(component_graph *e, const gw_chunk *chunk, int component)
{
    int start = node_of(e, chunk, component);
    int index = e->nodes.items[start].search = e->searches.count;
    GW_PUSH(e->arena, e->searches, search_of_node(e, start));
    GW_PUSH(e->arena, e->merged, index);
    GW_PUSH(e->arena, e->siblings, index);
    return index;
}

// A search arrives at a node. It claims the node, or merges with the search that already has.
static void reach(component_graph *e, int by, int index)
{
    node *n = &e->nodes.items[index];
    by = gw_set_of(e->merged.items, by);
    if (n->search == GW_NONE) {
        n->search = by;
        absorb(e, &e->searches.items[by], search_of_node(e, index));
        return;
    }
    int other = gw_set_of(e->merged.items, n->search);
    if (other != by) {
        gw_join_sets(e->merged.items, by, other);
        gw_join_sets(e->siblings.items, by, other);
        absorb(e, &e->searches.items[gw_min(by, other)], e->searches.items[gw_max(by, other)]);
    }
}

// A walk over the pairs of components that touch across a side. Set the first three members.
typedef struct contact_walk {
    const gw_chunk *near, *far;
    int side;
    int near_index, far_index;
    int near_component, far_component;
} contact_walk;

static bool next_contact(contact_walk *walk)
{
    gw_span near = gw_intervals_of(walk->near, walk->side);
    gw_span far = gw_intervals_of(walk->far, walk->side ^ 1);
    while (walk->near_index < near.count && walk->far_index < far.count) {
        gw_border_interval a = walk->near->intervals[near.first + walk->near_index];
        gw_border_interval b = walk->far->intervals[far.first + walk->far_index];
        ++*(a.high < b.high ? &walk->near_index : &walk->far_index);
        if (a.low < b.high && b.low < a.high) {
            walk->near_component = a.component;
            walk->far_component = b.component;
            return true;
        }
    }
    return false;
}

// Takes one node from the search's queue, and reaches its neighbours.
static void expand(component_graph *e, int by)
{
    search *s = &e->searches.items[by];
    node from = e->nodes.items[s->first];
    s->first = from.next_queued;
    for (int side = 0; side < GW_SIDE_COUNT; side++) {
        gw_cell beyond = gw_cell_beside(gw_cell_of_chunk(from.chunk), side);
        contact_walk walk = {from.chunk, gw_current_chunk(e->transaction, beyond), .side = side};
        while (next_contact(&walk)) {
            if (walk.near_component == from.component) {
                reach(e, by, node_of(e, walk.far, walk.far_component));
            }
        }
    }
}

// Union-find sets of the components that were connected before the carve, within the staged chunks.
// Chunk i's are numbered from `first_component[i]`.
static int *old_connections(const gw_transaction *transaction, const int *first_component)
{
    int *sets = gw_make_sets(transaction->arena, first_component[transaction->staged.count]);
    for (int i = 0; i < transaction->staged.count; i++) {
        const gw_staged_chunk *staged = transaction->staged.items[i];
        for (int side = GW_HIGH_X; side < GW_SIDE_COUNT; side += 2) {
            int other = gw_cell_map_get(&transaction->cells,
                                        gw_cell_beside(gw_cell_of_chunk(&staged->chunk), side));
            contact_walk walk = {staged->old,
                                 other == GW_NONE ? NULL : transaction->staged.items[other]->old,
                                 .side = side};
            while (other != GW_NONE && next_contact(&walk)) {
                gw_join_sets(sets, first_component[i] + walk.near_component,
                             first_component[other] + walk.far_component);
            }
        }
    }
    return sets;
}

// Starts a search from each component of the chunks that have changed, and of those that lay
// against ground which is gone.
static void start_searches(component_graph *e)
{
    gw_transaction *transaction = e->transaction;
    gw_stage_affected_neighbors(transaction);
    int count = transaction->staged.count;
    int *first_component = GW_ZEROED(e->arena, int, count + 1);
    for (int i = 0; i < count; i++) {
        const gw_chunk *old = transaction->staged.items[i]->old;
        first_component[i + 1] = first_component[i] + (old ? old->component_count : 0);
    }
    int *sets = old_connections(transaction, first_component);
    int *first_search =
        gw_filled_ints(e->arena, first_component[count], GW_NONE); // a search from each set
    for (int i = 0; i < count; i++) {
        const gw_staged_chunk *staged = transaction->staged.items[i];
        for (int c = 0; c < staged->chunk.component_count; c++) {
            int old = staged->solid_changed
                          ? gw_component_at(staged->old, staged->chunk.components[c].inside)
                          : c;
            int started = start_search(e, &staged->chunk, c);
            if (old != GW_NONE) {
                int *known = &first_search[gw_set_of(sets, first_component[i] + old)];
                *known = *known == GW_NONE ? started : *known;
                gw_join_sets(e->siblings.items, *known, started);
            }
        }
    }
}

// Whether all that the search has reached so far could be a speck that this carve has made: a
// fragment so small that it is removed instead of reported.
static bool could_be_speck(const component_graph *e, const search *s)
{
    gw_vec2 extent = gw_sub(s->whole.bounds.max, s->whole.bounds.min);
    return gw_most(extent.x, extent.y) <= e->transaction->terrain->speck_size &&
           !s->whole.indestructible && gw_bounds_overlap(s->whole.bounds, e->carved);
}

static bool outranks(const search *a, const search *b)
{
    return a->anchored != b->anchored ? a->anchored : a->whole.area > b->whole.area;
}

// Drops the searches that were merged away. Of each set of siblings, notes the one that stays in
// place: an anchored one, or else the largest.
static void rank_searches(component_graph *e, gw_int_array *alive, int *staying)
{
    int kept = 0;
    for (int i = 0; i < alive->count; i++) {
        int index = alive->items[kept] = alive->items[i];
        staying[gw_set_of(e->siblings.items, index)] = GW_NONE;
        kept += e->merged.items[index] == index;
    }
    alive->count = kept;
    for (int i = 0; i < kept; i++) {
        int index = alive->items[i];
        int *best = &staying[gw_set_of(e->siblings.items, index)];
        if (*best == GW_NONE || outranks(&e->searches.items[index], &e->searches.items[*best])) {
            *best = index;
        }
    }
}

// Expands searches until each is anchored, finished, or the one among its siblings that stays.
static void settle_searches(component_graph *e, gw_int_array *alive, int *staying)
{
    for (bool busy = true; busy;) {
        busy = false;
        rank_searches(e, alive, staying);
        for (int i = 0; i < alive->count; i++) {
            int index = alive->items[i];
            const search *s = &e->searches.items[index];
            int rival = staying[gw_set_of(e->siblings.items, index)];
            bool in_doubt = index != rival && !s->anchored;
            if (e->merged.items[index] == index && s->first != GW_NONE &&
                (in_doubt || could_be_speck(e, s))) {
                expand(e, index);
                busy = true;
            }
        }
    }
}

// Removes the components that the marked searches have reached.
static void remove_reached(component_graph *e, const bool *is_marked)
{
    bool *is_removed = GW_ALLOC(e->arena, bool, e->nodes.count);
    for (int c = 0; c < e->first_node.count; c++) {
        int first = e->first_node.items[c];
        const gw_chunk *chunk = e->nodes.items[first].chunk;
        bool any = false;
        for (int i = first; i < first + chunk->component_count; i++) {
            int by = e->nodes.items[i].search;
            is_removed[i] = by != GW_NONE && is_marked[gw_set_of(e->merged.items, by)];
            any = any || is_removed[i];
        }
        if (any) {
            gw_remove_components(e->transaction, gw_cell_of_chunk(chunk), is_removed + first);
        }
    }
}

void gw_find_loose_ground(gw_transaction *transaction, gw_bounds carved, gw_arena *arena,
                          gw_edit_report *report)
{
    component_graph e = {.transaction = transaction, .arena = transaction->arena, .carved = carved};
    start_searches(&e);
    int count = e.searches.count;
    gw_int_array alive = {gw_make_sets(e.arena, count), count, count};
    int *staying = GW_ALLOC(e.arena, int, count);
    settle_searches(&e, &alive, staying);

    bool *is_speck = GW_ZEROED(e.arena, bool, count);
    GW_ARRAY(const gw_loose_ground *) loose = {0};
    for (int i = 0; i < alive.count; i++) {
        int index = alive.items[i];
        const search *s = &e.searches.items[index];
        is_speck[index] = s->first == GW_NONE && could_be_speck(&e, s);
        if (!is_speck[index] && !s->anchored &&
            index != staying[gw_set_of(e.siblings.items, index)]) {
            gw_loose_ground found = {s->whole.inside, s->whole.bounds, s->whole.area};
            GW_PUSH(arena, loose, GW_COPY(arena, gw_loose_ground, &found, 1));
        }
    }
    remove_reached(&e, is_speck);
    report->loose = loose.items;
    report->loose_count = loose.count;
}

static gw_body *body_of_reached(gw_arena *arena, const component_graph *e)
{
    const gw_terrain *terrain = e->transaction->terrain;
    gw_overlay_input overlay = {.arena = e->arena, .grid = terrain->grid};
    for (int i = 0; i < e->nodes.count; i++) {
        const node *n = &e->nodes.items[i];
        const gw_area *area = &n->chunk->area;
        for (int f = 0; n->search != GW_NONE && f < area->faces.count; f++) {
            if (n->chunk->component_of_face[f] == n->component) {
                gw_overlay_add_face(&overlay, area, f, area->faces.items[f].material, GW_NONE);
            }
        }
    }
    gw_area area = gw_resolve_overlay(e->arena, &overlay);
    return gw_make_loose_body(arena, &area, terrain->grid, terrain->pixels_per_meter,
                              terrain->materials.items);
}

const gw_body *gw_remove_connected_ground(gw_transaction *transaction, gw_arena *arena,
                                          gw_vec2 point)
{
    double size = gw_chunk_size(transaction->terrain);
    if (!gw_bounds_overlap((gw_bounds){point, point}, gw_bounds_of_chunks(transaction->terrain))) {
        return NULL;
    }
    const gw_chunk *chunk = gw_current_chunk(
        transaction, (gw_cell){(int)floor(point.x / size), (int)floor(point.y / size)});
    int component = gw_component_at(chunk, point);
    if (component == GW_NONE) {
        return NULL;
    }
    component_graph e = {.transaction = transaction, .arena = transaction->arena};
    int only = start_search(&e, chunk, component);
    while (e.searches.items[only].first != GW_NONE) {
        expand(&e, only);
    }
    const gw_body *body = body_of_reached(arena, &e);
    remove_reached(&e, (const bool[]){true});
    return body;
}
