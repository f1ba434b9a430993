// Whether two places connect, by flooding the graph of the tiles' components from both at once.
//
// An edit keeps nothing global up to date. Instead each pathfinder joins components into disjoint
// sets as its questions require, and keeps those until the mesh changes. A set lists the members
// whose seams it has not yet crossed, so a set with none is a whole connected component. A flood
// ends when the two sets meet or either is whole, and so costs no more than twice the smaller side.
#include "base/sets.h"
#include "navigation/paths/pathfinder.h"

// The set of a tile's component. Each component of a tile that is new to us starts one of its own.
static int set_of(gw_pathfinder *finder, int tile, int component)
{
    gw_search_space *space = finder->space;
    gw_tile_visit *visit = &space->tiles[tile];
    if (visit->epoch != finder->epoch) {
        int count = finder->navigation->tiles[tile]->component_count;
        if (count > space->capacity - finder->component_count) {
            finder->overflowed = true;
            return GW_NONE;
        }
        *visit = (gw_tile_visit){finder->epoch, finder->component_count};
        for (int i = 0; i < count; i++) {
            int index = finder->component_count++;
            space->components[index] = (gw_tile_component){tile, GW_NONE, index, index};
            space->leaders[index] = index;
        }
    }
    return gw_set_of(space->leaders, visit->first_component + component);
}

// Returns the leader of the union.
static int join(gw_search_space *space, int a, int b)
{
    gw_tile_component *kept = &space->components[gw_min(a, b)];
    const gw_tile_component *other = &space->components[gw_max(a, b)];
    if (a != b && other->first_unvisited != GW_NONE) {
        int *end = kept->first_unvisited == GW_NONE
                       ? &kept->first_unvisited
                       : &space->components[kept->last_unvisited].next_unvisited;
        *end = other->first_unvisited;
        kept->last_unvisited = other->last_unvisited;
    }
    gw_join_sets(space->leaders, a, b);
    return gw_min(a, b);
}

// Joins a set with all that lies across the seams of its next unvisited member.
static void visit_next(gw_pathfinder *finder, int set)
{
    gw_search_space *space = finder->space;
    int index = space->components[set].first_unvisited;
    gw_tile_component member = space->components[index];
    space->components[set].first_unvisited = member.next_unvisited;

    const gw_navmesh_tile *tile = finder->navigation->tiles[member.tile];
    int component = index - space->tiles[member.tile].first_component;
    for (int i = 0; i < tile->first_seam[4]; i++) {
        gw_seam_edge seam = tile->seams[i];
        const gw_navmesh_polygon *across = seam.polygon->edges[seam.edge].across;
        if (across && seam.polygon->component == component) {
            int beyond = set_of(finder, across->tile, across->component);
            set = beyond == GW_NONE ? set : join(space, set, beyond);
        }
    }
}

static bool sets_connect(gw_pathfinder *finder, int a, int b)
{
    gw_search_space *space = finder->space;
    while (!finder->overflowed && a != b && space->components[a].first_unvisited != GW_NONE &&
           space->components[b].first_unvisited != GW_NONE) {
        visit_next(finder, a);
        int flooded = gw_set_of(space->leaders, a);
        a = gw_set_of(space->leaders, b);
        b = flooded;
    }
    return a == b;
}

bool gw_reaches(gw_pathfinder *finder, const gw_location *from, int tile, int component)
{
    // A point where two walls touch lies in several components.
    gw_polygon_cursor others = from->others;
    for (const gw_navmesh_polygon *at = from->polygon; at; at = gw_next_polygon(&others)) {
        int set = set_of(finder, at->tile, at->component);
        if (sets_connect(finder, set, set_of(finder, tile, component))) {
            return true;
        }
    }
    return false;
}

bool gw_locations_connect(gw_pathfinder *finder, const gw_location *a, const gw_location *b)
{
    gw_polygon_cursor others = b->others;
    for (const gw_navmesh_polygon *at = b->polygon; at; at = gw_next_polygon(&others)) {
        if (gw_reaches(finder, a, at->tile, at->component)) {
            return true;
        }
    }
    return false;
}
