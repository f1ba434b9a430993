// From solid parts to the area that they paint. Cells are traced, and the rest is overlaid.
#pragma once

#include "level/builder.h"

// `solids` are the builder's, in painter's order. If `plain`, all that is solid has material 0.
gw_area gw_paint_solids(gw_builder *builder, gw_arena *arena, gw_int_array solids, bool plain);
