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
        {"rgb(none 2 3)", "#000203"},
        {"color(srgb 1 50% 0 / 0.2)", "#ff800033"},
        {"color(srgb-linear 0.2159 1 0.001)", "#80ff03"},
        {"Color( Display-P3 0.9175 0.2003 0.1386)", "#ff0000"},
        {"color(display-p3 0 1 0)", "#00ff00"},
        {"color(srgb 0.41587 0.503670 0.36664)", "#6a805d"},
        {"color(display-p3 0.43313 0.50108 0.37950)", "#6a805d"},
        {"color(a98-rgb 0.44091 0.49971 0.37408)", "#6a805d"},
        {"color(prophoto-rgb 0.36589 0.41717 0.31333)", "#6a805d"},
        {"color(rec2020 0.79198 0.23098 0.07376)", "#ff0000"},
        {"color(xyz-d50 0.2005 0.14089 0.4472)", "#7654cd"},
        {"color(xyz 0.21661 0.14602 0.59452)", "#7654cd"},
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
        "",
        "#",
        "#12",
        "#12345",
        "#123456789",
        "#ggg",
        "reddish",
        "red blue",
        "rgb(1,2)",
        "rgb(1,2,3,4,5)",
        "rgb(1,2,3",
        "lab(1,2,3)",
        "rgb(1,2,3) x",
        "rgb(1px,2,3)",
        "color(1 0 0)",
        "color(--mine 1 0 0)",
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
