// Inks, which are the colours that a materials file declares, and the nearest one to any pixel.
#pragma once

#include "codec/png_reader.h"
#include "import/image/pixel_map.h"

// Distances between colours, whose channels go from 0 to 255.
enum {
    GW_SAME_COLOR = 6, // as good as the same
    GW_FAR_COLOR = 64, // too far to have been meant for the other
};

enum {
    GW_SHADE_BITS = 14
};

typedef struct gw_rgb {
    float r, g, b;
} gw_rgb;

typedef struct gw_ink {
    gw_rgb color;
    uint8_t value;
} gw_ink;

// What is known of a pixel from its own colour alone.
typedef struct gw_shade {
    uint64_t bits;
    gw_rgb color;
    float distance; // from its ink
    int16_t ink;    // the nearest, or GW_NONE if it is transparent
    uint8_t value;
    bool is_known;    // this place in the cache is taken
    bool is_opaque;   // wholly
    bool is_far;      // by GW_FAR_COLOR
    bool could_blend; // two other inks could be mixed to give it
} gw_shade;

typedef struct gw_inks {
    gw_ink items[GW_MOST_SWATCHES];
    int count;
    const gw_png *png;
    gw_shade *cache;
} gw_inks;

// Also fills in the map's swatches and its count of materials.
gw_inks *gw_make_inks(gw_arena *arena, const gw_palette *palette, const gw_png *png,
                      gw_pixel_map *map);

void gw_work_out_shade(const gw_inks *inks, const uint8_t *pixel, gw_shade *shade);

// The result lasts until the next call.
static inline const gw_shade *gw_shade_of(gw_inks *inks, const uint8_t *pixel)
{
    uint64_t bits = gw_png_bits(inks->png, pixel);
    gw_shade *shade = &inks->cache[bits * UINT64_C(0x9E3779B97F4A7C15) >> (64 - GW_SHADE_BITS)];
    if (shade->bits != bits || !shade->is_known) {
        gw_work_out_shade(inks, pixel, shade);
    }
    return shade;
}

static inline gw_rgb gw_rgb_of(gw_color color)
{
    return (gw_rgb){color.r, color.g, color.b};
}

static inline gw_color gw_color_of_rgb(gw_rgb color)
{
    return (gw_color){(uint8_t)(color.r + 0.5), (uint8_t)(color.g + 0.5), (uint8_t)(color.b + 0.5),
                      255};
}

static inline double gw_square_color_distance(gw_rgb p, gw_rgb q)
{
    double r = (double)p.r - q.r;
    double g = (double)p.g - q.g;
    double b = (double)p.b - q.b;
    return r * r + g * g + b * b;
}

// How far the colour is from the nearest mix of two others; infinite unless it lies between them.
double gw_distance_from_blend(gw_rgb color, gw_rgb one, gw_rgb other);
