// Which material lies on each side of each edge of a scene's arrangement.
#pragma once

#include "geometry/arrangement.h"
#include "geometry/overlay.h"

typedef struct gw_sides {
    int below, above; // materials, or GW_EMPTY
} gw_sides;

// The graph may hold further rings after the scene's own. They paint nothing.
gw_sides *gw_paint_edges(gw_arena *arena, const gw_arrangement *graph, const gw_scene *scene);
