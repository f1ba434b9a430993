// Trigonometry that gives the same bits on every machine, which libm's does not. It uses only the
// operations that IEEE 754 rounds exactly, and is good to a few units in the last place.
#pragma once

#include <groundwork/base.h>

#define GW_PI 3.14159265358979323846

// (cos, sin) of an angle in radians.
gw_vec2 gw_direction(double radians);

// The same in degrees, and exact at multiples of 90.
gw_vec2 gw_direction_degrees(double degrees);

// The angle of a vector, from -pi to pi; 0 for the zero vector. This is atan2(v.y, v.x).
double gw_angle(gw_vec2 v);

// The arc cosine, of a value that is first clamped to between -1 and 1.
double gw_acos(double cosine);
