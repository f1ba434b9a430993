// Taking islands and stamping them back: by calls, by logs, with rollback, and short of memory.
#include "support/volumes.h"

#include "base/text.h"
#include "math/random.h"
#include "math/vector3.h"

#define UNTURNED ((gw_quat){0, 0, 0, 1})
#define CUT SPHERE(30.5F, 14, 20, 3)

// A trunk of wood and a crown of grass, with an entity on top.
static const gw_level *level_with_tree(gw_arena *arena)
{
    return level_of_recipe(
        arena, "64, 44, 40",
        PLAIN ", {'type': 'stamp', 'material': 'wood', 'shape': {'type': 'cylinder', 'radius': 2, "
              "'height': 22}, 'sampler': {'type': 'points', 'points': [[30.5, 19, 20]]}},"
              "{'type': 'stamp', 'material': 'grass', 'shape': {'type': 'sphere', 'radius': 5}, "
              "'sampler': {'type': 'points', 'points': [[30.5, 32, 20]]}},"
              "{'type': 'place', 'sampler': {'type': 'points', 'points': [[30.5, 37, 20]]}}");
}

static const gw_island *fell(gw_arena *arena, gw_volume *volume)
{
    const gw_volume_report *report = blast(arena, volume, CUT);
    require(report->loose_count == 1);
    return taken(arena, volume, report->loose[0]->inside);
}

static void stamp(gw_arena *arena, gw_volume *volume, const char *voxels, gw_vec3 at, gw_quat turn)
{
    gw_error error;
    kept_result(arena, gw_stamp_volume(volume, voxels, at, turn, &error), &error);
}

TEST(an_island_stamped_where_it_lay_gives_the_same_voxels)
{
    const gw_level *level = level_of_recipe(arena, "40, 48, 36", CAVES);
    gw_volume *volume = volume_of(arena, level, false);
    gw_random random = {1};
    int count = 0;
    while (count < 20) {
        gw_vec3 at = {(float)gw_random_below(&random, 40), 0, 0};
        at.y = (float)gw_random_below(&random, 48);
        at.z = (float)gw_random_below(&random, 36);
        const gw_volume_report *report = blast(arena, volume, (gw_capsule){at, at, 5});
        uint64_t checksum = gw_volume_checksum(volume);
        for (int i = 0; i < report->loose_count; i++, count++) {
            const gw_island *island = taken(arena, volume, report->loose[i]->inside);
            assert_int_not_equal(gw_volume_checksum(volume), checksum);
            stamp(arena, volume, island->voxels, island->center, UNTURNED);
            assert_int_equal(gw_volume_checksum(volume), checksum);
        }
    }
}

TEST(a_felled_tree_lies_as_it_was_turned_and_is_ground_again)
{
    const gw_level *level = level_with_tree(arena);
    gw_volume *volume = volume_of(arena, level, false);
    remeshed(arena, volume);
    const gw_island *tree = fell(arena, volume);
    assert_int_equal(level_of_volume(arena, level, volume)->entity_count, 0);
    // A quarter turn about z takes +y to -x.
    stamp(arena, volume, tree->voxels, (gw_vec3){12, 14, 8}, (gw_quat){0, 0, 3, 3});
    assert_int_equal(gw_volume_material_at(volume, (gw_vec3){8, 14, 8}), GRASS);
    assert_int_equal(gw_volume_material_at(volume, (gw_vec3){22, 14, 8}), WOOD);
    assert_int_equal(gw_volume_material_at(volume, (gw_vec3){10, 9.5F, 8}), STONE);
    assert_int_equal(blast(arena, volume, SPHERE(18, 14, 8, 3))->loose_count, 1);

    remeshed(arena, volume);
    gw_volume *fresh = volume_of(arena, level_of_volume(arena, level, volume), false);
    remeshed(arena, fresh);
    for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
        assert_int_equal(hash_of_triangles(gw_get_volume_chunk(volume, id)),
                         hash_of_triangles(gw_get_volume_chunk(fresh, id)));
    }
}

TEST(any_rotation_keeps_the_mass_and_the_inertia)
{
    const gw_island *tree = fell(arena, volume_of(arena, level_with_tree(arena), false));
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "64, 64, 64", ""), false);
    gw_random random = {2};
    for (int round = 0; round < round_count(30); round++) {
        float numbers[4];
        for (int i = 0; i < 4; i++) {
            numbers[i] = (float)gw_random_between(&random, -1, 1);
        }
        gw_vec3 at = {32 + numbers[1], 32 + numbers[2], 32 + numbers[3]};
        stamp(arena, volume, tree->voxels, at,
              (gw_quat){numbers[0], numbers[1], numbers[2], numbers[3]});
        const gw_island *again = taken(arena, volume, at);
        gw_xyz ones = {1, 1, 1};
        assert_near(again->mass / tree->mass, 1, 0.05);
        assert_near(gw_length3(gw_sub3(gw_widen(again->center), gw_widen(at))), 0, 0.25);
        assert_near(gw_dot3(gw_widen(again->inertia), ones) /
                        gw_dot3(gw_widen(tree->inertia), ones),
                    1, 0.12);
    }
}

