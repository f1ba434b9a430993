// Marching cubes: closed on any voxels, true to size, and the same whether updated or made anew.
#include "support/chunk_copies.h"

#include "base/text.h"
#include "math/noise.h"
#include "math/random.h"
#include "math/trig.h"
#include "volume/block.h"

TEST(random_voxels_give_a_closed_surface_in_every_case)
{
    // Sides of 33 and 34 leave a last chunk that is thinner than a block's margin.
    gw_volume *noisy = gw_begin_volume(arena, (gw_ijk){34, 33, 9});
    static const uint8_t densities[] = {0, 127, 128, 255, 60, 190};
    gw_random random = {1};
    for (int id = 0; id < noisy->chunk_count; id++) {
        gw_voxels *voxels = gw_open_chunk(arena, noisy, id);
        for (int i = 0; i < GW_CHUNK_VOXELS; i++) {
            voxels->density[i] = densities[gw_random_below(&random, GW_COUNT_OF(densities))];
        }
    }
    gw_level level = gw_bare_level_of_volume(arena, noisy);
    for (int smooth = 0; smooth < 2; smooth++) {
        gw_volume *volume = volume_of(arena, &level, smooth);
        remeshed(arena, volume);
        assert_near(closed_volume(arena, volume) / (34 * 33 * 9), 0.45, 0.1);
    }
    for (int solid = 0; solid < 256; solid++) {
        assert_in_range(noisy->cases[solid].triangle_count, solid % 255 != 0, 5);
    }
}

static double enclosed_by(gw_arena *arena, const char *size, const char *procedures)
{
    gw_volume *volume = volume_of(arena, level_of_recipe(arena, size, procedures), true);
    remeshed(arena, volume);
    return closed_volume(arena, volume);
}

static double size_of_stamp(gw_arena *arena, const char *shape, double offset, int tilt)
{
    return enclosed_by(arena, "64, 64, 64",
                       gw_format_text(arena,
                                      "{'type': 'stamp', 'tilt': %d, 'shape': {%s}, 'sampler': "
                                      "{'type': 'points', 'points': [[32, %g, %g]]}}",
                                      tilt, shape, 32 + offset, 32 + offset));
}

TEST(shapes_enclose_their_true_volume)
{
    static const double radii[] = {3, 4, 6, 10, 20};
    for (int i = 0; i < 3 * GW_COUNT_OF(radii); i++) {
        double r = radii[i / 3];
        double offset = i % 3 * 0.25;
        const char *sphere = gw_format_text(arena, "'type': 'sphere', 'radius': %g", r);
        assert_near(size_of_stamp(arena, sphere, offset, 0) / (4 * GW_PI * r * r * r / 3), 1, 0.01);
        const char *cylinder =
            gw_format_text(arena, "'type': 'cylinder', 'radius': %g, 'height': 12", r);
        assert_near(size_of_stamp(arena, cylinder, offset, i % 3 / 2 * 30) / (GW_PI * r * r * 12),
                    1, 0.02);
    }
    assert_near(size_of_stamp(arena, "'type': 'box', 'size': [10, 20, 30]", 0, 20) / 6000, 1, 0.02);
    assert_near(size_of_stamp(arena, "'type': 'cone', 'radius': 12, 'height': 30", 0, 20) /
                    (GW_PI * 144 * 10),
                1, 0.02);
    assert_near(size_of_stamp(arena, "'type': 'capsule', 'radius': 6, 'height': 32", 0, 20) /
                    (GW_PI * 36 * 28),
                1, 0.02);
}

TEST(the_solid_ends_exactly_at_the_volumes_sides)
{
    // All that is missing is a chamfer along the twelve edges.
    assert_near(enclosed_by(arena, "40, 20, 70", PLAIN), 40 * 10 * 70 - 30, 30);
    assert_true(enclosed_by(arena, "1, 1, 1", PLAIN) > 0);
}

