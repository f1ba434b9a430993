// Pixels to a PNG file.
#pragma once

#include "base/text.h"

// Rows from the top down, with no padding.
typedef struct gw_pixels {
    uint8_t *bytes;
    int width, height;
    int channels; // 3 for RGB, 4 for RGBA
} gw_pixels;

// Appends the file. It holds no date, so the same pixels give the same bytes.
void gw_append_png(gw_buffer *buffer, gw_pixels pixels);

// The same pixels in a larger file, for one that is made on every load.
void gw_append_png_quickly(gw_buffer *buffer, gw_pixels pixels);
