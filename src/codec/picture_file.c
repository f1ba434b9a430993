#include "codec/picture_file.h"

#include "codec/png_reader.h"

bool gw_looks_like_jpeg(gw_bytes content)
{
    return content.size >= 3 && memcmp(content.data, "\xFF\xD8\xFF", 3) == 0;
}

gw_pixels gw_decode_png(gw_arena *arena, gw_bytes content, const char *name, gw_color transparent)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_png *png = gw_open_png(scratch, content, name, 1);
    gw_color *colors = GW_ALLOC(arena, gw_color, (size_t)png->width * (size_t)png->height);
    gw_pixels pixels = {(uint8_t *)colors, png->width, png->height, 4};
    for (int y = 0; y < png->height; y++) {
        const uint8_t *row = gw_next_png_row(png);
        for (int x = 0; x < png->width; x++, colors++) {
            gw_samples color = gw_png_samples(png, gw_png_pixel(png, row, x));
            *colors = (gw_color){(uint8_t)(color.r >> 8), (uint8_t)(color.g >> 8),
                                 (uint8_t)(color.b >> 8), (uint8_t)(color.a >> 8)};
            if (transparent.a > 0 && memcmp(colors, &transparent, 3) == 0) {
                colors->a = 0;
            }
        }
    }
    gw_arena_close(scratch);
    return pixels;
}

const char *gw_picture_title(const char *source)
{
    return gw_starts_with(source, "data:") ? "(embedded)" : source;
}
