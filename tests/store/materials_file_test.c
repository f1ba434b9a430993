#include "support/testing.h"

#include "base/text.h"
#include "store/materials_file.h"
#include "support/failure.h"

static const char sample[] =
    "{'rules': [{'tags': 'entity=coin', 'match': 'layer=Coins'}],\n"
    " 'materials': [\n"
    "  {'friction': 0.1, 'name': 'ice', 'color': '#aef', 'texture': 'art/ice.png',\n"
    "   'restitution': 1.2, 'density': 3, 'drag': 4, 'sticky': true, 'deadly': true,\n"
    "   'indestructible': true, 'sound': ['crack', 2], 'properties': {'cold': true}},\n"
    "  {'name': 'air', 'color': 'white', 'empty': true},\n"
    "  {'name': 'start', 'entity': true}, // no colour\n"
    "]}";

static gw_palette read_text(gw_arena *arena, const char *text, gw_report *report)
{
    *report = (gw_report){.arena = arena};
    return gw_read_materials_file(arena, bytes_of(double_quoted(arena, text)), "m.json", report);
}

static void read_only(gw_arena *arena, void *text)
{
    gw_report report;
    read_text(arena, text, &report);
}

TEST(reads_every_key)
{
    gw_report report;
    gw_palette palette = read_text(arena, sample, &report);
    require(palette.swatches.count == 3 && palette.rules.count == 1);
    assert_int_equal(report.warnings.count, 0);
    assert_string_equal(palette.rules.items[0].match, "layer=Coins");
    assert_string_equal(palette.rules.items[0].tags, "entity=coin");

    const gw_swatch *swatches = palette.swatches.items;
    gw_material ice = swatches[0].material;
    assert_true(ice.friction == 0.1 && ice.restitution == 1.2 && ice.density == 3 && ice.drag == 4);
    assert_true(ice.sticky && ice.deadly && ice.indestructible);
    assert_true(swatches[0].has_color && ice.color.r == 0xAA && ice.color.a == 0xFF);
    assert_string_equal(ice.texture, "art/ice.png");
    const gw_property *sound = gw_find_property(ice.properties, "sound");
    require(sound && sound->type == GW_VALUE_LIST && sound->members.count == 2);
    assert_string_equal(sound->members.items[0].text, "crack");
    assert_non_null(gw_find_property(ice.properties, "cold"));

    assert_true(swatches[1].empty && swatches[1].material.friction == 0.6);
    assert_true(swatches[2].entity && !swatches[2].has_color);
    assert_int_equal(swatches[2].place.line, 7);
}

TEST(warns_of_what_is_probably_a_slip)
{
    static const char *const cases[][3] = {
        {"friction", "frcition", "m.json:3: warning: 'ice': \"frcition\" is not a key"},
        {"friction", "Friction", "did you mean \"friction\"?"},
        {"'air'", "'air '", "ends with a space"},
        {"rules", "rule", "did you mean \"rules\"?"},
        {"white", "#AAEEFF", "m.json:6: warning: 'air': 'ice' has the colour #aaeeff too"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        gw_report report;
        read_text(arena, replaced(arena, sample, cases[i][0], cases[i][1]), &report);
        require(report.warnings.count == 1);
        assert_contains(report.warnings.items[0]->text, cases[i][2]);
    }
}

TEST(refuses_what_cannot_be_used)
{
    static const char *const cases[][3] = {
        {"0.1", "-0.1", "m.json:3: error: 'ice': \"friction\" is negative"},
        {"0.1", "'low'", "\"friction\" has text in quotes; give a number"},
        {"0.1", "0,1", "decimal comma"},
        {"0.1", "1e300", "too large"},
        {"#aef", "#ae", "is not a colour"},
        {"art/ice", "art\\rime", "backslash"},
        {"'air'", "'ice'", "m.json:6: error: 'ice': a material of this name is already on line 3"},
        {"'air'", "' '", "name is empty"},
        {"'name': 'air', ", "", "m.json:6: error: a material has no \"name\""},
        {"'drag'", "'density'", "\"density\" is given twice"},
        {"'cold'", "'sound'", "\"sound\" is given twice"},
        {"'empty'", "'entity': true, 'empty'", "both"},
        {"'tags'", "'tag'", "a rule has no \"tags\""},
        {sample, "[]", "not a materials file"},
        {sample, "", "not a materials file"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        gw_error error = failure_of(read_only, replaced(arena, sample, cases[i][0], cases[i][1]));
        assert_contains(error.text, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_key),
        cmocka_unit_test(warns_of_what_is_probably_a_slip),
        cmocka_unit_test(refuses_what_cannot_be_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
