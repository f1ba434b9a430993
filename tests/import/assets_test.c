// Finding and reading a level's assets, from wherever the level was saved.
#include "support/levels.h"
#include "support/sprites.h"

#include "base/file.h"
#include "codec/png_reader.h"

#include <groundwork/groundwork.h>

#include <stdio.h>
#include <sys/stat.h>

static const char drawing[] = "<svg><rect width='9' height='9'/><rect data-name='entity=tree "
                              "model=tree.obj' width='1' height='1'/></svg>";

static const char *write_beside(gw_arena *arena, const char *path, const char *name,
                                const char *text)
{
    path = gw_path_beside(arena, path, name);
    gw_write_file(arena, path, bytes_of(text));
    return path;
}

// A level with a model and a texture, in a folder of its own.
static const char *write_level(gw_arena *arena, const char *heading)
{
    const char *path = gw_format_text(arena, "%s/level.svg", temporary_folder(arena));
    write_beside(arena, path, "tree.obj",
                 "mtllib tree.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    write_beside(arena, path, "tree.mtl",
                 gw_format_text(arena, "%s\nnewmtl a\nKd 0.2159 1 0", heading));
    write_beside(arena, path, "materials.json",
                 "{\"materials\": [{\"name\": \"ground\", \"texture\": \"rock.ase\"}]}");
    sprite_writer w = begin_sprite(arena, 3, 2, 4, 0);
    gw_write_file(arena, gw_path_beside(arena, path, "rock.ase"), finish_sprite(&w));
    return write_beside(arena, path, "level.svg", drawing);
}

static const gw_level *loaded(gw_arena *arena, const char *path)
{
    gw_error error;
    return kept_level(arena, gw_load_level(path, NULL, &error), &error);
}

static const gw_assets *assets_of(gw_arena *arena, const gw_level *level)
{
    gw_error error;
    gw_assets *assets = gw_load_assets(level, NULL, &error);
    if (!assets) {
        FAIL("%s", error.text);
    }
    gw_arena_defer(arena, gw_free, assets);
    assert_int_equal(assets->warning_count, 0);
    return assets;
}

// Saves the level in a new folder within that of `path`, and loads it from there.
static const gw_level *moved(gw_arena *arena, const gw_level *level, const char *path,
                             const char *name)
{
    require(mkdir(gw_path_beside(arena, path, "out"), 0700) == 0);
    path = gw_path_beside(arena, path, gw_format_text(arena, "out/%s", name));
    require(gw_save_level(level, path, NULL, NULL));
    return loaded(arena, path);
}

TEST(a_level_that_is_saved_elsewhere_finds_its_assets_by_the_same_paths)
{
    const char *path = write_level(arena, "");
    const gw_level *level = moved(arena, loaded(arena, path), path, "level.json");
    assert_string_equal(level->asset_folder, "../");
    level = moved(arena, level, level->files[0], "again.json");
    assert_string_equal(level->asset_folder, "../../");
    assert_string_equal(level->materials[0]->texture, "rock.ase");
    write_beside(arena, level->files[0], "rock.ase", "a namesake");
    const gw_assets *assets = assets_of(arena, level);
    assert_string_equal(assets->models[0]->name, "tree.obj");
    assert_int_equal(gw_open_png(arena, assets->textures[0]->content, "", 1)->width, 3);
}

TEST(a_level_that_is_shipped_with_its_assets_finds_them_beside_itself)
{
    const char *source = write_level(arena, "");
    const gw_level *level = moved(arena, loaded(arena, source), source, "level.json");
    const char *shipped = gw_path_beside(arena, write_level(arena, ""), "level.json");
    require(rename(level->files[0], shipped) == 0);
    assert_int_equal(assets_of(arena, loaded(arena, shipped))->model_count, 1);
}

TEST(a_saved_volume_finds_its_models)
{
    const char *recipe = write_beside(arena, write_level(arena, ""), "recipe.json",
                                      "{\"size\": [9, 9, 9], \"procedures\": [{\"type\": "
                                      "\"heightmap\", \"base\": 4, \"amplitude\": 0}, "
                                      "{\"type\": \"place\", \"kind\": \"tree\", \"model\": "
                                      "\"tree.obj\", \"where\": {\"surface\": \"floor\"}}]}");
    const gw_level *level = moved(arena, loaded(arena, recipe), recipe, "hill.gwv");
    assert_int_equal(assets_of(arena, level)->model_count, 1);
}

TEST(blenders_colours_are_linear)
{
    const gw_level *level = loaded(arena, write_level(arena, "# Blender 4.2.0 MTL File: 'None'"));
    assert_int_equal(assets_of(arena, level)->models[0]->materials[0]->color.r, 128);
    level = loaded(arena, write_level(arena, "# Made by hand"));
    assert_int_equal(assets_of(arena, level)->models[0]->materials[0]->color.r, 55);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_that_is_saved_elsewhere_finds_its_assets_by_the_same_paths),
        cmocka_unit_test(a_level_that_is_shipped_with_its_assets_finds_them_beside_itself),
        cmocka_unit_test(a_saved_volume_finds_its_models),
        cmocka_unit_test(blenders_colours_are_linear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
