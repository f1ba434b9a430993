#include "support/testing.h"

#include "geometry/path/cubic.h"
#include "geometry/path/flatten.h"
#include "math/trig.h"
#include "support/paths.h"

enum {
    CURVES = 320
};

static bool chord_passes(gw_path path, double low, double high, double tolerance)
{
    gw_vec2 start = point_of_curve(path, low);
    gw_vec2 end = point_of_curve(path, high);
    for (int i = 1; i < 128; i++) {
        gw_vec2 point = point_of_curve(path, low + (high - low) * i / 128);
        if (gw_distance_to_segment(point, start, end) > tolerance) {
            return false;
        }
    }
    return true;
}

// The segments that bisection by sampled error needs.
static int greedy_count(gw_path path, double tolerance)
{
    int count = 1;
    for (double start = 0; !chord_passes(path, start, 1, tolerance); count++) {
        double good = start;
        double bad = 1;
        for (int round = 0; round < 22; round++) {
            double middle = (good + bad) / 2;
            *(chord_passes(path, start, middle, tolerance) ? &good : &bad) = middle;
        }
        start = good;
    }
    return count;
}

TEST(random_curves_keep_the_tolerance_with_few_segments)
{
    gw_random random = {1};
    int total = 0;
    int greedy_total = 0;
    for (int i = 0; i < CURVES; i++) {
        gw_path path = random_curve(arena, &random, i, 0.5 * (1 << gw_random_below(&random, 11)));
        gw_polyline line = gw_flatten_path(arena, path, GW_IDENTITY, 0.2).items[0];
        assert_true(gw_same_vec2(line.points[0], path.steps[0].to));
        assert_true(gw_same_vec2(line.points[line.count - 1], path.steps[1].to));
        for (int j = 0; j <= 500; j++) {
            assert_true(distance_to_polyline(point_of_curve(path, j / 500.0), line) <= 0.2);
        }
        int greedy = greedy_count(path, 0.2);
        if (line.count - 1 > 1.1 * greedy) {
            FAIL("curve %d has %d segments, where %d will do", i, line.count - 1, greedy);
        }
        total += line.count - 1;
        greedy_total += greedy;
    }
    assert_true(total <= 1.01 * greedy_total);
}

static gw_vec2 random_point(gw_random *random)
{
    double x = gw_random_between(random, -50, 50);
    return (gw_vec2){x, gw_random_between(random, -50, 50)};
}

TEST(the_error_of_a_cubic_lies_between_its_closed_form_bounds)
{
    gw_random random = {2};
    for (int i = 0; i < 1000; i++) {
        gw_step step = {.verb = GW_CUBIC, .to = random_point(&random)};
        step.a = i % 5 == 0 ? (gw_vec2){0, 0} : random_point(&random);
        step.b = random_point(&random);
        step.to = i % 7 == 0 ? (gw_vec2){0, 0} : step.to;
        gw_curve cubic = gw_curve_of_step((gw_vec2){0, 0}, &step, GW_IDENTITY);
        double low = i % 2 ? gw_random_between(&random, 0, 0.9) : 0;
        double high = i % 3 ? gw_random_between(&random, low, 1) : 1;
        double sampled = 0;
        for (int k = 0; k <= 400; k++) {
            gw_vec2 point = gw_curve_point(&cubic, low + (high - low) * k / 400);
            sampled = gw_most(sampled, gw_distance_to_segment(point, gw_curve_point(&cubic, low),
                                                              gw_curve_point(&cubic, high)));
        }
        gw_error_bounds bounds = gw_bound_cubic_error(&cubic, low, high);
        assert_true(bounds.least <= sampled * 1.001 + 1e-9 && sampled <= bounds.most + 1e-9);
    }
}

