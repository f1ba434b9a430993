#include "support/testing.h"

#include "base/array.h"
#include "base/encoding.h"

#define RAW(literal) ((gw_bytes){literal, sizeof(literal) - 1})

TEST(every_encoding_gives_the_same_text)
{
    const gw_bytes forms[] = {
        RAW("<\xE2\x82\xAC\xF0\x9F\x98\x80"),   RAW("\xEF\xBB\xBF<\xE2\x82\xAC\xF0\x9F\x98\x80"),
        RAW("<\x80\xF0\x9F\x98\x80"),           RAW("\xFF\xFE<\0\xAC\x20\x3D\xD8\0\xDE"),
        RAW("<\0\xAC\x20\x3D\xD8\0\xDE"),       RAW("\xFE\xFF\0<\x20\xAC\xD8\x3D\xDE\0"),
        RAW("\0<\x20\xAC\xD8\x3D\xDE\0"),       RAW("\xFF\xFE\0\0<\0\0\0\xAC\x20\0\0\0\xF6\x01\0"),
        RAW("\0\0\0<\0\0\x20\xAC\0\x01\xF6\0"),
    };
    for (int i = 0; i < GW_COUNT_OF(forms); i++) {
        gw_bytes text = gw_decode_text(arena, forms[i]);
        assert_string_equal(text.data, forms[0].data);
        assert_int_equal(text.size, forms[0].size);
    }
}

TEST(broken_and_empty_input_still_gives_utf8)
{
    assert_string_equal(gw_decode_text(arena, RAW("")).data, "");
    assert_string_equal(gw_decode_text(arena, RAW("\xFF\xFE")).data, "");
    assert_string_equal(gw_decode_text(arena, RAW("<\0\x3D\xD8")).data, "<\xEF\xBF\xBD");
    assert_string_equal(gw_decode_text(arena, RAW("caf\xE9")).data, "caf\xC3\xA9");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_text),
        cmocka_unit_test(broken_and_empty_input_still_gives_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
