// The defaults as other languages get them, and what tools.h offers.
#include "support/levels.h"

#include "base/file.h"
#include "base/text.h"

#include <groundwork/tools.h>

TEST(init_fills_exactly_the_size_that_it_is_given)
{
    union {
        gw_load_options options;
        unsigned char bytes[sizeof(gw_load_options) + 16];
    } room;
    memset(&room, 0xAA, sizeof room);
    size_t older = offsetof(gw_load_options, pixels_per_meter);
    gw_init_load_options(&room.options, older);
    assert_int_equal(room.options.size, older);
    assert_near(room.options.scale, 1, 0);
    assert_int_equal(room.bytes[older], 0xAA);
    assert_near(level_of(arena, "", &room.options)->pixels_per_meter, 32, 0);

    gw_init_load_options(&room.options, sizeof room - 8);
    assert_int_equal(room.bytes[sizeof room - 9], 0);
    assert_int_equal(room.bytes[sizeof room - 8], 0xAA);
    assert_contains(refusal_of(arena, "", &room.options).text, "no older than its headers");
}

static void count_call(void *calls, int index)
{
    ((int *)calls)[index]++;
}

static void run_backwards(void *runs, int count, void (*task)(void *data, int index), void *data)
{
    ++*(int *)runs;
    while (count > 0) {
        task(data, --count);
    }
}

TEST(parallel_work_goes_to_the_hosts_runner)
{
    int calls[9] = {0};
    int runs = 0;
    gw_run_in_parallel(NULL, 9, count_call, calls);
    gw_run_in_parallel(&(gw_host){.runner = {run_backwards, &runs}}, 9, count_call, calls);
    assert_int_equal(runs, 1);
    for (int i = 0; i < 9; i++) {
        assert_int_equal(calls[i], 2);
    }
}

static gw_status verdict_on(const char *path, const char *protected_file)
{
    gw_error error;
    bool is_free = gw_check_destination(path, &protected_file, 1, &error);
    assert_int_equal(is_free, error.status == GW_OK);
    return error.status;
}

TEST(a_destination_is_checked_before_it_exists)
{
    const char *folder = temporary_folder(arena);
    const char *path = gw_format_text(arena, "%s/a.json", folder);
    assert_int_equal(verdict_on(path, "elsewhere/a.json"), GW_OK);
    assert_int_equal(verdict_on(path, gw_format_text(arena, "%s/./a.json", folder)),
                     GW_BAD_ARGUMENT);
    assert_int_equal(verdict_on(folder, path), GW_FILE_ERROR);
    assert_int_equal(verdict_on(gw_format_text(arena, "%s/none/a.json", folder), path),
                     GW_FILE_ERROR);
    gw_bytes content;
    assert_false(gw_read_file(arena, path, &content));
}

TEST(a_typo_comes_before_a_prefix)
{
    const char *const *words = STRINGS("roughen", "rough", "tolerance");
    assert_string_equal(gw_suggest_word("roug", words, 3), "rough");
    assert_string_equal(gw_suggest_word("tol", words, 3), "tolerance");
    assert_null(gw_suggest_word("to", words, 3));
    assert_null(gw_suggest_word("depth", words, 3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(init_fills_exactly_the_size_that_it_is_given),
        cmocka_unit_test(parallel_work_goes_to_the_hosts_runner),
        cmocka_unit_test(a_destination_is_checked_before_it_exists),
        cmocka_unit_test(a_typo_comes_before_a_prefix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
