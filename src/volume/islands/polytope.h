// Discrete oriented polytopes (k-DOPs; Klosowski and others, 1998): the least convex solid round
// some points whose faces look in 26 fixed directions. Two are joined by comparing numbers.
#pragma once

#include "volume/islands/grid.h"

enum {
    GW_POLYTOPE_AXES = 13
};

// The least and the greatest product of a point with each axis. The first three are x, y and z.
typedef struct gw_polytope {
    float low[GW_POLYTOPE_AXES], high[GW_POLYTOPE_AXES];
} gw_polytope;

gw_polytope gw_empty_polytope(void);
void gw_add_to_polytope(gw_polytope *polytope, const float point[3]);
void gw_join_polytopes(gw_polytope *polytope, const gw_polytope *other);

// These two take one that is not empty, and move each of its faces out by up to 1/16.
double gw_polytope_volume(const gw_polytope *polytope);
const gw_hull *gw_hull_of_polytope(gw_arena *arena, const gw_polytope *polytope, gw_xyz origin);
