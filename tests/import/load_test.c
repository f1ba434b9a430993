// Loading: kinds of source, options, the materials file, and a level's JSON.
#include "support/levels.h"

#include "base/file.h"
#include "base/text.h"
#include "store/level_json.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const playground =
    "<path d='M0 200Q200 100 400 200V300H0z'/><circle id='ball dynamic density=2 hp=3' cx='50' "
    "cy='50' r='10'/>"
    "<path d='M50 50V5'/><circle id='start' r='2'/><path d='M100 9h50l1 1h50' fill='none'/>"
    "<g id='oneway'><rect id='outline' x='200' y='50' width='50' height='9'/><rect x='300' y='50' "
    "width='50' height='9'/></g>";

static const char *saved(gw_arena *arena, const char *folder, const char *name, const char *text)
{
    const char *path = gw_format_text(arena, "%s/%s", folder, name);
    gw_write_file(arena, path, bytes_of(text));
    return path;
}

static const gw_level *from_file(gw_arena *arena, const char *path, const gw_load_options *options)
{
    gw_error error;
    return kept_level(arena, gw_load_level(path, options, &error), &error);
}

static const gw_level *from_text(gw_arena *arena, const char *text, const gw_load_options *options)
{
    gw_error error;
    return kept_level(arena, gw_load_level_from_memory(bytes_of(text), NULL, options, &error),
                      &error);
}

static const char *json_of(gw_arena *arena, const gw_level *level)
{
    gw_buffer json = {.arena = arena};
    gw_write_level_json(&json, level, false);
    return json.data;
}

