// Procedures, samplers and `where`; and what a recipe's reader says of mistakes.
#include "support/volumes.h"

#include "base/file.h"
#include "base/text.h"
#include "math/vector.h"

#include <stdlib.h>

static int material_at(const gw_level *level, float x, float y, float z)
{
    return gw_volume_material_at(level->volume, (gw_vec3){x, y, z});
}

static gw_vec3 place_of(const gw_entity *entity)
{
    return (gw_vec3){(float)entity->position.x, (float)entity->position.y, (float)entity->z};
}

TEST(a_heightmap_stays_within_its_amplitude_and_mirrors_about_its_shift)
{
    const gw_level *level = level_of_recipe(
        arena, "96, 80, 96",
        "{'type': 'heightmap', 'base': 12, 'amplitude': 8, 'wavelength': 16, "
        "'shift': 40, 'mirror': true}, {'type': 'paint', 'material': 'grass', 'depth': 2}");
    gw_bounds heights = GW_NO_BOUNDS;
    for (int i = 0; i < 96 * 96; i += 7) {
        div_t column = div(i, 96);
        gw_vec3 middle = {(float)column.rem + 0.5F, 40, (float)column.quot + 0.5F};
        gw_volume_hit top;
        gw_volume_hit bottom;
        require(gw_cast_volume_ray(level->volume, (gw_vec3){middle.x, 99, middle.z}, middle, &top));
        require(
            gw_cast_volume_ray(level->volume, (gw_vec3){middle.x, 0, middle.z}, middle, &bottom));
        assert_near(top.point.y - 40, 40 - bottom.point.y, 0.1);
        heights = gw_bounds_include(heights, (gw_vec2){0, top.point.y - 40});
        float first = floorf(top.point.y - 0.5F);
        assert_int_equal(material_at(level, middle.x, first - 1, middle.z), GRASS);
        assert_int_equal(material_at(level, middle.x, first - 2, middle.z), STONE);
    }
    assert_near(heights.min.y, 5.5, 1.6);
    assert_near(heights.max.y, 18.5, 1.6);
}

TEST(every_samplers_points_fall_where_they_are_allowed)
{
    static const char *const samplers[] = {"random", "clusters", "spaced"};
    static const struct {
        const char *where;
        double least_rise, most_rise;
        int material;
    } places[] = {
        {"'surface': 'floor', 'material': 'grass'", 0.7, 1, GRASS},
        {"'surface': 'ceiling', 'material': 'stone'", -1, -0.7, STONE},
        {"'surface': 'wall', 'material': 'stone'", -0.71, 0.71, STONE},
        {"'slope': [20, 30], 'material': 'grass'", 0.86, 0.94, GRASS},
    };
    for (int i = 0; i < 3 * GW_COUNT_OF(places); i++) {
        const gw_level *level = level_of_recipe(
            arena, "64, 48, 64",
            gw_format_text(arena,
                           CAVES ", {'type': 'place', 'scale': [1, 2], 'sampler': {'type': '%s', "
                                 "'count': 50}, 'where': {%s, 'height': [8, 36]}}",
                           samplers[i % 3], places[i / 3].where));
        assert_int_equal(level->entity_count, 50);
        for (int k = 0; k < level->entity_count; k++) {
            const gw_entity *entity = level->entities[k];
            gw_volume_hit hit;
            require(gw_overlap_sphere(level->volume, place_of(entity), 0.01F, &hit));
            assert_near(hit.depth, 0.01, 0.001);
            assert_near(entity->position.y, 22, 14);
            assert_near(entity->scale, 1.5, 0.5);
            assert_true(entity->normal.y >= places[i / 3].least_rise &&
                        entity->normal.y <= places[i / 3].most_rise);
        }
    }
}

TEST(stamps_stack_on_each_other)
{
    const gw_level *level = level_of_recipe(
        arena, "64, 40, 64",
        PLAIN
        ", {'type': 'stamp', 'material': 'wood', 'where': {'surface': 'floor'},"
        "'sampler': {'type': 'grid', 'spacing': 32},"
        "'shape': {'type': 'cylinder', 'radius': 2, 'height': 20}},"
        "{'type': 'stamp', 'material': 'grass', 'where': {'surface': 'floor', 'material': 'wood'},"
        "'sampler': {'type': 'spaced', 'spacing': 8}, 'offset': [0, 4, 0]},"
        "{'type': 'place', 'sampler': {'type': 'points', 'points': [[48, 0, 48], [2, 0, 2]]},"
        "'where': {'material': 'grass', 'surface': 'floor'}}");
    for (int i = 0; i < 4; i++) {
        float x = i & 1 ? 48 : 16;
        float z = i & 2 ? 48 : 16;
        assert_int_equal(material_at(level, x, 15, z), WOOD);
        assert_int_equal(material_at(level, x, 24, z), GRASS);
        assert_int_equal(material_at(level, x, 29, z), GW_EMPTY);
    }
    require(level->entity_count == 1);
    assert_near(level->entities[0]->position.y, 27.5, 1);
    assert_contains(warnings_of(arena, level), "only 1 of its 2 points");
}

