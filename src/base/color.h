// Colours as CSS writes them.
#pragma once

#include "base/text.h"

// Reads the whole text, but for white space around it, as #rgb, #rgba, #rrggbb, #rrggbbaa, rgb(),
// rgba(), hsl(), hsla(), color(), `transparent` or a colour's name, in any letter case.
bool gw_parse_color(const char *text, gw_color *color);

// Appends #rrggbb, or #rrggbbaa if the colour is not opaque.
void gw_append_color(gw_buffer *buffer, gw_color color);

// Whether the colours are the same, whatever their alpha.
static inline bool gw_same_rgb(gw_color a, gw_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}
