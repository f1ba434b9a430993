// Takes colours of other spaces into sRGB, with the same bits on every machine.
#pragma once

#include <groundwork/base.h>

// The opaque colour of some linear light in sRGB's primaries, each from 0 to 1, or else clipped.
gw_color gw_color_of_linear(const double light[3]);

// The opaque colour of three values in a space that CSS's color() names, such as "display-p3".
// What sRGB cannot show is clipped. Returns false if the space is unknown.
bool gw_color_in_space(const char *space, const double values[3], gw_color *color);
