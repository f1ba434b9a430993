// Names as each editor writes them, and which groups are layers.
#include "support/svg_import.h"

#include "import/svg/names.h"

TEST(repairs_ids)
{
    static const char *const cases[][2] = {
        {"crate_dynamic_material_x3D_wood_1_", "crate dynamic material=wood"},
        {"crate_00000012345678901234567890123456789012345678901234_", "crate"},
        {"lift_x5F_a_density_x3D_2", "lift_a density=2"},
        {"_x31_st_x20AC__xD83D__xDE00_", "1st\xE2\x82\xAC\xF0\x9F\x98\x80"},
        {"crate-dynamic-Copy-5", "crate dynamic"},
        {"lift-motor=-2-Copy", "lift motor=-2"},
        {"big crate_2", "big crate"},
        {"big box_2", "big box_2"},
        {"room_2", "room 2"},
        {"one-way_door", "one-way door"},
        {"caf\xC3\x83\xC2\xA9", "caf\xC3\xA9"},
        {"caf\xC3\xA9", "caf\xC3\xA9"},
        {"", ""},
    };
    gw_table ids = {0};
    *gw_table_slot(arena, &ids, "big crate") = 0;
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        assert_string_equal(gw_svg_repair_id(arena, cases[i][0], &ids), cases[i][1]);
    }
}

TEST(takes_the_first_name_and_repairs_only_ids)
{
    imported svg = import_content(
        arena, "<g id='a' inkscape:label='a_1-x' serif:id='no'/>"
               "<g id='b' inkscape:label='#rect12' serif:id='b_2' data-name='no'/>"
               "<g id='c' data-name='c_3' data-density='2'><title>no</title><desc>k: v</desc></g>"
               "<g id='d'><title>\n d_4 </title></g><g id='e_5'/>");
    static const char *const labels[] = {"a_1-x", "b_2", "c_3", "d_4", "e 5"};
    require(svg.drawing.objects.count == 5);
    for (int i = 0; i < 5; i++) {
        assert_string_equal(svg.drawing.objects.items[i].label, labels[i]);
    }
    const gw_object *c = object_of(&svg, "c");
    require(c->attributes.count == 1);
    assert_string_equal(c->attributes.items[0].key, "density");
    assert_string_equal(c->description, "k: v");
}

TEST(the_root_is_an_object_only_for_its_tags)
{
    imported svg = import_document(arena, "<svg id='start'><title>a=b</title><g/></svg>");
    assert_int_equal(svg.drawing.objects.count, 1);
    svg = import_document(arena, "<svg id='material_x3D_ice'><g id='g'/></svg>");
    assert_string_equal(svg.drawing.objects.items[object_of(&svg, "g")->parent].label,
                        "material=ice");
}

static bool inner_is_layer(gw_arena *arena, const char *opening)
{
    imported svg = import_document(
        arena, gw_format_text(arena, "%s<g id='inner'><g id='deep'/></g><g/></g></svg>", opening));
    assert_false(object_of(&svg, "deep")->is_layer);
    return object_of(&svg, "inner")->is_layer;
}

TEST(layers_lie_at_the_top_or_in_an_editors_frame)
{
    assert_true(
        inner_is_layer(arena, "<svg fill='none'><rect width='1' height='1'/><g id='Cave'>"));
    assert_true(inner_is_layer(arena, "<svg><g id='Page-1' fill='none' fill-rule='evenodd'>"));
    assert_true(inner_is_layer(arena, "<svg><g id='Artboard1'>"));
    assert_true(inner_is_layer(arena, "<svg><g transform='scale(2)'>"));
    assert_false(inner_is_layer(arena, "<svg><g id='Layer_1'>"));
    assert_false(inner_is_layer(arena, "<svg><g inkscape:groupmode='layer'>"));
    assert_false(inner_is_layer(arena, "<svg fill='none'><g id='Art'/><g id='Cave'>"));

    imported svg =
        import_content(arena, "<g id='top'><g id='sub' inkscape:groupmode='layer'/></g>");
    assert_true(object_of(&svg, "top")->is_layer && object_of(&svg, "sub")->is_layer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repairs_ids),
        cmocka_unit_test(takes_the_first_name_and_repairs_only_ids),
        cmocka_unit_test(the_root_is_an_object_only_for_its_tags),
        cmocka_unit_test(layers_lie_at_the_top_or_in_an_editors_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
