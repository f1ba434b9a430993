// Inside a navigation: a navigation mesh (navmesh) of convex polygons, kept in square tiles.
//
// Polygons have positive area, so each is on the left of its edges. Two polygons that are
// neighbours share a whole edge, across a seam between tiles too: there are no T-junctions. For
// that, a vertex may be in line with those beside it. All vertices lie on the grid.
#pragma once

#include "geometry/grid.h"
#include "math/vector.h"

#include <groundwork/navigation.h>

// A vertex of a polygon, and the edge from it to the next.
typedef struct gw_navmesh_edge {
    gw_vec2 from;
    struct gw_navmesh_polygon *across; // NULL at a wall
    int twin;                          // the index of the opposite edge in `across`
    // Whether the free space round `from` ends at two walls and spans over half a turn. Only there
    // can a shortest path bend. Spaces that touch at a point are not connected, and count apart.
    bool is_corner;
} gw_navmesh_edge;

typedef struct gw_navmesh_polygon {
    gw_navmesh_edge *edges;
    int count;
    int tile;      // its index
    int component; // polygons have the same one if they are connected within their tile
    gw_bounds bounds;
} gw_navmesh_polygon;

// An edge that runs along a side of its tile. It is a wall if nothing is across it.
typedef struct gw_seam_edge {
    gw_navmesh_polygon *polygon;
    int edge;
} gw_seam_edge;

// One heap allocation. A change replaces it, and relinks the seam edges of the tiles around it.
typedef struct gw_navmesh_tile {
    gw_navmesh_polygon *polygons;
    int polygon_count;
    int component_count;
    const gw_seam_edge *seams; // side after side, and rising along each
    int first_seam[5];         // of the sides at low x, high x, low y and high y; then their count
    const int32_t *stops;      // where its own free space has a vertex on a side, in the same order
    int first_stop[5];
    uint64_t hash;     // of the obstacles that it was made from
    uint64_t revision; // of the navigation, once this was put in place
} gw_navmesh_tile;

struct gw_navigation {
    gw_host host; // with its allocator filled in
    gw_grid grid;
    double radius, tolerance;
    gw_grid_box box; // the level's bounds, shrunk by the radius

    gw_point origin;         // the low corner of the first tile
    int tile_shift;          // a tile's side is 1 << tile_shift grid steps
    int columns, rows;       // 0 if the agent is too large for the bounds
    gw_navmesh_tile **tiles; // row after row; none is NULL

    uint64_t revision; // grows whenever a tile is replaced
    bool is_behind;    // the last update failed, so the next checks every tile
    struct gw_obstacles *obstacles;
};

// A rectangle of tiles, its last column and row included.
typedef struct gw_tile_range {
    int first_column, first_row, last_column, last_row;
} gw_tile_range;

// The tiles that meet a box, if only with a side. The box may reach beyond them, or be empty.
gw_tile_range gw_tiles_meeting(const gw_navigation *navigation, gw_bounds box);

// The part of a tile's square that is within the navigation's box.
gw_grid_box gw_box_of_tile(const gw_navigation *navigation, int tile);

// The tile beside one of a tile's four sides, or GW_NONE.
int gw_tile_beside(const gw_navigation *navigation, int tile, int side);
