// Makes a tile's barriers and nodes.
#pragma once

#include "navigation/platformer/graph.h"

// How far beyond its square a tile must know the barriers.
gw_vec2 gw_overlap_of_tiles(const gw_agent *agent);

// A gw_platform_tile without links, or NULL. This is a gw_tile_kind's `make`.
void *gw_make_surfaces(gw_arena *arena, const gw_live_tiles *tiles, const gw_tile_order *order);

static inline bool gw_is_avoided(const gw_body *body)
{
    const gw_property *avoid = gw_find_property(body->properties, "avoid");
    return avoid && avoid->type == GW_VALUE_BOOL && avoid->number != 0;
}