static gw_volume_report *replay(gw_arena *arena, gw_volume *volume, gw_bytes text, gw_error *error)
{
    gw_edit_log *log = gw_read_edit_log(text, "log", NULL, error);
    gw_arena_defer(arena, gw_free, log);
    gw_volume_report *report = NULL;
    for (int i = 0; log && i < log->count; i++) {
        report = gw_replay_volume_edit(volume, log->edits[i], error);
        gw_arena_defer(arena, gw_free, report);
    }
    return report;
}

TEST(a_log_a_delta_and_a_rollback_agree_with_the_calls)
{
    const gw_level *level = level_with_tree(arena);
    gw_volume *volume = volume_of(arena, level, false);
    gw_error error;
    const gw_volume_snapshot *before =
        kept_result(arena, gw_snapshot_volume(volume, &error), &error);
    const gw_island *tree = fell(arena, volume);
    gw_vec3 at = {20.1F, 13.7F, 9.3F};
    gw_quat turn = {0.1F, 0.3F, 0.7F, -0.6F};
    stamp(arena, volume, tree->voxels, at, turn);
    const gw_volume_snapshot *after =
        kept_result(arena, gw_snapshot_volume(volume, &error), &error);
    uint64_t checksum = gw_volume_checksum(volume);

    const gw_edit edits[] = {{GW_EDIT_CARVE, 3, (double[]){30.5, 14, 20}, 1, .radius = 3},
                             {GW_EDIT_TAKE, 3, (double[]){30, 32, 20}, .point_count = 1},
                             {GW_EDIT_STAMP, 3,
                              (double[]){at.x, at.y, at.z, turn.x, turn.y, turn.z}, 2, turn.w,
                              .material = tree->voxels}};
    const gw_bytes *log = kept_result(arena, gw_write_edit_log(edits, 3, NULL, &error), &error);
    gw_volume *other = volume_of(arena, level, true);
    require(replay(arena, other, *log, &error));
    assert_int_equal(gw_volume_checksum(other), checksum);

    other = volume_of(arena, level, false);
    const gw_bytes *delta =
        kept_result(arena, gw_write_volume_delta(volume, before, after, &error), &error);
    kept_result(arena, gw_apply_volume_delta(other, *delta, &error), &error);
    assert_int_equal(gw_volume_checksum(other), checksum);

    const gw_volume_report *report =
        kept_result(arena, gw_restore_volume(volume, before, &error), &error);
    assert_int_equal(report->restored_count, 1);
    assert_int_equal(gw_volume_checksum(volume), gw_volume_checksum(level->volume));
    assert_string_equal(fell(arena, volume)->voxels, tree->voxels);
}

// Two voxels of wood along x, in a grid of 4 by 3 by 3.
#define BRICK "BEDDggCgwBgwBBR/PCBRBRFCBR"

TEST(a_stamp_that_was_logged_keeps_its_meaning)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "8, 8, 8", ""), false);
    gw_error error;
    const char *line = "{'op': 'stamp', 'at': [4.5, 4, 4.5], 'rotation': [0, 0, 1, 1], "
                       "'voxels': '" BRICK "'}";
    const gw_volume_report *report =
        replay(arena, volume, bytes_of(double_quoted(arena, line)), &error);
    require(report);
    assert_int_equal(report->voxel_count, 2);
    assert_int_equal(gw_volume_material_at(volume, (gw_vec3){4, 3, 4}), WOOD);
    assert_int_equal(gw_volume_material_at(volume, (gw_vec3){4, 4, 4}), WOOD);
}

TEST(all_of_a_large_volume_can_be_stamped_back)
{
    const gw_level *level =
        level_of_recipe(arena, "124, 124, 124", "{'type': 'heightmap', 'base': 999}");
    gw_volume *volume = volume_of(arena, level, false);
    const gw_island *all = taken(arena, volume, (gw_vec3){9, 9, 9});
    stamp(arena, volume, all->voxels, all->center, UNTURNED);
    assert_int_equal(gw_volume_checksum(volume), gw_volume_checksum(level->volume));
}

TEST(other_edits_ignore_the_keys_of_a_stamp)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "8, 16, 8", PLAIN), false);
    gw_error error;
    const char *line =
        "{'rotation': 1.5, 'voxels': 9, 'op': 'carve', 'at': [4, 9, 4], 'radius': 2}";
    assert_non_null(replay(arena, volume, bytes_of(double_quoted(arena, line)), &error));
}

