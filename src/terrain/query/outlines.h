// Queries on a terrain that is made of polygons: the material at a point, and the facets in a box.
#pragma once

#include "terrain/query/facet.h"

#include <groundwork/terrain.h>

// Around every square that has held something.
gw_bounds gw_bounds_of_chunks(const gw_terrain *terrain);

// Around the solid itself.
gw_bounds gw_bounds_of_solid(const gw_terrain *terrain);

// Visits the contours of the ground, and the links of lines.
void gw_visit_outline_facets(const gw_terrain *terrain, const gw_facet_search *search);

int gw_outline_material_at(const gw_terrain *terrain, gw_vec2 point);

// Writes the material plus 1 at `width` by `height` points a pixel apart, row after row. They
// agree exactly with gw_outline_material_at.
void gw_sample_outlines(const gw_terrain *terrain, gw_vec2 first, int width, int height,
                        uint8_t *bytes);
