// Gradient noise, and sums of its octaves.
#pragma once

#include "math/vector3.h"

enum {
    GW_NOISE_ROW = 32
};

// gw_noise without its vector path.
void gw_portable_noise(const float *x, const float *y, const float *z, int count, uint32_t seed,
                       float *values);

// Each octave has half the wavelength and half the weight of the one before.
typedef struct gw_fractal {
    uint64_t seed;
    double wavelength;
    int octaves;
} gw_fractal;

// The sum at points that lie 1 apart along x. However many octaves it has, it is spread as one
// is, and so may stray a little beyond -1 and 1.
void gw_fractal_row(gw_fractal fractal, gw_xyz first, float values[GW_NOISE_ROW]);

// The same without its vector paths.
void gw_portable_fractal_row(gw_fractal fractal, gw_xyz first, float values[GW_NOISE_ROW]);
