// Finds the nearest ink to a colour, by plain distance between the stored values.
#include "import/image/inks.h"

#include <math.h>

// With more inks than this, trying every pair costs more than looking at a pixel's neighbours.
enum {
    MOST_PAIRED_INKS = 16
};

double gw_distance_from_blend(gw_rgb color, gw_rgb one, gw_rgb other)
{
    double to_one = gw_square_color_distance(color, one);
    double span = gw_square_color_distance(one, other);
    double along = (to_one + span - gw_square_color_distance(color, other)) / 2; // a dot product
    if (along <= 0 || along >= span) {
        return INFINITY;
    }
    return sqrt(fabs(to_one - along * along / span));
}

static bool could_blend(const gw_inks *inks, const gw_shade *shade)
{
    if (inks->count > MOST_PAIRED_INKS) {
        return true;
    }
    for (int i = 0; i < inks->count; i++) {
        for (int j = 0; j < i && i != shade->ink; j++) {
            if (j != shade->ink &&
                gw_distance_from_blend(shade->color, inks->items[i].color, inks->items[j].color) <=
                    shade->distance + GW_SAME_COLOR) {
                return true;
            }
        }
    }
    return false;
}

void gw_work_out_shade(const gw_inks *inks, const uint8_t *pixel, gw_shade *shade)
{
    gw_samples samples = gw_png_samples(inks->png, pixel);
    *shade = (gw_shade){
        .bits = gw_png_bits(inks->png, pixel),
        .color = {(float)samples.r / 257, (float)samples.g / 257, (float)samples.b / 257},
        .ink = GW_NONE,
        .is_known = true,
        .is_opaque = samples.a == GW_FULL_SAMPLE,
    };
    if (gw_is_transparent(samples)) {
        return;
    }
    double least = INFINITY;
    for (int i = 0; i < inks->count; i++) {
        double distance = gw_square_color_distance(shade->color, inks->items[i].color);
        if (distance < least) {
            least = distance;
            shade->ink = (int16_t)i;
            shade->value = inks->items[i].value;
        }
    }
    shade->distance = (float)sqrt(least);
    shade->is_far = shade->distance > GW_FAR_COLOR;
    shade->could_blend = could_blend(inks, shade);
}

gw_inks *gw_make_inks(gw_arena *arena, const gw_palette *palette, const gw_png *png,
                      gw_pixel_map *map)
{
    gw_inks *inks = GW_ZEROED(arena, gw_inks, 1);
    inks->png = png;
    inks->cache = GW_ZEROED(arena, gw_shade, 1 << GW_SHADE_BITS);
    for (int i = 0; i < palette->swatches.count; i++) {
        const gw_swatch *swatch = &palette->swatches.items[i];
        map->material_count += !swatch->empty && !swatch->entity;
    }
    int last_material = 0;
    int last_entity = map->material_count;
    for (int i = 0; i < palette->swatches.count; i++) {
        const gw_swatch *swatch = &palette->swatches.items[i];
        int value = swatch->empty ? 0 : swatch->entity ? ++last_entity : ++last_material;
        if (swatch->has_color) {
            inks->items[inks->count++] =
                (gw_ink){gw_rgb_of(swatch->material.color), (uint8_t)value};
            map->swatches[value] = swatch;
        }
    }
    return inks;
}
