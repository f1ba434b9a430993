#include "codec/png_chunks.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_FRAME = 12, // its length, type and checksum
    BLOCK = 48,       // bytes, which is a whole number of pixels of any size
};

enum {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH,
};

uint32_t gw_big_endian_at(gw_bytes bytes, uint64_t at)
{
    uint32_t number = 0;
    for (uint64_t i = at; i < at + 4 && at + 4 <= bytes.size; i++) {
        number = number << 8 | ((const uint8_t *)bytes.data)[i];
    }
    return number;
}

bool gw_next_png_chunk(gw_bytes file, gw_png_chunk *chunk)
{
    const char *bytes = file.data;
    size_t at =
        chunk->type ? (size_t)(chunk->type - bytes) + 8 + chunk->content.size : SIGNATURE_SIZE;
    size_t size = gw_big_endian_at(file, at);
    if (at + CHUNK_FRAME > file.size || size > file.size - at - CHUNK_FRAME) {
        return false;
    }
    *chunk = (gw_png_chunk){bytes + at + 4, {bytes + at + 8, size}};
    return true;
}

static bool is_of_type(gw_png_chunk chunk, const char *type)
{
    return memcmp(chunk.type, type, 4) == 0;
}

static bool is_intact(gw_png_chunk chunk)
{
    size_t size = 4 + chunk.content.size;
    return crc32_z(0, (const Bytef *)chunk.type, size) ==
           gw_big_endian_at((gw_bytes){chunk.type, size + 4}, size);
}

gw_bytes gw_gather_png_data(gw_arena *arena, gw_bytes file)
{
    gw_buffer data = {.arena = arena};
    bool has_begun = false;
    bool has_ended = false;
    for (gw_png_chunk chunk = {0}; gw_next_png_chunk(file, &chunk);) {
        bool is_data = is_of_type(chunk, "IDAT");
        has_begun |= is_data;
        if (!has_begun) {
            continue;
        }
        has_ended |= !is_data;
        bool is_harmless = is_of_type(chunk, "tEXt") || is_of_type(chunk, "zTXt") ||
                           is_of_type(chunk, "iTXt") || is_of_type(chunk, "tIME") ||
                           is_of_type(chunk, "eXIf");
        if (!is_intact(chunk)) {
            break;
        }
        if (is_of_type(chunk, "IEND") && chunk.content.size == 0) {
            return (gw_bytes){data.data, data.size};
        }
        if (!has_ended) {
            gw_append_bytes(&data, chunk.content.data, chunk.content.size);
        } else if (!is_harmless) {
            break;
        }
    }
    return (gw_bytes){NULL, 0};
}

static int paeth(int left, int up, int corner)
{
    int from_left = abs(up - corner);
    int from_up = abs(left - corner);
    int from_corner = abs(left + up - 2 * corner);
    int nearer = from_up < from_left ? up : left;
    return from_corner < from_left && from_corner < from_up ? corner : nearer;
}

// For bytes that have a pixel to their left.
static void unfilter_bytes(int filter, uint8_t *row, const uint8_t *above, size_t count,
                           size_t step)
{
    const uint8_t *left = row - step;
    const uint8_t *corner = above - step;
    for (size_t i = 0; i < count && filter == FILTER_SUB; i++) {
        row[i] = (uint8_t)(row[i] + left[i]);
    }
    for (size_t i = 0; i < count && filter == FILTER_AVERAGE; i++) {
        row[i] = (uint8_t)(row[i] + (left[i] + above[i]) / 2);
    }
    for (size_t i = 0; i < count && filter == FILTER_PAETH; i++) {
        row[i] = (uint8_t)(row[i] + paeth(left[i], above[i], corner[i]));
    }
}

// A level is mostly flat colour, which filters to zeros. Under Sub those repeat the pixel to their
// left. Under Paeth they repeat the row above, if the pixel to their left does.
void gw_unfilter_png_row(int filter, uint8_t *restrict row, const uint8_t *restrict above,
                         size_t size, size_t step)
{
    static const uint8_t zeros[BLOCK];
    if (filter == FILTER_NONE) {
        return;
    }
    if (filter == FILTER_UP) {
        for (size_t i = 0; i < size; i++) {
            row[i] = (uint8_t)(row[i] + above[i]);
        }
        return;
    }
    for (size_t i = 0; i < step && filter != FILTER_SUB; i++) {
        row[i] = (uint8_t)(row[i] + (filter == FILTER_AVERAGE ? above[i] / 2 : above[i]));
    }
    bool was_flat = false;
    size_t at = step;
    for (; size - at >= BLOCK; at += BLOCK) {
        bool is_flat = memcmp(row + at, zeros, BLOCK) == 0;
        if (is_flat && was_flat && filter == FILTER_SUB) {
            memcpy(row + at, row + at - BLOCK, BLOCK);
        } else if (is_flat && filter == FILTER_PAETH &&
                   memcmp(row + at - step, above + at - step, step) == 0) {
            memcpy(row + at, above + at, BLOCK);
        } else {
            unfilter_bytes(filter, row + at, above + at, BLOCK, step);
        }
        was_flat = is_flat;
    }
    unfilter_bytes(filter, row + at, above + at, size - at, step);
}
