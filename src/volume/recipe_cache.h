// Keeps a recipe's work from one run for the next.
#pragma once

#include "volume/recipe.h"

// What the first so many procedures have made.
typedef struct gw_progress {
    gw_arena *arena; // of the two arrays
    gw_volume *volume;
    gw_placement_array placements;
    GW_ARRAY(gw_outcome) outcomes; // one for each of them
} gw_progress;

// Brings work that has not begun as far as the cache can. Returns the first procedure that differs
// from the last run's, before which the work is worth keeping; or GW_NONE.
int gw_resume_from_cache(gw_recipe_cache *cache, const gw_recipe *recipe, const uint64_t *streams,
                         gw_progress *work);

void gw_keep_in_cache(gw_recipe_cache *cache, const gw_progress *work);
