// From a tile's free space to its polygons.
#pragma once

#include "geometry/area.h"
#include "navigation/mesh/navmesh.h"
#include "terrain/chunks/chunk.h"

// Positions along a side of a tile, rising.
typedef struct gw_stops {
    const int32_t *items;
    int count;
} gw_stops;

// A tile on its way.
typedef struct gw_tile_draft {
    int index;
    gw_grid_box box;
    uint64_t hash;
    gw_area space;
    gw_stops stops[GW_SIDE_COUNT];  // where the space has a vertex on each side
    gw_stops beyond[GW_SIDE_COUNT]; // the same of the tiles beside it
} gw_tile_draft;

// Fills in the draft's `stops`.
void gw_find_stops(gw_arena *arena, gw_tile_draft *draft);

static inline gw_stops gw_stops_of_tile(const gw_navmesh_tile *tile, int side)
{
    return (gw_stops){tile->stops + tile->first_stop[side],
                      tile->first_stop[side + 1] - tile->first_stop[side]};
}

// The tile, on the heap, with nothing across its seam edges yet and no corners marked.
gw_navmesh_tile *gw_make_tile(gw_arena *arena, const gw_tile_draft *draft, gw_grid grid);
