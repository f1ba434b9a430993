// Keeps a round brush that is dragged in tiny steps from leaving a vertex or two at every step.
#pragma once

#include "terrain/edit/brush.h"

// The outline with which to make an edit: that of gw_brush_outline, or one that is larger by less
// than the terrain's tolerance.
gw_ring gw_edit_outline(gw_arena *arena, const gw_terrain *terrain, gw_brush brush, gw_bounds box);
