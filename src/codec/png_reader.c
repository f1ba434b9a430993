// Runs libpng with none of its conversions. Where libdeflate can unpack the rows of a large and
// sound file, libpng reads only the header.
#include "codec/png_reader.h"

#include "base/array.h"
#include "base/limits.h"
#include "base/text.h"
#include "codec/inflate.h"
#include "codec/libdeflate.h"
#include "codec/png_chunks.h"
#include "codec/png_memory.h"

enum {
    SIGNATURE_SIZE = 8,
    ROW_PADDING = 16, // for reading and unpacking a word at a time
    TRNS_CHUNK = 0x74524E53,
};

typedef struct gw_png_decoder {
    gw_arena *arena;
    gw_place place;
    gw_bytes unread;
    png_structp png; // NULL if all the rows are at hand
    png_infop info;
    int depth;
    int next_row, kept_rows;
    size_t stored_size, stride; // of a row as the file has it, and as it is kept
    uint8_t *kept;
    uint8_t *packed;          // a row of under 8 bits a pixel
    uint8_t *even_rows;       // of an interlaced image, whose last pass holds the odd ones
    uint8_t *filtered;        // all the rows, each after the byte for its filter; or NULL
    const uint8_t *above;     // the latest of them
    uint8_t unpacked[256][8]; // the pixels in each byte of a packed row
} decoder;

static _Noreturn void fail_cut_short(const decoder *d)
{
    gw_fail(d->arena, GW_BAD_INPUT, d->place, "the PNG is cut short; save or copy the file again");
}

static _Noreturn void fail_damaged(const decoder *d, const char *cause)
{
    gw_fail(d->arena, GW_BAD_INPUT, d->place,
            "the PNG is damaged (%s); save or copy the file again", cause);
}

static void on_error(png_structp png, png_const_charp message)
{
    fail_damaged(png_get_error_ptr(png), message);
}

// Two wrong checksums show damage to the pixels, and libpng only warns of them. It also warns as it
// leaves out an optional chunk that is malformed, tRNS included, which the specification allows.
static void on_warning(png_structp png, png_const_charp message)
{
    bool loses_transparency = png_get_io_chunk_type(png) == TRNS_CHUNK && strstr(message, "CRC");
    if (loses_transparency || strstr(message, "incorrect data check")) {
        on_error(png, message);
    }
}

static void supply(png_structp png, png_bytep bytes, size_t size)
{
    decoder *d = png_get_io_ptr(png);
    if (size > d->unread.size) {
        fail_cut_short(d);
    }
    memcpy(bytes, d->unread.data, size);
    d->unread = (gw_bytes){(const char *)d->unread.data + size, d->unread.size - size};
}

bool gw_looks_like_png(gw_bytes content)
{
    const char *bytes = content.data;
    return (content.size >= 4 && memcmp(bytes, "\x89PNG", 4) == 0) ||
           (content.size >= 16 && memcmp(bytes + SIGNATURE_SIZE, "\0\0\0\rIHDR", 8) == 0);
}

