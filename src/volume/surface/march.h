// Marching cubes over one chunk: all of it, or only the cells that changed.
#pragma once

#include "volume/surface/surface.h"

// The samples of a chunk's block that have changed since its triangles were made.
typedef struct gw_dirty_samples {
    gw_row_box box;
    uint64_t rows[GW_BLOCK_ROWS];
} gw_dirty_samples;

// Scratch memory for one thread. It need not be initialised.
typedef struct gw_march_scratch gw_march_scratch;
gw_march_scratch *gw_make_march_scratch(gw_arena *arena);

// Brings the surface up to date with the chunk that its view names. Without marks, it is made anew.
// If the job fails, the surface is whole, but may be either the old one or the new.
gw_volume_upload gw_march(gw_arena *arena, gw_march_scratch *buffers, const gw_volume *volume,
                          gw_surface *surface, const gw_dirty_samples *marks, bool smooth);