TEST(other_files_are_refused_by_what_they_are)
{
    static const char *const cases[][2] = {
        {"", "empty"},       {"\xEF\xBB\xBF \n", "empty"}, {"\xFF\xD8\xFF\xE0", "JPEG"},
        {"%PDF-1.7", "PDF"}, {"hello", "not an SVG"},      {"<html/>", "<html>"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        gw_error error;
        assert_null(gw_load_level_from_memory(bytes_of(cases[i][0]), "a.svg", NULL, &error));
        assert_int_equal(error.status, GW_BAD_INPUT);
        assert_contains(error.text, "a.svg");
        assert_contains(error.text, cases[i][1]);
    }
}

TEST(bad_arguments_are_refused)
{
    gw_load_options cases[8];
    for (int i = 0; i < 8; i++) {
        cases[i] = gw_default_load_options();
    }
    cases[0].scale = 0;
    cases[1].scale = NAN;
    cases[2].tolerance = INFINITY;
    cases[3].pixels_per_meter = 0;
    cases[4].solid = (gw_solid)99;
    cases[5].layer_count = 1;
    cases[6].rule_count = -1;
    cases[7].size = 0;
    for (int i = 0; i < 8; i++) {
        assert_int_equal(refusal_of(arena, "", &cases[i]).status, GW_BAD_ARGUMENT);
    }
    assert_null(gw_load_level(NULL, NULL, NULL));
    gw_error error;
    assert_null(
        gw_load_level(gw_format_text(arena, "%s/none.svg", temporary_folder(arena)), NULL, &error));
    assert_int_equal(error.status, GW_FILE_ERROR);
}

TEST(the_materials_file_is_found_beside_the_source)
{
    const char *folder = temporary_folder(arena);
    const char *path = saved(
        arena, folder, "cave.SVG",
        svg_document(
            arena,
            "<rect fill='red' width='10' height='10'/><rect fill='white' width='10' height='2'/>"
            "<circle fill='lime' cx='50' r='2'/><rect id='material=lva' y='50' width='1' "
            "height='1'/>"));
    saved(arena, folder, "materials.json", "{\"materials\": [{\"name\": \"shared\"}]}");
    assert_string_equal(from_file(arena, path, NULL)->materials[0]->name, "shared");

    const char *own =
        saved(arena, folder, "cave.materials.json",
              "{\"materials\": [{\"name\": \"lava\", \"color\": \"#f00\", \"deadly\": true},"
              "{\"name\": \"air\", \"color\": \"#fff\", \"empty\": true}, {\"name\": \"unused\"},"
              "{\"name\": \"start\", \"color\": \"#0f0\", \"entity\": true}],\n"
              "\"rules\": [{\"match\": \"class=none\", \"tags\": \"cut\"}]}");
    const gw_level *level = from_file(arena, path, NULL);
    assert_int_equal(level->material_count, 3);
    assert_true(level->materials[0]->deadly);
    assert_near(body_area(level, level->bodies[0], "lava"), 80, 0);
    assert_non_null(gw_find_entity(level, "start"));
    assert_contains(warnings_of(arena, level), "cave.materials.json:2: warning:");
    assert_contains(warnings_of(arena, level), "did you mean 'lava'");
    assert_int_equal(level->file_count, 2);
    assert_string_equal(level->files[0], path);
    assert_string_equal(level->files[1], own);

    gw_error error =
        refusal_of(arena, "", OPTIONS(.materials = gw_format_text(arena, "%s/none.json", folder)));
    assert_contains(error.text, "none.json");
}

TEST(textures_are_paths_from_the_folder_of_the_level)
{
    char before[4096];
    require(getcwd(before, sizeof before));
    const char *folder = temporary_folder(arena);
    require(chdir(folder) == 0 && mkdir("levels", 0700) == 0 && mkdir("art", 0700) == 0);
    const char *path = saved(arena, "levels", "one.svg", svg_document(arena, ""));
    const char *file =
        saved(arena, "./art", "all.json",
              "{\"materials\": [{\"name\": \"a\", \"texture\": \"maps\\\\rock.png\"}]}");
    const gw_level *level = from_file(arena, path, OPTIONS(.materials = file));
    assert_string_equal(level->materials[0]->texture, "../art/maps/rock.png");
    require(chdir("art") == 0);
    level = from_file(arena, "../levels/one.svg", OPTIONS(.materials = "all.json"));
    assert_string_equal(level->materials[0]->texture, "../art/maps/rock.png");
    require(chdir(before) == 0);
}

TEST(json_loads_as_it_was_saved)
{
    const gw_level *level = level_of(arena, playground, OPTIONS(.triangles = false));
    const char *json = json_of(arena, level);
    assert_string_equal(json_of(arena, from_text(arena, json, NULL)), json);
    const char *triangulated =
        json_of(arena, level_of(arena, playground, OPTIONS(.triangles = true)));
    assert_string_equal(json_of(arena, from_text(arena, json, OPTIONS(.triangles = true))),
                        triangulated);
    assert_contains(warnings_of(arena, from_text(arena, json, OPTIONS(.invert = true))),
                    "--invert has no effect");
}

TEST(json_keeps_its_physics_scale_unless_another_is_asked_for)
{
    gw_load_options coarse = gw_default_load_options();
    coarse.pixels_per_meter = 400;
    const char *wanted = json_of(arena, level_of(arena, playground, &coarse));
    const char *fine = json_of(arena, level_of(arena, playground, NULL));
    assert_string_equal(json_of(arena, from_text(arena, wanted, NULL)), wanted);
    assert_string_equal(json_of(arena, from_text(arena, fine, &coarse)), wanted);
}

static void *rationed(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)old_size;
    int *left = context;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return (*left)-- > 0 ? realloc(block, new_size) : NULL;
}

TEST(running_out_of_memory_anywhere_is_an_error)
{
    gw_bytes source = bytes_of(svg_document(arena, playground));
    gw_level *level = NULL;
    for (int allowed = 0; !level; allowed += 1 + allowed / 16) {
        int left = allowed;
        gw_host host = {.allocator = {rationed, &left}, .threads = 1};
        gw_error error;
        level = gw_load_level_from_memory(source, NULL, OPTIONS(.host = &host), &error);
        assert_true(level ? level->joint_count == 1 : error.status == GW_OUT_OF_MEMORY);
        gw_free(level);
    }
}

TEST(a_limit_of_the_kernel_names_the_object)
{
    const char *rope = "<path id='rope' d='M0 0H1e7' stroke='red' stroke-dasharray='.001'/>";
    gw_error error = refusal_of(arena, rope, OPTIONS(.solid = GW_SOLID_PAINTED));
    assert_int_equal(error.status, GW_OVER_LIMIT);
    assert_contains(error.text, ":1: error: 'rope': ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_files_are_refused_by_what_they_are),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(a_limit_of_the_kernel_names_the_object),
        cmocka_unit_test(the_materials_file_is_found_beside_the_source),
        cmocka_unit_test(textures_are_paths_from_the_folder_of_the_level),
        cmocka_unit_test(json_loads_as_it_was_saved),
        cmocka_unit_test(json_keeps_its_physics_scale_unless_another_is_asked_for),
        cmocka_unit_test(running_out_of_memory_anywhere_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
