// Colours in every notation.
#include "support/testing.h"

#include "base/array.h"
#include "base/color.h"

TEST(reads_every_notation)
{
    static const char *const cases[][2] = {
        {"#f80", "#ff8800"},
        {" #F808 ", "#ff880088"},
        {"#0a1B2c", "#0a1b2c"},
        {"#0a1b2c3d", "#0a1b2c3d"},
        {"aliceblue", "#f0f8ff"},
        {"LightGoldenrodYellow", "#fafad2"},
        {"yellowgreen", "#9acd32"},
        {"transparent", "#00000000"},
        {"rgb(1,2,3)", "#010203"},
        {"RGB( 300 , -4 , 127.6 )", "#ff0080"},
        {"rgb(100% 0% 50% / 50%)", "#ff008080"},
        {"rgba(1, 2, 3, 0.2)", "#01020333"},
        {"hsl(120, 100%, 25%)", "#008000"},
        {"hsl(-330deg 100% 50%)", "#ff8000"},
        {"hsla(0.5turn, 50%, 50%, 1)", "#40bfbf"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        gw_color color;
        require(gw_parse_color(cases[i][0], &color));
        gw_buffer text = {.arena = arena};
        gw_append_color(&text, color);
        assert_string_equal(gw_buffer_text(&text), cases[i][1]);
    }
}

TEST(refuses_what_is_no_colour)
{
    static const char *const cases[] = {
        "",          "#",          "#12",          "#12345",       "#123456789",
        "#ggg",      "reddish",    "red blue",     "rgb(1,2)",     "rgb(1,2,3,4,5)",
        "rgb(1,2,3", "lab(1,2,3)", "rgb(1,2,3) x", "rgb(1px,2,3)",
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        gw_color color;
        assert_false(gw_parse_color(cases[i], &color));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_notation),
        cmocka_unit_test(refuses_what_is_no_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
