// The material map: a byte for each pixel of a terrain, which edits keep up to date.
#pragma once

#include "terrain/adopt_pixels.h"
#include "terrain/terrain.h"

#include <groundwork/material_map.h>

typedef struct gw_terrain_map {
    gw_material_map view;
    uint8_t *bytes;     // the view's
    uint8_t *repainted; // a bit for each pixel: an edit has given it a material
    gw_crop edited;     // by the edit that is under way
    gw_crop dirty;      // since the game last took it
} gw_terrain_map;

// Changes a pixel for an edit, and notes that unless it was so already.
void gw_set_map_pixel(gw_terrain_map *map, int x, int y, uint8_t byte);

// Carves or fills the pixels whose centres are under the brush, and removes the specks that leaves.
void gw_edit_pixels(const gw_terrain *terrain, const gw_terrain_edit *edit);

// Frees a map that was made on demand. An adopted one goes with the terrain's arena.
void gw_free_map(gw_terrain *terrain);
