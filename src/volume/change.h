// Makes one change to a live volume's voxels, and reports it. Every edit goes this way.
#pragma once

#include "volume/blend.h"

typedef struct gw_voxel_change {
    gw_ijk_box box; // within the volume; nothing beyond it changes
    // False only where the chunk would stay as it is. If this is NULL, any may change.
    bool (*reaches)(const gw_volume *volume, int id, const void *context);
    // Writes into a chunk that is open, as gw_blend_voxels does. It must not allocate.
    int (*write)(gw_volume *volume, int id, const void *context, uint32_t changed[GW_CHUNK_ROWS]);
    const void *context;
    bool finds_islands; // for a change that only removes
} gw_voxel_change;

// The report is the arena's result, and is not yet published. If the job fails in here, the volume
// is as it was, and it must not fail afterwards.
gw_volume_report *gw_change_voxels(gw_arena *arena, gw_volume *volume,
                                   const gw_voxel_change *change);
