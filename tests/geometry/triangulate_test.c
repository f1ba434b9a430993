#include "support/promises.h"

#include "geometry/decompose/triangulate.h"
#include "geometry/overlay/overlay.h"
#include "math/random.h"
#include "math/trig.h"
#include "math/vector.h"

static double angle_opposite(const gw_triangulation *mesh, int h)
{
    gw_grid grid = {1, 1};
    gw_vec2 apex = gw_unsnap(grid, mesh->points[mesh->origin[gw_previous_half_edge(h)]]);
    gw_vec2 a = gw_sub(gw_unsnap(grid, mesh->points[mesh->origin[h]]), apex);
    gw_vec2 b = gw_sub(gw_unsnap(grid, mesh->points[mesh->origin[gw_next_half_edge(h)]]), apex);
    return gw_angle((gw_vec2){gw_dot(a, b), gw_cross(a, b)});
}

TEST(every_diagonal_is_delaunay)
{
    gw_random random = {3};
    gw_overlay_input overlay = {.arena = arena, .grid = {1, 1}};
    for (int s = 0; s < 60; s++) {
        gw_vec2 center = {s > 0 ? gw_random_between(&random, -7000, 7000) : 0, 0};
        center.y = s > 0 ? gw_random_between(&random, -7000, 7000) : 0;
        gw_vec2 ring[40];
        for (int i = 0; i < 40; i++) {
            double radius = gw_random_between(&random, 300, 600) * (s > 0 ? 1 : 20);
            ring[i] = gw_mul_add(center, radius, gw_direction(GW_PI * i / 20));
        }
        gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, s > 0 ? GW_EMPTY : 0, GW_NONE);
        gw_overlay_add_ring(&overlay, ring, 40);
    }
    gw_area area = gw_resolve_overlay(arena, &overlay);
    int diagonals = 0;
    for (int f = 0; f < area.faces.count; f++) {
        gw_triangulation mesh = gw_triangulate_face(arena, &area, &area.faces.items[f]);
        for (int h = 0; h < 3 * mesh.triangle_count; h++) {
            if (mesh.twin[h] > h) {
                assert_int_equal(mesh.twin[mesh.twin[h]], h);
                assert_true(angle_opposite(&mesh, h) + angle_opposite(&mesh, mesh.twin[h]) <
                            GW_PI + 1e-9);
                diagonals++;
            }
        }
    }
    assert_true(diagonals > 1500);
}

// A mesh of this size is renumbered for the cache.
TEST(a_large_mesh_keeps_its_area_and_its_twins)
{
    gw_overlay_input overlay = {.arena = arena, .grid = {1, 1}};
    gw_overlay_add_shape(&overlay, GW_FILL_EVEN_ODD, 0, GW_NONE);
    gw_overlay_add_ring(&overlay, (gw_vec2[]){{0, 0}, {610, 0}, {610, 610}, {0, 610}}, 4);
    for (int i = 0; i < 60 * 60; i++) {
        int x = 10 + i % 60 * 10;
        int y = 10 + i / 60 * 10;
        gw_overlay_add_ring(&overlay, (gw_vec2[]){{x, y}, {x + 4, y}, {x, y + 4}}, 3);
    }
    gw_area area = gw_resolve_overlay(arena, &overlay);
    assert_int_equal(area.faces.count, 1);
    gw_triangulation mesh = gw_triangulate_face(arena, &area, area.faces.items);
    assert_int_equal(mesh.triangle_count, 2 + 5 * 60 * 60);
    double twice_area = 0;
    for (int h = 0; h < 3 * mesh.triangle_count; h++) {
        int next = mesh.origin[gw_next_half_edge(h)];
        int64_t twice = gw_orient(mesh.points[mesh.origin[h]], mesh.points[next],
                                  mesh.points[mesh.origin[gw_previous_half_edge(h)]]);
        assert_true(twice > 0);
        twice_area += h % 3 == 0 ? (double)twice : 0;
        if (mesh.twin[h] >= 0) {
            assert_int_equal(mesh.twin[mesh.twin[h]], h);
            assert_int_equal(mesh.origin[mesh.twin[h]], next);
        }
    }
    assert_true(twice_area / 2 * overlay.grid.step * overlay.grid.step == 610 * 610 - 8 * 60 * 60);
}

TEST(a_ring_wound_the_wrong_way_is_refused)
{
    gw_ring ring = {(gw_vec2[]){{0, 0}, {0, 9}, {9, 9}, {9, 0}}, 4};
    gw_error error;
    assert_null(gw_triangulate(&(gw_region){.rings = &ring, .ring_count = 1}, NULL, &error));
    assert_int_equal(error.status, GW_BAD_INPUT);
    assert_contains(error.text, "gw_overlay");
}

// Rings that are no valid region may be refused or not, but what comes back must be safe to use.
TEST(nonsense_never_gives_wild_indices)
{
    gw_random random = {5};
    int refused = 0;
    for (int round = 0; round < 20000; round++) {
        gw_vec2 points[12];
        for (int i = 0; i < 12; i++) {
            points[i].x = gw_random_below(&random, 5);
            points[i].y = gw_random_below(&random, 5);
        }
        gw_ring rings[2] = {{points, 3 + round % 6}, {points + 8, 4}};
        gw_region region = {.rings = rings, .ring_count = 1 + round % 7 / 5};
        gw_triangles *triangles = gw_triangulate(&region, NULL, NULL);
        refused += !triangles;
        for (int i = 0; triangles && i < 3 * triangles->count; i++) {
            assert_in_range(triangles->indices[i], 0, rings[0].count + 3);
        }
        gw_free(triangles);
        gw_free(gw_convex_pieces(&region, 1, NULL, NULL));
        gw_free(gw_outline_chains(&region, 1, NULL, NULL));
    }
    assert_in_range(refused, 1000, 19000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_diagonal_is_delaunay),
        cmocka_unit_test(a_large_mesh_keeps_its_area_and_its_twins),
        cmocka_unit_test(a_ring_wound_the_wrong_way_is_refused),
        cmocka_unit_test(nonsense_never_gives_wild_indices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
