// Perlin's gradient noise with his quintic fade ("Improving Noise", 2002). Gradients come from an
// integer hash and not from tables, so the code has no branch and no gather, and one body serves
// for every vector width.
#include "math/noise.h"

#include "base/cpu.h"
#include "math/random.h"

#include <groundwork/recipe.h>

enum {
    LANES = 16
};

// Undoes the size of the gradients, and spreads the values with a deviation of about a third.
#define NOISE_SCALE (1.75F * 0x1p-31F)

// A coordinate's place in its cell of the lattice.
typedef struct lattice_axis {
    uint32_t low, high; // the two sides' shares of the hash
    float offset, weight;
} lattice_axis;

static GW_INLINE lattice_axis locate(float coordinate, uint32_t prime)
{
    int32_t cell = (int32_t)coordinate;
    cell -= coordinate < (float)cell;
    float t = coordinate - (float)cell;
    uint32_t low = (uint32_t)cell * prime;
    return (lattice_axis){low, low + prime, t, t * t * t * (t * (t * 6 - 15) + 10)};
}

// Three fields of the hash are the corner's gradient.
static GW_INLINE float slope(uint32_t hash, float x, float y, float z)
{
    hash = (hash ^ hash >> 15) * UINT32_C(0x2C1B3C6D);
    hash ^= hash >> 16;
    return (float)(int32_t)hash * x + (float)(int32_t)(hash << 10) * y +
           (float)(int32_t)(hash << 20) * z;
}

static GW_INLINE float blend(float a, float b, float weight)
{
    return a + (b - a) * weight;
}

static GW_INLINE float along_x(lattice_axis x, uint32_t hash, float y, float z)
{
    return blend(slope(hash + x.low, x.offset, y, z), slope(hash + x.high, x.offset - 1, y, z),
                 x.weight);
}

static GW_INLINE float across_xy(lattice_axis x, lattice_axis y, uint32_t hash, float z)
{
    return blend(along_x(x, hash ^ y.low, y.offset, z), along_x(x, hash ^ y.high, y.offset - 1, z),
                 y.weight);
}

static GW_INLINE float noise_at(float at_x, float at_y, float at_z, uint32_t seed)
{
    lattice_axis x = locate(at_x, UINT32_C(0x9E3779B1));
    lattice_axis y = locate(at_y, UINT32_C(0x85EBCA77));
    lattice_axis z = locate(at_z, UINT32_C(0xC2B2AE3D));
    float value = NOISE_SCALE * blend(across_xy(x, y, seed + z.low, z.offset),
                                      across_xy(x, y, seed + z.high, z.offset - 1), z.weight);
    value = value < 1 ? value : 1;
    return value > -1 ? value : -1;
}

static GW_INLINE void noise(const float *x, const float *y, const float *z, int count,
                            uint32_t seed, float *values)
{
    int done = 0;
    for (; count - done >= LANES; done += LANES) {
        float lanes[LANES];
        for (int i = 0; i < LANES; i++) {
            lanes[i] = noise_at(x[done + i], y[done + i], z[done + i], seed);
        }
        memcpy(values + done, lanes, sizeof lanes);
    }
    for (; done < count; done++) {
        values[done] = noise_at(x[done], y[done], z[done], seed);
    }
}

// Along a row only x changes, so all that depends on y and z alone is worked out once an octave.
static GW_INLINE void fractal_row(gw_fractal fractal, gw_xyz first, float *values)
{
    float sums[GW_NOISE_ROW] = {0};
    gw_random random = {fractal.seed};
    double frequency = 1 / fractal.wavelength;
    float weight = 1;
    float power = 0;
    for (int octave = 0; octave < fractal.octaves; octave++) {
        // Noise is 0 on its lattice, so no two octaves may share one.
        uint64_t bits = gw_random_bits(&random);
        gw_xyz shift = {(double)(bits >> 56), (double)(bits >> 48 & 255),
                        (double)(bits >> 40 & 255)};
        gw_vec3 start = gw_narrow(gw_mul_add3(gw_mul3(shift, 0x1p-8), frequency, first));
        for (int i = 0; i < GW_NOISE_ROW; i++) {
            float x = start.x + (float)i * (float)frequency;
            sums[i] += weight * noise_at(x, start.y, start.z, (uint32_t)bits);
        }
        power += weight * weight;
        weight /= 2;
        frequency *= 2;
    }
    float scale = 1 / sqrtf(power);
    for (int i = 0; i < GW_NOISE_ROW; i++) {
        values[i] = sums[i] * scale;
    }
}

void gw_portable_noise(const float *x, const float *y, const float *z, int count, uint32_t seed,
                       float *values)
{
    noise(x, y, z, count, seed, values);
}

GW_AVX2 static void avx2_noise(const float *x, const float *y, const float *z, int count,
                               uint32_t seed, float *values)
{
    noise(x, y, z, count, seed, values);
}

GW_AVX512 static void avx512_noise(const float *x, const float *y, const float *z, int count,
                                   uint32_t seed, float *values)
{
    noise(x, y, z, count, seed, values);
}

void gw_noise(const float *x, const float *y, const float *z, int count, uint32_t seed,
              float *values)
{
    if (gw_cpu_has_avx512()) {
        avx512_noise(x, y, z, count, seed, values);
    } else if (gw_cpu_has_avx2()) {
        avx2_noise(x, y, z, count, seed, values);
    } else {
        gw_portable_noise(x, y, z, count, seed, values);
    }
}

void gw_portable_fractal_row(gw_fractal fractal, gw_xyz first, float values[GW_NOISE_ROW])
{
    fractal_row(fractal, first, values);
}

GW_AVX2 static void avx2_fractal_row(gw_fractal fractal, gw_xyz first, float *values)
{
    fractal_row(fractal, first, values);
}

GW_AVX512 static void avx512_fractal_row(gw_fractal fractal, gw_xyz first, float *values)
{
    fractal_row(fractal, first, values);
}

void gw_fractal_row(gw_fractal fractal, gw_xyz first, float values[GW_NOISE_ROW])
{
    if (gw_cpu_has_avx512()) {
        avx512_fractal_row(fractal, first, values);
    } else if (gw_cpu_has_avx2()) {
        avx2_fractal_row(fractal, first, values);
    } else {
        gw_portable_fractal_row(fractal, first, values);
    }
}
