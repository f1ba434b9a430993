// What a carve of pixels goes by, for those who must know beforehand what it will take.
#pragma once

#include "terrain/terrain.h"

#include <groundwork/material_map.h>

// For a part of one row, sets each item to the change in the ring's winding between that pixel's
// centre and the one before it.
void gw_wind_pixels(const gw_material_map *map, gw_ring ring, gw_crop block, int *turns);

bool gw_is_indestructible_pixel(const gw_terrain *terrain, int x, int y);

// In pixels of the map.
int gw_widest_pixel_speck(const gw_terrain *terrain);
