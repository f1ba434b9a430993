// Between sRGB, in which colours are written, and linear light, in which they add up.
#pragma once

#include "math/vector3.h"

// Both run from 0 to 1. A value outside that is clamped.
double gw_linear_of_srgb(double value);

gw_xyz gw_linear_of_color(gw_color color);
