// Loose ground on a terrain that is only pixels. Pixels are connected by sides and by corners.
#pragma once

#include "terrain/terrain.h"

// Each is one row high.
typedef GW_ARRAY(gw_crop) gw_pixel_runs;

// Some connected pixels.
typedef struct gw_lump {
    gw_pixel_runs runs;
    gw_bounds bounds;   // in pixels of the map
    double area;        // likewise
    bool anchored;      // it reaches the map's edge, or holds something indestructible
    bool is_unfinished; // its fill ran out of budget
    int met;            // the earlier lump that it turned out to be part of, or GW_NONE
} gw_lump;

typedef GW_ARRAY(gw_lump) gw_lumps;

// What carving the outline will cut loose, but for specks. The carve has not been made yet.
gw_lumps gw_find_loose_pixels(gw_arena *arena, const gw_terrain *terrain, gw_ring outline);

// All that is connected to the point, as one lump or none.
gw_lumps gw_find_pixels_at(gw_arena *arena, const gw_terrain *terrain, gw_vec2 point);

gw_loose_ground gw_describe_lump(const gw_terrain *terrain, const gw_lump *lump);

// The lump's traced outline, as a dynamic body.
gw_body *gw_body_of_lump(gw_arena *arena, const gw_terrain *terrain, const gw_lump *lump);

// This cannot fail.
void gw_erase_lumps(const gw_terrain *terrain, gw_lumps lumps);
