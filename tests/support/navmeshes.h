// Navigation meshes for tests, and what must hold of each.
#pragma once

#include "support/oracle.h"

#include <groundwork/navigation.h>

// The default options, but for the side of a tile.
#define TILES_OF(side) (&(gw_navigation_options){sizeof(gw_navigation_options), -1, side, NULL})

// Each of these is freed when the arena closes.
gw_navigation *navmesh_of_level(gw_arena *arena, const gw_level *level, double radius,
                                const gw_navigation_options *options);
gw_navigation *navmesh_of_terrain(gw_arena *arena, const gw_terrain *terrain, double radius,
                                  const gw_navigation_options *options);
const gw_navigation_mesh *polygons_of(gw_arena *arena, const gw_navigation *navigation);

// The same points and neighbours, in the same order.
void check_same_polygons(const gw_navigation_mesh *a, const gw_navigation_mesh *b);

// Checks that the polygons are convex, do not overlap, and name each neighbour. Returns their
// union. The oracle must have been started.
figure checked_free_space(gw_arena *arena, const gw_navigation_mesh *mesh);

// Checks the polygons against GEOS's buffer of the level's static bodies. They may reach `nearer`
// into that, and stop `further` short of it.
void check_against_level(gw_arena *arena, const gw_navigation_mesh *mesh, const gw_level *level,
                         double nearer, double further);
