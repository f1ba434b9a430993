#include "support/testing.h"

#include "math/vector.h"
#include "store/level_json.h"
#include "support/failure.h"

#include <string.h>

// Every member that the format has, as the writer lays it out.
static const char everything[] =
    "{\n"
    "  'format': 'groundwork-level',\n"
    "  'version': 1,\n"
    "  'bounds': [0, -8, 64, 48],\n"
    "  'pixels_per_meter': 16,\n"
    "  'grid': 0.125,\n"
    "  'tolerance': 0.3,\n"
    "  'materials': [\n"
    "    {'name': 'ice', 'color': '#aaeeff', 'texture': 'a.png', 'friction': 0.1, "
    "'restitution': 0.2, 'density': 3, 'drag': 4, 'sticky': true, 'deadly': true, "
    "'indestructible': true, 'properties': {'a': [1, null, {'b': false}], 'c': 'd'}},\n"
    "    {'name': 'wet', 'base': 'ice', 'color': '#01020304', 'friction': 0, 'restitution': 0, "
    "'density': 1, 'properties': {}}\n"
    "  ],\n"
    "  'bodies': [\n"
    "    {\n"
    "      'id': 't',\n      'name': 'terrain',\n      'type': 'static',\n"
    "      'sensor': false,\n      'one_way': false,\n"
    "      'origin': [0, 0],\n      'properties': {},\n"
    "      'regions': [\n"
    "        {'material': 'ice', 'outer': [[0, 0], [12, 0], [0, 12]], "
    "'holes': [[[2, 2], [2, 4.5], [4, 2]]], "
    "'triangles': [0, 1, 5, 0, 5, 3, 1, 2, 4, 1, 4, 5, 2, 0, 3, 2, 3, 4]}\n"
    "      ],\n"
    "      'pieces': [\n"
    "        {'material': 'wet', 'points': [[0, 0], [9, 0], [0, 9]]}\n"
    "      ],\n"
    "      'chains': [\n"
    "        {'loop': true, 'two_sided': false, 'points': [[0, 0], [8, 0], [8, 8], [0, 8]], "
    "'materials': ['wet', 'ice', 'ice', 'ice']},\n"
    "        {'loop': false, 'two_sided': true, 'points': [[1, 1], [2, 1], [3, 2]], "
    "'before': [0, 5], 'materials': ['wet', 'ice']}\n"
    "      ]\n"
    "    },\n"
    "    {\n"
    "      'id': 'w',\n      'name': 'wheel',\n      'type': 'dynamic',\n"
    "      'sensor': true,\n      'one_way': true,\n      'bullet': true,\n"
    "      'fixed_rotation': true,\n      'group': -3,\n"
    "      'category': 9223372036854775809,\n      'mask': 18446744073709551614,\n"
    "      'origin': [5, 0.1],\n      'circle': {'x': 5, 'y': 0.1, 'radius': 2},\n"
    "      'properties': {},\n      'regions': [],\n      'pieces': [],\n      'chains': []\n"
    "    }\n"
    "  ],\n"
    "  'joints': [\n"
    "    {'id': 'h', 'name': 'axle', 'type': 'hinge', 'a': 1, 'b': 0, 'points': [[5, 6]], "
    "'motor': 2, 'min': -0.5, 'collide': true, 'properties': {}},\n"
    "    {'id': 's', 'name': '', 'type': 'spring', 'a': 0, 'b': 1, 'points': [[0, 0], [3, 4]], "
    "'length': 7, 'stiffness': 0, 'damping': 0, 'max': 9, 'properties': {}}\n"
    "  ],\n"
    "  'entities': [\n"
    "    {'id': 'e', 'name': 'bat', 'kind': 'foe', 'layer': 'Air', 'x': 4, 'y': -8, "
    "'angle': 0.7853981633974483, 'width': 2, 'height': 3, 'points': [[1, 2], [3, 4]], "
    "'properties': {}}\n"
    "  ],\n"
    "  'images': [\n"
    "    {'id': 'i', 'name': 'sky', 'layer': 'Art', 'order': 0, "
    "'origin': [1, 2], 'across': [3, 0], "
    "'down': [0, 4], 'opacity': 0.5, 'source': 'sky.png'}\n"
    "  ]\n"
    "}\n";

static gw_level read_text(gw_arena *arena, const char *text)
{
    gw_report report = {.arena = arena};
    gw_level level =
        gw_read_level_json(arena, bytes_of(double_quoted(arena, text)), "l.json", &report);
    assert_int_equal(report.warnings.count, 0);
    return level;
}

static void read_only(gw_arena *arena, void *text)
{
    read_text(arena, text);
}

