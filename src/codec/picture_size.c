#include "codec/picture_size.h"

#include <string.h>

enum {
    HEADER_SIZE = 30 // enough for any of these formats, and less than any picture
};

static uint32_t big_endian(const uint8_t *bytes, int count)
{
    uint32_t value = 0;
    for (int i = 0; i < count; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static uint32_t little_endian(const uint8_t *bytes, int count)
{
    uint32_t value = 0;
    for (int i = count - 1; i >= 0; i--) {
        value = value << 8 | bytes[i];
    }
    return value;
}

// It stands in the first "start of frame" segment. Three markers in their range mean other things.
static gw_vec2 jpeg_size(const uint8_t *bytes, size_t size)
{
    for (size_t at = 2; at + 9 <= size && bytes[at] == 0xFF;) {
        uint8_t marker = bytes[at + 1];
        if ((marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) {
            return (gw_vec2){big_endian(bytes + at + 7, 2), big_endian(bytes + at + 5, 2)};
        }
        at += marker == 0xFF ? 1 : 2 + big_endian(bytes + at + 2, 2);
    }
    return (gw_vec2){0, 0};
}

// Its first chunk is extended, lossless or lossy.
static gw_vec2 webp_size(const uint8_t *bytes)
{
    if (bytes[15] == 'X') {
        return (gw_vec2){little_endian(bytes + 24, 3) + 1, little_endian(bytes + 27, 3) + 1};
    }
    if (bytes[15] == 'L') {
        uint32_t bits = little_endian(bytes + 21, 4);
        return (gw_vec2){(bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1};
    }
    return (gw_vec2){little_endian(bytes + 26, 2) & 0x3FFF, little_endian(bytes + 28, 2) & 0x3FFF};
}

gw_vec2 gw_picture_size(gw_bytes content)
{
    const uint8_t *bytes = content.data;
    if (content.size < HEADER_SIZE) {
        return (gw_vec2){0, 0};
    }
    if (memcmp(bytes, "\x89PNG", 4) == 0) {
        return (gw_vec2){big_endian(bytes + 16, 4), big_endian(bytes + 20, 4)};
    }
    if (memcmp(bytes, "GIF8", 4) == 0) {
        return (gw_vec2){little_endian(bytes + 6, 2), little_endian(bytes + 8, 2)};
    }
    if (memcmp(bytes + 8, "WEBPVP8", 7) == 0) {
        return webp_size(bytes);
    }
    return bytes[0] == 0xFF && bytes[1] == 0xD8 ? jpeg_size(bytes, content.size) : (gw_vec2){0, 0};
}
