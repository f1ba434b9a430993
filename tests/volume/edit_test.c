// Edits, queries, checksums and saved volumes.
#include "support/volumes.h"

#include "math/random.h"
#include "math/vector3.h"

static int material_at(const gw_volume *volume, float x, float y, float z)
{
    return gw_volume_material_at(volume, (gw_vec3){x, y, z});
}

TEST(carve_fill_and_paint_spare_what_is_indestructible)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, "64, 32, 32", PLAIN), false);
    gw_free(gw_fill_volume(volume, (gw_capsule){{10, 10, 10}, {50, 10, 10}, 3}, STEEL, NULL));
    gw_free(gw_paint_volume(volume, SPHERE(20, 10, 10, 6), GRASS, NULL));
    assert_int_equal(material_at(volume, 20, 5, 10), GRASS);
    assert_int_equal(material_at(volume, 20, 14, 10), GW_EMPTY);
    gw_free(gw_fill_volume(volume, SPHERE(30, 10, 10, 6), WOOD, NULL));
    assert_int_equal(material_at(volume, 30, 14, 10), WOOD);
    assert_true(blast(arena, volume, SPHERE(40, 10, 10, 6))->voxel_count > 0);
    assert_int_equal(material_at(volume, 40, 5, 10), GW_EMPTY);
    for (int x = 20; x <= 40; x += 10) {
        assert_int_equal(material_at(volume, (float)x, 10, 10), STEEL);
    }
    gw_error error;
    assert_null(gw_carve_volume(volume, SPHERE(1, NAN, 1, 2), &error));
    assert_int_equal(error.status, GW_BAD_ARGUMENT);
    assert_null(gw_fill_volume(volume, SPHERE(1, 1, 1, 2), 4, &error));
    assert_contains(error.text, "no material 4");
}

TEST(an_edit_reports_each_entity_that_loses_its_ground_once)
{
    const gw_level *level =
        level_of_recipe(arena, "64, 32, 64",
                        PLAIN ", {'type': 'place', 'sampler': {'type': 'grid', 'spacing': 4}}");
    gw_volume *volume = volume_of(arena, level, false);
    const gw_volume_report *report = blast(arena, volume, SPHERE(32.5F, 10, 32.5F, 8));
    assert_int_equal(report->fallen_count, 12);
    for (int i = 0; i < report->fallen_count; i++) {
        assert_near(report->fallen[i]->z, 32.5, 6);
    }
    assert_int_equal(blast(arena, volume, SPHERE(32.5F, 9, 32.5F, 7))->fallen_count, 0);
    assert_int_equal(level_of_volume(arena, level, volume)->entity_count, level->entity_count - 12);
}

TEST(rays_and_spheres_meet_the_surface)
{
    const gw_volume *volume = level_of_recipe(arena, "64, 32, 64", PLAIN)->volume;
    gw_volume_hit hit;
    require(gw_cast_volume_ray(volume, (gw_vec3){-10, 50, 5.5F}, (gw_vec3){70, -30, 5.5F}, &hit));
    assert_near(hit.point.x, 30, 0.01);
    assert_near(hit.fraction, 0.5, 0.001);
    assert_near(hit.normal.y, 1, 1e-6);
    require(gw_cast_volume_ray(volume, (gw_vec3){900, 5, 5}, (gw_vec3){5, 5, 5}, &hit));
    assert_near(hit.point.x, 64, 1e-4);
    assert_false(gw_cast_volume_ray(volume, (gw_vec3){5, 20, 5}, (gw_vec3){5, 10.1F, 5}, NULL));
    assert_false(gw_cast_volume_ray(volume, (gw_vec3){5, 5, 5}, (gw_vec3){5, 20, 5}, NULL));
    assert_false(gw_cast_volume_ray(volume, (gw_vec3){NAN, 20, 5}, (gw_vec3){5, 5, 5}, NULL));
    assert_false(
        gw_cast_volume_ray(volume, (gw_vec3){1e30F, 20, 5}, (gw_vec3){-1e30F, 20, 5}, NULL));

    static const float heights[] = {11.5F, 10, 9.75F, 8.5F};
    for (int i = 0; i < GW_COUNT_OF(heights); i++) {
        require(gw_overlap_sphere(volume, (gw_vec3){31.5F, heights[i], 32}, 2, &hit));
        assert_near(hit.depth, 12 - heights[i], 0.01);
        assert_near(hit.normal.y, 1, 1e-4);
        assert_int_equal(hit.material, STONE);
    }
    assert_false(gw_overlap_sphere(volume, (gw_vec3){30, 12.1F, 30}, 2, NULL));
    assert_true(gw_overlap_sphere(volume, (gw_vec3){30, 5, 30}, 1, NULL));
}

