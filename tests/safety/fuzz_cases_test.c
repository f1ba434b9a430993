// Replays the fuzzers' seeds, and every input that once made one fail.
#include "support/testing.h"
#include "targets.h"

#include "base/file.h"
#include "base/text.h"

TEST(every_case_passes_its_target)
{
    const char *root = PROJECT_FOLDER "/fuzz/cases";
    gw_string_array targets;
    require(gw_list_folder(arena, root, &targets));
    int count = 0;
    for (int t = 0; t < targets.count; t++) {
        const char *folder = gw_format_text(arena, "%s/%s", root, targets.items[t]);
        gw_string_array names;
        require(gw_list_folder(arena, folder, &names));
        for (int i = 0; i < names.count && targets.items[t][0] != '.'; i++) {
            gw_bytes input;
            if (names.items[i][0] != '.') {
                require(gw_read_file(arena, gw_format_text(arena, "%s/%s", folder, names.items[i]),
                                     &input));
                assert_true(run_fuzz_target(targets.items[t], input));
                count++;
            }
        }
    }
    assert_true(count >= 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_passes_its_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
