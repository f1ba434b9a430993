// The edits that take islands and stamp them. Each returns a report as gw_change_voxels does.
#pragma once

#include "volume/volume.h"

#include <groundwork/islands.h>

// The report has the island only if it is wanted.
gw_volume_report *gw_take_voxels(gw_arena *arena, gw_volume *volume, gw_vec3 point, bool is_wanted,
                                 gw_place place);

gw_volume_report *gw_stamp_voxels(gw_arena *arena, gw_volume *volume, const char *voxels,
                                  gw_vec3 position, gw_quat rotation, gw_place place);
