#include "support/testing.h"

#include "geometry/path/flatten.h"
#include "geometry/path/stroke.h"
#include "math/trig.h"
#include "support/paths.h"

#define TOLERANCE 0.1

enum {
    CURVES = 160,
    SAMPLES = 600
};

static gw_polylines stroke(gw_arena *arena, const char *path, gw_pen pen)
{
    return gw_stroke_path(arena, path_of(arena, path), &pen, GW_IDENTITY, TOLERANCE);
}

// Also checks that nothing winds the wrong way.
static bool covers(gw_polylines rings, double x, double y)
{
    gw_vec2 point = {x, y};
    int winding = 0;
    for (const gw_polyline *ring = rings.items; ring < rings.items + rings.count; ring++) {
        for (int i = 0; i < ring->count; i++) {
            gw_vec2 a = gw_sub(ring->points[i], point);
            gw_vec2 b = gw_sub(ring->points[gw_after(i, ring->count)], point);
            winding += (a.y <= 0 && b.y > 0 && gw_cross(a, b) > 0) -
                       (b.y <= 0 && a.y > 0 && gw_cross(a, b) < 0);
        }
    }
    assert_true(winding >= 0);
    return winding != 0;
}

// Counts twice what is covered twice.
static double area_of(gw_polylines rings)
{
    double area = 0;
    for (const gw_polyline *ring = rings.items; ring < rings.items + rings.count; ring++) {
        for (int i = 0; i < ring->count; i++) {
            area += gw_cross(ring->points[i], ring->points[gw_after(i, ring->count)]) / 2;
        }
    }
    return area;
}

// A point about as far from the line as the pen reaches, or nearer.
static gw_vec2 point_near(gw_random *random, gw_polyline line, double radius)
{
    int i = gw_random_below(random, line.count - 1);
    gw_vec2 on = gw_lerp(line.points[i], line.points[i + 1], gw_random_between(random, 0, 1));
    double distance = gw_least(gw_random_between(random, 0, 3 * radius), radius);
    distance += gw_random_between(random, -0.3, 0.3);
    return gw_mul_add(on, distance, gw_direction(gw_random_between(random, 0, 7)));
}

static void check_round_pen(gw_arena *arena, gw_random *random, gw_path path, double radius)
{
    gw_pen pen = {.width = 2 * radius, .cap = GW_CAP_ROUND, .join = GW_JOIN_ROUND};
    gw_polylines rings = gw_stroke_path(arena, path, &pen, GW_IDENTITY, TOLERANCE);
    gw_polyline line = gw_flatten_path(arena, path, GW_IDENTITY, 0.002).items[0];
    for (int i = 0; i < 300; i++) {
        gw_vec2 point = point_near(random, line, radius);
        double outside = distance_to_polyline(point, line) - radius;
        if (covers(rings, point.x, point.y) != (outside < 0) && fabs(outside) > TOLERANCE + 0.002) {
            FAIL("wrong at %g outside a pen of radius %g", outside, radius);
        }
    }
}

TEST(a_round_pen_covers_what_is_near_a_curve)
{
    gw_random random = {1};
    for (int i = 0; i < CURVES; i++) {
        gw_path path = random_curve(arena, &random, i, 1 << gw_random_below(&random, 7));
        check_round_pen(arena, &random, path, 0.1 * (1 << gw_random_below(&random, 9)));
    }
}

TEST(a_round_pen_covers_what_is_near_corners)
{
    gw_random random = {2};
    for (int i = 0; i < CURVES; i++) {
        gw_step steps[8] = {{.verb = GW_MOVE}};
        int count = 3 + gw_random_below(&random, 4);
        for (int j = 1; j < count; j++) {
            steps[j] = random_curve(arena, &random, 5, 20).steps[1];
            steps[j].verb = gw_random_below(&random, 3) ? GW_LINE : GW_CUBIC;
        }
        steps[count].verb = GW_CLOSE;
        check_round_pen(arena, &random, (gw_path){steps, count + i % 2},
                        gw_random_between(&random, 0.5, 15));
    }
}

