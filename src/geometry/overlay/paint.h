// Which material lies on each side of each edge of an overlay's arrangement.
#pragma once

#include "geometry/overlay/arrangement.h"
#include "geometry/overlay/overlay.h"

typedef struct gw_sides {
    int below, above; // materials, or GW_EMPTY
} gw_sides;

// The graph may hold further rings after the overlay's own. They paint nothing.
gw_sides *gw_paint_edges(gw_arena *arena, const gw_arrangement *graph,
                         const gw_overlay_input *overlay);
