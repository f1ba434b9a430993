// The cases of marching cubes, and where on a cell's edge the surface lies.
//
// A cell is the cube between eight samples. Corner c lies at (c & 1, c >> 1 & 1, c >> 2), and a
// case is the set of solid corners as bits. An edge is its lower corner times 4, plus its axis.
#pragma once

#include "volume/volume.h"

void gw_derive_cube_cases(gw_cube_case cases[256]);

static inline int gw_edge_corner(int edge)
{
    return edge >> 2;
}

static inline int gw_edge_axis(int edge)
{
    return edge & 3;
}

static inline gw_ijk gw_cell_corner(gw_ijk cell, int corner)
{
    return (gw_ijk){cell.x + (corner & 1), cell.y + (corner >> 1 & 1), cell.z + (corner >> 2)};
}

static inline gw_ijk gw_step_along(gw_ijk at, int axis, int steps)
{
    return (gw_ijk){at.x + (axis == 0) * steps, at.y + (axis == 1) * steps,
                    at.z + (axis == 2) * steps};
}

// How far along an edge the surface lies, from the densities at its ends: never 0 or 1.
static inline float gw_crossing_share(int low, int high)
{
    return (GW_SOLID_DENSITY - 0.5F - (float)low) / (float)(high - low);
}

// Every cell that has the edge gets these same bits, which is why the surface is closed.
static inline gw_vec3 gw_crossing_point(gw_ijk low_end, int axis, float share)
{
    return (gw_vec3){(float)low_end.x + 0.5F + (axis == 0 ? share : 0),
                     (float)low_end.y + 0.5F + (axis == 1 ? share : 0),
                     (float)low_end.z + 0.5F + (axis == 2 ? share : 0)};
}

// A triangle's material, from those at its corners.
static inline uint8_t gw_commonest_material(uint8_t a, uint8_t b, uint8_t c)
{
    return b == c ? b : a;
}
