// Occluders and jumps in the outputs.
#include "support/platforms.h"

#include <string.h>

static const char *exported(gw_arena *arena, const gw_level *level, gw_format format,
                            const gw_export_options *options)
{
    gw_error error;
    const gw_bytes *bytes =
        kept_result(arena, gw_export_level(level, format, options, &error), &error);
    return (const char *)bytes->data;
}

static const gw_level *two_blocks_and_a_line(gw_arena *arena)
{
    return level_of(arena,
                    "<rect y='200' width='100' height='100'/>"
                    "<rect id='static' x='100' y='200' width='100' height='100'/>"
                    "<path fill='none' d='M10 120H90'/>",
                    NULL);
}

TEST(each_format_has_the_merged_outlines_when_asked)
{
    const gw_level *level = two_blocks_and_a_line(arena);
    const struct {
        gw_format format;
        const char *text;
    } cases[] = {
        {GW_FORMAT_JSON,
         "{\"closed\": true, \"points\": [[0, 200], [200, 200], [200, 300], [0, 300]]}"},
        {GW_FORMAT_JSON, "{\"closed\": false, \"points\": [[10, 120], [90, 120]]}"},
        {GW_FORMAT_LUA, "occluders"},
        {GW_FORMAT_TSCN, "closed = false\npolygon = PackedVector2Array(10, 120, 90, 120)"},
        {GW_FORMAT_TSCN, "type=\"LightOccluder2D\" parent=\"Occluders\""},
        {GW_FORMAT_SVG, "casts a shadow"},
    };
    gw_export_options options = gw_default_export_options();
    options.occluders = true;
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        assert_contains(exported(arena, level, cases[i].format, &options), cases[i].text);
        assert_null(strstr(exported(arena, level, cases[i].format, NULL), cases[i].text));
    }
    options.y_up = true;
    const char *json = exported(arena, level, GW_FORMAT_JSON, &options);
    assert_contains(json, "true, \"points\": [[0, -300], [200, -300], [200, -200], [0, -200]]}");
    gw_error error;
    assert_int_equal(
        kept_level(arena, gw_read_level(bytes_of(json), NULL, &error), &error)->warning_count, 0);
}

TEST(a_picture_shows_a_platform_map)
{
    const gw_level *level = two_blocks_and_a_line(arena);
    gw_export_options options = gw_default_export_options();
    gw_platform_map map = *platform_map_of(arena, platform_graph_of(arena, level, NULL));
    options.platform_map = &map;
    const char *picture = exported(arena, level, GW_FORMAT_SVG, &options);
    assert_contains(picture, "jumps, to the dot");
    map.link_count = 0;
    assert_true(strlen(picture) > strlen(exported(arena, level, GW_FORMAT_SVG, &options)) + 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_has_the_merged_outlines_when_asked),
        cmocka_unit_test(a_picture_shows_a_platform_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
