// A PNG's rows from the top down, with the values that the file stores.
#pragma once

#include "codec/png_writer.h"

#include <string.h>

enum {
    GW_FULL_SAMPLE = 65535
};

// A colour with each sample widened to GW_FULL_SAMPLE, which loses nothing at any bit depth.
typedef struct gw_samples {
    uint32_t r, g, b, a;
} gw_samples;

typedef struct gw_png {
    int width, height;
    int pixel_size;  // bytes in a row; 1 means an index into `table`, whether grey or of a palette
    int sample_size; // 1 or 2 bytes
    bool has_color, has_alpha;
    bool has_key; // pixels of the colour `key` are transparent
    gw_samples key;
    gw_samples table[256];
    uint64_t pixel_mask; // of eight bytes, those of the first pixel
    struct gw_png_decoder *decoder;
} gw_png;

// Whether the bytes were meant as a PNG, even if their signature has been damaged.
bool gw_looks_like_png(gw_bytes content);

// Reads the header. This and gw_next_png_row fail the job if the file is damaged or too large. The
// latest `kept_rows` rows stay valid. Closing the arena is all that it takes to finish.
gw_png *gw_open_png(gw_arena *arena, gw_bytes content, const char *file, int kept_rows);

// Pixels that are in memory, as the rows of a PNG. Eight more bytes must follow them.
gw_png *gw_open_pixels(gw_arena *arena, gw_pixels pixels);

// Eight bytes past the row's end may be read. With the last row, the rest of the file is checked.
const uint8_t *gw_next_png_row(gw_png *png);

// A row that is still kept.
const uint8_t *gw_png_row(const gw_png *png, int y);

// The first pixel after `x` that differs from it, or the width.
int gw_end_of_png_run(const gw_png *png, const uint8_t *row, int x);

static inline const uint8_t *gw_png_pixel(const gw_png *png, const uint8_t *row, int x)
{
    return row + (size_t)x * (size_t)png->pixel_size;
}

// A number that two pixels share only if they are stored alike.
static inline uint64_t gw_png_bits(const gw_png *png, const uint8_t *pixel)
{
    uint64_t bits;
    memcpy(&bits, pixel, sizeof bits);
    return bits & png->pixel_mask;
}

static inline uint32_t gw_png_sample(const gw_png *png, const uint8_t *pixel, int channel)
{
    const uint8_t *first = pixel + (size_t)channel * (size_t)png->sample_size;
    return (uint32_t)first[0] << 8 | first[png->sample_size - 1];
}

static inline gw_samples gw_png_samples(const gw_png *png, const uint8_t *pixel)
{
    if (png->pixel_size == 1) {
        return png->table[*pixel];
    }
    int step = png->has_color;
    gw_samples color = {gw_png_sample(png, pixel, 0), gw_png_sample(png, pixel, step),
                        gw_png_sample(png, pixel, 2 * step), GW_FULL_SAMPLE};
    if (png->has_alpha) {
        color.a = gw_png_sample(png, pixel, 2 * step + 1);
    } else if (png->has_key && color.r == png->key.r && color.g == png->key.g &&
               color.b == png->key.b) {
        color.a = 0;
    }
    return color;
}

static inline bool gw_is_transparent(gw_samples color)
{
    return color.a <= GW_FULL_SAMPLE / 2;
}
