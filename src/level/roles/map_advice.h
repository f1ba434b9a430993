// Tells the designer what the mode `auto` made of a map, once its roles are assigned.
#pragma once

#include "level/builder.h"

// For a map in which something is meant to be solid.
void gw_explain_map_roles(gw_builder *builder);

// For one in which nothing is, so that every cell was taken.
void gw_explain_solid_everywhere(gw_builder *builder);
