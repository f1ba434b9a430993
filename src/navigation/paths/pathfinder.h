// Inside a pathfinder: the scratch space of its searches.
//
// All of it has one capacity. A query that runs out sets `overflowed` and gives some answer, which
// its caller drops; the pathfinder then doubles its room, and the query is asked again.
#pragma once

#include "navigation/mesh/navmesh.h"

#include <groundwork/paths.h>

// Where a path bends, or its start.
typedef struct gw_root {
    gw_vec2 at;
    double cost; // the length of the shortest path to it that is known
    const gw_navmesh_polygon *polygon;
    int vertex; // in that polygon
    int parent; // the root before it, or GW_NONE
    int slot;   // in the hash table
    bool turns_left, expanded;
} gw_root;

// The part of an edge that a root sees between two rays, both included. Each ray's direction is the
// difference of two grid points, so that its predicates are exact.
typedef struct gw_interval {
    gw_vec2 right, left;
    const gw_navmesh_polygon *polygon; // beyond the edge
    int edge;                          // in that polygon
    int root;                          // in an interval that is not in use: the next such
} gw_interval;

typedef struct gw_open_node {
    double estimate; // no path through it is shorter
    int index;       // of an interval, or the complement of a root's
} gw_open_node;

// A connected component of one tile, in a forest of disjoint sets.
typedef struct gw_tile_component {
    int tile;
    int next_unvisited;
    int first_unvisited, last_unvisited; // of its set, if it is the leader
} gw_tile_component;

typedef struct gw_tile_visit {
    uint64_t epoch; // the rest holds only if this is the pathfinder's
    int first_component;
} gw_tile_visit;

typedef struct gw_search_space {
    int capacity; // of each array, but for those that say otherwise
    gw_root *roots;
    int *root_slots; // a hash table of 1 << slot_bits. A slot counts only if its root points back
    int slot_bits;
    gw_interval *intervals;
    gw_open_node *open; // a binary heap
    gw_vec2 *points;    // two more than the capacity

    gw_tile_visit *tiles; // one for each tile
    gw_tile_component *components;
    int *leaders;
} gw_search_space;

struct gw_pathfinder {
    const gw_navigation *navigation;
    gw_search_space *space;
    bool overflowed;
    gw_route route;

    uint64_t revision; // of the mesh, when the components were last forgotten
    uint64_t epoch;
    int component_count;
};

// locate.c

// Walks over the polygons that hold a point, if only on their border.
typedef struct gw_polygon_cursor {
    const gw_navigation *navigation;
    gw_vec2 point;
    gw_tile_range range;
    int column, row, index;
} gw_polygon_cursor;

gw_polygon_cursor gw_polygons_at(const gw_navigation *navigation, gw_vec2 point);
const gw_navmesh_polygon *gw_next_polygon(gw_polygon_cursor *cursor); // NULL at the end
bool gw_polygon_holds(const gw_navigation *navigation, const gw_navmesh_polygon *polygon,
                      gw_vec2 point);

// A free point of the grid, and the first polygon that holds it.
typedef struct gw_location {
    gw_vec2 point;
    gw_polygon_cursor others;
    const gw_navmesh_polygon *polygon; // NULL if there is no such point
    bool moved;                        // by more than rounding, from the point that was asked for
} gw_location;

// The nearest free point within reach.
gw_location gw_locate(const gw_navigation *navigation, gw_vec2 point, double reach);

// The nearest point that connects with `start`.
gw_location gw_locate_reachable(gw_pathfinder *finder, const gw_location *start, gw_vec2 point);

// connectivity.c

void gw_forget_components(gw_pathfinder *finder);

// Whether a path leads from the location to that component of that tile.
bool gw_reaches(gw_pathfinder *finder, const gw_location *from, int tile, int component);
bool gw_locations_connect(gw_pathfinder *finder, const gw_location *a, const gw_location *b);

// polyanya.c

// Puts the shortest path between two locations that connect into the space's points, and returns
// their count.
int gw_shortest_path(gw_pathfinder *finder, const gw_location *start, const gw_location *goal);

// The cross product of two differences of grid points, with the exact sign. Rounding its two terms
// never swaps them, but on a grid of over 2^26 steps it may make them equal.
static inline double gw_exact_cross(const gw_grid *grid, gw_vec2 a, gw_vec2 b)
{
    double cross = gw_cross(a, b);
    if (cross != 0) {
        return cross;
    }
    gw_point p = {(int32_t)(a.x * grid->scale), (int32_t)(a.y * grid->scale)};
    gw_point q = {(int32_t)(b.x * grid->scale), (int32_t)(b.y * grid->scale)};
    return (double)gw_orient((gw_point){0, 0}, p, q) * grid->step * grid->step;
}
