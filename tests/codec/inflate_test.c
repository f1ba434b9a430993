// Unpacking what zlib packed, whole and damaged.
#include "support/testing.h"

#include "base/text.h"
#include "codec/inflate.h"

#define ZLIB_CONST
#include <string.h>
#include <zlib.h>

static void append_packed(gw_buffer *packed, gw_bytes plain, bool gzip)
{
    z_stream stream = {.next_in = plain.data, .avail_in = (uInt)plain.size};
    require(deflateInit2(&stream, 6, Z_DEFLATED, gzip ? 31 : 15, 8, Z_DEFAULT_STRATEGY) == Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, plain.size);
    stream.next_out = (Bytef *)gw_buffer_reserve(packed, stream.avail_out);
    require(deflate(&stream, Z_FINISH) == Z_STREAM_END);
    packed->size += stream.total_out;
    deflateEnd(&stream);
}

TEST(unpacks_both_formats_at_any_ratio)
{
    static const size_t sizes[] = {0, 1, 5000, 300000};
    for (int i = 0; i < 8; i++) {
        size_t size = sizes[i / 2];
        char *plain = gw_alloc_zeroed(arena, size + 1, 1);
        memset(plain, 'x', size);
        gw_buffer packed = {.arena = arena};
        append_packed(&packed, (gw_bytes){plain, size}, i % 2);
        assert_int_equal(gw_is_gzip((gw_bytes){packed.data, packed.size}), i % 2);
        gw_bytes unpacked = gw_inflate(arena, (gw_bytes){packed.data, packed.size}, GW_NOWHERE);
        assert_int_equal(unpacked.size, size);
        assert_memory_equal(unpacked.data, plain, size + 1);
    }
}

TEST(joins_the_members_of_a_gzip_file)
{
    gw_buffer packed = {.arena = arena};
    append_packed(&packed, bytes_of("one "), true);
    append_packed(&packed, bytes_of("two"), true);
    assert_string_equal(gw_inflate(arena, (gw_bytes){packed.data, packed.size}, GW_NOWHERE).data,
                        "one two");
}

static void unpack(gw_arena *arena, void *context)
{
    gw_inflate(arena, *(gw_bytes *)context, (gw_place){.file = "a.svgz"});
}

TEST(says_what_is_wrong)
{
    gw_buffer packed = {.arena = arena};
    append_packed(&packed, bytes_of("some text to pack"), true);
    gw_error error;
    for (size_t size = 0; size < packed.size; size++) {
        require(!gw_run(NULL, &error, unpack, &(gw_bytes){packed.data, size}));
        assert_contains(error.text, "a.svgz: error: the compressed data is cut short");
    }
    packed.data[packed.size - 6] ^= 1;
    require(!gw_run(NULL, &error, unpack, &(gw_bytes){packed.data, packed.size}));
    assert_contains(error.text, "damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unpacks_both_formats_at_any_ratio),
        cmocka_unit_test(joins_the_members_of_a_gzip_file),
        cmocka_unit_test(says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
