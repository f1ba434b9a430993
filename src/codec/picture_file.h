// The pictures that a level names: their bytes, and their pixels.
#pragma once

#include "codec/png_writer.h"

bool gw_looks_like_jpeg(gw_bytes content);

// A PNG as 8-bit RGBA. Pixels of the colour `transparent` become clear, unless its alpha is 0.
// Fails the job, naming `name`, if the file is damaged.
gw_pixels gw_decode_png(gw_arena *arena, gw_bytes content, const char *name, gw_color transparent);

// What a message calls a picture, whose source may be a long URI.
const char *gw_picture_title(const char *source);
