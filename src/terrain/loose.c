// Clods are the nodes of a graph, and are joined where their stretches overlap across a side.
//
// To learn whether a carve has split the ground, a search spreads from each of the clods that were
// one before it. All go on in turn but the one that stays, and searches that meet become one.
// So the work is in proportion to what broke off, not to what stayed (Even and Shiloach, 1981).
#include "terrain/loose.h"

#include "base/sets.h"
#include "geometry/overlay/overlay.h"
#include "level/mass.h"
#include "terrain/ground.h"
#include "terrain/outlines.h"
#include "terrain/outside.h"

typedef struct node {
    const gw_chunk *chunk;
    int clod;
    int search;  // that reached it first, or GW_NONE
    int waiting; // the next node in that search's queue
} node;

typedef struct search {
    int first, last; // of its queue; it has finished when `first` is GW_NONE
    gw_clod whole;   // all that it has reached
    bool anchored;
} search;

typedef struct explorer {
    gw_revision *revision;
    gw_arena *arena;
    gw_bounds carved;
    gw_cell_map cells;
    gw_int_array first_node; // for each of the cells
    GW_ARRAY(node) nodes;
    GW_ARRAY(search) searches;
    gw_int_array merged; // sets of searches that have met
    gw_int_array kin;    // sets of searches whose ground was one before the carve
} explorer;

static int node_of(explorer *e, const gw_chunk *chunk, int clod)
{
    int index = gw_cell_map_get(&e->cells, gw_cell_of_chunk(chunk));
    if (index == GW_NONE) {
        index = gw_cell_map_add(e->arena, &e->cells, gw_cell_of_chunk(chunk));
        GW_PUSH(e->arena, e->first_node, e->nodes.count);
        for (int i = 0; i < chunk->clod_count; i++) {
            GW_PUSH(e->arena, e->nodes, (node){chunk, i, GW_NONE, GW_NONE});
        }
    }
    return e->first_node.items[index] + clod;
}

// Adds a search to another, which takes over its queue.
static void absorb(explorer *e, search *into, search other)
{
    if (other.whole.area > into->whole.area) {
        into->whole.inside = other.whole.inside;
    }
    into->whole.area += other.whole.area;
    into->whole.bounds = gw_bounds_union(into->whole.bounds, other.whole.bounds);
    into->whole.indestructible |= other.whole.indestructible;
    into->anchored |= other.anchored;
    if (other.first != GW_NONE) {
        *(into->first == GW_NONE ? &into->first : &e->nodes.items[into->last].waiting) =
            other.first;
        into->last = other.last;
    }
}

static search search_of_node(const explorer *e, int index)
{
    const node *n = &e->nodes.items[index];
    gw_clod clod = n->chunk->clods[n->clod];
    gw_bounds level = e->revision->terrain->bounds;
    bool is_within = clod.bounds.min.x > level.min.x && clod.bounds.min.y > level.min.y &&
                     clod.bounds.max.x < level.max.x && clod.bounds.max.y < level.max.y;
    return (search){index, index, clod, clod.indestructible || !is_within};
}

static int start_search(explorer *e, const gw_chunk *chunk, int clod)
{
    int start = node_of(e, chunk, clod);
    int index = e->nodes.items[start].search = e->searches.count;
    GW_PUSH(e->arena, e->searches, search_of_node(e, start));
    GW_PUSH(e->arena, e->merged, index);
    GW_PUSH(e->arena, e->kin, index);
    return index;
}

static void reach(explorer *e, int by, int index)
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
        gw_join_sets(e->kin.items, by, other);
        absorb(e, &e->searches.items[gw_min(by, other)], e->searches.items[gw_max(by, other)]);
    }
}

// A walk over the pairs of clods that touch across a side. Set the first three members.
typedef struct contact_walk {
    const gw_chunk *near, *far;
    int side;
    int near_index, far_index;
    int near_clod, far_clod;
} contact_walk;

static bool next_contact(contact_walk *walk)
{
    gw_span near = gw_stretches_of(walk->near, walk->side);
    gw_span far = gw_stretches_of(walk->far, walk->side ^ 1);
    while (walk->near_index < near.count && walk->far_index < far.count) {
        gw_stretch a = walk->near->stretches[near.first + walk->near_index];
        gw_stretch b = walk->far->stretches[far.first + walk->far_index];
        ++*(a.high < b.high ? &walk->near_index : &walk->far_index);
        if (a.low < b.high && b.low < a.high) {
            walk->near_clod = a.clod;
            walk->far_clod = b.clod;
            return true;
        }
    }
    return false;
}

