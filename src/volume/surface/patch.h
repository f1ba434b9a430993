// A chunk's triangles at any level of detail, with smooth borders and ambient occlusion.
//
// All three look further than a cell's corners, so an update makes a patch, which is the triangles
// of a whole box of cells, and puts it in place of the old ones. A vertex depends only on the
// voxels round it, so those at a patch's rim have the very bits of their twins beside it.
#pragma once

#include "volume/surface/surface.h"

// Scratch memory for one thread. It need not be initialised.
typedef struct gw_patch_scratch gw_patch_scratch;
gw_patch_scratch *gw_make_patch_scratch(gw_arena *arena);

// How far from a cell a voxel can lie that has a say in its triangles.
int gw_patch_reach(gw_surface_style style);

// Makes anew the triangles of the cells that touch a box of samples, or with NULL all of them, in
// the chunk that the surface's view names. `lods` has each chunk's level, or is NULL for full
// detail. If the job fails, the surface is whole, but may be either the old one or the new.
gw_volume_upload gw_patch_surface(gw_arena *arena, gw_patch_scratch *buffers,
                                  const gw_volume *volume, gw_surface *surface,
                                  const gw_ijk_box *stale, gw_surface_style style,
                                  const uint8_t *lods);
