// Snapshots and deltas of volumes.
#include "support/terrains.h"
#include "support/volumes.h"

#include "math/random.h"

#define FLOWERS ", {'type': 'place', 'kind': 'flower', 'sampler': {'type': 'random', 'count': 150}}"

static const gw_volume_snapshot *snapshot_of(gw_arena *arena, gw_volume *volume)
{
    gw_error error;
    return kept_result(arena, gw_snapshot_volume(volume, &error), &error);
}

// Returns how many entities fell.
static int edits(gw_volume *volume, int seed, int count)
{
    gw_random random = {(uint64_t)seed};
    int fallen = 0;
    for (int i = 0; i < count; i++) {
        gw_vec3 at;
        at.x = (float)gw_random_between(&random, 0, 70);
        at.y = (float)gw_random_between(&random, 5, 45);
        at.z = (float)gw_random_between(&random, 0, 40);
        gw_capsule brush = {at, at, 6};
        gw_volume_report *report = i % 3 ? gw_carve_volume(volume, brush, NULL)
                                         : gw_fill_volume(volume, brush, WOOD, NULL);
        require(report);
        fallen += report->fallen_count;
        gw_free(report);
    }
    return fallen;
}

static void require_alike(gw_arena *arena, const gw_level *level, gw_volume *a, gw_volume *b)
{
    require(gw_volume_checksum(a) == gw_volume_checksum(b));
    remeshed(arena, a);
    remeshed(arena, b);
    for (int id = 0; id < gw_volume_chunk_count(a); id++) {
        require(hash_of_triangles(gw_get_volume_chunk(a, id)) ==
                hash_of_triangles(gw_get_volume_chunk(b, id)));
    }
    assert_int_equal(level_of_volume(arena, level, a)->entity_count,
                     level_of_volume(arena, level, b)->entity_count);
}

TEST(restoring_and_replaying_gives_the_same_voxels_and_triangles)
{
    const gw_level *level = level_of_recipe(arena, "70, 50, 40", CAVES FLOWERS);
    gw_volume *straight = volume_of(arena, level, true);
    gw_volume *rewound = volume_of(arena, level, true);
    int restored = 0;
    for (int round = 0; round < round_count(8); round++) {
        const gw_volume_snapshot *before = snapshot_of(arena, rewound);
        int fallen = edits(rewound, 100 + round, 8);
        remeshed(arena, rewound);
        gw_error error;
        const gw_volume_report *report =
            kept_result(arena, gw_restore_volume(rewound, before, &error), &error);
        require(report->voxel_count > 0 && report->restored_count == fallen);
        restored += fallen;
        require_alike(arena, level, straight, rewound);
        edits(straight, round, 4);
        edits(rewound, round, 4);
    }
    require(restored > 0);
}

TEST(a_delta_brings_a_latecomer_up_to_date)
{
    const gw_level *level = level_of_recipe(arena, "70, 50, 40", CAVES FLOWERS);
    gw_volume *server = volume_of(arena, level, false);
    gw_volume *latecomer = volume_of(arena, level, false);
    remeshed(arena, latecomer);
    const gw_volume_snapshot *start = snapshot_of(arena, server);
    int fallen = edits(server, 1, 20);
    gw_error error;
    const gw_bytes *delta = kept_result(
        arena, gw_write_volume_delta(server, start, snapshot_of(arena, server), &error), &error);
    const gw_volume_report *report =
        kept_result(arena, gw_apply_volume_delta(latecomer, *delta, &error), &error);
    require(fallen > 0 && report->fallen_count == fallen);
    require_alike(arena, level, server, latecomer);

    assert_null(gw_apply_volume_delta(latecomer, *delta, &error));
    assert_contains(error.text, "starts from another state");
    assert_null(gw_restore_volume(latecomer, start, &error));
    assert_contains(error.text, "not one of this volume's");
    assert_null(
        gw_apply_terrain_delta(terrain_of(arena, level_of(arena, "", NULL), NULL), *delta, &error));
    assert_contains(error.text, "not a terrain's");
}

// An edit must copy the chunks that a snapshot shares, and may find no memory for that.
TEST(running_out_of_memory_changes_nothing)
{
    const gw_level *level = level_of_recipe(arena, "40, 20, 40", PLAIN);
    gw_volume_report *undone = NULL;
    for (long refused = 1; !undone; refused++) {
        rationed_memory memory = {0};
        gw_volume_options options = gw_default_volume_options();
        options.host = &(gw_host){.allocator = rationed_allocator(&memory), .threads = 1};
        gw_volume *volume = gw_make_volume(level, &options, NULL);
        uint64_t first = gw_volume_checksum(volume);
        memory.refused_request = memory.requests + refused;
        gw_volume_snapshot *start = gw_snapshot_volume(volume, NULL);
        gw_volume_report *carved =
            start ? gw_carve_volume(volume, SPHERE(32, 10, 32, 4), NULL) : NULL;
        undone = carved ? gw_restore_volume(volume, start, NULL) : NULL;
        require((gw_volume_checksum(volume) != first) == (carved && !undone));
        gw_free(volume);
        gw_free(start);
        gw_free(carved);
        gw_free(undone);
        assert_int_equal(memory.bytes_held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_and_replaying_gives_the_same_voxels_and_triangles),
        cmocka_unit_test(a_delta_brings_a_latecomer_up_to_date),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
