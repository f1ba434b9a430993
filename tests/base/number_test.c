#include "support/testing.h"

#include "base/array.h"
#include "base/number.h"
#include "math/random.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const char *written(gw_arena *arena, double value)
{
    gw_buffer text = {.arena = arena};
    gw_append_number(&text, value);
    return text.data;
}

static double any_size(gw_random *random)
{
    int exponent = (int)gw_random_between(random, -80, 80);
    return ldexp(gw_random_between(random, -1, 1), exponent);
}

TEST(reads_as_strtod_does)
{
    gw_random random = {1};
    for (int i = 0; i < 20000; i++) {
        const char *text =
            gw_format_text(arena, i % 2 ? "%.*e" : "%.*f", i % 25, any_size(&random));
        double value = NAN;
        require(gw_parse_number(text, &value));
        assert_near(value, strtod(text, NULL), 0);
    }
}

TEST(a_distant_digit_breaks_a_tie)
{
    double value = 0;
    require(gw_parse_number("9007199254740993", &value));
    assert_near(value, 0x1p53, 0);
    require(gw_parse_number(gw_format_text(arena, "9007199254740993.%01000d", 1), &value));
    assert_near(value, 0x1p53 + 2, 0);
}

TEST(stops_where_the_number_does)
{
    const char *text = "+.5.25e1-2em";
    const double wanted[] = {0.5, 2.5, -2};
    double value = 0;
    for (int i = 0; i < GW_COUNT_OF(wanted); i++) {
        require(gw_scan_number(&text, &value));
        assert_near(value, wanted[i], 0);
    }
    assert_string_equal(text, "em");
    const char *const wrong[] = {"", ".", "-", "e5", "1e999", "nan", "1,5", "0x10"};
    for (int i = 0; i < GW_COUNT_OF(wrong); i++) {
        assert_false(gw_parse_number(wrong[i], &value));
    }
}

TEST(what_is_written_reads_back)
{
    gw_random random = {2};
    const double extremes[] = {DBL_MAX, DBL_MIN, DBL_TRUE_MIN, 0x1p42, 0x1p-20, 0x1p-21};
    for (int i = 0; i < 20000; i++) {
        double value = i < GW_COUNT_OF(extremes) ? extremes[i] : any_size(&random);
        value = i % 2 && i > 9 ? (float)value : value;
        assert_near(strtod(written(arena, value), NULL), value, 0);
    }
}

TEST(writes_the_fewest_digits_that_printf_needs)
{
    gw_random random = {3};
    for (int i = 0; i < 20000; i++) {
        double value = ldexp((double)(gw_random_bits(&random) >> 11 | 1), i % 35 - 56);
        value = i % 3 == 0 ? round(value * 1000) / 1000 : i % 3 == 1 ? -(float)value : value;
        const char *expected = "0";
        for (int digits = 15; strtod(expected, NULL) != value; digits++) {
            expected = gw_format_text(arena, "%.*g", digits, value);
        }
        if (fmod(value, 0x1p-20) != 0) {
            assert_string_equal(written(arena, value), expected);
        }
    }
}

TEST(plain_numbers_look_plain)
{
    assert_string_equal(written(arena, -0.0), "0");
    assert_string_equal(written(arena, 0.6), "0.6");
    assert_string_equal(written(arena, -640.125), "-640.125");
    assert_string_equal(gw_number_text(arena, 1.99951), "2");
    assert_string_equal(gw_number_text(arena, -0.0001), "0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_as_strtod_does),
        cmocka_unit_test(a_distant_digit_breaks_a_tie),
        cmocka_unit_test(stops_where_the_number_does),
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(writes_the_fewest_digits_that_printf_needs),
        cmocka_unit_test(plain_numbers_look_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
