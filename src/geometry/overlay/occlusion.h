// Occlusion culling for a union: vertices that lie deep inside another shape are dropped early.
#pragma once

#include "geometry/overlay/overlay.h"

// An input with the very same result, and with fewer points if round shapes of one material
// overlap.
gw_overlay_input gw_cull_hidden_vertices(gw_arena *arena, const gw_overlay_input *overlay);
