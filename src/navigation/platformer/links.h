// Finds the drops and jumps at the ends of surfaces.
#pragma once

#include "navigation/platformer/graph.h"

// Around every node and barrier that an anchor there reads, when it looks that way.
gw_bounds gw_reach_of_anchor(const gw_agent *agent, gw_vec2 anchor, int way);

// Whether the node is an anchor that looks that way.
bool gw_is_anchor(const gw_platform_graph *graph, const gw_node *node, int way);

// Appends its links, some of which arrive at it.
void gw_find_links(gw_arena *arena, const gw_platform_graph *graph, const gw_node *anchor, int way,
                   gw_platform_links *links);
