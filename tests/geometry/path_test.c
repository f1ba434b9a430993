#include "support/testing.h"

#include "math/trig.h"
#include "support/paths.h"

TEST(flags_choose_among_four_arcs)
{
    for (int i = 0; i < 4; i++) {
        bool large = i & 1;
        bool positive = i & 2;
        gw_step steps[2] = {{.verb = GW_MOVE, .to = {10, 0}}};
        steps[1] =
            gw_arc_step(steps[0].to, (gw_vec2){0, 10}, (gw_vec2){10, -10}, 0.3, large, positive);
        assert_near(steps[1].sweep, large ? 1.5 * GW_PI : GW_PI / 2, 1e-12);
        assert_near(steps[1].a.x, large == positive ? 10 : 0, 1e-12);
        assert_near(gw_distance(point_of_curve((gw_path){steps, 2}, 1), steps[1].to), 0, 1e-12);
    }
}

TEST(small_radii_grow_and_none_gives_a_line)
{
    gw_vec2 from = {0, 0};
    gw_vec2 to = {20, 0};
    gw_step half = gw_arc_step(from, to, (gw_vec2){1, 2}, 0, false, true);
    assert_near(half.sweep, GW_PI, 1e-15);
    assert_near(gw_distance(half.b, (gw_vec2){10, -20}), 0, 1e-12);
    assert_int_equal(gw_arc_step(from, to, (gw_vec2){0, 2}, 0, false, true).verb, GW_LINE);
    assert_int_equal(gw_arc_step(to, to, (gw_vec2){2, 2}, 0, true, true).verb, GW_LINE);
    assert_int_equal(gw_arc_step(from, to, (gw_vec2){1e99, 1e99}, 0, false, true).verb, GW_LINE);
}

TEST(bounds_are_tight)
{
    gw_random random = {3};
    gw_transform skew = {{1, 0.5}, {-2, 1}, {7, 9}};
    for (int i = 0; i < 200; i++) {
        gw_path path = random_curve(arena, &random, i, 10);
        gw_bounds sampled = GW_NO_BOUNDS;
        for (int j = 0; j <= 2000; j++) {
            sampled = gw_bounds_include(sampled,
                                        gw_transform_point(skew, point_of_curve(path, j / 2000.0)));
        }
        gw_bounds bounds = gw_path_bounds(path, skew);
        assert_true(gw_bounds_contain(gw_bounds_grow(bounds, 1e-9), sampled));
        assert_true(gw_bounds_contain(gw_bounds_grow(sampled, 0.01), bounds));
    }
    assert_true(gw_bounds_empty(gw_path_bounds((gw_path){0}, skew)));
}

TEST(rectangles_and_ellipses_fill_their_bounds)
{
    gw_bounds box = {{1, 2}, {11, 8}};
    gw_step_array shapes[3] = {{0}};
    gw_add_rectangle(arena, &shapes[0], box, (gw_vec2){0, 3});
    gw_add_rectangle(arena, &shapes[1], box, (gw_vec2){2, 3});
    gw_add_ellipse(arena, &shapes[2], (gw_vec2){6, 5}, (gw_vec2){5, 3});
    assert_int_equal(shapes[0].count, 5);
    assert_true(gw_same_vec2(shapes[1].items[0].to, (gw_vec2){3, 2}));
    assert_true(gw_same_vec2(shapes[2].items[1].to, (gw_vec2){6, 8}));
    for (int i = 0; i < 3; i++) {
        gw_bounds bounds = gw_path_bounds((gw_path){shapes[i].items, shapes[i].count}, GW_IDENTITY);
        assert_near(gw_distance(bounds.min, box.min) + gw_distance(bounds.max, box.max), 0, 1e-12);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_choose_among_four_arcs),
        cmocka_unit_test(small_radii_grow_and_none_gives_a_line),
        cmocka_unit_test(bounds_are_tight),
        cmocka_unit_test(rectangles_and_ellipses_fill_their_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
