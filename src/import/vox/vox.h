// MagicaVoxel's .vox files, as shapes to stamp.
#pragma once

#include "volume/voxel_model.h"

// All that shows in the first frame, as one model with y up. Its materials are left to the caller.
// Fails the job if the file is damaged, too large, or shows nothing.
gw_voxel_model *gw_read_vox(gw_arena *arena, gw_bytes content, const char *file);
