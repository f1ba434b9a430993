#include "support/promises.h"

#include "geometry/overlay/occlusion.h"
#include "geometry/overlay/overlay.h"
#include "math/trig.h"
#include "math/vector.h"

static void add_box(gw_overlay_input *overlay, int material, int mask, gw_bounds b)
{
    gw_overlay_add_shape(overlay, GW_FILL_NONZERO, material, mask);
    gw_overlay_add_ring(overlay, (gw_vec2[]){b.min, {b.max.x, b.min.y}, b.max, {b.min.x, b.max.y}},
                        4);
}

static gw_overlay_input whole_pixel_overlay(gw_arena *arena)
{
    return (gw_overlay_input){.arena = arena, .grid = {1, 1}};
}

static gw_regions regions_of(gw_arena *arena, const gw_overlay_input *overlay)
{
    gw_area area = gw_resolve_overlay(arena, overlay);
    gw_regions regions = {gw_area_regions(arena, &area, overlay->grid), area.faces.count};
    start_oracle(arena);
    const char *fault = region_fault(arena, regions);
    if (fault) {
        FAIL("%s", fault);
    }
    return regions;
}

static double area_of_material(gw_arena *arena, gw_regions regions, int material)
{
    return area_of(solid_of(arena, regions.items, regions.count, material));
}

TEST(blocks_in_a_row_become_one_rectangle)
{
    gw_overlay_input overlay = whole_pixel_overlay(arena);
    for (int i = 0; i < 5; i++) {
        add_box(&overlay, 0, GW_NONE, (gw_bounds){{20 * i, 0}, {20 * i + 20, 20}});
    }
    gw_regions regions = regions_of(arena, &overlay);
    require(regions.count == 1);
    assert_int_equal(regions.items[0].rings[0].count, 4);
}

TEST(later_shapes_cover_and_erase)
{
    gw_overlay_input overlay = whole_pixel_overlay(arena);
    add_box(&overlay, 0, GW_NONE, (gw_bounds){{0, 0}, {100, 100}});
    add_box(&overlay, GW_EMPTY, GW_NONE, (gw_bounds){{10, 10}, {30, 30}});
    add_box(&overlay, 1, GW_NONE, (gw_bounds){{15, 15}, {20, 20}});
    add_box(&overlay, 1, GW_NONE, (gw_bounds){{50, -10}, {70, 20}});
    gw_regions regions = regions_of(arena, &overlay);
    assert_int_equal(regions.count, 3);
    assert_near(area_of_material(arena, regions, 0), 9200, 0);
    assert_near(area_of_material(arena, regions, 1), 625, 0);
}

TEST(a_mask_is_a_union_within_another_mask)
{
    gw_overlay_input overlay = whole_pixel_overlay(arena);
    add_box(&overlay, GW_MASK_ONLY, GW_NONE, (gw_bounds){{0, 0}, {100, 10}});
    int band = gw_overlay_add_mask(&overlay, 0, GW_NONE);
    add_box(&overlay, GW_MASK_ONLY, GW_NONE, (gw_bounds){{0, 0}, {10, 100}});
    add_box(&overlay, GW_MASK_ONLY, GW_NONE, (gw_bounds){{50, 0}, {70, 100}});
    int posts = gw_overlay_add_mask(&overlay, 1, band);
    add_box(&overlay, 0, posts, (gw_bounds){{5, 5}, {200, 200}});
    assert_near(area_of_material(arena, regions_of(arena, &overlay), 0), 125, 0);
}

// On so coarse a grid nearly every crossing is rounded past some other edge.
TEST(a_dense_star_on_a_coarse_grid_stays_valid)
{
    enum {
        POINTS = 301
    };
    gw_vec2 star[POINTS];
    for (int i = 0; i < POINTS; i++) {
        star[i] = gw_mul(gw_direction(2 * GW_PI * i * 140 / POINTS), 60);
    }
    gw_overlay_input overlay = whole_pixel_overlay(arena);
    gw_overlay_add_shape(&overlay, GW_FILL_EVEN_ODD, 0, GW_NONE);
    gw_overlay_add_ring(&overlay, star, POINTS);
    gw_area area = gw_resolve_overlay(arena, &overlay);
    const gw_region *regions = gw_area_regions(arena, &area, overlay.grid);
    start_oracle(arena);
    assert_true(area.faces.count > 100);
    for (int f = 0; f < area.faces.count; f++) {
        assert_int_equal(GEOSisValid(polygon_of(arena, regions[f].rings, regions[f].ring_count)),
                         1);
    }
}

TEST(slanting_stripes_are_cut_by_what_crosses_them)
{
    gw_overlay_input overlay = whole_pixel_overlay(arena);
    for (int i = 0; i < 200; i++) {
        double x = 4 * i;
        gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, 0, GW_NONE);
        gw_overlay_add_ring(&overlay,
                            (gw_vec2[]){{x, 0}, {x + 2, 0}, {x + 9002, 9000}, {x + 9000, 9000}}, 4);
    }
    add_box(&overlay, GW_EMPTY, GW_NONE, (gw_bounds){{0, 4000}, {10000, 5000}});
    gw_regions regions = regions_of(arena, &overlay);
    assert_int_equal(regions.count, 400);
    assert_near(area_of_material(arena, regions, 0), 200 * 2 * 8000, 0);
}

