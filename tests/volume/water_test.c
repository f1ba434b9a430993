// Water: its depth, what passes through it, and how it is saved and exported.
#include "support/volumes.h"

#include "base/text.h"

#include <math.h>

// The plain, whose top is at 10, with a round pit down to 4 at (16, 16), flooded up to 8.
#define PIT                                                                                        \
    PLAIN ", {'type': 'stamp', 'mode': 'carve', 'shape': {'type': 'sphere', 'radius': 8},"         \
          "'sampler': {'type': 'points', 'points': [[16, 12, 16]]}}"
#define POND PIT ", {'type': 'water', 'material': 'grass', 'level': 8}"
#define SIZE "48, 24, 32"

static float depth_at(const gw_volume *volume, float x, float y, float z)
{
    return gw_water_depth_at(volume, (gw_vec3){x, y, z});
}

TEST(water_changes_no_voxel_and_blocks_nothing)
{
    const gw_volume *volume = level_of_recipe(arena, SIZE, POND)->volume;
    assert_int_equal(gw_volume_checksum(volume),
                     gw_volume_checksum(level_of_recipe(arena, SIZE, PIT)->volume));
    gw_volume_hit hit;
    require(gw_sweep_sphere(volume, (gw_vec3){16, 20, 16}, (gw_vec3){16, 0, 16}, 1, &hit));
    assert_near(hit.point.y, 4, 0.1);
    gw_character character = {.position = {16, 20, 16}, .velocity.y = -30};
    require(gw_move_character(volume, &character, 1, NULL));
    assert_true(character.on_ground);
    assert_near(character.water_depth, 4, 0.1);
}

TEST(it_says_how_deep_it_is)
{
    const gw_volume *volume = level_of_recipe(arena, SIZE, POND)->volume;
    assert_near(depth_at(volume, 16, 5.5F, 16), 2.5, 0);
    assert_near(depth_at(volume, 16, 8.1F, 16), 0, 0);
    assert_near(depth_at(volume, 16, 3.8F, 16), 0, 0);
    assert_near(depth_at(volume, -1, 5, 16), 0, 0);
    assert_near(depth_at(volume, 16, NAN, 16), 0, 0);
    static const float heights[] = {5, 9, 1e30F};
    for (int i = 0; i < GW_COUNT_OF(heights); i++) {
        gw_water_column column;
        require(gw_find_water(volume, (gw_vec3){16, heights[i], 16}, &column));
        assert_near(column.surface, 8, 0);
        assert_near(column.bottom, 4, 0.1);
        assert_int_equal(column.material, GRASS);
    }
    assert_false(gw_find_water(volume, (gw_vec3){40, 20, 16}, NULL));
    assert_false(gw_find_water(volume, (gw_vec3){40, 5, 16}, NULL));
    assert_false(gw_find_water(volume, (gw_vec3){16, INFINITY, 16}, NULL));
    assert_null(gw_get_water(volume, 1));
}

TEST(craters_flood_and_ground_displaces_it_until_a_rollback)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, SIZE, POND), false);
    gw_volume_snapshot *start = kept_result(arena, gw_snapshot_volume(volume, NULL), NULL);
    blast(arena, volume, SPHERE(36, 10, 16, 5));
    gw_free(gw_fill_volume(volume, SPHERE(16, 6, 16, 3), WOOD, NULL));
    assert_near(depth_at(volume, 36, 6, 16), 2, 0);
    assert_near(depth_at(volume, 16, 6, 16), 0, 0);
    gw_free(gw_restore_volume(volume, start, NULL));
    assert_near(depth_at(volume, 36, 6, 16), 0, 0);
    assert_near(depth_at(volume, 16, 6, 16), 2, 0);
}

TEST(boxes_bound_it_and_may_lie_beyond_the_volume)
{
    const gw_level *level = level_of_recipe(
        arena, SIZE,
        PLAIN ", {'type': 'water', 'level': 22, 'bottom': 20, 'x': [4, 8], 'z': [4, 8]},"
              "{'type': 'water', 'level': 12, 'bottom': -5, 'x': [-100, 100]},"
              "{'type': 'water', 'level': 30, 'enabled': false},"
              "{'type': 'water', 'level': 3, 'bottom': 4}");
    assert_int_equal(gw_water_count(level->volume), 2);
    require(level->warning_count == 1);
    assert_contains(level->warnings[0]->text, "no room");
    assert_near(depth_at(level->volume, 6, 21, 6), 1, 0);
    assert_near(depth_at(level->volume, 6, 19, 6), 0, 0);
    assert_near(depth_at(level->volume, 6, 11.5F, 6), 0.5, 0);
    gw_water_column column;
    require(gw_find_water(level->volume, (gw_vec3){-50, 40, 6}, &column));
    assert_near(column.surface - column.bottom, 17, 0);
}