// Whether some normal of the sampled curve reaches the point.
static bool is_swept(const gw_vec2 *points, const gw_vec2 *tangents, gw_vec2 point, double radius)
{
    for (int i = 0; i < SAMPLES; i++) {
        double here = gw_dot(gw_sub(point, points[i]), tangents[i]);
        double next = gw_dot(gw_sub(point, points[i + 1]), tangents[i + 1]);
        if (here * next < 0 &&
            gw_distance(point, gw_lerp(points[i], points[i + 1], here / (here - next))) <= radius) {
            return true;
        }
    }
    return false;
}

TEST(a_flat_pen_covers_what_its_normals_sweep)
{
    gw_random random = {3};
    gw_vec2 points[SAMPLES + 1];
    gw_vec2 tangents[SAMPLES + 1];
    for (int i = 0; i < CURVES / 2; i++) {
        gw_path path = random_curve(arena, &random, 5 + i % 5, 30);
        for (int j = 0; j <= SAMPLES; j++) {
            double t = (double)j / SAMPLES;
            points[j] = point_of_curve(path, t);
            tangents[j] = gw_normalize(gw_sub(point_of_curve(path, t + 1e-7), points[j]));
        }
        gw_pen pen = {.width = gw_random_between(&random, 1, 60)};
        gw_polylines rings = gw_stroke_path(arena, path, &pen, GW_IDENTITY, TOLERANCE);
        for (int j = 0; j < 300; j++) {
            gw_vec2 point =
                point_near(&random, (gw_polyline){points, SAMPLES + 1, false}, pen.width / 2);
            bool covered = covers(rings, point.x, point.y);
            bool agrees = covered == is_swept(points, tangents, point, pen.width / 2);
            for (int k = 0; k < 360 && !agrees; k++) {
                gw_vec2 near = gw_mul_add(point, TOLERANCE, gw_direction_degrees(k));
                agrees = covered == is_swept(points, tangents, near, pen.width / 2);
            }
            if (!agrees) {
                FAIL("curve %d: %g %g is wrongly %s", i, point.x, point.y, covered ? "in" : "out");
            }
        }
    }
}

TEST(caps_and_joins_add_their_areas)
{
    const char *corner = "M 0 0 L 20 0 L 20 20";
    assert_near(area_of(stroke(arena, corner, (gw_pen){.width = 4, .miter_limit = 1.42})), 160,
                1e-9);
    assert_near(area_of(stroke(arena, corner, (gw_pen){.width = 4, .miter_limit = 1.41})), 158,
                1e-9);
    gw_pen pen = {.width = 4, .cap = GW_CAP_SQUARE, .join = GW_JOIN_BEVEL, .miter_limit = 4};
    assert_near(area_of(stroke(arena, corner, pen)), 174, 1e-9);
    pen = (gw_pen){.width = 4, .join = GW_JOIN_MITER_CLIP, .miter_limit = 1};
    assert_near(area_of(stroke(arena, corner, pen)), 160 - pow(sqrt(8) - 2, 2), 1e-9);
    assert_true(covers(stroke(arena, "M 0 0 L 20 0 L 0 0", pen), 21.9, 1.9));
    assert_false(covers(stroke(arena, "M 0 0 L 20 0 L 0 0", pen), 22.1, 0));
}

TEST(a_rectangle_needs_eight_vertices)
{
    gw_pen pen = {.width = 2, .miter_limit = 4};
    gw_polylines rings = stroke(arena, "M 0 0 L 5 0 L 10 0 L 10 10 L 0 10 L 1e-13 0 Z", pen);
    require(rings.count == 2);
    assert_int_equal(rings.items[0].count + rings.items[1].count, 8);
    assert_near(area_of(rings), 80, 1e-9);
}

TEST(handles_of_nearly_no_length_do_not_turn_the_caps)
{
    gw_polylines rings = stroke(arena, "M 0 0 C 0 1e-4 50 1e-4 50 0", (gw_pen){.width = 20});
    assert_near(area_of(rings), 1000, 1e-6);
}

TEST(subpaths_of_no_length_have_only_caps)
{
    const char *dots = "M 0 0 Z M 9 0 L 9 0 M 20 0 C 20 0 20 0 20 0 M 30 0";
    assert_int_equal(stroke(arena, dots, (gw_pen){.width = 4}).count, 0);
    assert_near(area_of(stroke(arena, dots, (gw_pen){.width = 4, .cap = GW_CAP_SQUARE})), 48, 1e-9);
    assert_int_equal(stroke(arena, dots, (gw_pen){.width = 4, .cap = GW_CAP_ROUND}).count, 3);
}

