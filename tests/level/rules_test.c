// What rules match, and how they rank against tags.
#include "support/levels.h"

#include "base/text.h"

#include <string.h>

static const char *const drawing = LAYER(
    "Top Floor",
    "") "<rect id='back-wall' class='big red' fill='#f00' width='1' height='1'/>"
        "<polygon points='10,0 12,0 12,1 10,1' data-lethal='true' fill='none' stroke='#00f'/></g>"
        "<rect x='20' width='4' height='1' data-lethal='false'><desc>type: spring; n: "
        "2.0</desc></rect>";

TEST(each_subject_picks_its_objects)
{
    static const struct {
        const char *match;
        double area;
    } cases[] = {
        {"layer=top floor", 3},
        {"layer=T*", 3},
        {"name=back-wall", 1},
        {"name = *wall", 1},
        {"class=red", 1},
        {"class=b*", 1},
        {"element=rect", 5},
        {"fill=red", 1},
        {"fill=#FF0000", 1},
        {"fill=none", 2},
        {"property=lethal", 2},
        {"property=lethal=false", 4},
        {"property=type=spr*", 4},
        {"property=type: spring", 4},
        {"property=n=2", 4},
        {"property=type=rod", 0},
        {"class=re", 0},
        {"stroke=blue", 2},
        {"stroke=none", 5},
        {"element=rect & fill=red", 1},
        {"element=rect&&property=n", 4},
        {"layer=top* & element=rect", 1},
        {"fill=none & layer=*", 2},
        {"element=rect & stroke=blue", 0},
        {"layer=“top floor”", 3},
        {"name=wall", 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *rule = gw_format_text(arena, "%s -> material=lava", cases[i].match);
        const gw_level *level = level_of(arena, drawing, OPTIONS(RULES(rule)));
        assert_near(body_area(level, level->bodies[0], "lava"), cases[i].area, 0);
        assert_int_equal(level->warning_count, cases[i].area == 0);
        assert_contains(warnings_of(arena, level), cases[i].area == 0 ? "matches nothing" : "");
    }
}

TEST(own_tags_beat_rules_and_later_rules_beat_earlier)
{
    const gw_level *level = level_of(
        arena, "<rect id='material=wood' width='1' height='1'/><rect x='5' width='2' height='1'/>",
        OPTIONS(RULES("element=rect -> material=ice", "element=* -> material=lava")));
    assert_near(body_area(level, level->bodies[0], "wood"), 1, 0);
    assert_near(body_area(level, level->bodies[0], "lava"), 2, 0);
}

TEST(a_rule_on_a_layer_is_for_each_thing_and_one_on_a_name_for_the_whole)
{
    const char *crates =
        "<g id='Crates'><rect width='9' height='9'/><rect x='20' width='9' height='9'/></g>";
    assert_int_equal(level_of(arena, crates, OPTIONS(RULES("layer=Crates -> dynamic")))->body_count,
                     3);
    assert_int_equal(level_of(arena, crates, OPTIONS(RULES("name=Crates -> dynamic")))->body_count,
                     2);
}

TEST(copies_share_their_tags_and_warnings_but_are_each_matched_by_fill)
{
    const gw_level *level = level_of(
        arena,
        "<defs><rect id='tile' inkscape:label='frictoin=1 material=ice' width='2' height='1'/>"
        "<rect id='plain' width='3' height='1'/></defs>"
        "<use href='#tile'/><use href='#tile' y='2'/><use href='#tile' y='4'/>"
        "<use href='#plain' y='6'/><use href='#plain' y='8' fill='red'/>"
        "<use href='#plain' y='10'/>",
        OPTIONS(RULES("fill=red -> material=lava")));
    assert_near(body_area(level, level->bodies[0], "ice"), 6, 0);
    assert_near(body_area(level, level->bodies[0], "lava"), 3, 0);
    assert_near(body_area(level, level->bodies[0], "ground"), 6, 0);
    const char *typo = strstr(warnings_of(arena, level), "did you mean");
    require(typo);
    assert_null(strstr(typo + 1, "did you mean"));
}

TEST(an_ampersand_in_a_name_joins_nothing)
{
    const gw_level *level =
        level_of(arena, "<g id='Rock &amp; ice'><rect width='2' height='1'/></g>",
                 OPTIONS(RULES("layer=Rock & ice → material=ice")));
    assert_near(body_area(level, level->bodies[0], "ice"), 2, 0);
}

TEST(malformed_rules_are_refused)
{
    static const char *const cases[][2] = {
        {"class=a entity=b", "no arrow"}, {"colour=red -> cut", "what to match"},
        {"name -> cut", "what to match"}, {"name=a & fil=red -> cut", "what to match"},
        {"name=a ->", "no tags"},         {"fill=reddish -> cut", "no colour"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        gw_error error = refusal_of(arena, drawing, OPTIONS(RULES(cases[i][0])));
        assert_int_equal(error.status, GW_BAD_ARGUMENT);
        assert_contains(error.text, cases[i][1]);
    }
    const gw_level *level = level_of(arena, drawing, OPTIONS(RULES("class=red -> coin")));
    assert_contains(warnings_of(arena, level), "'coin' is no tag");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_subject_picks_its_objects),
        cmocka_unit_test(own_tags_beat_rules_and_later_rules_beat_earlier),
        cmocka_unit_test(a_rule_on_a_layer_is_for_each_thing_and_one_on_a_name_for_the_whole),
        cmocka_unit_test(copies_share_their_tags_and_warnings_but_are_each_matched_by_fill),
        cmocka_unit_test(an_ampersand_in_a_name_joins_nothing),
        cmocka_unit_test(malformed_rules_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