TEST(after_any_edits_the_uploaded_triangles_are_those_of_a_fresh_mesh)
{
    const gw_level *level = level_of_recipe(arena, "65, 40, 34", CAVES);
    for (int smooth = 0; smooth < 2; smooth++) {
        gw_volume *volume = volume_of(arena, level, smooth);
        chunk_copy *copies = GW_ZEROED(arena, chunk_copy, gw_volume_chunk_count(volume));
        gw_random random = {(uint64_t)smooth};
        for (int frame = 0; frame < 20 * round_count(20); frame++) {
            for (int edits = 1 + frame % 3; edits > 0; edits--) {
                edit_at_random(volume, &random);
            }
            follow_remesh(arena, copies, volume);
            if (frame % 20 == 19) {
                gw_arena *scratch = gw_arena_open(arena);
                gw_volume *fresh =
                    volume_of(scratch, level_of_volume(scratch, level, volume), smooth);
                remeshed(scratch, fresh);
                for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
                    assert_int_equal(hash_of_triangles(&copies[id].view),
                                     hash_of_triangles(gw_get_volume_chunk(fresh, id)));
                }
                gw_arena_close(scratch);
            }
        }
        assert_true(closed_volume(arena, volume) > 0);
    }
}

TEST(a_small_blast_uploads_a_small_part_of_its_chunk)
{
    for (int smooth = 0; smooth < 2; smooth++) {
        gw_volume *volume = volume_of(arena, level_of_recipe(arena, "32, 32, 32", PLAIN), smooth);
        chunk_copy copy = {0};
        int whole = follow_remesh(arena, &copy, volume);
        blast(arena, volume, SPHERE(16, 10, 16, 3));
        assert_in_range(follow_remesh(arena, &copy, volume), 1, (unsigned)whole / 8);
        assert_int_equal(blast(arena, volume, SPHERE(16, 10, 16, 3))->voxel_count, 0);
        assert_int_equal(remeshed(arena, volume)->count, 0);
    }
}

// The checksum is that of the first release, on which stored recipes depend.
TEST(fractal_noise_keeps_its_bits_on_every_path)
{
    uint64_t checksum = 0;
    for (int i = 0; i < 200; i++) {
        gw_fractal fractal = {(uint64_t)i, 1.5 + i, 1 + i % 8};
        gw_xyz first = {i * 7 - 700, i * 0.37 - 30, 100 - i};
        float fast[GW_NOISE_ROW];
        float slow[GW_NOISE_ROW];
        gw_fractal_row(fractal, first, fast);
        gw_portable_fractal_row(fractal, first, slow);
        assert_memory_equal(fast, slow, sizeof fast);
        for (int k = 0; k < GW_NOISE_ROW; k++) {
            uint32_t bits;
            memcpy(&bits, &fast[k], sizeof bits);
            checksum = checksum * 31 + bits;
        }
    }
    assert_int_equal(checksum, UINT64_C(0xE6BF035601C62F83));
}

TEST(vector_paths_give_the_portable_paths_bits)
{
    enum {
        COUNT = 4099
    };
    gw_random random = {3};
    float *numbers = GW_ALLOC(arena, float, 5 * COUNT);
    for (int i = 0; i < 3 * COUNT; i++) {
        numbers[i] = (float)gw_random_between(&random, -300, 300);
    }
    float *fast = numbers + 3 * COUNT;
    gw_noise(numbers, numbers + COUNT, numbers + 2 * COUNT, COUNT, 9, fast);
    double squares = 0;
    for (int i = 0; i < COUNT; i++) {
        float *slow = fast + COUNT + i;
        gw_portable_noise(numbers + i, numbers + COUNT + i, numbers + 2 * COUNT + i, 1, 9, slow);
        assert_memory_equal(slow, fast + i, sizeof *slow);
        assert_true(fabsf(*slow) <= 1);
        squares += *slow * *slow;
        const uint8_t *row = (const uint8_t *)(numbers + i);
        assert_int_equal(gw_solid_bits(row), gw_portable_solid_bits(row));
    }
    assert_near(sqrt(squares / COUNT), 1 / 3.0, 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_voxels_give_a_closed_surface_in_every_case),
        cmocka_unit_test(shapes_enclose_their_true_volume),
        cmocka_unit_test(the_solid_ends_exactly_at_the_volumes_sides),
        cmocka_unit_test(after_any_edits_the_uploaded_triangles_are_those_of_a_fresh_mesh),
        cmocka_unit_test(a_small_blast_uploads_a_small_part_of_its_chunk),
        cmocka_unit_test(fractal_noise_keeps_its_bits_on_every_path),
        cmocka_unit_test(vector_paths_give_the_portable_paths_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