static void spread(explorer *e, int by)
{
    search *s = &e->searches.items[by];
    node from = e->nodes.items[s->first];
    s->first = from.waiting;
    for (int side = 0; side < GW_SIDE_COUNT; side++) {
        gw_cell beyond = gw_cell_beside(gw_cell_of_chunk(from.chunk), side);
        contact_walk walk = {from.chunk, gw_revised_chunk(e->revision, beyond), .side = side};
        while (next_contact(&walk)) {
            if (walk.near_clod == from.clod) {
                reach(e, by, node_of(e, walk.far, walk.far_clod));
            }
        }
    }
}

// The sets of old clods that hung together within the staged chunks, which are numbered from
// `first_clod` in each.
static int *old_connections(const gw_revision *revision, const int *first_clod)
{
    int *sets = gw_make_sets(revision->arena, first_clod[revision->staged.count]);
    for (int i = 0; i < revision->staged.count; i++) {
        const gw_staged_chunk *staged = revision->staged.items[i];
        for (int side = GW_HIGH_X; side < GW_SIDE_COUNT; side += 2) {
            int other = gw_cell_map_get(&revision->cells,
                                        gw_cell_beside(gw_cell_of_chunk(&staged->chunk), side));
            contact_walk walk = {staged->old,
                                 other == GW_NONE ? NULL : revision->staged.items[other]->old,
                                 .side = side};
            while (other != GW_NONE && next_contact(&walk)) {
                gw_join_sets(sets, first_clod[i] + walk.near_clod,
                             first_clod[other] + walk.far_clod);
            }
        }
    }
    return sets;
}

// Starts a search from each clod of the chunks that have changed, and of those that lay against
// ground which is gone.
static void start_searches(explorer *e)
{
    gw_revision *revision = e->revision;
    gw_stage_bared_chunks(revision);
    int count = revision->staged.count;
    int *first_clod = GW_ZEROED(e->arena, int, count + 1);
    for (int i = 0; i < count; i++) {
        const gw_chunk *old = revision->staged.items[i]->old;
        first_clod[i + 1] = first_clod[i] + (old ? old->clod_count : 0);
    }
    int *sets = old_connections(revision, first_clod);
    int *heir = gw_filled_ints(e->arena, first_clod[count], GW_NONE); // a search from each set
    for (int i = 0; i < count; i++) {
        const gw_staged_chunk *staged = revision->staged.items[i];
        for (int c = 0; c < staged->chunk.clod_count; c++) {
            int old =
                staged->solid_changed ? gw_clod_at(staged->old, staged->chunk.clods[c].inside) : c;
            int started = start_search(e, &staged->chunk, c);
            if (old != GW_NONE) {
                int *known = &heir[gw_set_of(sets, first_clod[i] + old)];
                *known = *known == GW_NONE ? started : *known;
                gw_join_sets(e->kin.items, *known, started);
            }
        }
    }
}

// Whether all that the search has reached so far could be a speck of this carve's making.
static bool could_be_speck(const explorer *e, const search *s)
{
    gw_vec2 extent = gw_sub(s->whole.bounds.max, s->whole.bounds.min);
    return gw_most(extent.x, extent.y) <= e->revision->terrain->speck_size &&
           !s->whole.indestructible && gw_bounds_overlap(s->whole.bounds, e->carved);
}

static bool outranks(const search *a, const search *b)
{
    return a->anchored != b->anchored ? a->anchored : a->whole.area > b->whole.area;
}

// Keeps the searches that have not been merged away, and notes which of each one's kin stays: one
// that is anchored, or else the largest.
static void rank_searches(explorer *e, gw_int_array *alive, int *staying)
{
    int kept = 0;
    for (int i = 0; i < alive->count; i++) {
        int index = alive->items[kept] = alive->items[i];
        staying[gw_set_of(e->kin.items, index)] = GW_NONE;
        kept += e->merged.items[index] == index;
    }
    alive->count = kept;
    for (int i = 0; i < kept; i++) {
        int index = alive->items[i];
        int *best = &staying[gw_set_of(e->kin.items, index)];
        if (*best == GW_NONE || outranks(&e->searches.items[index], &e->searches.items[*best])) {
            *best = index;
        }
    }
}

