// Finds the islands that a carve has freed.
#pragma once

#include "volume/islands/flood.h"

#include <groundwork/islands.h>

// `removed` is the voxels that were solid until now. The islands come in the order of their first
// voxels: by z, then y, then x.
const gw_loose_island *const *gw_find_loose_islands(gw_arena *arena, const gw_volume *volume,
                                                    gw_voxel_run_array removed, int *count);
