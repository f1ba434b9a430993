// Which diagonals of a triangulation to remove, so as to leave few convex polygons.
#pragma once

#include "geometry/decompose/triangulate.h"

// A half-edge of each diagonal to remove. No polygon then has over GW_MAX_PIECE_POINTS corners. For
// a face without holes, hardly any choice among these diagonals leaves fewer.
gw_int_array gw_plan_partition(gw_arena *arena, const gw_triangulation *mesh);
