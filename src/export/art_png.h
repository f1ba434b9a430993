// A picture of a level's art.
#pragma once

#include "base/text.h"

#include <groundwork/assets.h>

// The canvas, `size` pixels along its longer side. `assets` has the art's pictures, and may be
// NULL.
void gw_write_art_png(gw_buffer *buffer, const gw_level *level, const gw_assets *assets, int size);
