// Path data, compared with the same path written plainly.
#include "support/testing.h"

#include "import/svg/path_data.h"

static void check_same(gw_arena *arena, const char *text, const char *plain, const char *error)
{
    gw_step_array got = {0}, wanted = {0};
    const char *rest = gw_svg_parse_path(arena, text, &got);
    assert_string_equal(rest ? rest : "", error);
    assert_null(gw_svg_parse_path(arena, plain, &wanted));
    require(got.count == wanted.count);
    for (int i = 0; i < got.count; i++) {
        gw_step a = got.items[i], b = wanted.items[i];
        if (a.verb != b.verb || !gw_same_vec2(a.to, b.to) || !gw_same_vec2(a.a, b.a) ||
            !gw_same_vec2(a.b, b.b) || a.sweep != b.sweep) {
            FAIL("step %d of '%s' differs from '%s'", i, text, plain);
        }
    }
}

TEST(reads_absolute_steps)
{
    gw_step_array steps = {0};
    assert_null(gw_svg_parse_path(arena, "M1 2 C3 4 5 6 7 8 A5 5 0 0 1 17 8", &steps));
    require(steps.count == 3 && steps.items[1].verb == GW_CUBIC && steps.items[2].verb == GW_ARC);
    assert_true(gw_same_vec2(steps.items[1].a, (gw_vec2){3, 4}));
    assert_true(gw_same_vec2(steps.items[1].b, (gw_vec2){5, 6}));
    assert_near(gw_distance(steps.items[2].b, (gw_vec2){12, 3}), 0, 1e-9);
}

TEST(short_forms_mean_their_long_ones)
{
    static const char *const cases[][2] = {
        {"m1 2 3 4h1v-1H0V0", "M1 2 L4 6 L5 6 L5 5 L0 5 L0 0"},
        {"M.5.5-1e1-.25,2+3", "M0.5 0.5 L-10 -0.25 L2 3"},
        {"M1 1h4v4zzm1 1h1zl2 0", "M1 1 L5 1 L5 5 Z M2 2 L3 2 Z L4 2"},
        {"M0 0c1 1 2 1 3 0s2-1 3 0", "M0 0 C1 1 2 1 3 0 C4 -1 5 -1 6 0"},
        {"M0 0q1 1 2 0t2 0 2 0", "M0 0 Q1 1 2 0 Q3 -1 4 0 Q5 1 6 0"},
        {"M0 0Q1 1 2 0S3 3 4 0T6 0", "M0 0 Q1 1 2 0 C2 0 3 3 4 0 Q4 0 6 0"},
        {"M0 0a-5 5 0 1110 0", "M0 0 A5 5 0 1 1 10 0"},
        {"M1 1A5 5 0 0 0 1 1A0 5 0 0 0 2 2", "M1 1 L2 2"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        check_same(arena, cases[i][0], cases[i][1], "");
    }
}

TEST(keeps_what_comes_before_an_error)
{
    check_same(arena, "M0 0 L1 1 2", "M0 0 L1 1", "2");
    check_same(arena, "M0 0 L1 1 X2 2", "M0 0 L1 1", "X2 2");
    check_same(arena, "M0 0 L1 1 Z 3 3", "M0 0 L1 1 Z", "3 3");
    check_same(arena, "M0 0 A1 1 0 2 0 3 3", "M0 0", "A1 1 0 2 0 3 3");
    check_same(arena, "M0 0 L1e99 0", "M0 0", "L1e99 0");
    check_same(arena, "L1 1", "", "L1 1");

    gw_step_array steps = {0};
    assert_string_equal(gw_svg_parse_points(arena, " 1,2 3-4, 5", &steps), "5");
    assert_int_equal(steps.count, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_absolute_steps),
        cmocka_unit_test(short_forms_mean_their_long_ones),
        cmocka_unit_test(keeps_what_comes_before_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
