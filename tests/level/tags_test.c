// Tags in names, attributes and descriptions, and how they are passed down.
#include "support/levels.h"

#include "base/text.h"

static const gw_level *labelled(gw_arena *arena, const char *label)
{
    return level_of(
        arena, gw_format_text(arena, "<rect inkscape:label='%s' width='20' height='10'/>", label),
        NULL);
}

static gw_property property(gw_properties properties, const char *key, gw_value_type type)
{
    const gw_property *found = gw_find_property(properties, key);
    require(found);
    assert_int_equal(found->type, type);
    return *found;
}

TEST(every_spelling_of_a_pair_means_the_same)
{
    static const char *const labels[] = {
        "old crate dynamic density=2", "old DYNAMIC crate Density:2",
        "old crate {dynamic; density: 2}", "density=2,old,crate,dynamic=true",
        "static old crate dynamic density=7 density=2"};
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
        const gw_level *level = labelled(arena, labels[i]);
        const gw_body *crate = body_named(level, "old crate");
        assert_int_equal(crate->type, GW_BODY_DYNAMIC);
        assert_near(level->materials[crate->pieces[0].material]->density, 2, 0);
        assert_near(property(crate->properties, "density", GW_VALUE_NUMBER).number, 2, 0);
        assert_string_equal(warnings_of(arena, level), "");
    }
}

TEST(unknown_keys_are_typed)
{
    const gw_level *level =
        labelled(arena, "door static hp=-2.5 locked=TRUE code=007 to=Cave say=\"7, 8\"");
    gw_properties all = body_named(level, "door")->properties;
    assert_near(property(all, "hp", GW_VALUE_NUMBER).number, -2.5, 0);
    assert_near(property(all, "locked", GW_VALUE_BOOL).number, 1, 0);
    assert_string_equal(property(all, "code", GW_VALUE_TEXT).text, "007");
    assert_string_equal(property(all, "to", GW_VALUE_TEXT).text, "Cave");
    assert_string_equal(property(all, "say", GW_VALUE_TEXT).text, "7, 8");
    assert_int_equal(all.count, 5);
}

TEST(automatic_names_are_only_names)
{
    static const char *const labels[] = {"rect12", "Rectangle 5", "Mask group",    "Group 3",
                                         "Star 1", "motor",       "Level 1: cave", "goat"};
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
        const gw_level *level = labelled(arena, labels[i]);
        assert_near(terrain_area(level), 200, 0);
        assert_string_equal(warnings_of(arena, level), "");
    }
}

TEST(typos_and_bad_values_are_warned_of_where_they_lie)
{
    static const char *const cases[][2] = {{"frcition=1", "did you mean 'friction'"},
                                           {"crate dynamc", "did you mean 'dynamic'"},
                                           {"density=heavy", "'heavy' is no value for density"},
                                           {"friction=-1", "not negative"},
                                           {"group=1.5", "whole number"},
                                           {"material=", "give a name"},
                                           {"material=&quot; &quot;", "give a name"},
                                           {"mask=0x10000000000000000", "64 bits"},
                                           {"sensor=maybe", "true or false"},
                                           {"bullet", "for a whole body"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const gw_level *level = labelled(arena, cases[i][0]);
        assert_int_equal(level->warning_count, 1);
        assert_contains(level->warnings[0]->message, cases[i][1]);
        assert_true(level->warnings[0]->located);
        assert_near(level->warnings[0]->position.x, 10, 0);
        assert_near(terrain_area(level), 200, 0);
    }
}

TEST(filters_keep_all_their_bits)
{
    const gw_level *level = labelled(
        arena,
        "shot dynamic bullet norotate group=-3 category=0x8000000000000001 mask=9007199254740993");
    const gw_body *shot = body_named(level, "shot");
    assert_true(shot->bullet && shot->fixed_rotation && shot->group == -3);
    assert_true(shot->category == UINT64_C(0x8000000000000001));
    assert_true(shot->mask == UINT64_C(9007199254740993));
    assert_true(level->bodies[0]->category == 1 && level->bodies[0]->mask == UINT64_MAX);
}

TEST(attributes_and_descriptions_say_the_same_things)
{
    const gw_level *level = level_of(
        arena,
        "<rect id='sign' data-kinematic='' data-speed='3' width='9' height='9'><desc>A static cut, "
        "see http://example.com. material: wood. says: Mind the gap; lit: false</desc></rect>",
        NULL);
    const gw_body *sign = body_named(level, "sign");
    assert_int_equal(sign->type, GW_BODY_KINEMATIC);
    assert_near(body_area(level, sign, "wood"), 81, 0);
    assert_string_equal(property(sign->properties, "says", GW_VALUE_TEXT).text, "Mind the gap");
    assert_near(property(sign->properties, "speed", GW_VALUE_NUMBER).number, 3, 0);
    assert_int_equal(sign->properties.count, 3);
}

TEST(the_nearest_tag_wins)
{
    const gw_level *level =
        level_of(arena,
                 "<g id='material=ice team=red hp=1'><rect width='10' height='10'/>"
                 "<rect id='post static material=wood hp=2' x='20' width='10' height='10'/></g>"
                 "<g id='ignore'><rect x='40' width='5' height='5'/><rect id='ignore=false' x='50' "
                 "width='2' height='2'/>"
                 "<circle id='goal' r='2'/></g>",
                 NULL);
    const gw_body *post = body_named(level, "post");
    assert_near(body_area(level, level->bodies[0], "ice"), 100, 0);
    assert_near(terrain_area(level), 104, 0);
    assert_near(body_area(level, post, "wood"), 100, 0);
    assert_near(property(post->properties, "hp", GW_VALUE_NUMBER).number, 2, 0);
    assert_string_equal(property(post->properties, "team", GW_VALUE_TEXT).text, "red");
    assert_non_null(gw_find_entity(level, "goal"));
}

TEST(without_tags_names_are_only_names_but_rules_hold)
{
    const gw_level *level = level_of(
        arena,
        "<rect id='hair cut' width='10' height='10'/><circle id='dynamic duo' class='coin' r='2'/>",
        OPTIONS(.no_tags = true, RULES("class=coin -> entity=coin")));
    assert_near(terrain_area(level), 100, 0);
    assert_int_equal(level->entity_count, 1);
    assert_string_equal(level->entities[0]->name, "dynamic duo");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_pair_means_the_same),
        cmocka_unit_test(unknown_keys_are_typed),
        cmocka_unit_test(automatic_names_are_only_names),
        cmocka_unit_test(typos_and_bad_values_are_warned_of_where_they_lie),
        cmocka_unit_test(filters_keep_all_their_bits),
        cmocka_unit_test(attributes_and_descriptions_say_the_same_things),
        cmocka_unit_test(the_nearest_tag_wins),
        cmocka_unit_test(without_tags_names_are_only_names_but_rules_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
