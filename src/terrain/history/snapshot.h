// Earlier states of a terrain. Chunks, art chunks and sets of bodies never change once they are
// made, so a snapshot only has to stay a user of those that were live.
#pragma once

#include "terrain/bodies/body_set.h"

#include <groundwork/rollback.h>

struct gw_terrain_snapshot {
    const void *identity; // its terrain's
    uint64_t checksum;
    gw_cell low, high; // of the squares that had ever held ground
    gw_pages ground;   // of gw_chunk, by id
    gw_pages art;      // of gw_art_chunk, by id
    gw_pages tiles;    // of gw_tile_break, in the order that they broke
    gw_pages pixels;   // of a terrain that is only those; see pixel_blocks.h
    int broken_tile_count;
    bool is_art_edited;
    gw_body_set *bodies;
};

// Fails unless the snapshot is one of the terrain's.
void gw_check_terrain_snapshot(gw_arena *arena, const gw_terrain *terrain,
                               const gw_terrain_snapshot *snapshot);
