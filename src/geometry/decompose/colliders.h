// From an area to all that a physics engine or a renderer wants of it.
#pragma once

#include "geometry/area.h"

// Box2D 3's limits, in metres. It is the strictest of the engines.
#define GW_WELD_METERS 0.02           // it joins a polygon's points that are closer than this
#define GW_FLATTEST_METERS 0.01       // and drops one this near the line through its neighbours
#define GW_SHORTEST_LINK_METERS 0.005 // of a chain

typedef GW_ARRAY(gw_piece) gw_piece_array;
typedef GW_ARRAY(gw_chain) gw_chain_array;

typedef struct gw_colliders {
    gw_regions regions;
    gw_piece_array pieces;
    gw_chain_array chains; // may be grown further in the same arena
} gw_colliders;

// The area's convex pieces. If `regions` is not NULL, they are the area's, and gain its triangles.
gw_piece_array gw_area_pieces(gw_arena *arena, const gw_area *area, gw_grid grid,
                              double pixels_per_meter, gw_region *regions);

// The area's regions, with triangles if those are wanted, its convex pieces and its loops.
gw_colliders gw_make_colliders(gw_arena *arena, const gw_area *area, gw_grid grid,
                               double pixels_per_meter, bool with_triangles);

// Appends a line as a two-sided chain, snapped to the grid and rid of links that are too short.
// Returns false if too little of it is left for a chain.
bool gw_add_line_chain(gw_arena *arena, gw_chain_array *chains, gw_polyline line, int material,
                       gw_grid grid, double pixels_per_meter);
