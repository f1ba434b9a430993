// Warnings are few enough to be read, and speak to whoever called.
#include "support/levels.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

TEST(a_repeated_warning_is_given_once_with_its_count)
{
    gw_buffer content = {.arena = arena};
    for (int i = 0; i < 50; i++) {
        gw_append_format(&content, "<rect id='r%d' data-frcition='1' width='9' height='9'/>\n", i);
    }
    gw_append(&content, "<rect data-densty='1' width='9' height='9'/>");
    const gw_level *level = level_of(arena, content.data, NULL);
    assert_int_equal(level->warning_count, 2);
    const char *ending =
        "'friction'? (50 times, also 'r1' on line 2, 'r2' on line 3, 'r3' on line 4 and more)";
    assert_contains(level->warnings[0]->text, ending);
    assert_contains(level->warnings[0]->message, ending);
    assert_string_equal(level->warnings[0]->object, "r0");
    assert_null(strstr(level->warnings[1]->text, "times"));
}

TEST(decoration_is_a_note_beside_a_clear_collision_layer)
{
    static const char *const layers[] = {"Collisions", "physics", "Rock solid=true", "Walls"};
    for (int i = 0; i < 4; i++) {
        const char *content = gw_format_text(
            arena, "<g id='%s'><circle r='5'/></g><g id='Sky'><circle r='9'/></g>", layers[i]);
        const gw_level *level = level_of(arena, content, NULL);
        assert_int_equal(level->warning_count, i == 3);
        assert_contains(i == 3 ? warnings_of(arena, level) : notes_of(arena, level), "of 'Sky'");
    }
}

TEST(a_shared_materials_file_may_have_rules_for_other_levels)
{
    const char *folder = temporary_folder(arena);
    gw_bytes rules = bytes_of("{\"rules\": [{\"match\": \"class=boss\", \"tags\": \"goal\"}]}");
    gw_bytes drawing = bytes_of(svg_document(arena, "<circle r='5'/>"));
    const char *path = gw_format_text(arena, "%s/cave.svg", folder);
    gw_error error;
    gw_write_file(arena, gw_format_text(arena, "%s/materials.json", folder), rules);
    const gw_level *level =
        kept_level(arena, gw_load_level_from_memory(drawing, path, NULL, &error), &error);
    assert_string_equal(warnings_of(arena, level), "");
    assert_contains(notes_of(arena, level), "'class=boss'");

    gw_write_file(arena, gw_format_text(arena, "%s/cave.materials.json", folder), rules);
    level = kept_level(arena, gw_load_level_from_memory(drawing, path, NULL, &error), &error);
    assert_contains(warnings_of(arena, level), "matches nothing");
}

TEST(a_games_own_mask_or_category_is_no_mistake)
{
    const gw_level *level = level_of(
        arena, "<circle id='a static category=enemy group=red' data-mask='2.png' r='5'/>", NULL);
    const gw_body *body = body_named(level, "a");
    assert_string_equal(warnings_of(arena, level), "");
    assert_true(body->category == 1 && body->mask == UINT64_MAX && body->group == 0);
    assert_string_equal(gw_find_property(body->properties, "mask")->text, "2.png");
}

TEST(messages_name_options_and_not_flags)
{
    const char *warnings = warnings_of(arena, level_of(arena, "", NULL));
    assert_contains(warnings, "the option 'layers'");
    assert_null(strstr(warnings, "--"));
}

TEST(a_level_far_from_the_origin_is_warned_of)
{
    const char *far = "<rect y='-250000' width='400' height='20'/>";
    assert_contains(warnings_of(arena, level_of(arena, far, NULL)),
                    "250000 pixels from the origin, and beyond 65536");
    gw_load_options options = gw_default_load_options();
    options.pixels_per_meter = 128;
    assert_int_equal(level_of(arena, far, &options)->warning_count, 0);
    assert_int_equal(level_of(arena, "<rect x='65000' width='9' height='9'/>", NULL)->warning_count,
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repeated_warning_is_given_once_with_its_count),
        cmocka_unit_test(decoration_is_a_note_beside_a_clear_collision_layer),
        cmocka_unit_test(a_shared_materials_file_may_have_rules_for_other_levels),
        cmocka_unit_test(a_games_own_mask_or_category_is_no_mistake),
        cmocka_unit_test(messages_name_options_and_not_flags),
        cmocka_unit_test(a_level_far_from_the_origin_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
