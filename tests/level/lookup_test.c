// Finding objects by id or name, and a body's bounds.
#include "support/levels.h"

TEST(an_id_comes_before_a_name_and_a_name_before_its_other_case)
{
    const gw_level *level =
        level_of(arena,
                 "<rect y='200' width='400' height='9'/>"
                 "<rect id='a' data-name='DOOR dynamic' width='20' height='20'/>"
                 "<rect id='b' data-name='Door dynamic' x='30' width='20' height='20'/>"
                 "<rect id='c' data-name='b dynamic' x='60' width='20' height='20'/>"
                 "<path id='d' data-name='link' d='M10 10H40' stroke='red'/>"
                 "<rect id='e' data-name='Key entity=item' x='90' width='4' height='4'/>",
                 NULL);
    require(level->body_count == 4 && level->joint_count == 1);
    assert_int_equal(gw_body_index(level, "terrain"), 0);
    assert_int_equal(gw_body_index(level, "door"), 1);
    assert_int_equal(gw_body_index(level, "Door"), 2);
    assert_int_equal(gw_body_index(level, "b"), 2);
    assert_int_equal(gw_body_index(level, "B"), 3);
    assert_int_equal(gw_joint_index(level, "link"), 0);
    assert_int_equal(gw_joint_index(level, "d"), 0);
    assert_int_equal(gw_entity_index(level, "key"), 0);
    assert_int_equal(gw_entity_index(level, "item"), -1);
    assert_int_equal(gw_body_index(level, "link"), -1);
    assert_int_equal(gw_body_index(level, ""), -1);
    assert_int_equal(gw_body_index(level, NULL), -1);
    assert_int_equal(gw_body_index(NULL, "a"), -1);
}

static void check_bounds(const gw_body *body, gw_bounds wanted, double tolerance)
{
    gw_bounds got = gw_body_bounds(body);
    assert_near(got.min.x, wanted.min.x, tolerance);
    assert_near(got.min.y, wanted.min.y, tolerance);
    assert_near(got.max.x, wanted.max.x, tolerance);
    assert_near(got.max.y, wanted.max.y, tolerance);
}

TEST(bounds_cover_regions_lines_and_circles)
{
    const gw_level *level = level_of(
        arena,
        "<rect x='10' y='20' width='30' height='40'/><path d='M-5 70H9' stroke='red'/>"
        "<circle data-name='ball dynamic' cx='100' cy='50' r='10' transform='rotate(20 100 50)'/>",
        NULL);
    check_bounds(level->bodies[0], (gw_bounds){{-5, 20}, {40, 70}}, 0);
    check_bounds(body_named(level, "ball"), (gw_bounds){{90, 40}, {110, 60}}, 0.2);
    check_bounds(level_of(arena, "", NULL)->bodies[0], (gw_bounds){{0, 0}, {0, 0}}, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_id_comes_before_a_name_and_a_name_before_its_other_case),
        cmocka_unit_test(bounds_cover_regions_lines_and_circles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
