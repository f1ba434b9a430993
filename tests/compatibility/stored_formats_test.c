// Files as each version of each format stored them. They are never regenerated: every later release
// must open them as they are.
#include "support/volumes.h"

#include "base/file.h"
#include "base/text.h"

#define STORED PROJECT_FOLDER "/tests/compatibility/version-1/"
#define STORED_2 PROJECT_FOLDER "/tests/compatibility/version-2/"

static const gw_level *open_stored(gw_arena *arena, const char *path,
                                   const gw_load_options *options)
{
    gw_error error;
    const gw_level *level = kept_level(arena, gw_load_level(path, options, &error), &error);
    assert_string_equal(warnings_of(arena, level), "");
    return level;
}

static gw_bytes content_of(gw_arena *arena, const char *path)
{
    gw_bytes content;
    require(gw_read_file(arena, path, &content));
    return content;
}

static const char *text_of(gw_arena *arena, const char *path)
{
    return content_of(arena, path).data;
}

static void check_same_values(const gw_property *old, const gw_property *now)
{
    require(now && old->type == now->type);
    assert_near(now->number, old->number, 0);
    assert_string_equal(now->text, old->text);
    require(old->type == GW_VALUE_RECORD || old->members.count == now->members.count);
    for (int i = 0; i < old->members.count; i++) {
        const gw_property *member = &old->members.items[i];
        check_same_values(member, old->type == GW_VALUE_LIST
                                      ? &now->members.items[i]
                                      : gw_find_property(now->members, member->key));
    }
}

static gw_property tree_of(gw_arena *arena, gw_bytes json)
{
    gw_properties *tree = gw_read_recipe_tree(json, NULL, NULL, NULL);
    require(tree);
    gw_arena_defer(arena, gw_free, tree);
    return (gw_property){.type = GW_VALUE_RECORD, .text = "", .members = *tree};
}

TEST(a_stored_level_loses_nothing)
{
    static const char *const paths[] = {STORED "level.json", STORED "map-level.json"};
    for (int i = 0; i < GW_COUNT_OF(paths); i++) {
        gw_export_options options = gw_default_export_options();
        options.y_up = i == 1;
        gw_bytes *json =
            gw_export_level(open_stored(arena, paths[i], NULL), GW_FORMAT_JSON, &options, NULL);
        require(json);
        gw_arena_defer(arena, gw_free, json);
        gw_property old = tree_of(arena, bytes_of(text_of(arena, paths[i])));
        gw_property now = tree_of(arena, *json);
        check_same_values(&old, &now);
    }
}

TEST(stored_materials_and_edits_mean_what_they_did)
{
    const gw_level *old = open_stored(arena, STORED "level.json", NULL);
    const gw_level *now = open_stored(arena, STORED "source.svg",
                                      OPTIONS(.edits = STORED "level-edits.jsonl", .art = true));
    assert_near(terrain_area(now), terrain_area(old), 20);
    assert_true(now->bodies[1]->bullet && now->bodies[1]->group == -2);
    assert_non_null(gw_find_entity(now, "gem"));
    for (int i = 0; i < 2; i++) {
        assert_string_equal(now->materials[i]->texture, old->materials[i]->texture);
        assert_near(now->materials[i]->friction, old->materials[i]->friction, 0);
        assert_int_equal(now->materials[i]->deadly, old->materials[i]->deadly);
        assert_int_equal(now->materials[i]->properties.count, 1);
    }
}

// Players share only a recipe and a log, so the very voxels must stay.
TEST(a_stored_recipe_and_volume_keep_their_voxels)
{
    const gw_level *saved = open_stored(arena, STORED "volume.gwv", NULL);
    const gw_level *made =
        open_stored(arena, STORED "recipe.json", OPTIONS(.edits = STORED "volume-edits.jsonl"));
    assert_int_equal(gw_volume_checksum(saved->volume), UINT64_C(0xB8D4037667A30017));
    assert_int_equal(gw_volume_checksum(made->volume), gw_volume_checksum(saved->volume));
    require(made->entity_count == saved->entity_count && saved->entity_count > 0);
    for (int i = 0; i < saved->entity_count; i++) {
        assert_near(made->entities[i]->z, saved->entities[i]->z, 0);
    }
}

// The checksums are those that the first release gives. Its lakes are solid ground.
TEST(the_first_example_biomes_keep_their_voxels)
{
    const gw_level *hills = open_stored(arena, STORED "hills.json", NULL);
    assert_int_equal(gw_volume_checksum(hills->volume), UINT64_C(0x1F9762820EFEB62D));
    assert_int_equal(hills->entity_count, 1104);
    const gw_level *grotto = open_stored(arena, STORED "grotto.json", NULL);
    assert_int_equal(gw_volume_checksum(grotto->volume), UINT64_C(0x1FFB48D348F387CC));
    assert_int_equal(grotto->entity_count, 184);
}

