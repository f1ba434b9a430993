// Levels of detail, smooth borders and ambient occlusion: closed in any mix, true to the voxels,
// and the same whether updated or made anew.
#include "support/chunk_copies.h"

#include "volume/volume.h"

enum {
    SMOOTH = 1,
    BORDERS = 2,
    OCCLUSION = 4,
    STYLE_COUNT = 8,
};

static gw_volume_options options_of(int style)
{
    gw_volume_options options = gw_default_volume_options();
    options.smooth = style & SMOOTH;
    options.smooth_borders = style & BORDERS;
    options.occlusion = style & OCCLUSION;
    return options;
}

static gw_volume *styled(gw_arena *arena, const gw_level *level, int style)
{
    gw_error error;
    gw_volume_options options = options_of(style);
    return kept_result(arena, gw_make_volume(level, &options, &error), &error);
}

static gw_volume *meshed(gw_arena *arena, const gw_level *level, int style, int lod)
{
    gw_volume *volume = styled(arena, level, style);
    for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
        gw_set_volume_chunk_lod(volume, id, lod);
    }
    remeshed(arena, volume);
    return volume;
}

static void change_lods(gw_volume *volume, gw_random *random, int count)
{
    for (int i = 0; i < count; i++) {
        int id = gw_random_below(random, gw_volume_chunk_count(volume));
        gw_set_volume_chunk_lod(volume, id, gw_random_below(random, GW_COARSEST_LOD + 1));
    }
}

static int triangles_of(const gw_volume *volume)
{
    int count = 0;
    for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
        count += gw_get_volume_chunk(volume, id)->triangle_count;
    }
    return count;
}

static const gw_volume_vertex *corner_of(const gw_volume_chunk *chunk, int corner)
{
    return &chunk->vertices[chunk->indices ? (int)chunk->indices[corner] : corner];
}

// Random voxels round the corner where eight chunks meet, and air elsewhere.
static gw_level static_at_a_corner(gw_arena *arena, gw_random *random)
{
    gw_ijk size = {33 + gw_random_below(random, 9), 33 + gw_random_below(random, 9),
                   33 + gw_random_below(random, 9)};
    gw_volume *volume = gw_begin_volume(arena, size);
    for (int i = 0; i < size.x * size.y * size.z; i++) {
        gw_ijk at = {i % size.x, i / size.x % size.y, i / size.x / size.y};
        if (gw_min(at.x, gw_min(at.y, at.z)) >= 24) {
            gw_voxels *voxels = gw_open_chunk(arena, volume, gw_chunk_holding(volume, at));
            voxels->density[gw_index_in_chunk(at)] = (uint8_t)gw_random_below(random, 256);
            voxels->material[gw_index_in_chunk(at)] = (uint8_t)gw_random_below(random, 3);
        }
    }
    return gw_bare_level_of_volume(arena, volume);
}

TEST(any_mix_of_levels_is_closed_on_random_voxels)
{
    gw_random random = {1};
    for (int round = 0; round < round_count(40); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        gw_level level = static_at_a_corner(scratch, &random);
        gw_volume *volume = styled(scratch, &level, round % STYLE_COUNT);
        for (int mix = 0; mix < 4; mix++) {
            change_lods(volume, &random, mix == 0 ? 16 : 2);
            remeshed(scratch, volume);
            closed_volume(scratch, volume);
        }
        gw_arena_close(scratch);
    }
}

static void compare_with_fresh(gw_arena *arena, const gw_level *level, const gw_volume *volume,
                               int style, const chunk_copy *copies)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_volume *fresh = styled(scratch, level_of_volume(scratch, level, volume), style);
    for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
        gw_set_volume_chunk_lod(fresh, id, gw_get_volume_chunk(volume, id)->lod);
    }
    remeshed(scratch, fresh);
    for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
        assert_int_equal(hash_of_triangles(&copies[id].view),
                         hash_of_triangles(gw_get_volume_chunk(fresh, id)));
    }
    gw_arena_close(scratch);
}

TEST(after_edits_rollbacks_and_changes_of_level_the_uploads_give_a_fresh_closed_mesh)
{
    const gw_level *level = level_of_recipe(arena, "66, 40, 37", CAVES);
    for (int round = 0; round < STYLE_COUNT * round_count(1); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        gw_volume *volume = styled(scratch, level, round % STYLE_COUNT);
        chunk_copy *copies = GW_ZEROED(scratch, chunk_copy, gw_volume_chunk_count(volume));
        gw_random random = {(uint64_t)round};
        gw_error error;
        gw_volume_snapshot *start =
            kept_result(scratch, gw_snapshot_volume(volume, &error), &error);
        for (int frame = 1; frame <= 60; frame++) {
            edit_at_random(volume, &random);
            change_lods(volume, &random, frame % 4 == 1);
            if (frame == 40) {
                kept_result(scratch, gw_restore_volume(volume, start, &error), &error);
            }
            if (frame % 3 == 0) {
                edit_at_random(volume, &random);
            }
            follow_remesh(scratch, copies, volume);
            if (frame % 20 == 0) {
                compare_with_fresh(scratch, level, volume, round % STYLE_COUNT, copies);
            }
        }
        assert_true(closed_volume(scratch, volume) > 0);
        gw_arena_close(scratch);
    }
}

