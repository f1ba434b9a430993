// Pictures that show a designer what became of a level. `size` is in pixels along its longer side.
#pragma once

#include "base/text.h"

#include <groundwork/level.h>

void gw_write_svg_picture(gw_buffer *buffer, const gw_level *level, int size);
void gw_write_png_picture(gw_buffer *buffer, const gw_level *level, int size);
