// The shape of a level's mesh: closed, facing outwards, of the right size, and within its budget.
#include "support/failure.h"
#include "support/levels.h"

#include "base/array.h"
#include "base/sort.h"
#include "base/table.h"
#include "base/text.h"
#include "math/random.h"
#include "math/vector.h"

#include <groundwork/mesh.h>

#define MESH_OPTIONS(...) (&(gw_mesh_options){.size = sizeof(gw_mesh_options), __VA_ARGS__})

static const gw_mesh *mesh_of(gw_arena *arena, const gw_level *level,
                              const gw_mesh_options *options)
{
    gw_error error;
    gw_mesh *mesh = gw_make_mesh(level, options, &error);
    if (!mesh) {
        FAIL("%s", error.text);
    }
    gw_arena_defer(arena, gw_free, mesh);
    return mesh;
}

// Of the chunks, in pixels.
typedef struct measures {
    double volume, front_area, back_area;
    bool closed;
    GW_ARRAY(gw_keyed) edges, reverses;
} measures;

static uint64_t edge_key(gw_vec3 from, gw_vec3 to)
{
    return gw_hash_bytes(gw_hash_bytes(GW_HASH_START, &from, sizeof from), &to, sizeof to);
}

static void measure_triangle(gw_arena *arena, measures *m, const gw_primitive *primitive,
                             const uint32_t *corners)
{
    gw_vec2 at[3];
    double height = 0;
    for (int k = 0; k < 3; k++) {
        gw_vec3 p = primitive->positions[corners[k]];
        gw_vec3 q = primitive->positions[corners[gw_after(k, 3)]];
        gw_vec3 n = primitive->normals[corners[k]];
        assert_near(n.x * n.x + n.y * n.y + n.z * n.z, 1, 1e-5);
        GW_PUSH(arena, m->edges, (gw_keyed){edge_key(p, q), 0});
        GW_PUSH(arena, m->reverses, (gw_keyed){edge_key(q, p), 0});
        at[k] = (gw_vec2){32.0 * p.x, 32.0 * p.y};
        height += 32.0 * p.z / 3;
    }
    double area = gw_cross(gw_sub(at[1], at[0]), gw_sub(at[2], at[0])) / 2;
    float up = primitive->normals[corners[0]].z;
    require((area > 0) == (up > 0) && (area < 0) == (up < 0));
    m->volume += area * height;
    *(area > 0 ? &m->front_area : &m->back_area) += fabs(area);
}

static measures measure(gw_arena *arena, const gw_mesh *mesh)
{
    measures m = {.closed = true};
    for (int n = 0; n < mesh->node_count; n++) {
        const gw_node *node = mesh->nodes[n];
        for (int p = 0; p < node->primitive_count && node->type == GW_NODE_CHUNK; p++) {
            for (int t = 0; t < node->primitives[p]->triangle_count; t++) {
                measure_triangle(arena, &m, node->primitives[p],
                                 node->primitives[p]->indices + 3 * t);
            }
        }
    }
    gw_sort_keyed(arena, m.edges.items, m.edges.count);
    gw_sort_keyed(arena, m.reverses.items, m.reverses.count);
    for (int i = 0; i < m.edges.count; i++) {
        m.closed = m.closed && m.edges.items[i].key == m.reverses.items[i].key;
    }
    return m;
}

// Tiles that touch at corners, discs and spikes, in three materials and with cuts.
static const gw_level *random_level(gw_arena *arena, gw_random *random)
{
    static const char *const tags[] = {"material=a", "material=b", "material=c", "cut"};
    gw_buffer svg = {.arena = arena};
    for (int i = 0; i < 30; i++) {
        int n[6];
        for (int k = 0; k < 6; k++) {
            n[k] = gw_random_below(random, 200) - 40;
        }
        if (i % 5 == 0) {
            gw_append_format(&svg, "<path d='M%d %dL%d %d %d %dz'", n[0], n[1], n[2], n[3], n[4],
                             n[5]);
        } else if (i % 5 == 1) {
            gw_append_format(&svg, "<circle cx='%d' cy='%d' r='%d'", n[0], n[1], 7 + n[2] / 7);
        } else {
            gw_append_format(&svg, "<rect x='%d' y='%d' width='32' height='16'", n[0] / 16 * 16,
                             n[1] / 16 * 16);
        }
        gw_append_format(&svg, " data-name='%s'/>", tags[gw_random_below(random, 4)]);
    }
    return level_of(arena, gw_buffer_text(&svg), NULL);
}

TEST(random_levels_are_closed_and_keep_their_size)
{
    static const double bevels[] = {0, 1, 4, 8, 30, 5000};
    static const double chunks[] = {0, 16, 37.3, 64, 1e6};
    gw_random random = {7};
    for (int round = 0; round < 90; round++) {
        gw_arena *scratch = gw_arena_open(arena);
        const gw_level *level = random_level(scratch, &random);
        double area = terrain_area(level);
        double bevel = bevels[round % 6];
        const gw_mesh *mesh = mesh_of(
            scratch, level, MESH_OPTIONS(.depth = 20, .bevel = bevel, .chunk = chunks[round % 5]));
        measures m = measure(scratch, mesh);
        assert_true(m.closed);
        assert_near(m.front_area, area, 0.1);
        assert_near(m.back_area, area, 0.1);
        assert_true(m.volume <= 20 * area + 2);
        assert_true(m.volume >= (20 - gw_least(bevel, 10)) * area - 2);
        gw_arena_close(scratch);
    }
}