// The recipe has water, strokes, a model and pictures of heights, and its log a take and a stamp.
TEST(a_stored_lake_keeps_its_voxels_and_its_water)
{
    const gw_level *levels[] = {
        open_stored(arena, STORED_2 "volume.gwv", NULL),
        open_stored(arena, STORED "lake.json", OPTIONS(.edits = STORED "lake-edits.jsonl"))};
    for (int i = 0; i < GW_COUNT_OF(levels); i++) {
        const gw_volume *volume = levels[i]->volume;
        assert_int_equal(gw_volume_checksum(volume), UINT64_C(0xE910C11BAC56A4BE));
        require(gw_water_count(volume) == 1 && levels[i]->entity_count == 4);
        const gw_water *water = gw_get_water(volume, 0);
        const gw_box bounds = {{-4, 1, 0.5F}, {30, 7.5F, 23.5F}};
        assert_memory_equal(&water->bounds, &bounds, sizeof bounds);
        assert_string_equal(levels[i]->materials[water->material]->name, "sea");
    }
}

// So nothing is lost in reading, and a volume with no water is still one that older programs open.
TEST(a_stored_volume_is_saved_again_as_it_was)
{
    static const char *const paths[] = {STORED "volume.gwv", STORED_2 "volume.gwv"};
    for (int i = 0; i < GW_COUNT_OF(paths); i++) {
        gw_error error;
        gw_bytes old = content_of(arena, paths[i]);
        const gw_level *level = kept_level(arena, gw_read_level(old, NULL, &error), &error);
        const gw_bytes *now = kept_result(arena, gw_write_volume(level->volume, &error), &error);
        require(now->size == old.size);
        assert_memory_equal(now->data, old.data, old.size);
    }
}

// A delta names the state that it starts from by its checksum, so that must stay too. This one has
// a pit, a block of a new material whose foot has fallen off, a gap in the one-way line, and a
// spring that has let go.
TEST(a_stored_terrain_delta_applies)
{
    gw_error error;
    const gw_level *level = open_stored(arena, STORED "level.json", NULL);
    gw_terrain *terrain = kept_result(arena, gw_make_terrain(level, NULL, &error), &error);
    assert_int_not_equal(gw_material_at(terrain, (gw_vec2){80, 95}), GW_NONE);
    gw_bytes delta = content_of(arena, STORED "terrain.delta");
    kept_result(arena, gw_apply_terrain_delta(terrain, delta, &error), &error);

    assert_int_equal(gw_terrain_checksum(terrain), UINT64_C(0x32FC4D0DD6D02A53));
    assert_int_equal(gw_material_at(terrain, (gw_vec2){80, 95}), GW_NONE);
    const gw_material *added =
        gw_get_terrain_material(terrain, gw_material_at(terrain, (gw_vec2){155, 45}));
    require(added && gw_terrain_body_count(terrain) == level->body_count + 1);
    assert_string_equal(added->name, "clay");
    assert_int_equal(gw_get_terrain_body(terrain, level->body_count)->source, 0);
    assert_int_equal(gw_get_terrain_body(terrain, 2)->body->chain_count, 2);
    assert_int_equal(gw_joint_body(terrain, 0, 0), GW_NO_BODY);
}

// This one has a crater under the first entity.
TEST(a_stored_volume_delta_applies)
{
    gw_error error;
    const gw_level *level = open_stored(arena, STORED "volume.gwv", NULL);
    gw_volume *volume = volume_of(arena, level, false);
    gw_bytes delta = content_of(arena, STORED "volume.delta");
    const gw_volume_report *report =
        kept_result(arena, gw_apply_volume_delta(volume, delta, &error), &error);

    assert_int_equal(gw_volume_checksum(volume), UINT64_C(0x5926C14972BC683E));
    assert_int_equal(report->voxel_count, 75);
    require(report->fallen_count == 1);
    assert_string_equal(report->fallen[0]->id, level->entities[0]->id);
}

TEST(a_newer_version_is_refused_by_name)
{
    const char *const newer[] = {
        replaced(arena, text_of(arena, STORED "level.json"), "\"version\": 1", "\"version\": 2"),
        replaced(arena, text_of(arena, STORED "recipe.json"), "\"version\": 1", "\"version\": 2"),
        replaced(arena, text_of(arena, STORED "volume.gwv"), "\n\x01", "\n\x03"),
    };
    gw_error error;
    for (int i = 0; i < GW_COUNT_OF(newer); i++) {
        assert_null(gw_load_level_from_memory(bytes_of(newer[i]), NULL, NULL, &error));
        assert_contains(error.text, i < 2 ? "is of version 2" : "is of version 3");
    }
    const char *path = gw_format_text(arena, "%s/newer", temporary_folder(arena));
    gw_write_file(arena, path, bytes_of("{\"version\": 2, \"op\": \"melt\"}"));
    assert_null(gw_load_level(STORED "source.svg", OPTIONS(.materials = path), &error));
    assert_contains(error.text, "materials file is of version 2");
    assert_null(gw_load_level(STORED "source.svg", OPTIONS(.edits = path), &error));
    assert_contains(error.text, "edit is of version 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stored_level_loses_nothing),
        cmocka_unit_test(stored_materials_and_edits_mean_what_they_did),
        cmocka_unit_test(a_stored_recipe_and_volume_keep_their_voxels),
        cmocka_unit_test(the_first_example_biomes_keep_their_voxels),
        cmocka_unit_test(a_stored_lake_keeps_its_voxels_and_its_water),
        cmocka_unit_test(a_stored_volume_is_saved_again_as_it_was),
        cmocka_unit_test(a_stored_terrain_delta_applies),
        cmocka_unit_test(a_stored_volume_delta_applies),
        cmocka_unit_test(a_newer_version_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
