// Replays an edit for a caller that wants only the voxels.
#pragma once

#include "volume/volume.h"

// As gw_replay_volume_edit, but the report tells nothing of islands, which spares that work.
gw_volume_report *gw_replay_voxels(gw_volume *volume, const gw_edit *edit, gw_error *error);