TEST(bad_stamps_are_refused_and_change_nothing)
{
    static const char *const cases[][2] = {
        {"'at': [1, 2, 3]", "not whole"},
        {"'at': [1, 2], 'voxels': '" BRICK "'", "not whole"},
        {"'at': [1, 2, 3], 'rotation': [0, 1], 'voxels': '" BRICK "'", "has 2 numbers"},
        {"'at': [1, 2, 3], 'rotation': [0, 0, 0, 0], 'voxels': '" BRICK "'", "rotation"},
        {"'at': [1, 2, 3e30], 'voxels': '" BRICK "'", "out of range"},
        {"'at': [1, 2, 3], 'voxels': ''", "cut short"},
        {"'at': [1, 2, 3], 'voxels': 'CEDD'", "version"},
        {"'at': [1, 2, 3], 'voxels': 'BEDD?'", "damaged, at character 5"},
        {"'at': [1, 2, 3], 'voxels': 'B////////////'", "damaged"},
        {"'at': [1, 2, 3], 'voxels': 'BggEggEggEAAA'", "larger than the volume"},
        {"'at': [1, 2, 3], 'voxels': 'BgUgUgUAAA'", "larger than the volume"},
        {"'at': [1, 2, 3], 'voxels': 'BEDDggCgwBgwBBR/PCBRBRJCBR'", "material"},
        {"'at': [1, 2, 3], 'voxels': '" BRICK "A'", "past their end"},
    };
    const gw_level *level = level_of_recipe(arena, "8, 8, 8", "");
    gw_volume *volume = volume_of(arena, level, false);
    gw_error error;
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        const char *line = gw_format_text(arena, "\n{'op': 'stamp', %s}", cases[i][0]);
        assert_null(replay(arena, volume, bytes_of(double_quoted(arena, line)), &error));
        assert_contains(error.text, "log:2:");
        assert_contains(error.text, cases[i][1]);
    }
    assert_null(gw_stamp_volume(volume, NULL, (gw_vec3){4, 4, 4}, UNTURNED, &error));
    assert_null(
        gw_stamp_volume(volume, BRICK, (gw_vec3){4, 4, 4}, (gw_quat){NAN, 0, 0, 1}, &error));
    assert_null(gw_take_island(volume, (gw_vec3){4, NAN, 4}, &error));
    stamp(arena, volume, BRICK, (gw_vec3){-1e8F, 4, 4}, UNTURNED);
    const gw_volume_report *nothing =
        kept_result(arena, gw_take_island(volume, (gw_vec3){4, 4, 4}, &error), &error);
    assert_null(nothing->island);
    assert_int_equal(gw_volume_checksum(volume), gw_volume_checksum(level->volume));
}

static gw_volume_report *make_edit(gw_volume *volume, int step, const char *voxels)
{
    return step == 0   ? gw_carve_volume(volume, CUT, NULL)
           : step == 1 ? gw_take_island(volume, (gw_vec3){30, 32, 20}, NULL)
                       : gw_stamp_volume(volume, voxels, (gw_vec3){32, 32, 32}, UNTURNED, NULL);
}

TEST(islands_survive_the_failure_of_any_allocation)
{
    const gw_level *level = level_with_tree(arena);
    const char *voxels = fell(arena, volume_of(arena, level, false))->voxels;
    rationed_memory memory = {0};
    gw_host host = {.allocator = rationed_allocator(&memory), .threads = 1};
    gw_volume_options options = gw_default_volume_options();
    options.host = &host;
    for (long refused = 1, requests = 1; refused <= requests; refused++) {
        memory.refused_request = 0;
        gw_volume *volume = gw_make_volume(level, &options, NULL);
        memory.requests = 0;
        memory.refused_request = refused;
        for (int step = 0; step < 3; step++) {
            uint64_t checksum = gw_volume_checksum(volume);
            gw_volume_report *report = make_edit(volume, step, voxels);
            if (!report) {
                assert_int_equal(gw_volume_checksum(volume), checksum);
                report = make_edit(volume, step, voxels);
            }
            require(report && report->voxel_count > 0);
            assert_int_equal(report->loose_count, step == 0);
            gw_free(report);
        }
        requests = memory.requests;
        gw_free(volume);
        assert_int_equal(memory.bytes_held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_island_stamped_where_it_lay_gives_the_same_voxels),
        cmocka_unit_test(a_felled_tree_lies_as_it_was_turned_and_is_ground_again),
        cmocka_unit_test(any_rotation_keeps_the_mass_and_the_inertia),
        cmocka_unit_test(a_log_a_delta_and_a_rollback_agree_with_the_calls),
        cmocka_unit_test(a_stamp_that_was_logged_keeps_its_meaning),
        cmocka_unit_test(all_of_a_large_volume_can_be_stamped_back),
        cmocka_unit_test(other_edits_ignore_the_keys_of_a_stamp),
        cmocka_unit_test(bad_stamps_are_refused_and_change_nothing),
        cmocka_unit_test(islands_survive_the_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
