// Decodes a tile layer's data, straight from its text into the array that the map keeps.
#include "base/limits.h"
#include "base/text.h"
#include "codec/inflate.h"
#include "import/tiled/reader.h"

#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

// The data of one chunk.
typedef struct cells {
    gw_tiled_node node;
    gw_arena *arena;
    int width, height;
    size_t count;
} cells;

static _Noreturn void fail_length(const cells *data, const char *found)
{
    GW_TILED_FAIL(data->node,
                  "the layer's data has %s where %d x %d cells need %zu; save the map again from "
                  "Tiled",
                  found, data->width, data->height, data->count);
}

static void check_length(const cells *data, size_t found)
{
    if (found != data->count) {
        fail_length(data, gw_format_text(data->arena, "%zu tile%s", found, found == 1 ? "" : "s"));
    }
}

static _Noreturn void fail_text(const cells *data, const char *at, const char *wanted)
{
    gw_place place = gw_tiled_place(data->node);
    for (const char *c = data->node.element->text; c < at; c++) {
        place.line += *c == '\n';
    }
    int length = gw_min(16, gw_max(1, (int)strcspn(at, ",]\r\n")));
    gw_fail(data->arena, GW_BAD_INPUT, place, "the layer's data has '%.*s' where %s should be; %s",
            length, at, wanted,
            gw_starts_with(at, "=======") ? "resolve the merge conflict"
                                          : "save the map again from Tiled");
}

static uint32_t *read_elements(const cells *data)
{
    uint32_t *gids = GW_ALLOC(data->arena, uint32_t, data->count);
    size_t found = 0;
    GW_TILED_EACH (tile, data->node, "tile") {
        if (found < data->count) {
            gids[found] = gw_tiled_gid(tile);
        }
        found++;
    }
    check_length(data, found);
    return gids;
}

static uint32_t *read_csv(const cells *data)
{
    uint32_t *gids = GW_ALLOC(data->arena, uint32_t, data->count);
    size_t found = 0;
    for (const char *c = gw_skip_space(data->node.element->text); *c && *c != ']'; found++) {
        const char *start = c;
        bool is_negative = *c == '-';
        c += is_negative;
        uint64_t gid = gw_is_digit(*c) ? 0 : UINT64_MAX;
        while (gw_is_digit(*c) && gid <= UINT32_MAX) {
            gid = gid * 10 + (uint64_t)(*c++ - '0');
        }
        if (gid > UINT32_MAX) {
            fail_text(data, start, "a tile's number");
        }
        if (found < data->count) {
            gids[found] = (uint32_t)(is_negative ? 0 - gid : gid);
        }
        if (c[0] == ',' && gw_is_digit(c[1])) {
            c++;
        } else {
            c = gw_skip_space(c);
            c = gw_skip_space(c + (*c == ','));
        }
    }
    check_length(data, found);
    return gids;
}

// One more than each character's six bits, so that 0 is a character that base64 does not have.
static const uint8_t sextets[256] = {
    ['+'] = 63, ['/'] = 64, ['0'] = 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, ['A'] = 1,
    2,          3,          4,          5,  6,  7,  8,  9,  10, 11, 12, 13, 14,
    15,         16,         17,         18, 19, 20, 21, 22, 23, 24, 25, 26, ['a'] = 27,
    28,         29,         30,         31, 32, 33, 34, 35, 36, 37, 38, 39, 40,
    41,         42,         43,         44, 45, 46, 47, 48, 49, 50, 51, 52,
};

static uint32_t sextet(char c)
{
    return sextets[(unsigned char)c] - UINT32_C(1);
}

static uint8_t *decode_base64(gw_arena *arena, const cells *data, size_t *size)
{
    const char *c = data->node.element->text;
    const char *end = c + strlen(c);
    uint8_t *bytes = gw_alloc(arena, (size_t)(end - c) / 4 + 1, 3);
    uint8_t *next = bytes;
    uint32_t bits = 0;
    for (int held = 0; c < end; c++) {
        for (; held == 0 && end - c > 4; c += 4, next += 3) {
            uint32_t group =
                sextet(c[0]) << 18 | sextet(c[1]) << 12 | sextet(c[2]) << 6 | sextet(c[3]);
            if (group >> 24) {
                break;
            }
            next[0] = (uint8_t)(group >> 16);
            next[1] = (uint8_t)(group >> 8);
            next[2] = (uint8_t)group;
        }
        if (sextet(*c) < 64) {
            bits = bits << 6 | sextet(*c);
            held += 6;
            if (held >= 8) {
                held -= 8;
                *next++ = (uint8_t)(bits >> held);
            }
        } else if (*c == '=') {
            held = 0;
        } else if (!gw_is_space(*c)) {
            fail_text(data, c, "base64");
        }
    }
    *size = (size_t)(next - bytes);
    return bytes;
}

static uint8_t *unpack_zstd(const cells *data, gw_bytes packed, size_t *size)
{
    uint8_t *bytes = gw_alloc(data->arena, data->count, 4);
    *size = ZSTD_decompress(bytes, data->count * 4, packed.data, packed.size);
    ZSTD_ErrorCode error = ZSTD_getErrorCode(*size);
    if (error == ZSTD_error_dstSize_tooSmall) {
        fail_length(data, "too many tiles");
    }
    if (error == ZSTD_error_memory_allocation) {
        gw_fail(data->arena, GW_OUT_OF_MEMORY, gw_tiled_place(data->node),
                "zstd is out of memory; free some");
    }
    if (error != ZSTD_error_no_error) {
        GW_TILED_FAIL(data->node,
                      "the compressed data is damaged (%s); save or copy the file again",
                      ZSTD_getErrorName(*size));
    }
    return bytes;
}

