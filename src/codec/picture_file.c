#include "codec/picture_file.h"

#include "codec/png_reader.h"

// A character's six bits, or -1.
static int base64_digit(char c)
{
    if (gw_is_letter(c)) {
        return c <= 'Z' ? c - 'A' : c - 'a' + 26;
    }
    if (gw_is_digit(c)) {
        return c - '0' + 52;
    }
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

gw_bytes gw_decode_data_uri(gw_arena *arena, const char *uri)
{
    size_t header = strcspn(uri, ",");
    bool is_base64 = strstr(gw_copy_slice(arena, uri, header), ";base64") != NULL;
    uint8_t *bytes = GW_ALLOC(arena, uint8_t, strlen(uri) + 1);
    size_t size = 0;
    unsigned bits = 0;
    int bit_count = 0;
    for (const char *next = uri + header + (uri[header] == ','); *next;) {
        char c = *next++;
        if (c == '%' && gw_hex_digit(next[0]) >= 0 && gw_hex_digit(next[1]) >= 0) {
            c = (char)(16 * gw_hex_digit(next[0]) + gw_hex_digit(next[1]));
            next += 2;
        }
        if (!is_base64) {
            bytes[size++] = (uint8_t)c;
        } else if (base64_digit(c) >= 0) {
            bits = (bits & 0xFFU) << 6 | (unsigned)base64_digit(c);
            bit_count += 6;
            if (bit_count >= 8) {
                bit_count -= 8;
                bytes[size++] = (uint8_t)(bits >> bit_count);
            }
        }
    }
    bytes[size] = 0;
    return (gw_bytes){bytes, size};
}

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
