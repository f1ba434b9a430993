// Lays one pixel over another, to the last bit as Aseprite does. Alpha is straight.
#pragma once

#include <groundwork/base.h>

// The product of two fractions of 255, rounded. The first may be negative.
static inline int gw_times_byte(int a, int b)
{
    // The offset keeps what is shifted positive. It is a multiple of 256 twice over.
    int biased = a * b + 128 + 65536;
    return ((biased + (biased >> 8)) >> 8) - 257;
}

// `mode` is a blend mode, as the file numbers them.
void gw_blend_row(gw_color *backdrop, const gw_color *source, int count, int mode, int opacity);

// The pixel that, in normal mode and fully opaque, gives what `source` gives over this backdrop,
// apart from rounding.
gw_color gw_bake_blend(gw_color backdrop, gw_color source, int mode, int opacity);
