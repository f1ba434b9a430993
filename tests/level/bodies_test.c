// Bodies: what they hold, their materials, centres, circles, lines and ids.
#include "support/levels.h"

#include "base/table.h"
#include "base/text.h"
#include "math/vector.h"

TEST(a_group_is_one_body_and_a_layer_one_for_each_thing)
{
    const gw_level *level = level_of(
        arena,
        "<g id='cart dynamic'><rect width='20' height='10'/><rect x='20' width='10' height='10'/>"
        "<rect id='cut' x='2' y='2' width='5' height='5'/></g>" LAYER(
            "dynamic", "") "<rect id='a' y='50' width='9' height='9'/><g id='b'><rect y='70' "
                           "width='9' height='9'/>"
                           "<rect y='90' width='9' height='9'/></g></g>",
        NULL);
    assert_int_equal(level->body_count, 4);
    assert_near(body_area(level, body_named(level, "cart"), NULL), 275, 0);
    assert_near(body_area(level, body_named(level, "b"), NULL), 162, 0);
    assert_int_equal(body_named(level, "a")->type, GW_BODY_DYNAMIC);
    assert_string_equal(warnings_of(arena, level), "");
}

TEST(sensors_ledges_and_filters_stand_apart_from_the_terrain)
{
    const gw_level *level = level_of(
        arena,
        "<rect width='90' height='10'/><rect id='zone sensor' width='9' height='9'/>"
        "<rect id='glass category=2' width='9' height='9'/><path id='ledge oneway' d='M50 50H20'/>",
        NULL);
    assert_near(terrain_area(level), 900, 0);
    assert_true(body_named(level, "zone")->sensor);
    assert_true(body_named(level, "glass")->category == 2);
    const gw_body *ledge = body_named(level, "ledge");
    assert_true(ledge->one_way && !ledge->chains[0].two_sided);
    assert_true(ledge->chains[0].points[0].x < ledge->chains[0].points[1].x);
}

TEST(overrides_derive_materials_and_weigh_the_centre)
{
    const gw_level *level = level_of(
        arena,
        "<g id='hammer dynamic material=wood'><rect width='10' height='10'/>"
        "<rect id='density=3' x='10' width='10' height='10'/></g>"
        "<rect id='feather dynamic material=wood density=0' y='50' width='10' height='10'/>",
        NULL);
    assert_int_equal(level->material_count, 3);
    assert_string_equal(level->materials[1]->name, "wood density=3");
    assert_int_equal(level->materials[1]->base, 0);
    assert_near(body_named(level, "hammer")->origin.x, 12.5, 1e-12);
    assert_near(body_named(level, "feather")->origin.y, 55, 1e-12);
}

