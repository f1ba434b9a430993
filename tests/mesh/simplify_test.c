// A volume's mesh within a budget of triangles.
#include "support/surfaces.h"
#include "support/volumes.h"

#include "base/table.h"
#include "base/text.h"
#include "math/random.h"
#include "math/vector3.h"

#include <stdlib.h>

static gw_mesh_options within(int budget)
{
    gw_mesh_options options = gw_default_mesh_options();
    options.max_triangles = budget;
    return options;
}

static const gw_mesh *mesh_of(gw_arena *arena, const gw_level *level, gw_mesh_options options)
{
    gw_error error;
    return kept_result(arena, gw_make_mesh(level, &options, &error), &error);
}

static int count_of(const gw_mesh *mesh, gw_node_type type)
{
    int count = 0;
    for (int n = 0; n < mesh->node_count; n++) {
        for (int p = 0; mesh->nodes[n]->type == type && p < mesh->nodes[n]->primitive_count; p++) {
            count += mesh->nodes[n]->primitives[p]->triangle_count;
        }
    }
    return count;
}

static uint64_t materials_of(surface triangles)
{
    uint64_t bits = 0;
    for (int i = 0; i < triangles.count; i++) {
        bits |= UINT64_C(1) << triangles.items[i].material;
    }
    return bits;
}

static void check_vertices(const gw_primitive *primitive, gw_vec3 size)
{
    for (int i = 0; i < primitive->vertex_count; i++) {
        gw_vec3 at = primitive->positions[i];
        require(at.x >= 0 && at.y >= 0 && at.z >= 0);
        require(at.x <= size.x && at.y <= size.y && at.z <= size.z);
        assert_near(gw_length3(gw_widen(primitive->normals[i])), 1, 1e-5);
        require(!primitive->colors || (primitive->colors[i].y > 0 && primitive->colors[i].y <= 1));
    }
}

// Checks what holds for every budget, and returns the ground.
static surface fitted(gw_arena *arena, const gw_level *level, gw_mesh_options options,
                      surface whole)
{
    const gw_mesh *mesh = mesh_of(arena, level, options);
    surface coarse = surface_of(arena, mesh);
    assert_int_equal(mesh->triangle_count, coarse.count + count_of(mesh, GW_NODE_SCENERY) +
                                               count_of(mesh, GW_NODE_WATER));
    require(mesh->triangle_count <= options.max_triangles);
    assert_int_equal(unpaired_edges(arena, coarse), 0);
    assert_int_equal(materials_of(coarse), materials_of(whole));
    for (int n = 0; n < mesh->node_count && mesh->nodes[n]->type == GW_NODE_CHUNK; n++) {
        for (int p = 0; p < mesh->nodes[n]->primitive_count; p++) {
            check_vertices(mesh->nodes[n]->primitives[p], gw_volume_size(level->volume));
        }
    }
    return coarse;
}

// What the refusal of a budget of 1 says is needed.
static int least_budget(const gw_level *level, gw_mesh_options options)
{
    gw_error error;
    options.max_triangles = 1;
    require(!gw_make_mesh(level, &options, &error));
    assert_int_equal(error.status, GW_OVER_LIMIT);
    assert_contains(error.text, "to keep each piece, tunnel and material");
    const char *count = strstr(error.text, "at least ");
    require(count);
    return (int)strtol(count + strlen("at least "), NULL, 10);
}

