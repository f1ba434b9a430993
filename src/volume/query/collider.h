// Which of a live volume's colliders are out of date.
#pragma once

#include "volume/volume.h"

// Marks all that may have a surface. The volume has its voxels already.
void gw_begin_colliders(gw_arena *arena, gw_volume *volume);

// Marks a chunk if its cells use any of the voxels that changed, in it or in a neighbour. `changed`
// has a word for each row of the chunk that holds `box`.
void gw_mark_collider(const gw_volume *volume, int id, gw_ijk_box box, const uint32_t *changed);
