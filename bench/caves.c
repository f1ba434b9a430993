#include "caves.h"

#include "codec/png_writer.h"

static double lattice_value(int x, int y)
{
    uint64_t bits = ((uint64_t)x << 32 | (uint64_t)y) * UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 31) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 29) * UINT64_C(0x94D049BB133111EB);
    return (double)(bits >> 40) / (1 << 23) - 1;
}

static double blend(double a, double b, int step, int steps)
{
    double t = (double)step / steps;
    return a + (b - a) * t * t * (3 - 2 * t);
}

static double swell(int x, int y, int length)
{
    int i = x / length;
    int j = y / length;
    double top = blend(lattice_value(i, j), lattice_value(i + 1, j), x % length, length);
    double bottom = blend(lattice_value(i, j + 1), lattice_value(i + 1, j + 1), x % length, length);
    return blend(top, bottom, y % length, length);
}

bool is_rock(int x, int y, int wavelength)
{
    return swell(x, y, wavelength) + swell(x + 7, y + 11, wavelength / 3) / 2 > 0;
}

uint8_t *cave_mask(gw_arena *arena, int width, int height)
{
    uint8_t *mask = GW_ALLOC(arena, uint8_t, width * height);
    for (int i = 0; i < width * height; i++) {
        mask[i] = is_rock(i % width, i / width, 120);
    }
    return mask;
}

gw_bytes cave_png(gw_arena *arena, int width, int height)
{
    const uint8_t *mask = cave_mask(arena, width, height);
    gw_pixels pixels = {GW_ZEROED(arena, uint8_t, 4 * width * height), width, height, 4};
    for (int i = 0; i < width * height; i++) {
        pixels.bytes[4 * i + 3] = mask[i] ? 255 : 0;
    }
    gw_buffer file = {.arena = arena};
    gw_append_png(&file, pixels);
    return (gw_bytes){file.data, file.size};
}
