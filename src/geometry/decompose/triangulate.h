// Constrained Delaunay triangulation of a face, on its own points.
#pragma once

#include "geometry/area.h"

// Triangle t has the half-edges 3t, 3t + 1 and 3t + 2, anticlockwise.
typedef struct gw_triangulation {
    const gw_point *points; // the face's
    int *origin;            // for each half-edge, the point that it leaves
    int *twin;              // and the opposite half-edge, or else gw_border_twin of its ring edge
    int triangle_count;
} gw_triangulation;

// Between a negative twin and the point that its ring edge leaves. It is its own inverse.
static inline int gw_border_twin(int index)
{
    return -1 - index;
}

static inline int gw_next_half_edge(int half_edge)
{
    return half_edge + 1 - 3 * ((unsigned)half_edge % 3 == 2);
}

static inline int gw_previous_half_edge(int half_edge)
{
    return half_edge - 1 + 3 * ((unsigned)half_edge % 3 == 0);
}

static inline void gw_link_twins(int *twin, int half_edge, int other)
{
    twin[half_edge] = other;
    if (other >= 0) {
        twin[other] = half_edge;
    }
}

// Fails with GW_BAD_INPUT if it finds that the face is not valid. It does not read `across`.
gw_triangulation gw_triangulate_face(gw_arena *arena, const gw_area *area, const gw_face *face);

// The same for a region whose points are on the grid.
gw_triangles gw_triangulate_region(gw_arena *arena, const gw_region *region, gw_grid grid);

// Puts the triangles in the order of a walk from each to its neighbours, depth first.
void gw_renumber_triangles(gw_arena *arena, gw_triangulation *mesh);

// Flips diagonals until no triangle's circumcircle holds a point that the triangle can see.
void gw_make_delaunay(gw_arena *arena, gw_triangulation *mesh);
