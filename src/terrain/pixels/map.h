// The material map: a byte for each pixel of a terrain, which edits keep up to date.
#pragma once

#include "terrain/adopt_pixels.h"
#include "terrain/terrain.h"

#include <groundwork/material_map.h>

enum {
    GW_PIXEL_BLOCK_SIDE = 64 // of the squares that snapshots copy
};

typedef struct gw_terrain_map {
    gw_material_map view;
    uint8_t *bytes;     // the view's
    uint8_t *repainted; // a bit for each pixel: an edit has given it a material
    gw_crop edited;     // by the edit that is under way
    gw_crop dirty;      // since the game last took it

    // Only a terrain of pixels reads these. The checksum is a hash of the pixels as they were
    // painted, plus for each pixel a hash of its place and byte, less the same for its first byte.
    uint64_t checksum;

    gw_page_table history;
} gw_terrain_map;

static inline int gw_pixel_block_at(const gw_terrain_map *map, int x, int y)
{
    int columns = (map->view.width + GW_PIXEL_BLOCK_SIDE - 1) / GW_PIXEL_BLOCK_SIDE;
    return y / GW_PIXEL_BLOCK_SIDE * columns + x / GW_PIXEL_BLOCK_SIDE;
}

// Changes a pixel for an edit, and notes that unless it was so already.
void gw_set_map_pixel(gw_terrain_map *map, int x, int y, uint8_t byte);

// Carves or fills the pixels whose centres are under the brush, and removes the specks that leaves.
void gw_edit_pixels(const gw_terrain *terrain, const gw_terrain_edit *edit);

// Samples again the chunks whose solid has changed, and adds all that was edited to what is dirty.
void gw_follow_chunks(gw_terrain *terrain, gw_edit_report *report);

// Frees a map that was made on demand. An adopted one goes with the terrain's arena.
void gw_free_map(gw_terrain *terrain);