TEST(each_level_has_far_fewer_triangles_and_keeps_the_shape_and_the_turf)
{
    const gw_level *level = level_of_recipe(arena, "128, 64, 100",
                                            "{'type': 'heightmap', 'base': 30, 'wavelength': 90}, "
                                            "{'type': 'paint', 'material': 'grass'}");
    gw_volume *full = meshed(arena, level, SMOOTH, 0);
    double enclosed = closed_volume(arena, full);
    for (int lod = 1, finer = triangles_of(full); lod <= GW_COARSEST_LOD; lod++) {
        gw_volume *volume = meshed(arena, level, SMOOTH, lod);
        assert_in_range(triangles_of(volume), (unsigned)finer / 5, (unsigned)finer * 2 / 5);
        assert_near(closed_volume(arena, volume) / enclosed, 1, 0.005);
        finer = triangles_of(volume);
        for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
            const gw_volume_chunk *chunk = gw_get_volume_chunk(volume, id);
            for (int i = 0; i < chunk->vertex_count; i++) {
                assert_true(gw_overlap_sphere(full, chunk->vertices[i].position, 0.01F, NULL));
                assert_true(chunk->vertices[i].normal[1] < 100 ||
                            chunk->vertices[i].material == GRASS);
            }
        }
    }
}

TEST(occlusion_and_a_return_to_full_detail_leave_the_triangles_as_they_were)
{
    const gw_level *level = level_of_recipe(arena, "40, 40, 33", CAVES);
    for (int smooth = 0; smooth < 2; smooth++) {
        gw_volume *plain = meshed(arena, level, smooth, 0);
        gw_volume *shaded = meshed(arena, level, smooth | OCCLUSION, 0);
        gw_volume *back = meshed(arena, level, smooth, 2);
        gw_set_volume_viewer(back, (gw_vec3){1e6F, 0, 0}, INFINITY);
        remeshed(arena, back);
        for (int id = 0; id < gw_volume_chunk_count(plain); id++) {
            uint64_t wanted = hash_of_triangles(gw_get_volume_chunk(plain, id));
            gw_volume_chunk unshaded = *gw_get_volume_chunk(shaded, id);
            unshaded.occlusion = NULL;
            assert_int_equal(hash_of_triangles(&unshaded), wanted);
            assert_int_equal(hash_of_triangles(gw_get_volume_chunk(back, id)), wanted);
            assert_null(gw_get_volume_chunk(plain, id)->occlusion);
        }
    }
}

static void assert_lods(const gw_volume *volume, const char *digits)
{
    for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
        assert_int_equal(gw_get_volume_chunk(volume, id)->lod, digits[id] - '0');
    }
}

TEST(the_viewer_sets_levels_by_distance_and_a_waver_changes_nothing)
{
    gw_volume *volume = meshed(arena, level_of_recipe(arena, "384, 32, 32", PLAIN), 0, 0);
    int full_capacity = gw_get_volume_chunk(volume, 11)->triangle_capacity;
    gw_set_volume_viewer(volume, (gw_vec3){0, 12, 16}, 40);
    assert_lods(volume, "001222333333");
    assert_int_equal(remeshed(arena, volume)->count, 10);
    assert_true(gw_get_volume_chunk(volume, 11)->triangle_capacity < full_capacity / 10);

    gw_set_volume_viewer(volume, (gw_vec3){17, 12, 16}, 40);
    assert_lods(volume, "001122333333");
    assert_int_equal(remeshed(arena, volume)->count, 2); // and its neighbour's transition cells
    gw_set_volume_viewer(volume, (gw_vec3){10, 12, 16}, 40);
    gw_set_volume_viewer(volume, (gw_vec3){NAN, 0, 0}, 40);
    gw_set_volume_viewer(volume, (gw_vec3){0, 0, 0}, NAN);
    gw_set_volume_chunk_lod(volume, -1, 2);
    gw_set_volume_chunk_lod(volume, 12, 2);
    gw_set_volume_chunk_lod(volume, 0, -5);
    assert_int_equal(remeshed(arena, volume)->count, 0);

    gw_set_volume_chunk_lod(volume, 0, 99);
    assert_lods(volume, "401122333333");
    gw_set_volume_viewer(volume, (gw_vec3){INFINITY, 0, 0}, 40);
    assert_lods(volume, "444444444444");
}

