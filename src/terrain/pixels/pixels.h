// Queries on a material map: the material at a point, the exposed sides of pixels, and smooth
// normals.
#pragma once

#include "terrain/query/facet.h"

#include <groundwork/material_map.h>

// The radius, in pixels, of the window from which normals are estimated.
#define GW_NORMAL_WINDOW 8

// 0 outside the map.
static inline int gw_map_byte(const gw_material_map *map, int x, int y)
{
    bool within = x >= 0 && y >= 0 && x < map->width && y < map->height;
    return within ? map->bytes[(size_t)y * (size_t)map->width + (size_t)x] : 0;
}

// The pixels whose squares meet a box, within the map.
gw_crop gw_pixels_under(const gw_material_map *map, gw_bounds box);

gw_bounds gw_bounds_of_map(const gw_material_map *map);

// GW_EMPTY outside the map.
int gw_pixel_material_at(const gw_material_map *map, gw_vec2 point);

// Visits each side that lies between a solid pixel and an empty one.
void gw_visit_pixel_facets(const gw_material_map *map, const gw_facet_search *search);

// The normal of the slope that the pixels stand for, at a point of one of their facets. It is zero
// where they tell none: on a speck, at the tip of a thin wall, or in a narrow slot. `window` is a
// radius from 2 to GW_NORMAL_WINDOW.
gw_vec2 gw_estimate_normal(const gw_material_map *map, const gw_facet *facet, gw_vec2 point,
                           int window);
