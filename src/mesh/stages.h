// The stages that follow the bodies' own triangles. In each, the options have been checked.
#pragma once

#include "base/report.h"
#include "mesh/builder.h"

// Adds the models of the level's entities, and their materials. It is called once, on a builder
// that has the level's materials and no triangles yet, so that the bodies can be fitted to what is
// left of a budget.
void gw_place_scenery(gw_mesh_builder *builder, const gw_level *level,
                      const gw_mesh_options *options, gw_report *report);

// Colours every vertex and sets `lit`. Splits edges where the light needs it, which adds at most
// `allowance` triangles, possibly 0. Returns false if the light needed more.
bool gw_bake_light(gw_mesh_builder *builder, const gw_level *level, const gw_mesh_options *options,
                   int allowance, gw_report *report);
