// A large PNG reads the same through libdeflate, where that is installed, as through zlib, which a
// caller's own allocator always gets.
#include "support/failure.h"
#include "support/testing.h"

#include "base/array.h"
#include "base/table.h"
#include "codec/png_reader.h"
#include "math/random.h"

#include <png.h>
#include <zlib.h>

static void append_to(png_structp png, png_bytep bytes, size_t size)
{
    gw_append_bytes(png_get_io_ptr(png), bytes, size);
}

// Flat patches and noise, under each filter by turns.
static gw_bytes large_png(gw_arena *arena, int type, int depth, int channels)
{
    enum {
        HEIGHT = 130
    };
    gw_buffer file = {.arena = arena};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append_to, NULL);
    png_set_IHDR(png, info, (png_uint_32)(4111 * 8 / depth / channels), HEIGHT, depth, type, 0, 0,
                 0);
    png_set_filter(png, 0, PNG_ALL_FILTERS);
    png_set_compression_level(png, 1);
    png_write_info(png, info);
    size_t size = png_get_rowbytes(png, info);
    size_t step = (size_t)gw_max(depth * channels / 8, 1);
    png_bytep row = gw_alloc(arena, size, 1);
    for (size_t y = 0; y < HEIGHT; y++) {
        for (size_t i = 0; i < size; i++) {
            size_t patch = (i + y / 3) / 480 + y / 7 * 99;
            row[i] = (png_byte)gw_mix_bits(patch % 8 == 0 ? i + y * size : patch * 8 + i % step);
        }
        png_write_row(png, row);
        png_set_filter(png, 0, PNG_FILTER_NONE << y % 5);
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return (gw_bytes){file.data, file.size};
}

typedef struct reading {
    gw_bytes file;
    uint64_t hash;
    gw_error error;
} reading;

static void read_rows(gw_arena *arena, void *context)
{
    reading *r = context;
    gw_png *png = gw_open_png(arena, r->file, "a.png", 1);
    for (int y = 0; y < png->height; y++) {
        r->hash = gw_hash_bytes(r->hash, gw_next_png_row(png),
                                (size_t)png->width * (size_t)png->pixel_size);
    }
}

// Returns whether the file was read.
static bool check_both_ways(gw_bytes file)
{
    reading ways[2] = {{.file = file}, {.file = file}};
    rationed_memory memory = {0};
    bool was_read = gw_run(NULL, &ways[0].error, read_rows, &ways[0]);
    gw_run(&(gw_host){.allocator = rationed_allocator(&memory)}, &ways[1].error, read_rows,
           &ways[1]);
    assert_int_equal(ways[0].hash, ways[1].hash);
    assert_string_equal(ways[0].error.text, ways[1].error.text);
    return was_read;
}

TEST(every_filter_and_size_of_pixel_gives_the_same_rows)
{
    static const int kinds[][3] = {{0, 2, 1}, {0, 8, 1},  {4, 8, 2}, {2, 8, 3},
                                   {6, 8, 4}, {2, 16, 3}, {6, 16, 4}};
    for (int i = 0; i < GW_COUNT_OF(kinds); i++) {
        assert_true(check_both_ways(large_png(arena, kinds[i][0], kinds[i][1], kinds[i][2])));
    }
}

TEST(damage_gives_the_same_error)
{
    gw_bytes file = large_png(arena, 6, 8, 4);
    png_bytep bytes = GW_COPY(arena, png_byte, file.data, file.size);
    const size_t places[] = {
        41, 900, file.size / 2, file.size - 18, file.size - 14, file.size - 6, file.size - 1};
    for (int i = 0; i < GW_COUNT_OF(places); i++) {
        assert_false(check_both_ways((gw_bytes){bytes, places[i]}));
        bytes[places[i]] ^= 1;
        assert_false(check_both_ways((gw_bytes){bytes, file.size}));
        bytes[places[i]] ^= 1;
    }
    // The first chunk of data is damaged, and its checksum does not show it.
    png_uint_32 size = png_get_uint_32(bytes + 33);
    bytes[900] ^= 1;
    png_save_uint_32(bytes + 41 + size, (png_uint_32)crc32(0, bytes + 37, size + 4));
    assert_false(check_both_ways((gw_bytes){bytes, file.size}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_filter_and_size_of_pixel_gives_the_same_rows),
        cmocka_unit_test(damage_gives_the_same_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