static uint8_t *unpack(const cells *data, bool is_zstd, size_t *size)
{
    gw_arena *scratch = gw_arena_open(data->arena);
    gw_bytes packed;
    packed.data = decode_base64(scratch, data, &packed.size);
    uint8_t *bytes;
    if (is_zstd) {
        bytes = unpack_zstd(data, packed, size);
    } else {
        gw_bytes unpacked = gw_inflate(scratch, packed, gw_tiled_place(data->node));
        *size = unpacked.size;
        bytes = GW_COPY(data->arena, uint8_t, unpacked.data, *size == data->count * 4 ? *size : 0);
    }
    gw_arena_close(scratch);
    return bytes;
}

static uint32_t *read_base64(const cells *data, gw_tiled_node format)
{
    static const char *const compressions[] = {"none", "zstd", "zlib", "gzip"};
    int compression = gw_tiled_choice(format, "compression", compressions, 4);
    size_t size;
    uint8_t *bytes = compression == 0 ? decode_base64(data->arena, data, &size)
                                      : unpack(data, compression == 1, &size);
    if (size % 4 != 0) {
        fail_length(data, gw_format_text(data->arena, "%zu tiles and part of one", size / 4));
    }
    check_length(data, size / 4);
    uint32_t *gids = (void *)bytes;
    for (size_t i = 0; i < data->count; i++, bytes += 4) {
        gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                  (uint32_t)bytes[3] << 24;
    }
    return gids;
}

// Clears flips that stand on no tile, and sees that each tile has a tileset.
static void check_gids(const cells *data, uint32_t *gids)
{
    uint32_t below_least = UINT32_MAX;
    for (size_t i = 0; i < data->count; i++) {
        uint32_t tile = gids[i] & GW_TILED_TILE_BITS;
        gids[i] = tile ? gids[i] : 0;
        below_least = tile - 1 < below_least ? tile - 1 : below_least;
    }
    if (below_least != UINT32_MAX) {
        gw_tiled_require_tileset(data->node, below_least + 1);
    }
}

// `node` holds the tiles, and `format` says how they are written.
static const uint32_t *read_gids(gw_tiled_node node, gw_tiled_node format, gw_tiled_chunk chunk)
{
    static const char *const encodings[] = {"xml", "csv", "base64"};
    gw_tiled_reader *reader = node.file->reader;
    int64_t count = (int64_t)chunk.width * chunk.height;
    reader->cell_count += count;
    if (reader->cell_count > gw_limits_of(reader->arena)->cells) {
        gw_fail(reader->arena, GW_OVER_LIMIT, gw_tiled_place(node),
                "the layers have over %d cells in all; split the map into smaller ones" GW_OR_RAISE(
                    cells),
                gw_limits_of(reader->arena)->cells);
    }
    cells data = {node, reader->arena, chunk.width, chunk.height, (size_t)count};
    int encoding =
        gw_tiled_choice(gw_tiled_has(node, "encoding") ? node : format, "encoding", encodings, 3);
    uint32_t *gids = encoding == 0   ? read_elements(&data)
                     : encoding == 1 ? read_csv(&data)
                                     : read_base64(&data, format);
    check_gids(&data, gids);
    return gids;
}

// A JSON layer that is not in chunks may say where its data starts.
static int place_along(gw_tiled_node node, const char *position, const char *start)
{
    int cells_in = gw_tiled_int(node, position, -GW_MOST_COORDINATE, 0);
    return cells_in + gw_tiled_int(node, start, -GW_MOST_COORDINATE, 0);
}

static gw_tiled_chunk read_chunk(gw_tiled_node node, gw_tiled_node format)
{
    const gw_tiled_map *map = &node.file->reader->map;
    gw_tiled_chunk chunk = {0};
    chunk.x = place_along(node, "x", "startx");
    chunk.y = place_along(node, "y", "starty");
    chunk.width = gw_tiled_int(node, "width", 0, map->width);
    chunk.height = gw_tiled_int(node, "height", 0, map->height);
    gw_tiled_node data = gw_tiled_child(node, "data");
    chunk.gids = read_gids(data.element ? data : node, format, chunk);
    return chunk;
}

// TMX keeps the chunks and their format in the layer's <data>; JSON, in the layer itself.
const gw_tiled_chunk *gw_tiled_read_chunks(gw_tiled_node layer, int *count)
{
    gw_tiled_reader *reader = layer.file->reader;
    gw_tiled_node data = gw_tiled_child(layer, "data");
    gw_tiled_node format = data.element && !gw_tiled_has(layer, "compression") ? data : layer;
    GW_ARRAY(gw_tiled_chunk) chunks = {0};
    GW_TILED_EACH (node, gw_tiled_child(data, "chunk").element ? data : layer, "chunk") {
        GW_PUSH(reader->arena, chunks, read_chunk(node, format));
    }
    bool has_tiles = data.element && (*data.element->text || data.element->first_child);
    if (chunks.count == 0 && has_tiles) {
        GW_PUSH(reader->arena, chunks, read_chunk(layer, format));
    }
    *count = chunks.count;
    return chunks.items;
}
