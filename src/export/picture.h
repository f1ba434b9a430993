// Pictures that show a designer what became of a level.
#pragma once

#include "base/text.h"

#include <groundwork/export.h>

void gw_write_svg_picture(gw_buffer *buffer, const gw_level *level,
                          const gw_export_options *options);
void gw_write_png_picture(gw_buffer *buffer, const gw_level *level,
                          const gw_export_options *options);
