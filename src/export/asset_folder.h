// Lets a level that is saved in another folder find its assets again.
#pragma once

#include "base/job.h"

#include <groundwork/level.h>

// The level as it is to be saved at the path: the same, but for its `asset_folder`.
const gw_level *gw_level_to_save_at(gw_arena *arena, const gw_level *level, const char *path);
