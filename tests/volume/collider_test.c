// The chunks' colliders, and which of them edits put out of date.
#include "support/volumes.h"

#include "base/table.h"
#include "math/random.h"
#include "volume/cases.h"

static uint64_t hash_of_triangle(const gw_vec3 corners[3], uint8_t material)
{
    return gw_mix_bits(gw_hash_bytes(GW_HASH_START, corners, 3 * sizeof *corners) + material);
}

static uint64_t hash_of_collider(const gw_volume *volume, int id)
{
    gw_chunk_collider *collider = gw_make_chunk_collider(volume, id, NULL);
    require(collider && collider->id == id);
    uint64_t sum = 0;
    for (int t = 0; t < collider->triangle_count; t++) {
        gw_vec3 corners[3];
        for (int k = 0; k < 3; k++) {
            require(collider->indices[3 * t + k] < (uint32_t)collider->point_count);
            corners[k] = collider->points[collider->indices[3 * t + k]];
        }
        sum += hash_of_triangle(corners, collider->materials[t]);
    }
    gw_free(collider);
    return sum;
}

static uint64_t hash_of_drawn(const gw_volume_chunk *chunk)
{
    uint64_t sum = 0;
    for (int i = 0; i < 3 * chunk->triangle_count; i += 3) {
        const gw_volume_vertex *v = chunk->vertices + i;
        sum += hash_of_triangle((gw_vec3[]){v[0].position, v[1].position, v[2].position},
                                gw_commonest_material(v[0].material, v[1].material, v[2].material));
    }
    return sum;
}

// Does as an engine would. Returns how many colliders it made.
static int follow_changes(gw_volume *volume, uint64_t *hashes)
{
    gw_changed_chunks *changed = gw_take_changed_chunks(volume, NULL);
    require(changed);
    int count = changed->count;
    for (int i = 0; i < count; i++) {
        assert_true(i == 0 || changed->ids[i] > changed->ids[i - 1]);
        hashes[changed->ids[i]] = hash_of_collider(volume, changed->ids[i]);
    }
    gw_free(changed);
    return count;
}

TEST(colliders_that_follow_the_changes_are_the_triangles_that_are_drawn)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "70, 64, 33", CAVES), false);
    uint64_t *hashes = GW_ZEROED(arena, uint64_t, gw_volume_chunk_count(volume));
    gw_volume_snapshot *start = kept_result(arena, gw_snapshot_volume(volume, NULL), NULL);
    gw_random random = {1};
    for (int round = 0; round < round_count(60); round++) {
        follow_changes(volume, hashes);
        remeshed(arena, volume);
        for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
            assert_int_equal(hashes[id], hash_of_drawn(gw_get_volume_chunk(volume, id)));
        }
        float x = (float)gw_random_between(&random, -2, 72);
        float y = (float)gw_random_between(&random, 20, 40);
        float z = (float)gw_random_between(&random, 20, 36);
        gw_capsule brush = SPHERE(x, y, z, (float)gw_random_between(&random, 0.5, 5));
        gw_free(round % 10 == 9  ? gw_restore_volume(volume, start, NULL)
                : round % 3 == 0 ? gw_carve_volume(volume, brush, NULL)
                : round % 3 == 1 ? gw_fill_volume(volume, brush, WOOD, NULL)
                                 : gw_paint_volume(volume, brush, GRASS, NULL));
    }
}

TEST(only_the_chunks_that_an_edit_touches_change_and_points_are_shared)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "96, 96, 32", PLAIN), false);
    uint64_t hashes[9];
    assert_int_equal(follow_changes(volume, hashes), 3);
    assert_int_equal(follow_changes(volume, hashes), 0);
    blast(arena, volume, SPHERE(40, 10, 16, 4));
    blast(arena, volume, SPHERE(80, 28, 16, 4));
    assert_int_equal(follow_changes(volume, hashes), 1);

    // A closed surface with no handles, by Euler's formula.
    gw_free(gw_fill_volume(volume, SPHERE(48, 48, 16, 6), WOOD, NULL));
    gw_error error;
    const gw_chunk_collider *ball =
        kept_result(arena, gw_make_chunk_collider(volume, 4, &error), &error);
    assert_int_equal(ball->point_count, ball->triangle_count / 2 + 2);
    assert_null(gw_make_chunk_collider(volume, 9, &error));
    assert_contains(error.text, "no chunk 9");
}

TEST(colliders_follow_an_island_that_is_taken_and_stamped)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "96, 96, 32", PLAIN), false);
    uint64_t hashes[9] = {0};
    gw_free(gw_fill_volume(volume, SPHERE(32, 64, 16, 4), WOOD, NULL));
    follow_changes(volume, hashes);
    gw_error error;
    const gw_volume_report *taken =
        kept_result(arena, gw_take_island(volume, (gw_vec3){32, 64, 16}, &error), &error);
    assert_int_equal(follow_changes(volume, hashes), 4);
    kept_result(arena,
                gw_stamp_volume(volume, taken->island->voxels, (gw_vec3){64, 12, 16},
                                (gw_quat){.w = 1}, &error),
                &error);
    assert_int_equal(follow_changes(volume, hashes), 2);
    for (int id = 0; id < GW_COUNT_OF(hashes); id++) {
        assert_int_equal(hashes[id], hash_of_collider(volume, id));
    }
}

TEST(colliders_survive_the_failure_of_any_allocation)
{
    const gw_level *level = level_of_recipe(arena, "40, 30, 40", CAVES);
    uint64_t wanted = hash_of_collider(level->volume, 0);
    rationed_memory memory = {0};
    gw_volume_options options = gw_default_volume_options();
    options.host = &(gw_host){.allocator = rationed_allocator(&memory), .threads = 1};
    for (long refused = 1, requests = 1; refused <= requests; refused++) {
        gw_volume *volume = gw_make_volume(level, &options, NULL);
        memory.requests = 0;
        memory.refused_request = refused;
        gw_error error = {.status = GW_OUT_OF_MEMORY};
        gw_changed_chunks *changed = gw_take_changed_chunks(volume, NULL);
        changed = changed ? changed : gw_take_changed_chunks(volume, NULL);
        require(changed && changed->count == 4);
        gw_chunk_collider *collider = gw_make_chunk_collider(volume, 0, &error);
        assert_true(collider || error.status == GW_OUT_OF_MEMORY);
        requests = gw_max((int)requests, (int)memory.requests);
        memory.refused_request = 0;
        assert_int_equal(hash_of_collider(volume, 0), wanted);
        gw_free(collider);
        gw_free(changed);
        gw_free(volume);
        assert_int_equal(memory.bytes_held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colliders_that_follow_the_changes_are_the_triangles_that_are_drawn),
        cmocka_unit_test(only_the_chunks_that_an_edit_touches_change_and_points_are_shared),
        cmocka_unit_test(colliders_follow_an_island_that_is_taken_and_stamped),
        cmocka_unit_test(colliders_survive_the_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
