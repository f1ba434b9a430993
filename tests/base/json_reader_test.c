#include "support/testing.h"

#include "base/array.h"
#include "base/json_reader.h"
#include "base/limits.h"
#include "base/text.h"
#include "support/failure.h"

static gw_json open_text(gw_arena *arena, const char *text)
{
    return gw_json_open(arena, bytes_of(text), "a.json");
}

static void skip_all(gw_arena *arena, void *text)
{
    gw_json json = open_text(arena, text);
    gw_json_skip(&json);
    gw_json_finish(&json);
}

TEST(reads_a_hand_written_file)
{
    gw_json json = open_text(arena, "// ours\r\n{\"a\": [1, -2.5e1, .5,], /* two\n lines */\r"
                                    "\xC2\xA0\"b\": true, \"c\": {\"d\": [null, {}]},\n}\n");
    gw_json_enter_object(&json);
    assert_string_equal(gw_json_next_key(&json), "a");
    assert_int_equal(json.place.line, 2);
    double sum = 0;
    for (gw_json_enter_list(&json); gw_json_next_item(&json);) {
        sum += gw_json_number(&json);
    }
    assert_near(sum, -23.5, 0);
    assert_string_equal(gw_json_next_key(&json), "b");
    assert_int_equal(json.place.line, 4);
    assert_true(gw_json_bool(&json));
    assert_string_equal(gw_json_next_key(&json), "c");
    gw_json_skip(&json);
    assert_null(gw_json_next_key(&json));
    assert_true(gw_json_at_end(&json));
}

TEST(decodes_escapes)
{
    gw_json json = open_text(arena, "\"\\\"\\\\\\/\\n\\u00e9\\uD83D\\uDE00\\uD800x\\u0000\"");
    assert_string_equal(gw_json_text(&json, arena),
                        "\"\\/\n\xC3\xA9\xF0\x9F\x98\x80\xEF\xBF\xBDx\xEF\xBF\xBD");
}

TEST(finds_keys_in_any_order_without_moving)
{
    gw_json json = open_text(arena, "{\"x\": {\"y\": 1},\n\"y\": 2}");
    gw_json value;
    require(gw_json_find(&json, "y", &value));
    assert_int_equal(gw_json_int(&value, 0, 9), 2);
    assert_int_equal(value.place.line, 2);
    assert_false(gw_json_find(&json, "z", &value));
    gw_json_enter_object(&json);
    assert_string_equal(gw_json_next_key(&json), "x");
}

static void read_bits(gw_arena *arena, void *text)
{
    gw_json json = open_text(arena, text);
    gw_json_uint64(&json);
}

TEST(keeps_all_64_bits)
{
    gw_json json = open_text(arena, "18446744073709551614 9007199254740993 4.0");
    assert_true(gw_json_uint64(&json) == UINT64_MAX - 1);
    assert_true(gw_json_uint64(&json) == (UINT64_C(1) << 53) + 1);
    assert_true(gw_json_uint64(&json) == 4);
    const char *const wrong[] = {"18446744073709551616", "-1", "1.5", "1e19"};
    for (int i = 0; i < GW_COUNT_OF(wrong); i++) {
        gw_error error = failure_of(read_bits, wrong[i]);
        assert_contains(error.text, "a whole number");
    }
}

TEST(names_the_cause_and_the_line)
{
    static const char *const cases[][2] = {
        {"\n{\xE2\x80\x9Cx\xE2\x80\x9D: 1}", "typographic quotes"},
        {"\n{'x': 1}", "single quotes"},
        {"\n```json", "Markdown fence"},
        {"\n{x: 1}", "key in double quotes"},
        {"\n{\"x\": 0,6}", "decimal comma"},
        {"\n[NaN]", "no NaN"},
        {"\n[-Infinity]", "no NaN"},
        {"\n[True]", "lower case"},
        {"\n[\xE2\x88\x92 1]", "plain minus"},
        {"\n[1e999]", "finite"},
        {"\n[12px]", "no unit"},
        {"\n[#fff]", "colour"},
        {"[1\n2]", "missing comma"},
        {"\n[1,,2]", "a value"},
        {"\n{\"x\" 1}", "colon"},
        {"\n[\"C:\\art\"]", "backslash"},
        {"\n[\"open\n]", "end of the line"},
        {"\n/* open\n\n", "never ends"},
        {"{}\n}", "end of the file"},
        {"{\n<<<<<<< HEAD", "merge conflict"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        gw_error error = failure_of(skip_all, cases[i][0]);
        assert_contains(error.text, cases[i][1]);
        assert_contains(error.text, "a.json:2: error: ");
        assert_int_equal(error.status, GW_BAD_INPUT);
    }
}

TEST(refuses_every_truncation)
{
    const char *text = "{\"a\\u00e9\": [1.5e3, true, null, \"\\n\"], /* c */ \"b\": {}}";
    skip_all(arena, (void *)text);
    for (size_t length = 0; text[length]; length++) {
        assert_int_equal(failure_of(skip_all, gw_copy_slice(arena, text, length)).status,
                         GW_BAD_INPUT);
    }
}

TEST(bounds_nesting)
{
    const char *text = "0";
    for (int i = 0; i < GW_MOST_NESTING; i++) {
        text = gw_format_text(arena, "[%s]", text);
    }
    skip_all(arena, (void *)text);
    assert_int_equal(failure_of(skip_all, gw_format_text(arena, "[%s]", text)).status,
                     GW_OVER_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_a_hand_written_file),
        cmocka_unit_test(decodes_escapes),
        cmocka_unit_test(finds_keys_in_any_order_without_moving),
        cmocka_unit_test(keeps_all_64_bits),
        cmocka_unit_test(names_the_cause_and_the_line),
        cmocka_unit_test(refuses_every_truncation),
        cmocka_unit_test(bounds_nesting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