TEST(a_weak_stamp_only_swells_the_ground)
{
    const gw_level *level = level_of_recipe(
        arena, "32, 32, 32",
        PLAIN ", {'type': 'stamp', 'strength': 0.4, 'shape': {'type': 'sphere', 'radius': 10},"
              "'sampler': {'type': 'points', 'points': [[16, 10, 16]]}}");
    assert_int_equal(material_at(level, 16, 10, 16), STONE);
    assert_int_equal(material_at(level, 16, 13, 16), GW_EMPTY);
}

TEST(where_restricts_fields_to_their_ground_and_heights)
{
    const gw_level *level = level_of_recipe(
        arena, "40, 40, 40",
        "{'type': 'heightmap', 'base': 30, 'amplitude': 0},"
        "{'type': 'paint', 'material': 'wood', 'where': {'surface': 'inside', 'height': [5, 10]}},"
        "{'type': 'noise', 'threshold': -1, 'where': {'material': 'wood'}},"
        "{'type': 'noise', 'threshold': -1, 'mode': 'paint', 'material': 'grass', 'octaves': 1,"
        " 'where': {'surface': 'ceiling', 'reach': 2}},"
        "{'type': 'heightmap', 'material': 'steel', 'base': 99, 'where': {'height': [35, 38]}}");
    static const int column[][2] = {{4, STONE},  {7, GW_EMPTY},  {12, GRASS}, {13, STONE},
                                    {29, STONE}, {34, GW_EMPTY}, {36, STEEL}, {38, GW_EMPTY}};
    for (int i = 0; i < GW_COUNT_OF(column); i++) {
        assert_int_equal(material_at(level, 20, (float)column[i][0], 20), column[i][1]);
    }
}

TEST(editing_one_procedure_reshuffles_no_other)
{
    static const char *const firsts[] = {
        "{'type': 'place', 'kind': 'a'}",
        "{'type': 'place', 'kind': 'a', 'seed': 5, 'sampler': {'type': 'clusters', 'count': 77}}",
        "{'type': 'place', 'kind': 'b'}, {'type': 'place', 'kind': 'a', 'enabled': false}",
    };
    const gw_entity *lasts[GW_COUNT_OF(firsts)];
    for (int i = 0; i < GW_COUNT_OF(firsts); i++) {
        const gw_level *level = level_of_recipe(
            arena, "64, 16, 64",
            gw_format_text(arena, PLAIN ", %s, {'type': 'place', 'kind': 'a'}", firsts[i]));
        lasts[i] = level->entities[level->entity_count - 1];
        assert_string_equal(lasts[i]->id, lasts[0]->id);
        assert_true(lasts[i]->z == lasts[0]->z && lasts[i]->angle == lasts[0]->angle);
        assert_true(level->entities[9]->z != lasts[i]->z);
    }
}

static bool count_steps(void *steps, int done, int total)
{
    (void)done;
    (void)total;
    return ++*(int *)steps < 100;
}

TEST(a_cache_skips_unchanged_procedures_and_changes_no_result)
{
    int steps;
    gw_recipe_options options = gw_default_recipe_options();
    options.cache = gw_make_recipe_cache(NULL, NULL);
    options.progress = count_steps;
    options.context = &steps;
    gw_arena_defer(arena, gw_free, options.cache);
    static const int runs[][3] = {{20, 3, 5}, {20, 4, 5}, {20, 5, 2}, {21, 5, 5}, {20, 6, 2}};
    gw_error error;
    for (int i = 0; i < GW_COUNT_OF(runs); i++) {
        const char *procedures = gw_format_text(
            arena,
            "{'type': 'heightmap', 'base': %d}, {'type': 'place'}, {'type': 'paint', 'where': "
            "{'material': 'wood'}}, {'type': 'stamp', 'shape': {'type': 'sphere', 'radius': %d}}",
            runs[i][0], runs[i][1]);
        gw_bytes text = bytes_of(recipe_text(arena, "40, 40, 40", procedures));
        steps = 0;
        const gw_level *cached =
            kept_level(arena, gw_run_recipe(text, &options, NULL, &error), &error);
        const gw_level *fresh = level_of_recipe(arena, "40, 40, 40", procedures);
        assert_int_equal(steps, runs[i][2]);
        assert_int_equal(gw_volume_checksum(cached->volume), gw_volume_checksum(fresh->volume));
        assert_int_equal(cached->entity_count, fresh->entity_count);
        assert_contains(warnings_of(arena, cached), "'procedure 3': \"where\" matches nothing");
    }
    steps = 100;
    assert_null(
        gw_run_recipe(bytes_of(recipe_text(arena, "8, 8, 8", PLAIN)), &options, NULL, &error));
    assert_int_equal(error.status, GW_CANCELLED);
}

