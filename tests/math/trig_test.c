#include "support/testing.h"

#include "math/random.h"
#include "math/trig.h"

#include <math.h>

TEST(agrees_with_libm)
{
    gw_random random = {1};
    for (int i = 0; i < 20000; i++) {
        double angle = gw_random_between(&random, -100, 100);
        gw_vec2 v = gw_direction(angle);
        assert_near(v.x, cos(angle), 5e-16);
        assert_near(v.y, sin(angle), 5e-16);
        assert_near(gw_angle(v), atan2(v.y, v.x), 1e-15);
        assert_near(gw_acos(v.x), acos(v.x), 1e-15);
        assert_near(gw_direction_degrees(angle * 9).y, sin(angle * GW_PI / 20), 1e-14);
    }
}

TEST(right_angles_in_degrees_are_exact)
{
    assert_true(gw_direction_degrees(90).x == 0 && gw_direction_degrees(90).y == 1);
    assert_true(gw_direction_degrees(-540).x == -1 && gw_direction_degrees(-540).y == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_libm),
        cmocka_unit_test(right_angles_in_degrees_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
