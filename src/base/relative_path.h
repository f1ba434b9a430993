// The way from one file to another, by their paths alone.
#pragma once

#include "base/job.h"

#include <groundwork/level.h>

bool gw_is_absolute_path(const char *path);

// The reference that names `to_file` when it stands in `from_file`. It is relative if it can be.
const char *gw_relative_path(gw_arena *arena, const char *from_file, const char *to_file);

// The path that the level's file would have in its `asset_folder`, so that assets lie beside it.
const char *gw_path_among_assets(gw_arena *arena, const gw_level *level);
