// Earlier states of a live volume, and how one is made the present again.
#pragma once

#include "volume/volume.h"

#include <groundwork/rollback.h>

struct gw_volume_snapshot {
    const void *identity; // its volume's
    gw_pages chunks, fallen;
};

// Fails unless the snapshot is one of the volume's.
void gw_check_volume_snapshot(gw_arena *arena, const gw_volume *volume,
                              const gw_volume_snapshot *snapshot);

gw_slot gw_slot_of_voxels(gw_voxel_chunk chunk);
gw_voxel_chunk gw_voxels_of_slot(gw_slot slot);

// Gives each chunk and each entity's flag the `to` of its change, and returns the published report.
// The volume becomes a user of the voxels. If this fails, nothing has changed.
gw_volume_report *gw_replace_voxels(gw_arena *arena, gw_volume *volume, gw_slot_changes chunks,
                                    gw_slot_changes fallen);
