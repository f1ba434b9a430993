// Queries on one body, where it was drawn: the material at a point, and the facets in a box.
#pragma once

#include "terrain/query/facet.h"

#include <groundwork/level.h>

// A one-way body has no inside.
int gw_body_material_at(const gw_body *body, gw_vec2 point);

void gw_visit_body_facets(const gw_body *body, const gw_facet_search *search);
