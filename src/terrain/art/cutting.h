// Cuts an art mesh by an area, and keeps its colours and UVs where they were.
#pragma once

#include "geometry/grid.h"
#include "terrain/art/growing_mesh.h"

// Appends what lies outside the area to one mesh, and what lies inside it to the other, each in the
// order that it had. Either may be NULL. The area's points are on the grid, and its regions do not
// overlap. Returns false, having appended nothing, if the area misses the mesh.
bool gw_cut_art_mesh(gw_arena *arena, gw_grid grid, const gw_art_mesh *mesh, gw_regions area,
                     gw_growing_mesh *outside, gw_growing_mesh *inside);
