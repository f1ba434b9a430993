// Rectangles that cover a page, and colours that only some renderers know.
#include "support/levels.h"

#include "base/array.h"
#include "base/text.h"

#define SPECK "<rect x='100' y='100' width='9' height='9'/>"

TEST(a_background_may_fall_a_hundredth_short_of_each_side)
{
    const char *near = "<rect x='3.9' y='2.9' width='392.2' height='294.2'/>" SPECK;
    assert_near(terrain_area(level_of(arena, near, NULL)), 81, 0);
    const char *far = "<rect y='3.5' width='400' height='296.5'/>" SPECK;
    assert_near(terrain_area(level_of(arena, far, NULL)), 400 * 296.5, 0);
}

TEST(an_unpainted_frame_is_left_out_wherever_it_lies)
{
    const gw_level *level =
        level_of(arena, SPECK "<rect width='400' height='300' fill='none'/>", NULL);
    assert_near(terrain_area(level), 81, 0);
    assert_contains(warnings_of(arena, level), "no paint");
    level = level_of(arena, SPECK "<rect id='material=ice' width='400' height='300' fill='none'/>",
                     NULL);
    assert_near(terrain_area(level), 120000, 0);
}

TEST(a_faint_rectangle_that_buries_the_level_gets_a_warning)
{
    const gw_level *level =
        level_of(arena, SPECK "<rect id='tint' width='400' height='300' fill-opacity='0'/>", NULL);
    assert_near(terrain_area(level), 120000, 0);
    assert_contains(warnings_of(arena, level), "'tint': it covers the canvas on top of 'rect'");
    static const char *const meant[] = {
        "<rect width='400' height='300'/>",
        SPECK "<rect width='400' height='200'/>",
        SPECK "<rect id='material=ground' width='400' height='300'/>",
        SPECK "<rect width='400' height='300'/><rect id='cut' x='9' y='9' width='9' height='9'/>",
    };
    for (int i = 0; i < GW_COUNT_OF(meant); i++) {
        assert_string_equal(warnings_of(arena, level_of(arena, meant[i], NULL)), "");
    }
}

TEST(each_page_may_have_a_background)
{
    const char *pages = "<defs><inkscape:page x='500' y='0' width='50' height='40'/>"
                        "<inkscape:page x='600' y='0' width='10' height='10'/></defs>"
                        "<rect x='600' width='10' height='10'/>" // alone on its page, so it stays
                        "<rect x='500' width='50' height='40'/>"
                        "<rect x='510' width='2' height='3'/>";
    assert_near(terrain_area(level_of(arena, pages, NULL)), 106, 0);
    gw_load_options doubled = gw_default_load_options();
    doubled.scale = 2;
    assert_near(terrain_area(level_of(arena, pages, &doubled)), 424, 0);
}

TEST(a_style_gives_its_colour_or_leaves_the_attribute)
{
    static const char *const paints[] = {
        "fill='blue' style='fill: light-dark(rgb(255, 0, 0), var(--dark, #121212))'",
        "fill='blue' color='red' style='fill: Light-Dark( currentColor , blue)'",
        "fill='blue' style='--c: light-dark(red, blue); fill: var(--c)'",
        "fill='blue' style='fill: color(display-p3 0.9175 0.2003 0.1386)'",
        "fill='red' style='fill: unheard-of(1 2 3)'",
        "fill='red' style='fill: color-mix(in srgb, var(--c, red), red)'",
    };
    static const char *const rule[] = {"fill=#ff0000 -> ignore"};
    for (int i = 0; i < GW_COUNT_OF(paints); i++) {
        const char *svg = gw_format_text(arena, SPECK "<rect width='5' height='5' %s/>", paints[i]);
        assert_near(terrain_area(level_of(arena, svg, OPTIONS(.rules = rule, .rule_count = 1))), 81,
                    0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_background_may_fall_a_hundredth_short_of_each_side),
        cmocka_unit_test(an_unpainted_frame_is_left_out_wherever_it_lies),
        cmocka_unit_test(a_faint_rectangle_that_buries_the_level_gets_a_warning),
        cmocka_unit_test(each_page_may_have_a_background),
        cmocka_unit_test(a_style_gives_its_colour_or_leaves_the_attribute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
