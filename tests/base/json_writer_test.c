#include "support/testing.h"

#include "base/json_reader.h"
#include "base/json_writer.h"
#include "math/random.h"

#include <math.h>

TEST(lays_out_lines_and_single_lines)
{
    gw_buffer text = {.arena = arena};
    gw_json_writer out = {.buffer = &text};
    gw_json_begin_object(&out, NULL, GW_JSON_LINES);
    gw_json_begin_list(&out, "none", GW_JSON_LINES);
    gw_json_end_list(&out);
    gw_json_begin_list(&out, "some", GW_JSON_ONE_LINE);
    gw_json_put_number(&out, NULL, 0.1);
    gw_json_put_number(&out, NULL, INFINITY);
    gw_json_begin_object(&out, NULL, GW_JSON_LINES);
    gw_json_put_bool(&out, "yes", true);
    gw_json_end_object(&out);
    gw_json_end_list(&out);
    gw_json_put_uint64(&out, "bits", UINT64_MAX);
    gw_json_end_object(&out);
    assert_string_equal(text.data, "{\n  \"none\": [],\n  \"some\": [0.1, null, {\"yes\": true}],\n"
                                   "  \"bits\": 18446744073709551615\n}");
}

static char *quoted(gw_arena *arena, const char *text)
{
    gw_buffer buffer = {.arena = arena};
    gw_json_put_text(&(gw_json_writer){.buffer = &buffer}, NULL, text);
    return buffer.data;
}

TEST(escapes_what_it_must)
{
    assert_string_equal(quoted(arena, "\"\\\n\x1B\xC2\x9B\xC3\xA9\xFF"),
                        "\"\\\"\\\\\\n\\u001b\\u009b\xC3\xA9\xEF\xBF\xBD\"");
}

TEST(any_bytes_give_printable_json_that_reads_back)
{
    gw_random random = {7};
    for (int round = 0; round < 2000; round++) {
        char name[12] = "";
        for (size_t i = 0; i + 1 < sizeof name; i++) {
            name[i] = (char)(int)gw_random_between(&random, 1, 256);
        }
        const char *written = quoted(arena, name);
        char *printable = gw_copy_text(arena, written);
        gw_make_printable(printable);
        assert_string_equal(printable, written);
        gw_json json = gw_json_open(arena, bytes_of(written), "");
        assert_string_equal(quoted(arena, gw_json_text(&json, arena)), written);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lays_out_lines_and_single_lines),
        cmocka_unit_test(escapes_what_it_must),
        cmocka_unit_test(any_bytes_give_printable_json_that_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