// Blobs of either direction and fill rule. Some are spiky, some wind twice, and some have a hole.
static void add_blob(gw_overlay_input *overlay, gw_random *random)
{
    gw_vec2 center = {gw_random_between(random, 0, 200), gw_random_between(random, 0, 200)};
    double radius = gw_random_between(random, 3, 40);
    int kind = (int)gw_random_between(random, 0, 8);
    double turns = (kind == 0 ? 2 : 1) * (kind % 2 ? 1 : -1);
    gw_overlay_add_shape(overlay, kind < 4 ? GW_FILL_EVEN_ODD : GW_FILL_NONZERO, 0, GW_NONE);
    for (int r = 1; r <= (kind == 1 ? 2 : 1); r++) {
        gw_vec2 ring[21];
        for (int i = 0; i < GW_COUNT_OF(ring); i++) {
            double reach = radius / r * gw_random_between(random, kind == 2 ? 0.3 : 0.95, 1);
            ring[i] = gw_mul_add(center, reach, gw_direction(2 * GW_PI * turns * i / 21));
        }
        gw_overlay_add_ring(overlay, ring, GW_COUNT_OF(ring));
    }
}

TEST(culling_hidden_vertices_moves_no_border)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        gw_random random = {seed};
        gw_overlay_input overlay = whole_pixel_overlay(arena);
        for (int i = 0; i < 60; i++) {
            add_blob(&overlay, &random);
        }
        assert_true(gw_cull_hidden_vertices(arena, &overlay).points.count < overlay.points.count);
        gw_area culled = gw_resolve_overlay(arena, &overlay);

        gw_overlay_add_mask(&overlay, overlay.shapes.count, GW_NONE); // unused, but stops culling
        assert_int_equal(gw_cull_hidden_vertices(arena, &overlay).points.count,
                         overlay.points.count);
        gw_area whole = gw_resolve_overlay(arena, &overlay);
        assert_int_equal(culled.points.count, whole.points.count);
        assert_memory_equal(culled.points.items, whole.points.items,
                            (size_t)whole.points.count * sizeof(gw_point));
    }
}

static void overlay_pile(gw_arena *arena, void *unused)
{
    (void)unused;
    gw_overlay_input overlay = whole_pixel_overlay(arena);
    for (int i = 0; i < 1000; i++) {
        add_box(&overlay, 0, GW_NONE, (gw_bounds){{0, 10}, {30, 20}});
        add_box(&overlay, 0, GW_NONE, (gw_bounds){{10, 0}, {20, 30}});
    }
    gw_regions regions = regions_of(arena, &overlay);
    require(regions.count == 1);
    assert_int_equal(regions.items[0].rings[0].count, 12);
    assert_near(area_of_material(arena, regions, 0), 500, 0);
}

// Pair by pair, they cross four million times.
TEST(copies_on_one_spot_cross_as_one)
{
    (void)arena;
    gw_limits limits = gw_default_limits();
    limits.crossings = 100;
    gw_error error;
    assert_true(gw_run(&(gw_host){.limits = &limits}, &error, overlay_pile, NULL));
}

TEST(crossings_are_exact_at_the_limit_of_the_grid)
{
    double far = GW_GRID_LIMIT;
    gw_overlay_input overlay = whole_pixel_overlay(arena);
    gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, 0, GW_NONE);
    gw_overlay_add_ring(&overlay,
                        (gw_vec2[]){{-far, -far}, {far, far}, {far, 1 - far}, {1 - far, far}}, 4);
    gw_area area = gw_resolve_overlay(arena, &overlay);
    require(area.faces.count == 2);
    // The diagonals cross at (0.5, 0.5), and halves round up.
    assert_true(gw_same_point(area.points.items[area.rings.items[1].first], (gw_point){1, 1}));
}

TEST(lines_keep_what_lies_in_the_overlay)
{
    gw_overlay_input overlay = whole_pixel_overlay(arena);
    add_box(&overlay, 0, GW_NONE, (gw_bounds){{0, 0}, {100, 100}});
    add_box(&overlay, GW_EMPTY, GW_NONE, (gw_bounds){{40, 0}, {60, 20}});
    const gw_polyline lines[] = {
        {(gw_vec2[]){{10, 10}, {90, 10}, {90, 90}, {10, 90}}, 4, true},
        {(gw_vec2[]){{150, 50}, {50, 50}}, 2, false},
        {(gw_vec2[]){{20, 30}, {30, 30}, {30, 40}}, 3, true},
    };
    gw_polylines parts = gw_clip_lines(arena, &overlay, (gw_polylines){lines, 3});
    require(parts.count == 3);
    assert_true(!parts.items[0].closed && parts.items[0].count == 6);
    assert_true(gw_same_vec2(parts.items[0].points[0], (gw_vec2){60, 10}));
    assert_true(gw_same_vec2(parts.items[0].points[5], (gw_vec2){40, 10}));
    assert_true(parts.items[1].count == 2 && parts.items[1].points[0].x == 100);
    assert_true(parts.items[2].closed && parts.items[2].count == 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_in_a_row_become_one_rectangle),
        cmocka_unit_test(later_shapes_cover_and_erase),
        cmocka_unit_test(a_mask_is_a_union_within_another_mask),
        cmocka_unit_test(a_dense_star_on_a_coarse_grid_stays_valid),
        cmocka_unit_test(slanting_stripes_are_cut_by_what_crosses_them),
        cmocka_unit_test(copies_on_one_spot_cross_as_one),
        cmocka_unit_test(culling_hidden_vertices_moves_no_border),
        cmocka_unit_test(crossings_are_exact_at_the_limit_of_the_grid),
        cmocka_unit_test(lines_keep_what_lies_in_the_overlay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