TEST(a_saved_volume_keeps_it_and_is_refused_if_it_is_spoilt)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, SIZE, POND), false);
    gw_error error;
    const gw_bytes *saved = kept_result(arena, gw_write_volume(volume, &error), &error);
    const gw_level *read = kept_level(arena, gw_read_level(*saved, NULL, &error), &error);
    require(gw_water_count(read->volume) == 1);
    assert_memory_equal(gw_get_water(read->volume, 0), gw_get_water(volume, 0), sizeof(gw_water));

    const gw_volume *dry = level_of_recipe(arena, SIZE, PIT)->volume;
    const gw_bytes *older = kept_result(arena, gw_write_volume(dry, &error), &error);
    assert_int_equal(((const uint8_t *)older->data)[8], 1);
    for (size_t size = older->size; size < saved->size; size++) {
        assert_null(gw_read_level((gw_bytes){saved->data, size}, NULL, &error));
        assert_contains(error.text, "cut short");
    }
    uint8_t *spoilt = GW_COPY(arena, uint8_t, saved->data, saved->size);
    spoilt[saved->size - 1] = 0x7E;
    assert_null(gw_read_level((gw_bytes){spoilt, saved->size}, NULL, &error));
    assert_contains(error.text, "water out of range");
}

TEST(the_json_lists_it_and_still_opens)
{
    gw_error error;
    const gw_bytes *json = kept_result(
        arena, gw_write_level(level_of_recipe(arena, SIZE, POND), NULL, &error), &error);
    assert_contains(
        gw_copy_slice(arena, json->data, json->size),
        double_quoted(arena,
                      "{'material': 'grass', 'min': [0.5, 0.5, 0.5], 'max': [47.5, 8, 31.5]}"));
    const gw_level *read = kept_level(arena, gw_read_level(*json, NULL, &error), &error);
    assert_string_equal(warnings_of(arena, read), "");
    json =
        kept_result(arena, gw_write_level(level_of_recipe(arena, SIZE, PIT), NULL, &error), &error);
    assert_null(strstr(gw_copy_slice(arena, json->data, json->size), "water"));
}

TEST(it_is_exported_translucent_and_with_no_collider)
{
    const gw_level *level = level_of_recipe(arena, SIZE, PIT ", {'type': 'water', 'level': 8}");
    gw_error error;
    const gw_mesh *mesh = kept_result(arena, gw_make_mesh(level, NULL, &error), &error);
    int boxes = 0;
    for (int i = 0; i < mesh->node_count; i++) {
        bool is_water = mesh->nodes[i]->type == GW_NODE_WATER;
        const gw_mesh_material *material = mesh->materials[mesh->nodes[i]->primitives[0]->material];
        assert_string_equal(material->name, "stone");
        assert_int_equal(material->color.a, is_water ? 160 : 255);
        boxes += is_water;
    }
    assert_int_equal(boxes, 1);

    const gw_bytes *glb =
        kept_result(arena, gw_export_mesh(mesh, level, GW_FORMAT_GLB, NULL, &error), &error);
    const char *json = gw_copy_slice(arena, (const char *)glb->data + 20, glb->size - 20);
    assert_contains(json, "\"BLEND\"");
    assert_contains(json, "\"doubleSided\"");
    const gw_bytes *tscn =
        kept_result(arena, gw_export_mesh(mesh, level, GW_FORMAT_TSCN, NULL, &error), &error);
    const char *scene = gw_copy_slice(arena, tscn->data, tscn->size);
    assert_contains(scene, "transparency = 1");
    assert_contains(scene, "type=\"Area3D\" parent=\"water_0\"");
    assert_null(strstr(scene, "type=\"StaticBody3D\" parent=\"water_0\""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(water_changes_no_voxel_and_blocks_nothing),
        cmocka_unit_test(it_says_how_deep_it_is),
        cmocka_unit_test(craters_flood_and_ground_displaces_it_until_a_rollback),
        cmocka_unit_test(boxes_bound_it_and_may_lie_beyond_the_volume),
        cmocka_unit_test(a_saved_volume_keeps_it_and_is_refused_if_it_is_spoilt),
        cmocka_unit_test(the_json_lists_it_and_still_opens),
        cmocka_unit_test(it_is_exported_translucent_and_with_no_collider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