TEST(the_pen_is_transformed_too)
{
    gw_pen pen = {.width = 2, .cap = GW_CAP_ROUND};
    gw_polylines rings =
        gw_stroke_path(arena, path_of(arena, "M 0 0 Z"), &pen, gw_scaling(100, 5), TOLERANCE);
    for (int i = 0; i < 360; i++) {
        gw_vec2 v = gw_direction_degrees(i);
        assert_true(distance_to_polyline((gw_vec2){100 * v.x, 5 * v.y}, rings.items[0]) <=
                    TOLERANCE);
    }
}

TEST(dashes_follow_their_list_and_offset)
{
    gw_pen pen = {.width = 1, .dashes = (double[]){3, 1, 2}, .dash_count = 3, .dash_offset = -13};
    gw_polylines rings = stroke(arena, "M 0 0 C 0 0 1 0 14 0", pen);
    const char *wanted = " ### ##   #  #";
    for (int x = 0; x < 14; x++) {
        assert_int_equal(covers(rings, x + 1e-6, 0.1), wanted[x] == '#');
        assert_int_equal(covers(rings, x + 1 - 1e-6, 0.1), wanted[x] == '#');
    }
}

TEST(dashes_of_no_length_are_caps_that_face_along_the_path)
{
    gw_pen pen = {.width = 2, .cap = GW_CAP_SQUARE, .dashes = (double[]){0, 10}, .dash_count = 2};
    gw_polylines rings = stroke(arena, "M 0 0 L 20 20", pen);
    assert_int_equal(rings.count, 3);
    assert_true(covers(rings, 1.3, 0));
    assert_false(covers(rings, 0.9, 0.9));
}

TEST(the_last_dash_of_a_loop_joins_the_first)
{
    const char *square = "M 0 0 L 10 0 L 10 10 L 0 10 Z";
    gw_pen pen = {2, GW_CAP_BUTT, GW_JOIN_MITER, 4, (double[]){6, 4}, 2, 3};
    gw_polylines rings = stroke(arena, square, pen);
    assert_int_equal(rings.count, 4);
    assert_true(covers(rings, -0.9, -0.9));
    pen.dash_offset = 0;
    assert_near(area_of(stroke(arena, square, pen)), 48, 1e-9);
    pen.dashes = (double[]){0, 0};
    assert_near(area_of(stroke(arena, square, pen)), 80, 1e-9);
}

static void stroke_with(gw_arena *arena, void *pen)
{
    stroke(arena, "M 0 0 L 90 0 Q 100 0 100 100", *(gw_pen *)pen);
}

TEST(absurd_pens_fail)
{
    gw_pen pens[] = {{.width = 1, .dashes = (double[]){1e-300}, .dash_count = 1},
                     {.width = 1e30},
                     {.width = 1e308, .cap = GW_CAP_ROUND}};
    for (int i = 0; i < GW_COUNT_OF(pens); i++) {
        gw_error error;
        assert_false(gw_run(NULL, &error, stroke_with, &pens[i]));
        assert_int_equal(error.status, GW_OVER_LIMIT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_pen_covers_what_is_near_a_curve),
        cmocka_unit_test(a_round_pen_covers_what_is_near_corners),
        cmocka_unit_test(a_flat_pen_covers_what_its_normals_sweep),
        cmocka_unit_test(caps_and_joins_add_their_areas),
        cmocka_unit_test(a_rectangle_needs_eight_vertices),
        cmocka_unit_test(handles_of_nearly_no_length_do_not_turn_the_caps),
        cmocka_unit_test(subpaths_of_no_length_have_only_caps),
        cmocka_unit_test(the_pen_is_transformed_too),
        cmocka_unit_test(dashes_follow_their_list_and_offset),
        cmocka_unit_test(dashes_of_no_length_are_caps_that_face_along_the_path),
        cmocka_unit_test(the_last_dash_of_a_loop_joins_the_first),
        cmocka_unit_test(absurd_pens_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