TEST(a_mistake_is_named_with_its_place_and_the_nearest_spelling)
{
    static const char *const cases[][2] = {
        {"{'type': 'hieghtmap'}", "line 2: error: 'procedure 1': \"type\" cannot be \"hieghtmap\"; "
                                  "did you mean \"heightmap\"?"},
        {PLAIN ",\n{'name': 'turf', 'type': 'paint', 'material': 'gras'}",
         "line 3: error: 'procedure 2, turf': there is no material \"gras\"; did you mean "
         "\"grass\"?"},
        {"{'type': 'heightmap', 'amplitdue': 3}", "did you mean \"amplitude\"?"},
        {"{'type': 'stamp', 'shape': {'type': 'sphere', 'raduis': 3}}", "did you mean \"radius\"?"},
        {"{'type': 'stamp', 'shape': {'radius': 3}}",
         "the shape has no \"type\"; use one of sphere"},
        {"{'type': 'stamp', 'shape': {'type': 'level'}}", "has no \"source\""},
        {"{'type': 'paint', 'depth': 'deep'}", "\"depth\""},
        {"{'type': 'paint', 'depth': [3, 1]}", "write [low, high]"},
        {"{'type': 'paint', 'depth': 1, 'depth': 1}", "given twice"},
        {"{'type': 'paint', 'where': {'height': 3}}", "write [low, high]"},
        {"{'type': 'stamp', 'strength': 2}", "give a number from 0 to 1"},
        {"{'type': 'stamp', 'offset': [1, 2]}", "three parts"},
        {"{'type': 'noise', 'octaves': 1.5}", "whole number"},
        {"], 'sede': [", "did you mean \"seed\"?"},
    };
    gw_error error;
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        gw_bytes text = bytes_of(recipe_text(arena, "8, 8, 8", cases[i][0]));
        assert_null(gw_run_recipe(text, NULL, NULL, &error));
        assert_contains(error.text, cases[i][1]);
    }
    static const char *const sizes[] = {"0, 8, 8", "8, 8", "8, 8.5, 8", "4096, 4096, 4096"};
    for (int i = 0; i < GW_COUNT_OF(sizes); i++) {
        assert_null(gw_run_recipe(bytes_of(recipe_text(arena, sizes[i], "")), NULL, NULL, &error));
        assert_contains(error.text, "\"size\" is ");
    }
    const gw_level *level = level_of_recipe(arena, "8, 8, 8", "{'type': 'noise', 'author': [1]}");
    assert_contains(warnings_of(arena, level), "\"author\" is not a key of noise, so it is kept");
}

TEST(a_drawing_becomes_voxels)
{
    const char *path = gw_format_text(arena, "%s/recipe.json", temporary_folder(arena));
    gw_write_file(arena, gw_path_beside(arena, path, "step.svg"),
                  bytes_of(svg_document(arena, "<path d='M0 0H100V200H400V300H0z'/>")));
    const char *text =
        recipe_text(arena, "40, 30, 20",
                    "{'type': 'stamp', 'sampler': {'type': 'points', 'points': [[20, 15, 10]]},"
                    "'shape': {'type': 'level', 'source': 'step.svg', 'width': 40, 'depth': 10}}");
    gw_write_file(arena, path, bytes_of(text));
    gw_error error;
    const gw_level *level = kept_level(arena, gw_load_level(path, NULL, &error), &error);
    assert_int_equal(level->file_count, 2);
    assert_int_equal(material_at(level, 5, 25, 10), STONE);
    assert_int_equal(material_at(level, 15, 15, 10), GW_EMPTY);
    gw_volume *volume = volume_of(arena, level, false);
    remeshed(arena, volume);
    assert_near(closed_volume(arena, volume), 6000, 60);

    gw_write_file(arena, path, bytes_of(replaced(arena, text, "step.svg", "recipe.json")));
    assert_null(gw_load_level(path, NULL, &error));
    assert_contains(error.text, "give a 2D level");
}

TEST(a_recipes_tree_is_written_as_the_examples_are)
{
    gw_bytes text;
    require(gw_read_file(arena, PROJECT_FOLDER "/examples/biomes/hills.json", &text));
    gw_properties *tree = gw_read_recipe_tree(text, NULL, NULL, NULL);
    require(tree);
    gw_bytes *written = gw_write_recipe_tree(*tree, NULL, NULL);
    require(written);
    assert_string_equal(written->data, text.data);
    gw_free(written);
    gw_free(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heightmap_stays_within_its_amplitude_and_mirrors_about_its_shift),
        cmocka_unit_test(every_samplers_points_fall_where_they_are_allowed),
        cmocka_unit_test(stamps_stack_on_each_other),
        cmocka_unit_test(a_weak_stamp_only_swells_the_ground),
        cmocka_unit_test(where_restricts_fields_to_their_ground_and_heights),
        cmocka_unit_test(editing_one_procedure_reshuffles_no_other),
        cmocka_unit_test(a_cache_skips_unchanged_procedures_and_changes_no_result),
        cmocka_unit_test(a_mistake_is_named_with_its_place_and_the_nearest_spelling),
        cmocka_unit_test(a_drawing_becomes_voxels),
        cmocka_unit_test(a_recipes_tree_is_written_as_the_examples_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
