// Curves to straight segments, by their true greatest error.
#pragma once

#include "base/arena.h"
#include "math/vector.h"

#include <groundwork/geometry.h>

// One polyline for each subpath of the transformed path, in order; a lone move gives one of a
// single point. No point repeats the one before it. `tolerance` is positive, and applies after the
// transform.
gw_polylines gw_flatten_path(gw_arena *arena, gw_path path, gw_transform transform,
                             double tolerance);
