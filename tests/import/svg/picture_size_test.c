// The size that an image has of its own, in each format.
#include "support/testing.h"

#include "codec/picture_size.h"

#include "base/array.h"

TEST(each_format_gives_its_size_and_a_cut_file_gives_none)
{
    static const char headers[][40] = {
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\2\0\0\0\3",
        "GIF89a\2\1\3\0",
        "\xFF\xD8\xFF\xE0\0\4..\xFF\xC4\0\2\xFF\xFF\xC2\0\x11\x08\0\3\1\2",
        "RIFF....WEBPVP8X........\1\1\0\2\0\0",
        "RIFF....WEBPVP8L....\x2F\1\x81\0\0",
        "RIFF....WEBPVP8 ..........\2\1\3\0",
    };
    for (int i = 0; i < GW_COUNT_OF(headers); i++) {
        gw_vec2 size = gw_picture_size((gw_bytes){headers[i], sizeof headers[i]});
        assert_near(size.x, 258, 0);
        assert_near(size.y, 3, 0);
        assert_near(gw_picture_size((gw_bytes){headers[i], 9}).x, 0, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_its_size_and_a_cut_file_gives_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
