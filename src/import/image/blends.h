// Tells the blends along anti-aliased edges from pixels that were painted in their colour.
#pragma once

#include "import/image/inks.h"

enum {
    GW_BLEND_REACH = 8 // how many pixels away the two colours of a blend are looked for
};

// The rows around the one in hand, from GW_BLEND_REACH above it; NULL outside the image.
typedef struct gw_row_window {
    const uint8_t *rows[2 * GW_BLEND_REACH + 1];
    int y;
} gw_row_window;

// A pixel whose nearest ink may not be the one that it was painted with.
typedef struct gw_suspect {
    int at; // in the map
    uint8_t nearest;
    uint8_t other; // its value if it is a blend
    bool is_blend; // otherwise it is one only if it lies in a speck
    bool is_pure;  // it has the colour of its nearest ink
    bool is_soft;  // a neighbour has the colour of no ink, or another shade of its own
} gw_suspect;

typedef struct gw_blends {
    gw_arena *arena;
    gw_inks *inks;
    gw_pixel_map *map;
    GW_ARRAY(gw_suspect) suspects; // in the map's order
} gw_blends;

// Looks around a pixel of the window's middle row, and lists it if it is suspect. The map holds the
// nearest inks of the window's rows. Returns whether the pixel's colour is explained by an edge.
bool gw_examine_pixel(gw_blends *blends, const gw_row_window *window, int x, const gw_shade *shade);

// Gives the suspects their final values, once all have been listed.
void gw_settle_blends(gw_blends *blends);
