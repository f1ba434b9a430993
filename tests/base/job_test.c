#include "support/testing.h"

#include "support/failure.h"

static void fail_there(gw_arena *arena, void *place)
{
    gw_fail(arena, GW_BAD_INPUT, *(const gw_place *)place, "it has %d sides; add one", 2);
}

TEST(an_error_names_what_is_known_of_its_place)
{
    gw_place place = {.file = "a.svg", .line = 7, .object = "red\x1B[31m\ncrate"};
    gw_error error = failure_of(fail_there, &place);
    assert_string_equal(error.text, "a.svg:7: error: 'red?[31m?crate': it has 2 sides; add one");
    assert_int_equal(error.line, 7);
    error = failure_of(fail_there, &(gw_place){.line = 3});
    assert_string_equal(error.text, "line 3: error: it has 2 sides; add one");
    error = failure_of(fail_there, &GW_NOWHERE);
    assert_string_equal(error.text, "error: it has 2 sides; add one");
}

static void catch_and_rethrow(gw_arena *arena, void *caught)
{
    *(bool *)caught = !gw_try(arena, fail_there, &(gw_place){.line = 9});
    gw_rethrow(arena);
}

TEST(a_caught_failure_goes_on_unchanged)
{
    bool caught = false;
    assert_int_equal(failure_of(catch_and_rethrow, &caught).line, 9);
    assert_true(caught);
}

TEST(options_may_be_older_but_not_newer)
{
    struct {
        size_t size;
        int64_t old, recent;
    } options = {sizeof options, 1, 2}, given = {sizeof options - sizeof(int64_t), 10, 20};
    gw_error error;
    assert_true(gw_take_options(&options, NULL, &error));
    assert_true(gw_take_options(&options, &given, &error));
    assert_true(options.old == 10 && options.recent == 2);
    given.size = sizeof given + 8;
    assert_false(gw_take_options(&options, &given, &error));
    assert_int_equal(error.status, GW_BAD_ARGUMENT);
    given.size = 0;
    assert_false(gw_take_options(&options, &given, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_names_what_is_known_of_its_place),
        cmocka_unit_test(a_caught_failure_goes_on_unchanged),
        cmocka_unit_test(options_may_be_older_but_not_newer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
