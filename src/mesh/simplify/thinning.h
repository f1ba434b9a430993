// Less scenery, for a budget. The models that take the most triangles lose copies first, and every
// model keeps one.
#pragma once

#include "base/array.h"

#include <groundwork/assets.h>

typedef struct gw_thinned_scenery {
    const gw_entity *const *entities; // the level's, less those whose models are left out
    int entity_count;
    int triangle_count; // of those that stay. It is over the allowance only if no fewer can
} gw_thinned_scenery;

// `assets` may be NULL.
gw_thinned_scenery gw_thin_scenery(gw_arena *arena, const gw_level *level, const gw_assets *assets,
                                   int allowance);