static const char *written(gw_arena *arena, gw_level level, bool y_up)
{
    gw_buffer text = {.arena = arena};
    gw_write_level_json(&text, &level, y_up);
    return text.data;
}

TEST(every_member_comes_back_byte_for_byte)
{
    gw_level level = read_text(arena, everything);
    assert_string_equal(written(arena, level, false), double_quoted(arena, everything));
    assert_true(level.bodies[1]->category == (UINT64_C(1) << 63) + 1);
    assert_int_equal(level.materials[1]->base, 0);

    const char *up = written(arena, level, true);
    assert_string_equal(written(arena, read_text(arena, up), true), up);
    assert_string_equal(written(arena, read_text(arena, up), false), written(arena, level, false));
}

TEST(y_up_keeps_windings_and_the_materials_of_links)
{
    const char *up = written(arena, read_text(arena, everything), true);
    static const char *const parts[] = {
        "'bounds': [0, -48, 64, 8]",
        "[[0, -8], [8, -8], [8, 0], [0, 0]], 'materials': ['ice', 'ice', 'wet', 'ice']",
        "[[3, -2], [2, -1], [1, -1]], 'after': [0, -5], 'materials': ['ice', 'wet']",
        "'circle': {'x': 5, 'y': -0.1,",
        "[[5, -6]], 'motor': -2, 'max': 0.5,",
        "'damping': 0, 'max': 9,",
        "'y': 8, 'angle': -0.785",
        "[[1, -2], [3, -4]]",
        "'down': [0, -4]",
    };
    for (int i = 0; i < GW_COUNT_OF(parts); i++) {
        assert_contains(up, double_quoted(arena, parts[i]));
    }

    // Taken at face value, its rings and pieces pass the reader's checks of their winding.
    gw_level level = read_text(arena, replaced(arena, up, "\"y_up\": true,", ""));
    const gw_region *region = &level.bodies[0]->regions[0];
    double area = 0;
    for (int t = 0; t < region->triangle_count; t++) {
        gw_vec2 corners[3];
        for (int i = 0; i < 3; i++) {
            int index = region->triangles[3 * t + i];
            corners[i] = region->rings[index / 3].points[index % 3];
        }
        double twice = gw_cross(gw_sub(corners[1], corners[0]), gw_sub(corners[2], corners[0]));
        assert_true(twice > 0);
        area += twice / 2;
    }
    assert_near(area, 72 - 2.5, 0);
}

TEST(a_minimal_level_gets_defaults_with_its_keys_in_any_order)
{
    gw_level level = read_text(
        arena, "{'bodies': [{'regions': [{'outer': [[0, 0], [9.1, 0], [9, 9]], 'material': 'a'}]},"
               "            {'id': 'body-0', 'type': 'dynamic'}],"
               " 'joints': [{'type': 'spring', 'a': 1, 'b': 0, 'points': [[0, 0], [3, 4]]}],"
               " 'entities': [{'x': 4, 'y': -8}], 'materials': [{'name': 'a'}],"
               " 'bounds': [0, 0, 640, 480], 'version': 1, 'format': 'groundwork-level'}");
    assert_near(level.pixels_per_meter, 32, 0);
    assert_near(level.materials[0]->friction, 0.6, 0);
    assert_string_equal(level.bodies[0]->id, "body-0-2");
    assert_true(level.bodies[0]->category == 1 && level.bodies[0]->mask == UINT64_MAX);
    assert_string_equal(level.entities[0]->id, "entity-0");
    assert_string_equal(level.entities[0]->kind, "");
    const gw_joint *spring = level.joints[0];
    assert_true(spring->length == 5 && spring->stiffness == 4 && spring->damping == 0.5);
    assert_false(spring->has_motor || spring->has_min || spring->has_max);

    double x = level.bodies[0]->regions[0].rings[0].points[1].x;
    assert_near(x, 9.1, 1e-4);
    assert_near(fmod(x, level.grid), 0, 0);
}

TEST(a_joint_with_only_the_terrain_to_hold_is_left_out)
{
    const char *text = "{'format': 'groundwork-level', 'version': 1, 'bounds': [0, 0, 9, 9], "
                       "'joints': [{'type': 'hinge', 'a': 1, 'b': 0, 'points': [[4, 4]]}], "
                       "'bodies': [{}]}";
    gw_level *level = gw_read_level(bytes_of(double_quoted(arena, text)), NULL, NULL);
    require(level && level->joint_count == 0 && level->warning_count == 1);
    assert_contains(level->warnings[0]->text, "the joint is left out");
    gw_free(level);
}