TEST(no_ray_slips_out_of_a_cave)
{
    gw_volume *volume = volume_of(
        arena, level_of_recipe(arena, "64, 64, 64", "{'type': 'heightmap', 'base': 99}"), false);
    gw_vec3 center = {32.5F, 31.5F, 32};
    blast(arena, volume, (gw_capsule){center, center, 11});
    gw_random random = {1};
    for (int i = 0; i < 5000; i++) {
        // Whole steps aim through edges and corners.
        gw_vec3 to = center;
        to.x += (float)(20 * (gw_random_below(&random, 9) - 4));
        to.y += (float)(20 * (gw_random_below(&random, 9) - 4));
        to.z += (float)(i % 2 ? gw_random_between(&random, 20, 90) : -40);
        gw_volume_hit hit;
        require(gw_cast_volume_ray(volume, center, to, &hit));
        assert_near(gw_length3(gw_sub3(gw_widen(hit.point), gw_widen(center))), 11, 0.06);
    }
}

TEST(the_checksum_tells_whether_voxels_agree)
{
    const gw_level *level = level_of_recipe(arena, "40, 70, 40", PLAIN);
    gw_volume *volume = volume_of(arena, level, false);
    uint64_t whole = gw_volume_checksum(level->volume);
    gw_free(gw_fill_volume(volume, SPHERE(30, 50, 30, 3), WOOD, NULL));
    assert_int_not_equal(gw_volume_checksum(volume), whole);
    blast(arena, volume, SPHERE(30, 50, 30, 9));
    assert_int_equal(gw_volume_checksum(volume), whole);
    gw_free(gw_paint_volume(volume, SPHERE(3.5F, 3.5F, 3.5F, 0.5F), WOOD, NULL));
    assert_int_not_equal(gw_volume_checksum(volume), whole);
}

TEST(a_saved_volume_comes_back_whole_or_is_refused)
{
    const gw_level *level = level_of_recipe(arena, "35, 40, 9", CAVES ", {'type': 'place'}");
    gw_volume *volume = volume_of(arena, level, false);
    blast(arena, volume, SPHERE(20, 24, 4, 12));
    gw_error error;
    gw_bytes *saved = gw_write_volume(volume, &error);
    require(saved);
    gw_arena_defer(arena, gw_free, saved);
    const gw_level *read = kept_level(arena, gw_read_level(*saved, NULL, &error), &error);
    assert_int_equal(gw_volume_checksum(read->volume), gw_volume_checksum(volume));
    assert_int_equal(read->entity_count, level_of_volume(arena, level, volume)->entity_count);
    assert_true(read->materials[STEEL]->indestructible);
    gw_bytes *again = gw_export_level(read, GW_FORMAT_GWV, NULL, &error);
    require(again && again->size == saved->size);
    assert_memory_equal(again->data, saved->data, saved->size);
    gw_free(again);

    uint8_t *spoilt = GW_COPY(arena, uint8_t, saved->data, saved->size);
    for (size_t size = 8; size < saved->size; size += 97) {
        assert_null(gw_read_level((gw_bytes){spoilt, size}, NULL, &error));
        assert_contains(error.text, "cut short");
    }
    spoilt[saved->size / 2] ^= 4;
    assert_null(gw_read_level((gw_bytes){spoilt, saved->size}, NULL, &error));
    spoilt[8] = 3;
    assert_null(gw_read_level((gw_bytes){spoilt, saved->size}, NULL, &error));
    assert_contains(error.text, "version 3");
}

TEST(a_volume_survives_the_failure_of_any_allocation)
{
    const gw_level *level = level_of_recipe(arena, "40, 40, 8", PLAIN ", {'type': 'place'}");
    rationed_memory memory = {0};
    gw_host host = {.allocator = rationed_allocator(&memory), .threads = 1};
    gw_volume_options options = gw_default_volume_options();
    options.host = &host;
    options.smooth = true;
    gw_volume *wanted = volume_of(arena, level, true);
    gw_capsule brush = SPHERE(30, 24, 4, 15);
    gw_free(gw_fill_volume(wanted, brush, WOOD, NULL));
    remeshed(arena, wanted);
    for (long refused = 1, requests = 1; refused <= requests; refused++) {
        gw_volume *volume = gw_make_volume(level, &options, NULL);
        gw_free(gw_remesh_volume(volume, NULL));
        memory.requests = 0;
        memory.refused_request = refused;
        gw_volume_report *report = gw_fill_volume(volume, brush, WOOD, NULL);
        if (!report) {
            assert_int_equal(gw_volume_checksum(volume), gw_volume_checksum(level->volume));
            report = gw_fill_volume(volume, brush, WOOD, NULL);
        }
        gw_free(report);
        gw_free(gw_remesh_volume(volume, NULL));
        requests = memory.requests;
        memory.refused_request = 0;
        gw_free(gw_remesh_volume(volume, NULL));
        for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
            assert_int_equal(hash_of_triangles(gw_get_volume_chunk(volume, id)),
                             hash_of_triangles(gw_get_volume_chunk(wanted, id)));
        }
        gw_free(volume);
        assert_int_equal(memory.bytes_held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(carve_fill_and_paint_spare_what_is_indestructible),
        cmocka_unit_test(an_edit_reports_each_entity_that_loses_its_ground_once),
        cmocka_unit_test(rays_and_spheres_meet_the_surface),
        cmocka_unit_test(no_ray_slips_out_of_a_cave),
        cmocka_unit_test(the_checksum_tells_whether_voxels_agree),
        cmocka_unit_test(a_saved_volume_comes_back_whole_or_is_refused),
        cmocka_unit_test(a_volume_survives_the_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
