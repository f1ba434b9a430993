// Masks of flat colours let geometry through where they are at least half open.
#include "support/levels.h"

#include "base/text.h"

#define ALL "width='100' height='100' "
#define HALF "width='50' height='100' "

static double area_through(gw_arena *arena, const char *attributes, const char *content)
{
    const char *drawing = gw_format_text(
        arena,
        "<mask id='top'><rect width='100' height='20' fill='white'/></mask>"
        "<mask id='m' %s>%s</mask><g mask='url(#m)' transform='translate(30 40)'><rect " ALL
        "/></g>",
        attributes, content);
    double area = terrain_area(level_of(arena, drawing, NULL));
    assert_near(terrain_area(level_of(arena, drawing, OPTIONS(.art = true))), area, 0);
    return area;
}

TEST(luminance_or_alpha_says_how_open_it_is)
{
    assert_near(area_through(arena, "", "<rect " HALF "fill='#808080'/>"), 5000, 0);
    assert_near(area_through(arena, "", "<rect " HALF "fill='#7f7f7f'/>"), 0, 0);
    assert_near(area_through(arena, "", "<rect " HALF "fill='red'/>"), 0, 0);
    assert_near(area_through(arena, "style='mask-type:alpha'", "<rect " HALF "/>"), 5000, 0);
    assert_near(area_through(arena, "fill='white'", "<rect " HALF "fill-opacity='.4'/>"), 0, 0);
}

TEST(its_shapes_are_composited_with_their_strokes)
{
    assert_near(area_through(arena, "",
                             "<rect " ALL "fill='white'/><circle r='0'/><path d='M0 50H100' "
                             "stroke='black' stroke-width='10'/>"),
                9000, 0);
    assert_near(
        area_through(arena, "fill='white' fill-opacity='.4'", "<rect " ALL "/><rect " HALF "/>"),
        5000, 0);
    assert_near(
        area_through(arena, "fill='white'", "<g opacity='.4'><rect " ALL "/><rect " HALF "/></g>"),
        0, 0);
    assert_near(area_through(arena, "fill='white'", "<rect " ALL "display='none'/>"), 0, 0);
}

TEST(it_has_a_region_and_units_and_may_be_masked_itself)
{
    const char *white = "<rect " ALL "fill='white'/>";
    assert_near(area_through(arena, "x='0' width='25%'", white), 2500, 0);
    assert_near(area_through(arena, "maskUnits='userSpaceOnUse' x='0' width='30'", white), 3000, 0);
    assert_near(area_through(arena, "maskContentUnits='objectBoundingBox'",
                             "<rect width='.5' height='.5' fill='white'/>"),
                2500, 0);
    assert_near(area_through(arena, "mask='url(#top)'", white), 2000, 0);
    assert_near(area_through(arena, "mask='url(#m)'", white), 10000, 0);
    assert_near(area_through(arena, "", "<rect " HALF "fill='white' mask='url(#top)'/>"), 1000, 0);
}

TEST(an_inside_stroke_adds_nothing_outside_its_curve)
{
    const gw_level *plain = level_of(arena, "<circle cx='50' cy='50' r='30'/>", NULL);
    const gw_level *level =
        level_of(arena,
                 "<mask id='in' fill='white'><circle cx='50' cy='50' r='30'/></mask>"
                 "<circle cx='50' cy='50' r='30'/><circle cx='50' cy='50' r='34' mask='url(#in)'/>",
                 NULL);
    assert_near(terrain_area(level), terrain_area(plain), 0);
    assert_int_equal(level->warning_count, 0);
}

TEST(a_mask_that_is_missing_gets_a_warning)
{
    const gw_level *level = level_of(arena, "<rect " ALL "mask='url(#gone)'/>", NULL);
    assert_near(terrain_area(level), 10000, 0);
    assert_contains(warnings_of(arena, level), "is no mask of this file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(luminance_or_alpha_says_how_open_it_is),
        cmocka_unit_test(its_shapes_are_composited_with_their_strokes),
        cmocka_unit_test(it_has_a_region_and_units_and_may_be_masked_itself),
        cmocka_unit_test(an_inside_stroke_adds_nothing_outside_its_curve),
        cmocka_unit_test(a_mask_that_is_missing_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