TEST(circles_are_found_however_they_were_drawn)
{
    static const struct {
        const char *shapes;
        double radius;
    } cases[] = {
        {"<circle r='1.5'/>", 1.5},
        {"<path d='M20 0A20 20 0 0 0-20 0A20 20 0 0 0 20 0'/>", 20},
        {"<path transform='scale(2 -2.001)' d='M10 0C10 5.52 5.52 10 0 10S-10 5.52-10 0S-5.52-10 "
         "0-10S10-5.52 10 0z'/>",
         20},
        {"<rect x='-9' y='-9' width='18' height='18' rx='9'/>", 9},
        {"<circle r='9'/><rect width='3' height='3'/>", 9},
        {"<path d='M40 0A40 40 0 0 0-40 0z'/><path d='M40 0A40 40 0 0 1-40 0z'/>", 40},
        {"<rect width='1' height='1'/>", 0},
        {"<polygon points='2,1 1,2 -1,2 -2,1 -2,-1 -1,-2 1,-2 2,-1'/>", 0},
        {"<ellipse rx='20' ry='18'/>", 0},
        {"<circle r='20'/><circle id='cut' r='9'/>", 0},
        {"<circle r='20'/><rect id='cut' x='15' y='-20' width='9' height='40'/>", 0},
        {"<circle r='20'/><rect width='30' height='3'/>", 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *content = gw_format_text(
            arena, "<g id='it dynamic' transform='translate(50 60)'>%s</g>", cases[i].shapes);
        const gw_body *body = body_named(level_of(arena, content, NULL), "it");
        assert_near(body->circle.radius, cases[i].radius, 0.1);
        assert_near(body->circle.center.y, cases[i].radius > 0 ? 60 : 0, 0.1);
    }
    assert_near(level_of(arena, "<circle id='static' r='9'/>", NULL)->bodies[1]->circle.radius, 0,
                0);
}

TEST(a_cut_erases_only_what_is_below_it_in_its_body)
{
    const gw_level *level =
        level_of(arena,
                 "<path d='M0 5H100'/><rect id='fence outline' y='8' width='100' height='50'/>"
                 "<rect id='post static' x='40' width='10' height='10'/><rect id='cut' x='40' "
                 "width='20' height='10'/>"
                 "<path d='M0 2H100'/>",
                 NULL);
    const gw_body *terrain = level->bodies[0];
    double length = 0;
    for (int i = 0; i < terrain->chain_count; i++) {
        const gw_chain *chain = &terrain->chains[i];
        assert_true(!chain->loop && chain->two_sided);
        for (int j = 1; j < chain->count; j++) {
            length += gw_distance(chain->points[j - 1], chain->points[j]);
        }
    }
    assert_int_equal(terrain->chain_count, 4);
    assert_near(length, 80 + 280 + 100, 0);
    assert_near(body_area(level, body_named(level, "post"), NULL), 100, 0);
}

TEST(clips_apply_to_solids_and_lines)
{
    const gw_level *level =
        level_of(arena,
                 "<clipPath id='c'><rect width='50' height='50'/></clipPath><g clip-path='url(#c)'>"
                 "<rect x='40' width='20' height='10'/><rect y='20' width='5' height='5'/><path "
                 "id='wire static' d='M0 40H90'/>"
                 "<rect id='lost dynamic' x='70' width='9' height='9'/></g>",
                 NULL);
    assert_near(terrain_area(level), 125, 0);
    assert_near(body_named(level, "wire")->chains[0].points[1].x, 50, 0);
    assert_int_equal(level->body_count, 2);
    assert_contains(warnings_of(arena, level), "nothing is left of the body");
}

TEST(a_moving_body_without_pieces_is_warned_of)
{
    const gw_level *level = level_of(arena, "<path id='stick dynamic' d='M0 0H90'/>", NULL);
    assert_contains(warnings_of(arena, level), "no convex pieces");
    assert_near(body_named(level, "stick")->origin.x, 45, 0);
}

TEST(ids_are_unique_and_outlive_other_edits)
{
    const char *crates =
        "<g id='g'>%s<rect id='terrain' class='b' width='9' height='9'/><rect id='k' class='b' "
        "width='9' height='9'/>"
        "<rect id='k' class='b' x='9' width='9' height='9'/><rect class='b' width='9' height='9'/>"
        "<rect class='b' width='9' height='9'/><rect inkscape:label='lid' class='b' width='9' "
        "height='9'/></g>";
    const gw_load_options *options = OPTIONS(RULES("class=b -> dynamic"));
    const gw_level *before = level_of(arena, gw_format_text(arena, crates, ""), options);
    const gw_level *after =
        level_of(arena, gw_format_text(arena, crates, "<circle class='b' r='5'/>"), options);
    gw_table seen = {0};
    for (int i = 0; i < before->body_count; i++) {
        gw_table_slot(arena, &seen, before->bodies[i]->id);
        assert_string_equal(before->bodies[i]->id, after->bodies[i + (i > 0)]->id);
    }
    assert_int_equal(seen.count, 7);
    assert_string_equal(before->bodies[0]->id, "terrain");
    assert_string_equal(before->bodies[2]->id, "k");
    assert_string_equal(before->bodies[6]->id, "lid");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_is_one_body_and_a_layer_one_for_each_thing),
        cmocka_unit_test(sensors_ledges_and_filters_stand_apart_from_the_terrain),
        cmocka_unit_test(overrides_derive_materials_and_weigh_the_centre),
        cmocka_unit_test(circles_are_found_however_they_were_drawn),
        cmocka_unit_test(a_cut_erases_only_what_is_below_it_in_its_body),
        cmocka_unit_test(clips_apply_to_solids_and_lines),
        cmocka_unit_test(a_moving_body_without_pieces_is_warned_of),
        cmocka_unit_test(ids_are_unique_and_outlive_other_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
