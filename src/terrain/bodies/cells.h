// The cells along whose borders a body is sliced or shattered.
#pragma once

#include "terrain/bodies/fracture.h"

// `bounds` are the body's. The two points differ.
gw_cut gw_slicing_cut(gw_arena *arena, gw_bounds bounds, gw_vec2 from, gw_vec2 to);

// The cells fill `reach`, which holds the body.
gw_cut gw_shattering_cut(gw_arena *arena, const gw_body *body, gw_bounds reach, gw_vec2 impact,
                         int count, uint32_t seed);
