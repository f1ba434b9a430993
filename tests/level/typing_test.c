// Tags as people really type them, and as their editors correct them.
#include "support/levels.h"

#include "base/text.h"

#define NO_BREAK "\xC2\xA0"

// `inside` is the rest of the element's opening tag and its content.
static const gw_level *with_rect(gw_arena *arena, const char *inside)
{
    return level_of(arena, gw_format_text(arena, "<rect width='20' height='10' %s</rect>", inside),
                    NULL);
}

static const gw_level *named(gw_arena *arena, const char *name)
{
    return with_rect(arena, gw_format_text(arena, "data-name='%s'>", name));
}

TEST(loose_spellings_give_what_the_clean_one_does)
{
    static const char *const spellings[] = {
        "data-name='a dynamic friction=0.8 material=ice'>",
        "data-name='a dynamic friction=0,8 material=ice'>",
        "data-name='a,dynamic,friction=0,8,material=ice'>",
        "data-name='a dynamic friction = 0,8 material = ice'>",
        "data-name='a dynamic friction =,8 material= ice'>",
        "data-name='a dynamic = on friction : 0,8 material" NO_BREAK ": ice'>",
        "data-name='a" NO_BREAK "dynamic\u2009friction" NO_BREAK
        "=\u202F0.8\u3000material=ice\u200B'>",
        "data-name='a\uFF0Cdynamic\uFF1Bfriction\uFF1D0.8 material=ice'>",
        "data-name='a dynamic friction=“0,8” material=‘ice’'>",
        "data-name='a dynamic friction=0.8 material=« ice »'>",
        "id='a' data-dynamic=' TRUE ' data-friction='0,8" NO_BREAK "' data-material='“ice” '>",
        "id='a'><desc>dynamic = yes; friction: 0,8, which grips. material:" NO_BREAK "„ice“</desc>",
    };
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        const gw_level *level = with_rect(arena, spellings[i]);
        assert_string_equal(warnings_of(arena, level), "");
        assert_int_equal(body_named(level, "a")->type, GW_BODY_DYNAMIC);
        assert_near(body_area(level, body_named(level, "a"), "ice friction=0.8"), 200, 0);
    }
}

TEST(a_maps_text_properties_are_read_as_loosely)
{
    const char map[] =
        "<map orientation='orthogonal' width='9' height='9' tilewidth='16' tileheight='16'>"
        "<objectgroup><object id='1' width='20' height='10'><properties>"
        "<property name='Friction ' value=' 0,8'/><property name='material' value='“ice”'/>"
        "</properties></object><object id='2' type='coin'><properties>"
        "<property name='entity' type='bool' value='true'/>"
        "<property name='category' value='loot'/></properties></object></objectgroup></map>";
    gw_error error;
    gw_bytes source = {map, sizeof map - 1};
    const gw_level *level =
        kept_level(arena, gw_load_level_from_memory(source, NULL, NULL, &error), &error);
    assert_near(body_area(level, level->bodies[0], "ice friction=0.8"), 200, 0);
    assert_non_null(gw_find_entity(level, "coin"));
    assert_string_equal(warnings_of(arena, level), "");
}

TEST(other_words_keep_their_commas_and_quotes)
{
    const gw_level *level =
        named(arena, "Bob’s static hp=3,4 note= sensor say=‘it’s a “trap”’ group=\u22122");
    const gw_body *body = body_named(level, "Bob’s 4");
    assert_true(body->sensor && body->group == -2);
    assert_near(gw_find_property(body->properties, "hp")->number, 3, 0);
    assert_string_equal(gw_find_property(body->properties, "note")->text, "");
    assert_string_equal(gw_find_property(body->properties, "say")->text, "it’s a “trap”");
}

TEST(what_may_be_misread_is_warned_of)
{
    static const char *const cases[][2] = {
        {"density=1,500", "read as a decimal point"},
        {"material=“thin ice", "closing quote"},
        {"Do not start the engine", "'start' acts as a tag"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_contains(warnings_of(arena, named(arena, cases[i][0])), cases[i][1]);
    }
    assert_int_equal(named(arena, "density=0,125")->warning_count, 0);
}

TEST(a_flag_in_prose_acts_with_a_warning)
{
    const gw_level *level = named(arena, "a very dynamic duo");
    assert_int_equal(body_named(level, "a very duo")->type, GW_BODY_DYNAMIC);
    assert_contains(warnings_of(arena, level), "write 'dynamic=true'");
    assert_int_equal(named(arena, "a very dynamic=true duo")->warning_count, 0);
    assert_int_equal(named(arena, "old crate dynamic hp=2 bullet")->warning_count, 0);
}

TEST(false_turns_off_entities_starts_and_joints)
{
    static const struct {
        const char *group, *member;
        int entity_count;
    } cases[] = {
        {"entity=coin", "entity=false", 0}, {"start", "start=false", 0},
        {"goal", "Goal = FALSE", 0},        {"start", "entity=false", 0},
        {"joint=weld", "joint=false", 0},   {"a", "entity=false", 0},
        {"entity=coin", "start=false", 1},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *content =
            gw_format_text(arena, LAYER("%s", "") "<rect id='%s' width='20' height='10'/></g>",
                           cases[i].group, cases[i].member);
        const gw_level *level = level_of(arena, content, NULL);
        assert_int_equal(level->entity_count, cases[i].entity_count);
        assert_near(terrain_area(level), cases[i].entity_count ? 0 : 200, 0);
    }
    const char *ignored = "<g id='ignore'><rect id='entity=false' width='9' height='9'/></g>";
    assert_near(terrain_area(level_of(arena, ignored, NULL)), 0, 0);
}

TEST(a_pin_of_an_unknown_type_is_not_solid)
{
    const gw_level *level = named(arena, "joint=glue");
    assert_contains(warnings_of(arena, level), "no joint is made; give rod, hinge");
    assert_near(terrain_area(level), 0, 0);
    level = named(arena, "vane dynamic joint=hnge");
    assert_true(level->joint_count == 0 && level->warning_count == 1);
    assert_near(body_area(level, body_named(level, "vane"), NULL), 200, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loose_spellings_give_what_the_clean_one_does),
        cmocka_unit_test(a_maps_text_properties_are_read_as_loosely),
        cmocka_unit_test(other_words_keep_their_commas_and_quotes),
        cmocka_unit_test(what_may_be_misread_is_warned_of),
        cmocka_unit_test(a_flag_in_prose_acts_with_a_warning),
        cmocka_unit_test(false_turns_off_entities_starts_and_joints),
        cmocka_unit_test(a_pin_of_an_unknown_type_is_not_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
