// glTF allows only part of PNG and of JPEG, and readers differ over the rest: some would apply a
// profile or an orientation that the others ignore.
#include "export/gltf_image.h"

#include "base/text.h"
#include "codec/picture_file.h"
#include "codec/png_reader.h"

enum {
    PNG_SIGNATURE_SIZE = 8,
    PNG_SIZE_OFFSET = 16, // of the width and the height, in the first chunk
    PNG_CHUNK_FRAME = 12, // its length, type and checksum
};

// JPEG's markers. Each follows a byte of 0xFF.
enum {
    BASELINE_FRAME = 0xC0,
    PROGRESSIVE_FRAME = 0xC2,
    HUFFMAN_TABLES = 0xC4,
    LAST_FRAME = 0xCF,
    START_OF_SCAN = 0xDA,
    FIRST_APPLICATION = 0xE0,
};

static size_t big_endian(const uint8_t *bytes, int size)
{
    size_t value = 0;
    for (int i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static _Noreturn void refuse(gw_arena *arena, const char *name, const char *fault)
{
    gw_fail(arena, GW_BAD_INPUT, (gw_place){.file = name},
            "the texture %s; save it as a PNG, or as an ordinary JPEG", fault);
}

// A cut-out is masked, which needs no sorting, even if its rim is soft. Alpha that is within an
// eighth of either end counts as that end.
static const char *alpha_mode_of_png(gw_arena *arena, gw_bytes file, const char *name)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_png *png = gw_open_png(scratch, file, name, 1);
    int64_t clear = 0;
    int64_t translucent = 0;
    for (int y = 0; y < png->height; y++) {
        const uint8_t *row = gw_next_png_row(png);
        for (int x = 0; x < png->width; x++) {
            uint32_t eighths =
                8 * gw_png_samples(png, gw_png_pixel(png, row, x)).a / GW_FULL_SAMPLE;
            clear += eighths == 0;
            translucent += eighths > 0 && eighths < 7;
        }
    }
    gw_arena_close(scratch);
    return translucent > clear ? "BLEND" : clear > 0 ? "MASK" : NULL;
}

static bool is_needed_for_pixels(const uint8_t *chunk_type)
{
    bool is_critical = chunk_type[0] < 'a';
    return is_critical || memcmp(chunk_type, "tRNS", 4) == 0;
}

static gw_bytes bare_png(gw_arena *arena, gw_bytes file, const char *name)
{
    const uint8_t *bytes = file.data;
    gw_buffer bare = {.arena = arena};
    gw_append_bytes(&bare, bytes, PNG_SIGNATURE_SIZE);
    for (size_t at = PNG_SIGNATURE_SIZE;;) {
        const uint8_t *chunk = bytes + at;
        size_t left = file.size - at;
        if (left < PNG_CHUNK_FRAME || big_endian(chunk, 4) > left - PNG_CHUNK_FRAME) {
            refuse(arena, name, "is cut short");
        }
        size_t size = big_endian(chunk, 4) + PNG_CHUNK_FRAME;
        if (is_needed_for_pixels(chunk + 4)) {
            gw_append_bytes(&bare, chunk, size);
        }
        if (memcmp(chunk + 4, "IEND", 4) == 0) {
            return (gw_bytes){bare.data, bare.size};
        }
        at += size;
    }
}

// A frame's header has its precision, height, width and number of components; then the first
// component's id, which is 'R' where the colours are not YCbCr.
static bool is_plain_frame(int marker, const uint8_t *header, size_t size)
{
    return marker <= PROGRESSIVE_FRAME && size >= 9 && header[0] == 8 &&
           big_endian(header + 1, 2) > 0 &&
           (header[5] == 1 || (header[5] == 3 && header[6] != 'R'));
}

// What follows the first scan's marker is copied whole.
static gw_gltf_image bare_jpeg(gw_arena *arena, gw_bytes file, const char *name)
{
    static const char start[] = "\xFF\xD8\xFF\xE0\0\x10JFIF\0\1\1\0\0\1\0\1\0\0"; // square pixels
    const uint8_t *bytes = file.data;
    gw_buffer bare = {.arena = arena};
    gw_append_bytes(&bare, start, sizeof start - 1);
    gw_vec2 frame = {0, 0};
    for (size_t at = 2, size; file.size - at >= 4 && bytes[at] == 0xFF; at += size) {
        int marker = bytes[at + 1];
        bool is_padding = marker == 0xFF;
        size = is_padding ? 1 : 2 + big_endian(bytes + at + 2, 2);
        if (!is_padding && (size < 4 || size > file.size - at)) {
            break;
        }
        if (marker >= BASELINE_FRAME && marker <= LAST_FRAME && marker != HUFFMAN_TABLES) {
            if (!is_plain_frame(marker, bytes + at + 4, size - 4)) {
                refuse(arena, name, "is a kind of JPEG that glTF does not allow, such as CMYK");
            }
            frame = (gw_vec2){(double)big_endian(bytes + at + 7, 2),
                              (double)big_endian(bytes + at + 5, 2)};
        }
        if (marker == START_OF_SCAN && frame.y > 0) {
            gw_append_bytes(&bare, bytes + at, file.size - at);
            return (gw_gltf_image){{bare.data, bare.size}, "image/jpeg", NULL, frame};
        }
        if (marker < FIRST_APPLICATION) {
            gw_append_bytes(&bare, bytes + at, size);
        }
    }
    refuse(arena, name, "is damaged");
}

gw_gltf_image gw_make_gltf_image(gw_arena *arena, gw_bytes file, const char *name)
{
    if (gw_looks_like_png(file)) {
        const char *alpha_mode = alpha_mode_of_png(arena, file, name);
        const uint8_t *header = (const uint8_t *)file.data + PNG_SIZE_OFFSET;
        gw_vec2 size = {(double)big_endian(header, 4), (double)big_endian(header + 4, 4)};
        return (gw_gltf_image){bare_png(arena, file, name), "image/png", alpha_mode, size};
    }
    if (!gw_looks_like_jpeg(file)) {
        refuse(arena, name, "is neither PNG nor JPEG");
    }
    return bare_jpeg(arena, file, name);
}
