// A game's copies of a volume's chunks, which take only what they are told to upload.
#pragma once

#include "math/random.h"
#include "support/volumes.h"

typedef struct chunk_copy {
    gw_volume_chunk view;
    gw_volume_vertex *vertices;
    uint32_t *indices;
    uint8_t *occlusion;
} chunk_copy;

// Remeshes, and brings the copies up to date, which start zeroed. Returns how many vertices it
// sent.
int follow_remesh(gw_arena *arena, chunk_copy *copies, gw_volume *volume);

// Carves, fills or paints somewhere in a volume that has the materials of recipe_text.
void edit_at_random(gw_volume *volume, gw_random *random);
