// Fewer triangles for a closed surface.
#pragma once

#include "mesh/simplify/half_edges.h"

// Collapses edges until at most `target` triangles remain, or no more can go. The surface keeps its
// topology and all its materials, and its points stay within the box. The order of the collapses
// does not depend on the target, so any target from the least count upwards is met. The arena gives
// scratch memory only.
void gw_collapse_edges(gw_arena *arena, gw_half_edge_mesh *mesh, gw_box box, int target);