TEST(the_example_biomes_fit_15000_triangles_and_keep_their_shape_and_colours)
{
    static const char *const names[] = {"hills", "islands", "mesas", "grotto"};
    for (int i = 0; i < GW_COUNT_OF(names); i++) {
        gw_arena *scratch = gw_arena_open(arena);
        gw_error error;
        const char *path =
            gw_format_text(arena, PROJECT_FOLDER "/examples/biomes/%s.json", names[i]);
        const gw_level *level = kept_level(scratch, gw_load_level(path, NULL, &error), &error);
        gw_mesh_options options = within(0);
        options.smooth = true;
        options.assets = kept_result(scratch, gw_load_assets(level, NULL, &error), &error);
        surface whole = surface_of(scratch, mesh_of(scratch, level, options));
        options.max_triangles = 15000;
        surface coarse = fitted(scratch, level, options, whole);
        assert_in_range(coarse.count, 9900, 14000); // the rest is scenery
        assert_near(volume_within(coarse) / volume_within(whole), 1, 0.001);
        deviation off = deviation_of(scratch, whole, coarse, 2000);
        assert_near(off.mean, 0, 0.1);
        assert_near(off.worst, 0, 1.5);
        assert_near(off.recolored, 0, 0.05);
        gw_arena_close(scratch);
    }
}

TEST(any_budget_from_the_least_upwards_gives_a_closed_mesh)
{
    gw_random random = {5};
    for (int round = 0; round < round_count(24); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        const gw_level *level = level_of_recipe(
            scratch, "36, 14, 12",
            gw_format_text(scratch,
                           "{'type': 'heightmap', 'base': 9, 'amplitude': 8, 'wavelength': 9, "
                           "'seed': %d}, {'type': 'paint', 'material': 'grass'}, "
                           "{'type': 'noise', 'wavelength': %d, 'seed': %d}",
                           round, 2 + round % 9, round));
        gw_mesh_options options = within(0);
        options.smooth = round % 2;
        options.light = round % 3 == 0;
        options.smooth_borders = round % 5 == 0;
        surface whole = surface_of(scratch, mesh_of(scratch, level, options));
        int least = least_budget(level, options);
        options.max_triangles = least;
        assert_int_equal(fitted(scratch, level, options, whole).count, least);
        options.max_triangles = least - 1;
        assert_null(gw_make_mesh(level, &options, NULL));
        options.max_triangles = whole.count / 4 + gw_random_below(&random, whole.count / 2);
        surface coarse = fitted(scratch, level, options, whole);
        assert_in_range(coarse.count, options.max_triangles - 1, options.max_triangles);
        assert_near(volume_within(coarse) / volume_within(whole), 1, 0.01);
        gw_arena_close(scratch);
    }
}

TEST(a_border_on_flat_ground_stays_where_it_is)
{
    const gw_level *level = level_of_recipe(
        arena, "64, 16, 64",
        PLAIN ", {'type': 'stamp', 'mode': 'paint', 'material': 'grass', 'shape': {'type': "
              "'sphere', 'radius': 20}, 'sampler': {'type': 'points', 'points': [[32, 10, 32]]}}");
    surface whole = surface_of(arena, mesh_of(arena, level, within(0)));
    surface coarse = fitted(arena, level, within(300), whole);
    for (int i = 0; i < 3 * coarse.count; i++) {
        gw_vec3 at = coarse.items[i / 3].corners[i % 3];
        double radius = gw_length((gw_vec2){at.x - 32, at.z - 32});
        if (at.y > 9) {
            require(coarse.items[i / 3].material == GRASS ? radius < 21.5 : radius > 18.5);
        }
    }
}

static uint64_t hash_of(gw_arena *arena, const gw_mesh *mesh)
{
    surface all = surface_of(arena, mesh);
    return gw_hash_bytes(GW_HASH_START, all.items, (size_t)all.count * sizeof *all.items);
}

TEST(only_a_budget_that_is_short_changes_the_mesh_and_threads_never_do)
{
    const gw_level *level = level_of_recipe(arena, "70, 40, 40", CAVES);
    const gw_mesh *whole = mesh_of(arena, level, within(0));
    const gw_mesh *same = mesh_of(arena, level, within(whole->triangle_count));
    assert_int_equal(hash_of(arena, same), hash_of(arena, whole));
    assert_int_equal(same->warning_count, 0);

    gw_mesh_options options = within(5000);
    options.host = &(gw_host){.threads = 1};
    const gw_mesh *alone = mesh_of(arena, level, options);
    options.host = &(gw_host){.threads = 3};
    assert_int_equal(hash_of(arena, mesh_of(arena, level, options)), hash_of(arena, alone));
    require(alone->warning_count == 1);
    assert_contains(alone->warnings[0]->text,
                    gw_format_text(arena, "allow %d for the whole", whole->triangle_count));
}

