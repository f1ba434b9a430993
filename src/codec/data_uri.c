#include "codec/data_uri.h"

#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void gw_append_base64(gw_buffer *buffer, gw_bytes content)
{
    const uint8_t *bytes = content.data;
    for (size_t at = 0; at < content.size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; i++) {
            bits = bits << 8 | (i < content.size ? bytes[i] : 0U);
        }
        char group[] = "====";
        for (size_t i = 0; i < 4 && at + i <= content.size; i++) {
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        }
        gw_append_bytes(buffer, group, 4);
    }
}

const char *gw_png_data_uri(gw_arena *arena, gw_pixels pixels)
{
    gw_buffer file = {.arena = gw_arena_open(arena)};
    gw_append_png_quickly(&file, pixels);
    gw_buffer uri = {.arena = arena};
    gw_append(&uri, "data:image/png;base64,");
    gw_append_base64(&uri, (gw_bytes){file.data, file.size});
    gw_arena_close(file.arena);
    return uri.data;
}

// Steps past one byte, which may be written as a percent sign and two hexadecimal digits.
static char next_byte(const char **cursor)
{
    const char *c = (*cursor)++;
    if (*c != '%' || gw_hex_digit(c[1]) < 0 || gw_hex_digit(c[2]) < 0) {
        return *c;
    }
    *cursor += 2;
    return (char)(gw_hex_digit(c[1]) * 16 + gw_hex_digit(c[2]));
}

gw_bytes gw_content_of_data_uri(gw_arena *arena, const char *uri)
{
    size_t heading = strcspn(uri, ",");
    bool is_base64 = strstr(gw_copy_slice(arena, uri, heading), ";base64") != NULL;
    gw_buffer content = {.arena = arena};
    uint32_t bits = 0;
    int bit_count = 0;
    for (const char *c = uri + heading + (uri[heading] == ','); *c;) {
        char byte = next_byte(&c);
        const char *digit = byte ? strchr(digits, byte) : NULL;
        if (!is_base64) {
            gw_append_char(&content, byte);
        } else if (digit) {
            bits = bits << 6 | (uint32_t)(digit - digits);
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            gw_append_char(&content, (char)(bits >> bit_count & 255));
        }
    }
    return (gw_bytes){gw_buffer_text(&content), content.size};
}
