// Convex pieces of a face.
#pragma once

#include "geometry/decompose/colliders.h"
#include "geometry/decompose/triangulate.h"

// Appends the pieces of a face, given its triangulation.
void gw_add_face_pieces(gw_arena *arena, gw_piece_array *pieces, const gw_area *area,
                        const gw_face *face, gw_triangulation mesh, gw_grid grid,
                        double pixels_per_meter);