TEST(a_small_blast_uploads_a_small_part_of_its_chunk_at_any_level)
{
    const gw_level *level = level_of_recipe(arena, "32, 32, 32", PLAIN);
    for (int lod = 0; lod < 2; lod++) {
        gw_volume *volume = styled(arena, level, SMOOTH | BORDERS | OCCLUSION);
        gw_set_volume_chunk_lod(volume, 0, lod);
        chunk_copy copy = {0};
        int whole = follow_remesh(arena, &copy, volume);
        blast(arena, volume, SPHERE(16, 12, 16, 3));
        assert_in_range(follow_remesh(arena, &copy, volume), 1, (unsigned)whole / 4);
        blast(arena, volume, SPHERE(16, 12, 16, 3));
        assert_int_equal(remeshed(arena, volume)->count, 0);
    }
}

// The most at any vertex within a voxel of the point.
static int occlusion_near(const gw_volume *volume, gw_xyz point)
{
    const gw_volume_chunk *chunk = gw_get_volume_chunk(volume, 0);
    int most = GW_NONE;
    for (int i = 0; i < 3 * chunk->triangle_count; i++) {
        const gw_volume_vertex *vertex = corner_of(chunk, i);
        if (gw_length3(gw_sub3(gw_widen(vertex->position), point)) < 1) {
            most = gw_max(most, chunk->occlusion[vertex - chunk->vertices]);
        }
    }
    require(most != GW_NONE);
    return most;
}

TEST(open_ground_is_clear_the_foot_of_a_wall_is_half_hidden_and_a_cave_is_dark)
{
    const gw_level *level =
        level_of_recipe(arena, "32, 32, 32",
                        PLAIN ", {'type': 'stamp', 'shape': {'type': 'box', 'size': [16, 40, 60]},"
                              "'sampler': {'type': 'points', 'points': [[26, 10, 16]]}}");
    gw_volume *volume = meshed(arena, level, OCCLUSION, 0);
    assert_int_equal(occlusion_near(volume, (gw_xyz){7, 10, 16}), 0);
    assert_int_equal(occlusion_near(volume, (gw_xyz){18, 30, 16}), 0);
    assert_in_range(occlusion_near(volume, (gw_xyz){14, 10, 16}), 10, 60);
    assert_in_range(occlusion_near(volume, (gw_xyz){18, 10, 16}), 90, 150);
    blast(arena, volume, SPHERE(25, 10, 16, 2));
    remeshed(arena, volume);
    assert_in_range(occlusion_near(volume, (gw_xyz){25, 8, 16}), 190, 255);

    gw_volume *ball = meshed(arena, level_of_recipe(arena, "32, 32, 32", ""), OCCLUSION, 0);
    gw_free(gw_fill_volume(ball, SPHERE(16, 16, 16, 12), STONE, NULL));
    remeshed(arena, ball);
    assert_int_equal(occlusion_near(ball, (gw_xyz){23, 23, 23}), 0);
}

// The length of the outline of the triangles of wood.
static double border_length(const gw_volume_chunk *chunk)
{
    double length = 0;
    for (int i = 0; i < 3 * chunk->triangle_count; i++) {
        const gw_vec3 edge[] = {corner_of(chunk, i)->position,
                                corner_of(chunk, i - i % 3 + gw_after(i % 3, 3))->position};
        for (int k = 0; corner_of(chunk, i)->material == WOOD && k < 3 * chunk->triangle_count;
             k++) {
            const gw_vec3 twin[] = {corner_of(chunk, k - k % 3 + gw_after(k % 3, 3))->position,
                                    corner_of(chunk, k)->position};
            if (corner_of(chunk, k)->material != WOOD &&
                gw_length3(gw_sub3(gw_widen(edge[0]), gw_widen(twin[0]))) == 0 &&
                gw_length3(gw_sub3(gw_widen(edge[1]), gw_widen(twin[1]))) == 0) {
                length += gw_length3(gw_sub3(gw_widen(edge[0]), gw_widen(edge[1])));
            }
        }
    }
    return length;
}

TEST(a_painted_disc_has_a_round_border_and_each_triangle_one_material)
{
    const gw_level *level = level_of_recipe(arena, "24, 12, 24", PLAIN);
    double lengths[2];
    for (int is_smooth = 0; is_smooth < 2; is_smooth++) {
        gw_volume *volume = styled(arena, level, is_smooth * (SMOOTH | BORDERS));
        gw_free(gw_paint_volume(volume, SPHERE(12.2F, 9.5F, 11.9F, 8), WOOD, NULL));
        remeshed(arena, volume);
        const gw_volume_chunk *chunk = gw_get_volume_chunk(volume, 0);
        for (int i = 0; i < 3 * chunk->triangle_count; i++) {
            assert_int_equal(corner_of(chunk, i)->material, corner_of(chunk, i - i % 3)->material);
        }
        lengths[is_smooth] = border_length(chunk) / (2 * 3.14159 * 8);
    }
    assert_true(lengths[0] > 1.15);
    assert_near(lengths[1], 1, 0.03);
}