TEST(chunks_of_another_size_hold_the_same_triangles)
{
    const gw_level *level = level_of_recipe(arena, "70, 20, 40", PLAIN);
    surface whole = surface_of(arena, mesh_of(arena, level, within(0)));
    gw_mesh_options options = within(0);
    options.chunk = 64;
    const gw_mesh *mesh = mesh_of(arena, level, options);
    assert_int_equal(mesh->node_count, 2);
    assert_int_equal(mesh->warning_count, 0);
    assert_string_equal(mesh->nodes[1]->name, "chunk_1_0_0");
    assert_int_equal(mesh->triangle_count, whole.count);
    assert_near(volume_within(surface_of(arena, mesh)), volume_within(whole), 1e-6);
    assert_int_equal(mesh_of(arena, level_of_recipe(arena, "9, 9, 9", ""), options)->node_count, 0);
}

TEST(the_least_budget_counts_water_and_one_copy_of_each_model)
{
    gw_error error;
    const char *text =
        recipe_text(arena, "20, 20, 20",
                    PLAIN ", {'type': 'water', 'level': 12}, {'type': 'place', 'model': "
                          "'models/flower.obj', 'sampler': {'type': 'random', 'count': 30}}");
    const gw_level *level =
        kept_level(arena,
                   gw_load_level_from_memory(bytes_of(text), PROJECT_FOLDER "/examples/biomes/a",
                                             NULL, &error),
                   &error);
    gw_mesh_options options = within(0);
    options.assets = kept_result(arena, gw_load_assets(level, NULL, &error), &error);
    const gw_mesh *whole = mesh_of(arena, level, options);
    options.max_triangles = least_budget(level, options);
    const gw_mesh *least = mesh_of(arena, level, options);
    assert_int_equal(least->triangle_count, options.max_triangles);
    assert_int_equal(count_of(least, GW_NODE_WATER), 12);
    assert_int_equal(30 * count_of(least, GW_NODE_SCENERY), count_of(whole, GW_NODE_SCENERY));
    assert_contains(least->warnings[0]->text, "29 entities have no model");
}

TEST(any_allocation_may_fail)
{
    const gw_level *level = level_of_recipe(arena, "12, 30, 12", CAVES);
    rationed_memory memory = {0};
    gw_mesh_options options = within(600);
    options.light = true;
    options.host = &(gw_host){.allocator = rationed_allocator(&memory), .threads = 1};
    gw_error error;
    gw_mesh *mesh = gw_make_mesh(level, &options, &error);
    require(mesh);
    gw_free(mesh);
    for (long requests = memory.requests, refused = 1; refused <= requests; refused++) {
        memory.requests = 0;
        memory.refused_request = refused;
        assert_null(gw_make_mesh(level, &options, &error));
        assert_int_equal(error.status, GW_OUT_OF_MEMORY);
        assert_int_equal(memory.bytes_held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_biomes_fit_15000_triangles_and_keep_their_shape_and_colours),
        cmocka_unit_test(any_budget_from_the_least_upwards_gives_a_closed_mesh),
        cmocka_unit_test(a_border_on_flat_ground_stays_where_it_is),
        cmocka_unit_test(only_a_budget_that_is_short_changes_the_mesh_and_threads_never_do),
        cmocka_unit_test(chunks_of_another_size_hold_the_same_triangles),
        cmocka_unit_test(the_least_budget_counts_water_and_one_copy_of_each_model),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
