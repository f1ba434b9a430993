// CGAL, as a peer.
#pragma once

#include <groundwork/geometry.h>

#ifdef __cplusplus
extern "C" {
#endif

// Triangulates the region, and returns how many of the triangles lie inside it.
int cgal_triangulate(const gw_region *region);

// Cuts an anticlockwise simple ring by Greene's approximation. Returns the pieces' area.
double cgal_convex_pieces(gw_ring ring, int *piece_count);

#ifdef __cplusplus
}
#endif
