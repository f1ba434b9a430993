// A brush is the shape of an edit: a circle, a capsule or a polygon.
#pragma once

#include "terrain/terrain.h"

typedef GW_ARRAY(gw_cell) gw_cell_array;

// What is wrong with the brush, as "what is wrong; what to do"; or NULL.
const char *gw_brush_fault(gw_brush brush);

// The brush within the terrain's tolerance, less what lies outside the box. It may be empty.
gw_ring gw_brush_outline(gw_arena *arena, const gw_terrain *terrain, gw_brush brush, gw_bounds box);

// The same for a circle or a capsule whose vertices are moved outwards by a margin.
gw_ring gw_grown_brush_outline(gw_arena *arena, const gw_terrain *terrain, gw_brush brush,
                               double margin, gw_bounds box);

// The squares that the outline's inside comes within `margin` of, row after row.
gw_cell_array gw_cells_under(gw_arena *arena, const gw_terrain *terrain, gw_ring outline,
                             double margin);

// The outline with fewer points beyond the box. Within it, the two fill the same.
gw_ring gw_outline_near(gw_arena *arena, gw_ring outline, gw_bounds box);

// The ring less what lies over `limit` along `outwards`. Each point that is spared keeps its
// winding.
gw_vec2_array gw_clip_ring(gw_arena *arena, gw_vec2_array ring, gw_vec2 outwards, double limit);