TEST(refuses_what_later_code_would_trip_over)
{
    static const char *const cases[][3] = {
        {"'version': 1", "'bounds': 0, 'version': 2", "l.json:3: error: the level is of version 2"},
        {"groundwork-level", "groundwork-recipe", "the format is \"groundwork-recipe\""},
        {"'format'", "'type'", "not a level's JSON"},
        {"'version': 1,", "", "has no \"version\""},
        {"[0, -8, 64, 48]", "[0, 0, 64]", "not a rectangle"},
        {"[0, -8, 64, 48]", "[0, 50, 64, 48]", "not a rectangle"},
        {"meter': 16", "meter': 0", "above 0"},
        {"0.125", "0.1", "not a power of two"},
        {"0.125", "1", "(2, 4.5) is not on the level's grid"},
        {"[12, 0]", "[1e8, 0]", "grid"},
        {"[12, 0]", "[1e12, 0]", "from the origin"},
        {"[12, 0]", "[12,5, 0]", "a point has 3 numbers"},
        {"[12, 0], [0, 12]", "[0, 12], [12, 0]", "l.json:22: error: 'terrain': an outer ring"},
        {"[2, 4.5], [4, 2]", "[4, 2], [2, 4.5]", "a hole does not"},
        {"[12, 0], ", "", "a ring has 2 points"},
        {"[0, 12]", "[0, 12], [0, 0]", "a ring repeats"},
        {"'name': 'wet'", "'name': 'ice'", "two materials"},
        {"'base': 'ice'", "'base': 'wet2'", "\"base\" cannot be"},
        {"'material': 'wet'", "'material': 'mud'", "no material \"mud\""},
        {"[0, 1, 5,", "[0, 1, 6,", "uses point 6"},
        {"[0, 1, 5,", "[0, -1, 5,", "whole number"},
        {"[0, 1, 5,", "[0, 1,", "three for each"},
        {"[9, 0], [0, 9]", "[9, 0], [1, 1], [0, 9]", "not convex"},
        {"[9, 0], [0, 9]", "[9, 0]", "a piece has 2 points"},
        {"[8, 8], ", "", "a chain has 3 points"},
        {"[8, 8]", "[8, 0]", "a chain repeats"},
        {"['wet', 'ice']", "['wet']", "2 links and 1 materials"},
        {"'static'", "'dynamic'", "the first body"},
        {"'dynamic'", "'moving'", "use one of static, kinematic, dynamic"},
        {"'a': 1, 'b': 0", "'a': 2, 'b': 0", "'axle': a joint joins bodies 2 and 0"},
        {"'a': 1, 'b': 0", "'a': 1, 'b': 1", "two different"},
        {"[[5, 6]]", "[]", "a hinge has 0 points"},
        {"'min': -0.5", "'min': 1, 'max': 0", "swap them"},
        {"'id': 'e'", "'id': 'w'", "already used on line"},
        {"'x': 4", "'x': NaN", "NaN"},
        {"'opacity': 0.5", "'opacity': 2", "above 1"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        gw_error error =
            failure_of(read_only, replaced(arena, everything, cases[i][0], cases[i][1]));
        assert_contains(error.text, cases[i][2]);
    }
}

TEST(the_public_reader_takes_utf16_and_reports_unknown_keys)
{
    const char *text = double_quoted(arena, replaced(arena, everything, "bullet", "bulet"));
    char *wide = GW_ZEROED(arena, char, 2 * strlen(text));
    for (size_t i = 0; text[i]; i++) {
        wide[2 * i] = text[i];
    }
    gw_level *level = gw_read_level((gw_bytes){wide, 2 * strlen(text)}, NULL, NULL);
    require(level && level->warning_count == 1);
    assert_contains(level->warnings[0]->text, "did you mean \"bullet\"?");
    gw_free(level);
}

TEST(the_public_reader_refuses_every_truncation)
{
    const char *text = double_quoted(arena, everything);
    for (size_t size = 0; size + 1 < strlen(text); size++) {
        gw_error error;
        assert_null(gw_read_level((gw_bytes){size ? text : NULL, size}, NULL, &error));
        assert_int_equal(error.status, GW_BAD_INPUT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_comes_back_byte_for_byte),
        cmocka_unit_test(y_up_keeps_windings_and_the_materials_of_links),
        cmocka_unit_test(a_minimal_level_gets_defaults_with_its_keys_in_any_order),
        cmocka_unit_test(a_joint_with_only_the_terrain_to_hold_is_left_out),
        cmocka_unit_test(refuses_what_later_code_would_trip_over),
        cmocka_unit_test(the_public_reader_takes_utf16_and_reports_unknown_keys),
        cmocka_unit_test(the_public_reader_refuses_every_truncation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