static void read_header(decoder *d)
{
    if (d->unread.size >= SIGNATURE_SIZE && png_sig_cmp(d->unread.data, 0, SIGNATURE_SIZE) != 0) {
        fail_damaged(d, "its signature is wrong, as when a file is copied as text");
    }
    d->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, d, on_error, on_warning, d->arena,
                                      gw_png_allocate, gw_png_leave_to_arena);
    gw_png_check_created(d->arena, d->png);
    d->info = png_create_info_struct(d->png);
    png_set_read_fn(d->png, d, supply);
    // Our own limits apply, and every optional chunk but tRNS is skipped without being unpacked.
    png_set_user_limits(d->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_chunk_malloc_max(d->png, 0);
    png_set_keep_unknown_chunks(d->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_check_for_invalid_index(d->png, 0);
    png_read_info(d->png, d->info);
}

static void check_size(const decoder *d, const gw_png *png)
{
    if (gw_max(png->width, png->height) > GW_MOST_IMAGE_SIDE ||
        (int64_t)png->width * png->height > gw_limits_of(d->arena)->pixels) {
        gw_fail(d->arena, GW_OVER_LIMIT, d->place,
                "the image is %d x %d, and the limit is %d pixels in all and %d along a side; "
                "shrink it and use the option 'scale', or split the level" GW_OR_RAISE(pixels),
                png->width, png->height, gw_limits_of(d->arena)->pixels, GW_MOST_IMAGE_SIDE);
    }
    if ((uint64_t)d->stored_size * (uint64_t)png->height / GW_BEST_PACKING > d->unread.size) {
        fail_cut_short(d);
    }
}

// An index past the end of the palette is black, as it is in browsers.
static void read_colors(gw_png *png, bool has_palette)
{
    const decoder *d = png->decoder;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_color_16p key = NULL;
    png->has_key = png_get_tRNS(d->png, d->info, &alphas, &alpha_count, &key) && !has_palette;
    uint32_t most = (UINT32_C(1) << d->depth) - 1;
    uint32_t unit = GW_FULL_SAMPLE / most;
    if (png->has_key) {
        png->key.r = ((png->has_color ? key->red : key->gray) & most) * unit;
        png->key.g = ((png->has_color ? key->green : key->gray) & most) * unit;
        png->key.b = ((png->has_color ? key->blue : key->gray) & most) * unit;
    }
    png_colorp palette = NULL;
    int palette_count = 0;
    png_get_PLTE(d->png, d->info, &palette, &palette_count);
    for (int i = 0; i < GW_COUNT_OF(png->table); i++) {
        if (has_palette) {
            png_color color = i < palette_count ? palette[i] : (png_color){0, 0, 0};
            png->table[i] = (gw_samples){color.red * 257U, color.green * 257U, color.blue * 257U,
                                         i < alpha_count ? alphas[i] * 257U : GW_FULL_SAMPLE};
        } else {
            uint32_t grey = ((uint32_t)i & most) * unit;
            bool is_key = png->has_key && grey == png->key.r;
            png->table[i] = (gw_samples){grey, grey, grey, is_key ? 0 : GW_FULL_SAMPLE};
        }
    }
}

static void prepare_unpacking(decoder *d)
{
    d->packed = gw_alloc_zeroed(d->arena, d->stored_size, 1);
    for (int byte = 0; byte < 256; byte++) {
        for (int i = 0; i < 8 / d->depth; i++) {
            d->unpacked[byte][i] = (uint8_t)((byte << i * d->depth & 0xFF) >> (8 - d->depth));
        }
    }
}

static uint8_t *even_row(const decoder *d, int y)
{
    return d->even_rows + (size_t)(y / 2) * d->stored_size;
}

static void allow_cancelling(const decoder *d, int y)
{
    if (y % 16 == 0) {
        gw_check_cancelled(d->arena);
    }
}

static void read_even_rows(decoder *d, int height)
{
    d->even_rows = gw_alloc_zeroed(d->arena, (size_t)(height + 1) / 2, d->stored_size);
    int passes = png_set_interlace_handling(d->png);
    for (int pass = 0; pass < passes - 1; pass++) {
        for (int y = 0; y < height; y++) {
            allow_cancelling(d, y);
            png_read_row(d->png, y % 2 == 0 ? even_row(d, y) : NULL, NULL);
        }
    }
}

// Rows of whole bytes are then kept where they lie.
static void unpack_all_rows(decoder *d, gw_bytes content, int height)
{
    size_t stride = 1 + d->stored_size;
    uint64_t size = (uint64_t)stride * (uint64_t)height;
    if (!gw_suits_libdeflate(d->arena, size)) {
        return;
    }
    gw_arena *scratch = gw_arena_open(d->arena);
    uint8_t *rows = gw_inflate_with_libdeflate(d->arena, gw_gather_png_data(scratch, content), size,
                                               ROW_PADDING);
    gw_arena_close(scratch);
    for (int y = 0; rows && y < height; y++) {
        rows = rows[(size_t)y * stride] < GW_PNG_FILTER_COUNT ? rows : NULL;
    }
    d->filtered = rows;
    d->above = gw_alloc_zeroed(d->arena, stride, 1);
    if (rows && !d->packed) {
        d->kept = rows + 1;
        d->kept_rows = height;
        d->stride = stride;
    }
}

gw_png *gw_open_png(gw_arena *arena, gw_bytes content, const char *file, int kept_rows)
{
    decoder *d = GW_ALLOC(arena, decoder, 1);
    *d = (decoder){.arena = arena, .place.file = file, .unread = content, .kept_rows = kept_rows};
    read_header(d);
    int type = png_get_color_type(d->png, d->info);
    d->depth = png_get_bit_depth(d->png, d->info);
    d->stored_size = png_get_rowbytes(d->png, d->info);

    gw_png *png = GW_ZEROED(arena, gw_png, 1);
    png->decoder = d;
    png->width = (int)png_get_image_width(d->png, d->info);
    png->height = (int)png_get_image_height(d->png, d->info);
    png->sample_size = d->depth == 16 ? 2 : 1;
    png->pixel_size = png_get_channels(d->png, d->info) * png->sample_size;
    png->has_color = type & PNG_COLOR_MASK_COLOR;
    png->has_alpha = type & PNG_COLOR_MASK_ALPHA;
    memset(&png->pixel_mask, 0xFF, (size_t)png->pixel_size);
    check_size(d, png);
    read_colors(png, type == PNG_COLOR_TYPE_PALETTE);

    d->stride = (size_t)png->width * (size_t)png->pixel_size + ROW_PADDING;
    d->kept = gw_alloc_zeroed(arena, (size_t)gw_min(kept_rows, png->height), d->stride);
    if (d->depth < 8) {
        prepare_unpacking(d);
    }
    if (png_get_interlace_type(d->png, d->info) != PNG_INTERLACE_NONE) {
        read_even_rows(d, png->height);
    } else {
        unpack_all_rows(d, content, png->height);
    }
    return png;
}

gw_png *gw_open_pixels(gw_arena *arena, gw_pixels pixels)
{
    decoder *d = GW_ALLOC(arena, decoder, 1);
    *d = (decoder){.arena = arena,
                   .kept = pixels.bytes,
                   .kept_rows = pixels.height,
                   .stride = (size_t)pixels.width * (size_t)pixels.channels};
    gw_png *png = GW_ALLOC(arena, gw_png, 1);
    *png = (gw_png){.width = pixels.width,
                    .height = pixels.height,
                    .pixel_size = pixels.channels,
                    .sample_size = 1,
                    .has_color = true,
                    .has_alpha = pixels.channels == 4,
                    .decoder = d};
    memset(&png->pixel_mask, 0xFF, (size_t)png->pixel_size);
    return png;
}

static uint8_t *kept_row(const decoder *d, int y)
{
    return d->kept + (size_t)(y % d->kept_rows) * d->stride;
}

const uint8_t *gw_png_row(const gw_png *png, int y)
{
    return kept_row(png->decoder, y);
}

static void unpack(const decoder *d, const uint8_t *packed, uint8_t *restrict row)
{
    size_t per_byte = (size_t)(8 / d->depth);
    for (size_t i = 0; i < d->stored_size; i++) {
        memcpy(row + i * per_byte, d->unpacked[packed[i]], sizeof d->unpacked[0]);
    }
}

const uint8_t *gw_next_png_row(gw_png *png)
{
    decoder *d = png->decoder;
    int y = d->next_row++;
    uint8_t *row = kept_row(d, y);
    allow_cancelling(d, y);
    if (!d->png) {
        return row;
    }
    if (d->filtered) {
        uint8_t *bytes = d->filtered + (size_t)y * (1 + d->stored_size) + 1;
        gw_unfilter_png_row(bytes[-1], bytes, d->above, d->stored_size, (size_t)png->pixel_size);
        d->above = bytes;
        if (d->packed) {
            unpack(d, bytes, row);
        }
        return row;
    }
    uint8_t *stored = d->packed ? d->packed : row;
    png_read_row(d->png, stored, NULL);
    if (d->even_rows && y % 2 == 0) {
        memcpy(stored, even_row(d, y), d->stored_size);
    }
    if (d->packed) {
        unpack(d, stored, row);
    }
    if (d->next_row == png->height) {
        png_read_end(d->png, d->info); // with no info, it would pass an unknown critical chunk
    }
    return row;
}

static uint64_t word_at(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// Whether 32 bytes are the same as those a pixel further on.
static bool block_repeats(const uint8_t *bytes, size_t pixel_size)
{
    const uint8_t *next = bytes + pixel_size;
    return ((word_at(bytes) ^ word_at(next)) | (word_at(bytes + 8) ^ word_at(next + 8)) |
            (word_at(bytes + 16) ^ word_at(next + 16)) |
            (word_at(bytes + 24) ^ word_at(next + 24))) == 0;
}

int gw_end_of_png_run(const gw_png *png, const uint8_t *row, int x)
{
    size_t size = (size_t)png->pixel_size;
    size_t last = (size_t)(png->width - 1) * size;
    size_t at = (size_t)x * size;
    if (at == last || gw_png_bits(png, row + at) != gw_png_bits(png, row + at + size)) {
        return x + 1;
    }
    while (at + 32 <= last && block_repeats(row + at, size)) {
        at += 32;
    }
    while (at < last && row[at] == row[at + size]) {
        at++;
    }
    return (int)((uint32_t)at / (uint32_t)size) + 1;
}
