// Classes pixels by their alpha, or by their darkness too.
#include "codec/png_reader.h"
#include "import/image/pixel_map.h"

// Where colours change this often, looking for runs costs more than it saves.
enum {
    SHORT_RUN = 16
};

// So few transparent pixels are slips of the eraser, if they are under that share of the image.
enum {
    MOST_PINHOLES = 12,
    PINHOLE_SHARE = 100, // one in so many
};

// What a pixel is, as bits.
enum {
    TRANSPARENT = 1,
    LIGHT = 2,
};

typedef struct threshold {
    const gw_png *png;
    uint8_t traits_of_index[256];
    uint8_t value_of_traits[4];
} threshold;

// Luma is Rec. 601's, in thousandths.
static unsigned traits_of(gw_samples color)
{
    bool is_light = 299 * color.r + 587 * color.g + 114 * color.b >= 500 * GW_FULL_SAMPLE;
    return (gw_is_transparent(color) ? TRANSPARENT : 0U) | (is_light ? LIGHT : 0U);
}

// These two return the traits that any of their pixels has.
static unsigned class_each(const threshold *t, const uint8_t *row, int x, int end,
                           uint8_t *restrict values)
{
    unsigned found = 0;
    if (t->png->pixel_size == 1) {
        for (; x < end; x++) {
            unsigned traits = t->traits_of_index[row[x]];
            values[x] = t->value_of_traits[traits];
            found |= traits;
        }
    }
    for (; x < end; x++) {
        unsigned traits = traits_of(gw_png_samples(t->png, gw_png_pixel(t->png, row, x)));
        values[x] = t->value_of_traits[traits];
        found |= traits;
    }
    return found;
}

static unsigned class_row(const threshold *t, const uint8_t *row, uint8_t *values)
{
    unsigned found = 0;
    for (int x = 0, end; x < t->png->width; x = end) {
        end = gw_end_of_png_run(t->png, row, x);
        if (end - x < SHORT_RUN) {
            end = gw_min(x + 2 * SHORT_RUN, t->png->width);
            found |= class_each(t, row, x, end, values);
        } else {
            found |= class_each(t, row, x, x + 1, values);
            memset(values + x, values[x], (size_t)(end - x));
        }
    }
    return found;
}

// Lists the places of the row's transparent pixels. Returns false once they are too many.
static bool note_pinholes(const gw_png *png, const uint8_t *row, int y, int places[MOST_PINHOLES],
                          int *count)
{
    int most = gw_min(MOST_PINHOLES, png->width * png->height / PINHOLE_SHARE);
    for (int x = 0; x < png->width; x++) {
        if (gw_is_transparent(gw_png_samples(png, gw_png_pixel(png, row, x)))) {
            if (*count == most) {
                return false;
            }
            places[(*count)++] = y * png->width + x;
        }
    }
    return true;
}

gw_solid gw_class_by_threshold(gw_arena *arena, gw_pixel_map *map, gw_image_source source,
                               gw_solid mode, uint8_t solid)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_png *png = gw_open_image(scratch, source, 1);
    size_t width = (size_t)png->width;
    *map = (gw_pixel_map){
        .values = map->values ? map->values : gw_alloc(arena, (size_t)png->height, width),
        .width = png->width,
        .height = png->height,
        .material_count = solid,
        .ground = solid,
    };
    threshold t = {png, .value_of_traits = {[0] = solid}};
    t.value_of_traits[LIGHT] = mode == GW_SOLID_ALPHA ? solid : 0;
    for (int i = 0; i < GW_COUNT_OF(png->table); i++) {
        t.traits_of_index[i] = (uint8_t)traits_of(png->table[i]);
    }
    int pinholes[MOST_PINHOLES];
    for (int y = 0; y < png->height; y++) {
        const uint8_t *row = gw_next_png_row(png);
        if ((class_row(&t, row, gw_map_row(map, y)) & TRANSPARENT) && mode == GW_SOLID_DEFAULT &&
            !note_pinholes(png, row, y, pinholes, &map->pinhole_count)) {
            // That settles it, and the rows above were opaque but for the pinholes.
            mode = GW_SOLID_ALPHA;
            t.value_of_traits[LIGHT] = solid;
            memset(map->values, solid, (size_t)y * width);
            while (map->pinhole_count > 0) {
                map->values[pinholes[--map->pinhole_count]] = 0;
            }
            class_row(&t, row, gw_map_row(map, y));
        }
    }
    gw_arena_close(scratch);
    return mode == GW_SOLID_DEFAULT ? GW_SOLID_DARK : mode;
}
