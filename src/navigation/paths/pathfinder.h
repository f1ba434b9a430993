// Inside a pathfinder: the scratch space of its searches, and what it keeps of them.
//
// A query that runs out of room sets `overflowed` and gives some answer, which its caller drops.
// The pathfinder forgets what it kept, or if that was nothing doubles its room, and is asked again.
#pragma once

#include "navigation/mesh/navmesh.h"

#include <groundwork/paths.h>

// A straight way from a root to a corner that it grazes.
typedef struct gw_link {
    double length;
    int root;
    bool turns_left;
} gw_link;

// What can be seen from a corner by a path that turns one way round it. It holds until one of its
// tiles is replaced.
typedef struct gw_shadow {
    uint64_t revision; // of the mesh, when it was last known to hold; 0 until it is swept
    double range;      // none of it is further; infinite if it is too large to keep
    int first_link, end_of_links;
    gw_tile_range tiles; // that meet a polygon which the sweep entered
} gw_shadow;

// A corner, where a path may bend; or the start.
typedef struct gw_root {
    gw_vec2 at;
    uint64_t search; // the last that reached it, of which the next four tell
    double cost;     // the length of the shortest path to it that is known
    int parent;      // the root before it, or GW_NONE
    bool turns_left, expanded;
    const gw_navmesh_polygon *polygon; // one of those round it. A link that holds vouches for this
    int vertex;                        // in that polygon
    int slot;                          // in the hash table
} gw_root;

// The start is in no slot, so that it never stands for a corner at the same point.
enum {
    GW_START,
    GW_FIRST_CORNER,
};

// The part of an edge that a root sees between two rays, both included. Each ray's direction is the
// difference of two grid points, so that its predicates are exact.
typedef struct gw_edge_interval {
    gw_vec2 right, left;
    const gw_navmesh_polygon *polygon; // beyond the edge
    int edge;                          // in that polygon
    int root;                          // in an interval that is not in use: the next such
} gw_edge_interval;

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
    int capacity; // of the roots, the components and their leaders
    gw_root *roots;
    gw_shadow (*shadows)[2]; // of each root, to the right and to the left
    int *root_slots; // a hash table of 1 << slot_bits. A slot counts only if its root points back
    int slot_bits;
    gw_vec2 *points; // one more than the capacity

    int link_capacity;
    gw_link *links;

    int open_capacity; // of the next three
    gw_edge_interval *swept, *intervals;
    gw_open_node *open; // a binary heap

    gw_tile_visit *tiles; // one for each tile
    gw_tile_component *components;
    int *leaders;
} gw_search_space;

struct gw_pathfinder {
    const gw_navigation *navigation;
    gw_search_space *space;
    bool overflowed;
    gw_route route;

    uint64_t revision; // of the mesh, when it last forgot its components
    uint64_t epoch;    // how often it has done so
    uint64_t search_count;
    int component_count, root_count, link_count;
};

// Drops the components, the corners and their shadows.
void gw_clear_pathfinder(gw_pathfinder *finder);

static inline bool gw_has_room(gw_pathfinder *finder, int count, int capacity)
{
    finder->overflowed |= count >= capacity;
    return count < capacity;
}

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
