// A terrain of pixels is one array, which games upload as it is. So its snapshots hold copies, of
// square blocks of it, and copy again only those that an edit has touched.
#pragma once

#include "terrain/pixels/map.h"

enum {
    GW_PIXEL_BLOCK_BYTES = GW_PIXEL_BLOCK_SIDE * GW_PIXEL_BLOCK_SIDE // zero beyond the map
};

int gw_pixel_block_count(const gw_terrain_map *map);

void gw_update_pixel_history(gw_arena *arena, gw_terrain_map *map);

// Brings the terrain's map up to date after a restore or a delta: from those blocks if it is only
// pixels, and else from the chunks in the report. This cannot fail.
void gw_replace_pixels(gw_terrain *terrain, gw_slot_changes blocks, gw_edit_report *report);
