// The walk: which elements become objects, and what is said of those that do not.
#include "support/svg_import.h"

TEST(every_shape_has_its_outline)
{
    imported svg = import_content(
        arena, "<rect id='a' width='10' height='4' rx='99'/><circle id='b' cx='5' r='2'/>"
               "<ellipse id='c' ry='3'/><line id='d' x1='50%' y2='7'/>"
               "<polyline id='e' points='1,1 5,1 5,3'/><polygon id='f' points='1,1 5,1 5,3'/>"
               "<g opacity='.5'><image id='g' x='1' width='2' height='3' xlink:href='a.png'/></g>"
               "<text id='h'><tspan x='4 5' y='6'>Hi</tspan></text>");
    assert_extent(&svg, "a", "0 0 10 4");
    assert_extent(&svg, "b", "3 -2 7 2");
    assert_extent(&svg, "c", "-3 -3 3 3");
    assert_extent(&svg, "d", "0 0 100 7");
    assert_extent(&svg, "g", "1 0 3 3");
    assert_extent(&svg, "h", "4 6 4 6");
    assert_int_equal(object_of(&svg, "e")->path.count, 3);
    assert_int_equal(object_of(&svg, "f")->path.steps[3].verb, GW_CLOSE);
    const gw_object *image = object_of(&svg, "g");
    assert_true(image->type == GW_OBJECT_IMAGE && image->opacity == 0.5);
    assert_string_equal(image->source, "a.png");
    assert_int_equal(object_of(&svg, "h")->type, GW_OBJECT_TEXT);
    assert_string_equal(import_warnings(&svg), "");
}

TEST(hidden_objects_stay_and_are_flagged)
{
    imported svg = import_content(arena, "<g id='a' display='none' visibility='hidden'>"
                                         "<circle id='b' r='1'/>"
                                         "<circle id='c' r='1' visibility='visible'/></g>");
    assert_true(object_of(&svg, "a")->hidden);
    assert_true(!object_of(&svg, "b")->hidden && object_of(&svg, "b")->invisible);
    assert_false(object_of(&svg, "c")->invisible);
}

TEST(a_switch_takes_its_first_child_that_applies)
{
    imported svg = import_content(
        arena, "<switch><title>t</title><foreignObject requiredExtensions='x'/>"
               "<g systemLanguage='fr, eng'/><g requiredFeatures='x'/>"
               "<a id='yes' systemLanguage='de, en-US'/><g/></switch><g systemLanguage='fr'/>");
    assert_int_equal(svg.drawing.objects.count, 2);
    assert_int_equal(object_of(&svg, "yes")->parent, 0);
    assert_string_equal(import_warnings(&svg), "");
}

TEST(a_copy_is_a_group_around_its_original)
{
    imported svg = import_content(arena, "<g id='a b'><circle id='c' r='1'/></g>"
                                         "<use id='u' href='#a%20b' x='5' transform='scale(2)'/>");
    assert_extent(&svg, "c", "8 -2 12 2");
    const gw_object *copy = object_of(&svg, "a b");
    assert_string_equal(svg.drawing.objects.items[copy->parent].key, "u");
    assert_false(copy->is_layer);
}

TEST(each_loss_is_told_once)
{
    static const char *const cases[][2] = {
        {"<g id='g'><use href='#g'/></g>", "within its own original"},
        {"<use href='other.svg#a'/>", "not in this file"},
        {"<path id='p' d='M0 0h1 oops'/><use href='#p'/><use href='#p'/>", "malformed at 'oops'"},
        {"<g style='marker:url(#m)'><line x2='1'/><line x2='2'/></g>", "markers"},
        {"<g mask='url(#m)'/><g mask='url(#m)'/>", "is no mask"},
        {"<g style='mask-image:url(#m)'/>", "is no mask"},
        {"<g filter='url(#f)'/>", "filters"},
        {"<g><set/><animate/></g>", "animations"},
        {"<rect width='5'/>", "no size"},
        {"<circle r='1' transform='scale(0 1)'/>", "flattens"},
        {"<circle r='1' cx='2furlongs'/>", "not a valid cx"},
        {"<rectangle/><other:rectangle/>", "<rectangle> gives no geometry"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        imported svg = import_content(arena, cases[i][0]);
        assert_contains(import_warnings(&svg), cases[i][1]);
        assert_int_equal(svg.report.warnings.count, 1);
    }
}

TEST(a_flood_of_warnings_is_cut_off)
{
    gw_buffer text = {.arena = arena};
    for (int i = 0; i < 100; i++) {
        gw_append(&text, "<circle/>");
    }
    for (int i = 0; i < 100; i++) {
        gw_append_format(&text, "<circle r='1' cx='x%d'/>", i);
    }
    imported svg = import_content(arena, text.data);
    assert_int_equal(svg.report.warnings.count, 1 + 11);
    assert_contains(import_warnings(&svg), "(100 times)");
    assert_contains(import_warnings(&svg), "not listed");
}

TEST(expansion_is_bounded)
{
    gw_buffer wide = {.arena = arena}, deep = {.arena = arena};
    for (int i = 0; i < 30; i++) {
        gw_append_format(&wide, "<g id='g%d'><use href='#g%d'/><use href='#g%d'/></g>", i, i + 1,
                         i + 1);
    }
    for (int i = 0; i < 300; i++) {
        gw_append_format(&deep, "<use id='u%d' href='#u%d'/>", i, i + 1);
    }
    assert_contains(import_failure(wide.data).text, "objects");
    assert_contains(import_failure(deep.data).text, "nested");
    assert_int_equal(
        import_failure("<g transform='scale(1e35)'><g transform='scale(1e35)'/></g>").status,
        GW_OVER_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_has_its_outline),
        cmocka_unit_test(hidden_objects_stay_and_are_flagged),
        cmocka_unit_test(a_switch_takes_its_first_child_that_applies),
        cmocka_unit_test(a_copy_is_a_group_around_its_original),
        cmocka_unit_test(each_loss_is_told_once),
        cmocka_unit_test(a_flood_of_warnings_is_cut_off),
        cmocka_unit_test(expansion_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