// Spreads searches until each is anchored, finished, or the one of its kin that stays.
static void settle_searches(explorer *e, gw_int_array *alive, int *staying)
{
    for (bool busy = true; busy;) {
        busy = false;
        rank_searches(e, alive, staying);
        for (int i = 0; i < alive->count; i++) {
            int index = alive->items[i];
            const search *s = &e->searches.items[index];
            int rival = staying[gw_set_of(e->kin.items, index)];
            bool in_doubt = index != rival && !s->anchored;
            if (e->merged.items[index] == index && s->first != GW_NONE &&
                (in_doubt || could_be_speck(e, s))) {
                spread(e, index);
                busy = true;
            }
        }
    }
}

// Removes the clods that the marked searches have reached.
static void remove_reached(explorer *e, const bool *is_marked)
{
    bool *is_removed = GW_ALLOC(e->arena, bool, e->nodes.count);
    for (int c = 0; c < e->first_node.count; c++) {
        int first = e->first_node.items[c];
        const gw_chunk *chunk = e->nodes.items[first].chunk;
        bool any = false;
        for (int i = first; i < first + chunk->clod_count; i++) {
            int by = e->nodes.items[i].search;
            is_removed[i] = by != GW_NONE && is_marked[gw_set_of(e->merged.items, by)];
            any = any || is_removed[i];
        }
        if (any) {
            gw_remove_clods(e->revision, gw_cell_of_chunk(chunk), is_removed + first);
        }
    }
}

void gw_find_loose_ground(gw_revision *revision, gw_bounds carved, gw_arena *arena,
                          gw_edit_report *report)
{
    explorer e = {.revision = revision, .arena = revision->arena, .carved = carved};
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
        if (!is_speck[index] && !s->anchored && index != staying[gw_set_of(e.kin.items, index)]) {
            gw_loose_ground found = {s->whole.inside, s->whole.bounds, s->whole.area};
            GW_PUSH(arena, loose, GW_COPY(arena, gw_loose_ground, &found, 1));
        }
    }
    remove_reached(&e, is_speck);
    report->loose = loose.items;
    report->loose_count = loose.count;
}

static gw_body *body_of_reached(gw_arena *arena, const explorer *e)
{
    const gw_terrain *terrain = e->revision->terrain;
    gw_overlay_input overlay = {.arena = e->arena, .grid = terrain->grid};
    for (const node *n = e->nodes.items; n < e->nodes.items + e->nodes.count; n++) {
        const gw_area *area = &n->chunk->area;
        for (int f = 0; n->search != GW_NONE && f < area->faces.count; f++) {
            if (n->chunk->clod_of_face[f] == n->clod) {
                gw_overlay_add_face(&overlay, area, f, area->faces.items[f].material, GW_NONE);
            }
        }
    }
    gw_area area = gw_resolve_overlay(e->arena, &overlay);
    gw_body body = {
        .id = "", .name = "", .type = GW_BODY_DYNAMIC, .category = 1, .mask = UINT64_MAX};
    gw_give_colliders(
        &body, gw_make_colliders(arena, &area, terrain->grid, terrain->pixels_per_meter, true));
    body.origin = gw_center_of_mass(&body, terrain->materials.items);
    return GW_COPY(arena, gw_body, &body, 1);
}

const gw_body *gw_remove_connected_ground(gw_revision *revision, gw_arena *arena, gw_vec2 point)
{
    double size = gw_chunk_size(revision->terrain);
    if (!gw_bounds_overlap((gw_bounds){point, point}, gw_bounds_of_chunks(revision->terrain))) {
        return NULL;
    }
    const gw_chunk *chunk = gw_revised_chunk(
        revision, (gw_cell){(int)floor(point.x / size), (int)floor(point.y / size)});
    int clod = gw_clod_at(chunk, point);
    if (clod == GW_NONE) {
        return NULL;
    }
    explorer e = {.revision = revision, .arena = revision->arena};
    int only = start_search(&e, chunk, clod);
    while (e.searches.items[only].first != GW_NONE) {
        spread(&e, only);
    }
    const gw_body *body = body_of_reached(arena, &e);
    remove_reached(&e, (const bool[]){true});
    return body;
}
