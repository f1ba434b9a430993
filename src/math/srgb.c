// The sRGB curve without pow, whose last bits differ between C libraries.
#include "math/srgb.h"

// Newton's method, for a value from 0.008 to 1. Three square roots start it close by.
static double fifth_root(double value)
{
    double fourth_root = sqrt(sqrt(value));
    double root = (fourth_root * 2 + sqrt(fourth_root)) / 3;
    for (int step = 0; step < 5; step++) {
        root = (4 * root + value / (root * root * root * root)) / 5;
    }
    return root;
}

double gw_linear_of_srgb(double value)
{
    if (value <= 0.04045) {
        return gw_most(value, 0) / 12.92;
    }
    if (value >= 1) {
        return 1;
    }
    double base = (value + 0.055) / 1.055;
    return base * base * fifth_root(base * base); // to the power of 2.4
}

gw_xyz gw_linear_of_color(gw_color color)
{
    return (gw_xyz){gw_linear_of_srgb(color.r / 255.0), gw_linear_of_srgb(color.g / 255.0),
                    gw_linear_of_srgb(color.b / 255.0)};
}
