// Finds the drops and jumps at the ends of surfaces.
#pragma once

#include "navigation/platformer/graph.h"

// Around every node and barrier that an anchor there reads, when it looks that way.
gw_bounds gw_reach_of_anchor(const gw_agent *agent, gw_vec2 anchor, int way);

// Whether the node is an anchor that looks that way.
bool gw_is_anchor(const gw_platform_graph *graph, const gw_platform_node *node, int way);

// What an anchor found before a change. No barrier or node outside the box is different.
typedef struct gw_earlier_links {
    gw_bounds changed;
    gw_platform_links links;
} gw_earlier_links;

// Appends its links, some of which arrive at it. `earlier` may be NULL, and only saves work.
void gw_find_links(gw_arena *arena, const gw_platform_graph *graph, const gw_platform_node *anchor,
                   int way, const gw_earlier_links *earlier, gw_platform_links *links);
