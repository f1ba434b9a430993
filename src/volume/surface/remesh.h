// The triangles of a volume that takes edits, and which of them are out of date.
#pragma once

#include "volume/surface/march.h"
#include "volume/surface/patch.h"

// What one thread needs to make triangles in either way.
typedef struct gw_surface_scratch {
    gw_march_scratch *march;
    gw_patch_scratch *patch;
} gw_surface_scratch;

gw_surface_scratch gw_make_surface_scratch(gw_arena *arena);

typedef struct gw_volume_mesh gw_volume_mesh;

// A copy of a level's volume that takes edits. It goes when the arena does, and can be its result.
gw_volume *gw_begin_live_volume(gw_arena *arena, const gw_level *level, gw_surface_style style);

// With no triangles yet.
gw_volume_mesh *gw_begin_volume_mesh(gw_arena *arena, const gw_volume *volume,
                                     gw_surface_style style);

// Makes sure that the chunk can be marked without allocating.
void gw_prepare_marks(gw_arena *arena, gw_volume_mesh *mesh, int id);

// Marks in a prepared chunk's block the voxels of another, or its own. `changed` has a word for
// each row of the chunk that holds `box`.
void gw_mark_voxels(gw_volume_mesh *mesh, int id, gw_ijk_box box, const uint32_t *changed);

// Forgets which samples are dirty, so that every chunk with any is remeshed whole.
void gw_coarsen_marks(gw_volume_mesh *mesh);
