// An area is the kernel's form of valid regions: faces, their rings and their grid points, in flat
// arrays. The overlay makes areas, and triangles, convex pieces and chains are made from them. An
// edge that two faces share is called a seam.
#pragma once

#include "geometry/grid.h"
#include "math/vector.h"

#include <groundwork/geometry.h>

// A connected part of one material. Its first ring is the outer one. Its points are consecutive.
typedef struct gw_face {
    int material;
    gw_span rings;
} gw_face;

typedef GW_ARRAY(gw_face) gw_face_array;

// Edges never cross, and meet only at their ends. Each has its own face on the left, and a border
// between two faces is an edge of both.
typedef struct gw_area {
    gw_point_array points;
    gw_int_array across; // for each point, the material right of the edge that leaves it
    gw_span_array rings; // of points
    gw_face_array faces;
} gw_area;

// The points of all the face's rings.
static inline gw_span gw_face_points(const gw_area *area, const gw_face *face)
{
    gw_span outer = area->rings.items[face->rings.first];
    gw_span last = area->rings.items[face->rings.first + face->rings.count - 1];
    return (gw_span){outer.first, last.first + last.count - outer.first};
}

// For the edge that leaves each point, the point that its reverse leaves, or GW_NONE.
int *gw_twin_edges(gw_arena *arena, const gw_area *area);

// The area of valid regions on the grid, which is the reverse of gw_area_regions. It takes them on
// trust, and only finds out which borders they share.
gw_area gw_area_of_regions(gw_arena *arena, gw_regions regions, gw_grid grid);

// The faces as regions, one for each, without triangles.
gw_region *gw_area_regions(gw_arena *arena, const gw_area *area, gw_grid grid);