TEST(a_flat_square_is_two_triangles_in_metres_with_y_up)
{
    const gw_mesh *mesh = mesh_of(arena, level_of(arena, "<path d='M0 0h64v32H0z'/>", NULL), NULL);
    assert_int_equal(mesh->triangle_count, 2);
    assert_int_equal(mesh->vertex_count, 4);
    gw_box box = mesh->nodes[0]->bounds;
    assert_true(box.max.x == 2 && box.min.y == -1 && box.min.z == 0 && box.max.z == 0);
    assert_near(measure(arena, mesh).front_area, 64 * 32, 0);
}

TEST(a_seam_has_no_wall_and_leaves_the_bevel_as_it_was)
{
    const char *whole = "<path d='M0 0h128v64H0z'/>";
    const char *parted = "<path d='M0 0h128v64H0z'/><path id='material=b' d='M50 0h78v64H50z'/>";
    const gw_level *level = level_of(arena, parted, NULL);
    assert_int_equal(mesh_of(arena, level, MESH_OPTIONS(.depth = 8))->triangle_count, 20);
    measures one = measure(
        arena, mesh_of(arena, level_of(arena, whole, NULL), MESH_OPTIONS(.depth = 20, .bevel = 8)));
    measures two =
        measure(arena, mesh_of(arena, level, MESH_OPTIONS(.depth = 20, .bevel = 8, .chunk = 30)));
    assert_near(two.volume, one.volume, 1);
}

TEST(a_thin_spike_does_not_narrow_the_bevel_elsewhere)
{
    const gw_mesh_options *options = MESH_OPTIONS(.depth = 20, .bevel = 8);
    const gw_level *plain = level_of(arena, "<path d='M0 0h99v99H0z'/>", NULL);
    const gw_level *spiked = level_of(arena, "<path d='M0 0h99v50l90 .5-90 .5V99H0z'/>", NULL);
    assert_near(measure(arena, mesh_of(arena, spiked, options)).volume,
                measure(arena, mesh_of(arena, plain, options)).volume + 45 * 12, 60);
}

TEST(bodies_stand_about_their_origin_and_sensors_give_nothing)
{
    const gw_level *level = level_of(arena,
                                     "<path id='chunky dynamic' d='M64 64h64v64H64z'/>"
                                     "<path id='zone sensor' d='M0 0h9v9H0z'/>"
                                     "<circle id='start' cx='32' cy='64' r='4'/>",
                                     NULL);
    const gw_mesh *mesh = mesh_of(arena, level, NULL);
    assert_int_equal(mesh->node_count, 2);
    const gw_node *body = mesh->nodes[0];
    assert_string_equal(body->name, "body chunky");
    assert_true(body->position.x == 3 && body->position.y == -3 && body->bounds.min.x == -1);
    assert_true(mesh->nodes[1]->type == GW_NODE_ENTITY && mesh->nodes[1]->position.y == -2);
}

TEST(a_budget_is_met_or_refused_with_the_least)
{
    const gw_level *level = level_of(arena, "<circle r='100'/>", NULL);
    for (int most = 20; most < 600; most += 50) {
        const gw_mesh *mesh =
            mesh_of(arena, level, MESH_OPTIONS(.depth = 20, .bevel = 8, .max_triangles = most));
        assert_true(mesh->triangle_count <= most && measure(arena, mesh).closed);
        assert_true(most > 300 || mesh->warning_count == 1);
    }
    gw_error error;
    assert_null(gw_make_mesh(level, MESH_OPTIONS(.depth = 20, .max_triangles = 5), &error));
    assert_contains(error.text, "needs at least 12");
    assert_true(mesh_of(arena, level, MESH_OPTIONS(.tolerance = 3))->triangle_count <
                mesh_of(arena, level, NULL)->triangle_count / 2);
}

TEST(bad_options_and_lack_of_memory_are_errors)
{
    const gw_level *level = level_of(arena, "<circle r='30'/>", NULL);
    gw_error error;
    assert_null(gw_make_mesh(level, MESH_OPTIONS(.depth = NAN), &error));
    assert_int_equal(error.status, GW_BAD_ARGUMENT);
    assert_null(gw_make_mesh(level, MESH_OPTIONS(.chunk = 0.001), &error));
    assert_int_equal(error.status, GW_OVER_LIMIT);
    gw_mesh *mesh = NULL;
    for (long request = 1; !mesh; request++) {
        rationed_memory memory = {.refused_request = request};
        gw_host host = {.allocator = rationed_allocator(&memory)};
        mesh = gw_make_mesh(level, MESH_OPTIONS(.depth = 9, .bevel = 4, .host = &host), &error);
        assert_true(mesh || error.status == GW_OUT_OF_MEMORY);
        gw_free(mesh);
        assert_int_equal(memory.bytes_held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_levels_are_closed_and_keep_their_size),
        cmocka_unit_test(a_flat_square_is_two_triangles_in_metres_with_y_up),
        cmocka_unit_test(a_seam_has_no_wall_and_leaves_the_bevel_as_it_was),
        cmocka_unit_test(a_thin_spike_does_not_narrow_the_bevel_elsewhere),
        cmocka_unit_test(bodies_stand_about_their_origin_and_sensors_give_nothing),
        cmocka_unit_test(a_budget_is_met_or_refused_with_the_least),
        cmocka_unit_test(bad_options_and_lack_of_memory_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