TEST(a_mesh_with_smooth_borders_has_the_triangles_of_live_chunks)
{
    const gw_level *level = level_of_recipe(arena, "40, 40, 33", CAVES);
    for (int smooth = 0; smooth < 2; smooth++) {
        gw_error error;
        gw_mesh_options options = gw_default_mesh_options();
        options.smooth = smooth;
        options.smooth_borders = true;
        const gw_mesh *mesh = kept_result(arena, gw_make_mesh(level, &options, &error), &error);
        gw_volume *plain = meshed(arena, level, smooth, 0);
        gw_volume *split = meshed(arena, level, smooth | BORDERS, 0);
        assert_int_equal(mesh->triangle_count, triangles_of(split));
        assert_true(triangles_of(split) > triangles_of(plain));
        assert_near(closed_volume(arena, split) / closed_volume(arena, plain), 1, 1e-3);
    }
}

TEST(volumes_share_their_levels_voxels_until_an_edit)
{
    const gw_level *level = level_of_recipe(arena, "64, 32, 32", PLAIN);
    uint64_t checksum = gw_volume_checksum(level->volume);
    gw_volume *first = styled(arena, level, 0);
    gw_volume *second = styled(arena, level, 0);
    blast(arena, first, SPHERE(10, 10, 10, 4));
    assert_ptr_equal(first->chunks[1].voxels, level->volume->chunks[1].voxels);
    assert_int_not_equal(gw_volume_checksum(first), checksum);
    assert_int_equal(gw_volume_checksum(second), checksum);
    assert_int_equal(gw_volume_checksum(level->volume), checksum);
}

TEST(a_change_of_level_survives_the_failure_of_any_allocation)
{
    const gw_level *level = level_of_recipe(arena, "40, 20, 8", CAVES);
    const int style = SMOOTH | BORDERS | OCCLUSION;
    rationed_memory memory = {0};
    gw_host host = {.allocator = rationed_allocator(&memory), .threads = 1};
    gw_volume_options options = options_of(style);
    options.host = &host;
    for (long refused = 1, requests = 1; refused <= requests; refused++) {
        gw_arena *scratch = gw_arena_open(arena);
        gw_volume *volume = gw_make_volume(level, &options, NULL);
        chunk_copy copies[2] = {0};
        gw_set_volume_chunk_lod(volume, 0, 1);
        gw_set_volume_chunk_lod(volume, 1, 2);
        follow_remesh(scratch, copies, volume);
        gw_set_volume_chunk_lod(volume, 0, 0);
        gw_free(gw_carve_volume(volume, SPHERE(34, 10, 4, 3), NULL));
        memory.requests = 0;
        memory.refused_request = refused;
        gw_volume_uploads *uploads = gw_remesh_volume(volume, NULL);
        requests = gw_max((int)requests, (int)memory.requests + !uploads);
        memory.refused_request = 0;
        if (!uploads) {
            follow_remesh(scratch, copies, volume);
            compare_with_fresh(scratch, level, volume, style, copies);
        }
        gw_free(uploads);
        gw_arena_close(scratch);
        gw_free(volume);
        assert_int_equal(memory.bytes_held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_mix_of_levels_is_closed_on_random_voxels),
        cmocka_unit_test(
            after_edits_rollbacks_and_changes_of_level_the_uploads_give_a_fresh_closed_mesh),
        cmocka_unit_test(each_level_has_far_fewer_triangles_and_keeps_the_shape_and_the_turf),
        cmocka_unit_test(occlusion_and_a_return_to_full_detail_leave_the_triangles_as_they_were),
        cmocka_unit_test(the_viewer_sets_levels_by_distance_and_a_waver_changes_nothing),
        cmocka_unit_test(a_small_blast_uploads_a_small_part_of_its_chunk_at_any_level),
        cmocka_unit_test(open_ground_is_clear_the_foot_of_a_wall_is_half_hidden_and_a_cave_is_dark),
        cmocka_unit_test(a_painted_disc_has_a_round_border_and_each_triangle_one_material),
        cmocka_unit_test(a_mesh_with_smooth_borders_has_the_triangles_of_live_chunks),
        cmocka_unit_test(volumes_share_their_levels_voxels_until_an_edit),
        cmocka_unit_test(a_change_of_level_survives_the_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
