// The procedure that holds an editor's strokes.
#include "support/volumes.h"

#include "base/text.h"
#include "math/random.h"

#include <string.h>

#define SIZE "48, 40, 48"
#define SCULPT(strokes) PLAIN ", {'type': 'sculpt', " strokes "}"

static int material_at(const gw_level *level, float x, float y, float z)
{
    return gw_volume_material_at(level->volume, (gw_vec3){x, y, z});
}

// In eighths of a voxel, which text holds exactly.
static float eighths(gw_random *random, int low, int high)
{
    return (float)low + (float)gw_random_below(random, 8 * (high - low)) / 8;
}

// Makes it in the volume with a game's edits, and returns its JSON.
static const char *random_stroke(gw_arena *arena, gw_volume *volume, gw_random *random)
{
    static const char *const modes[] = {"add", "carve", "paint"};
    int mode = gw_random_below(random, 3);
    int material = gw_random_below(random, STEEL);
    gw_capsule brush = {.radius = eighths(random, 0, 7)};
    const char *points = "";
    for (int i = 0, count = gw_random_below(random, 5); i < count; i++) {
        float x = eighths(random, -8, 56);
        float y = eighths(random, -8, 48);
        gw_vec3 point = {x, y, eighths(random, -8, 56)};
        brush = (gw_capsule){i > 0 ? brush.to : point, point, brush.radius};
        gw_free(mode == 0   ? gw_fill_volume(volume, brush, material, NULL)
                : mode == 1 ? gw_carve_volume(volume, brush, NULL)
                            : gw_paint_volume(volume, brush, material, NULL));
        points = gw_format_text(arena, "%s%s[%.3f, %.3f, %.3f]", points, i > 0 ? ", " : "",
                                (double)x, (double)y, (double)point.z);
    }
    return gw_format_text(arena, "{'mode': '%s', 'material': '%s', 'radius': %.3f, 'points': [%s]}",
                          modes[mode], (const char *[]){"stone", "grass", "wood"}[material],
                          (double)brush.radius, points);
}

TEST(strokes_make_the_voxels_that_edits_do)
{
    const gw_level *ground = level_of_recipe(arena, SIZE, CAVES);
    for (int round = 0; round < round_count(12); round++) {
        gw_random random = {(uint64_t)round};
        gw_volume *edited = volume_of(arena, ground, false);
        const char *strokes = random_stroke(arena, edited, &random);
        for (int i = 0; i < 7; i++) {
            strokes =
                gw_format_text(arena, "%s, %s", strokes, random_stroke(arena, edited, &random));
        }
        const gw_level *sculpted = level_of_recipe(
            arena, SIZE,
            gw_format_text(arena, CAVES ", {'type': 'sculpt', 'strokes': [%s]}", strokes));
        assert_int_equal(gw_volume_checksum(sculpted->volume), gw_volume_checksum(edited));
        assert_int_not_equal(gw_volume_checksum(edited), gw_volume_checksum(ground->volume));
    }
}

TEST(where_restricts_strokes)
{
    const gw_level *level = level_of_recipe(
        arena, SIZE,
        SCULPT("'where': {'height': [12, 16]}, 'strokes': [{'material': 'wood', 'radius': 9, "
               "'points': [[24, 14, 24]]}]") ", {'type': 'sculpt', 'where': {'material': 'wood'}, "
                                             "'strokes': [{'mode': 'paint', 'material': 'grass', "
                                             "'points': [[24, 11, 24]]}]}");
    const int column[] = {STONE, GW_EMPTY, GW_EMPTY, GRASS, GRASS, GRASS, WOOD, GW_EMPTY};
    for (int i = 0; i < GW_COUNT_OF(column); i++) {
        assert_int_equal(material_at(level, 24, 9.5F + (float)i, 24), column[i]);
    }
}

TEST(a_mistake_in_a_stroke_is_named)
{
    static const char *const cases[][2] = {
        {SCULPT("'strokes': [{'radus': 2}]"), "did you mean \"radius\""},
        {SCULPT("'strokes': [{'points': [[1, 2]]}]"), "needs three parts"},
        {SCULPT("'strokes': [{'material': 'glass'}]"), "grass"},
        {SCULPT("'strokes': [{'radius': -1}]"), "\"radius\" cannot be -1"},
        {SCULPT("'strokes': [3]"), "procedure 2"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        const char *text = recipe_text(arena, SIZE, cases[i][0]);
        gw_error error;
        assert_null(gw_run_recipe((gw_bytes){text, strlen(text)}, NULL, NULL, &error));
        assert_non_null(strstr(error.text, cases[i][1]));
    }
}

TEST(strokes_survive_the_failure_of_any_allocation)
{
    const char *procedures = SCULPT("'strokes': [{'points': [[4, 9, 4], [40, 9, 4]]}]");
    const gw_level *wanted = level_of_recipe(arena, "40, 20, 8", procedures);
    const char *text = recipe_text(arena, "40, 20, 8", procedures);
    gw_level *level = NULL;
    for (long refused = 1; !level; refused++) {
        rationed_memory memory = {.refused_request = refused};
        gw_host host = {.allocator = rationed_allocator(&memory), .threads = 1};
        gw_error error;
        level = gw_run_recipe((gw_bytes){text, strlen(text)}, NULL, &host, &error);
        if (level) {
            assert_int_equal(gw_volume_checksum(level->volume), gw_volume_checksum(wanted->volume));
            gw_free(level);
        } else {
            assert_int_equal(error.status, GW_OUT_OF_MEMORY);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strokes_make_the_voxels_that_edits_do),
        cmocka_unit_test(where_restricts_strokes),
        cmocka_unit_test(a_mistake_in_a_stroke_is_named),
        cmocka_unit_test(strokes_survive_the_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