TEST(an_s_curve_and_an_overshoot_are_not_lines)
{
    gw_path path = path_of(arena, "M 0 0 C 0 100 100 -100 100 0 M 0 0 Q 100 0 10 0");
    gw_polylines lines = gw_flatten_path(arena, path, GW_IDENTITY, 0.2);
    assert_true(lines.items[0].count > 10);
    require(lines.items[1].count == 3);
    assert_near(lines.items[1].points[1].x, 1000 / 19.0, 0.2);
}

TEST(a_circle_has_equal_sides_after_its_transform)
{
    gw_step_array steps = {0};
    gw_add_ellipse(arena, &steps, (gw_vec2){0, 0}, (gw_vec2){1, 2});
    gw_path path = {steps.items, steps.count};
    gw_polyline line = gw_flatten_path(arena, path, gw_scaling(100, 50), 0.2).items[0];
    assert_true(line.closed);
    assert_int_equal(line.count, 52);
    for (int i = 0; i < line.count; i++) {
        assert_near(gw_distance(line.points[i], line.points[gw_after(i, line.count)]),
                    200 * sin(GW_PI / 52), 1e-9);
    }
}

TEST(the_last_segment_is_no_stub)
{
    for (int size = 20; size < 200; size++) {
        gw_path path = path_of(arena, "M 0 0 C 0.3 0.4 0.7 0.4 1 0");
        gw_polyline line = gw_flatten_path(arena, path, gw_scaling(size, size), 0.2).items[0];
        const gw_vec2 *end = line.points + line.count - 1;
        assert_true(gw_distance(end[0], end[-1]) > 0.7 * gw_distance(end[-1], end[-2]));
    }
}

TEST(a_curve_has_the_same_points_either_way)
{
    gw_path path = path_of(arena, "M 0 0 C 10 90 70 -30 100 5 M 100 5 C 70 -30 10 90 0 0");
    const gw_polyline *lines = gw_flatten_path(arena, path, GW_IDENTITY, 0.2).items;
    require(lines[0].count == lines[1].count);
    for (int i = 0; i < lines[0].count; i++) {
        assert_near(gw_distance(lines[0].points[i], lines[1].points[lines[1].count - 1 - i]), 0,
                    1e-9);
    }
}

TEST(each_subpath_gives_a_polyline)
{
    gw_path path = path_of(arena, "M 5 5 M 1 1 L 4 1 L 4 1 L 4 4 L 1 1 Z Z L 0 9 M 7 7 Z");
    gw_polylines lines = gw_flatten_path(arena, path, GW_IDENTITY, 0.2);
    require(lines.count == 4);
    const int counts[4] = {1, 3, 2, 1};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(lines.items[i].count, counts[i]);
        assert_int_equal(lines.items[i].closed, i % 2);
    }
    assert_true(gw_same_vec2(lines.items[2].points[0], (gw_vec2){1, 1}));
}

static void flatten_text(gw_arena *arena, void *text)
{
    gw_flatten_path(arena, path_of(arena, text), GW_IDENTITY, 0.2);
}

TEST(absurd_curves_fail_at_once)
{
    char *paths[] = {"M 0 0 C 1e20 0 0 1e20 1 1", "M 0 0 Q 1e308 -1e308 1 1"};
    for (int i = 0; i < GW_COUNT_OF(paths); i++) {
        gw_error error;
        assert_false(gw_run(NULL, &error, flatten_text, paths[i]));
        assert_int_equal(error.status, GW_OVER_LIMIT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_curves_keep_the_tolerance_with_few_segments),
        cmocka_unit_test(the_error_of_a_cubic_lies_between_its_closed_form_bounds),
        cmocka_unit_test(an_s_curve_and_an_overshoot_are_not_lines),
        cmocka_unit_test(a_circle_has_equal_sides_after_its_transform),
        cmocka_unit_test(the_last_segment_is_no_stub),
        cmocka_unit_test(a_curve_has_the_same_points_either_way),
        cmocka_unit_test(each_subpath_gives_a_polyline),
        cmocka_unit_test(absurd_curves_fail_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
