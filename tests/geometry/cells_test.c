// Tracing cells, and then simplifying, rounding and roughening their outlines.
#include "support/promises.h"

#include "geometry/overlay/overlay.h"
#include "geometry/raster/trace.h"
#include "geometry/reshape/roughen.h"
#include "geometry/reshape/round.h"
#include "geometry/reshape/simplify.h"
#include "math/trig.h"

static const gw_grid grid = {1.0 / 1024, 1024};
static const int materials[] = {GW_EMPTY, 0, 1, 2};

static gw_area traced(gw_arena *arena, const uint8_t *values, int width, int height, double cell)
{
    return gw_trace_cells(arena, (gw_cells){values, width, height, materials},
                          gw_scaling(cell, cell), grid, 0);
}

static gw_area smoothed(gw_arena *arena, const uint8_t *values, int side, double tolerance)
{
    return gw_trace_cells(arena, (gw_cells){values, side, side, materials}, GW_IDENTITY, grid,
                          tolerance);
}

// Each cell is mostly like the one above or before it.
static uint8_t *blotches(gw_arena *arena, int seed, int side, int least, int most)
{
    gw_random random = {(uint64_t)seed};
    uint8_t *values = GW_ALLOC(arena, uint8_t, side * side);
    for (int i = 0; i < side * side; i++) {
        bool is_new = i < side || gw_random_below(&random, 1 + seed % 8) == 0;
        values[i] = is_new ? (uint8_t)(least + gw_random_below(&random, most - least + 1))
                           : values[i - (gw_random_below(&random, 2) ? 1 : side)];
    }
    return values;
}

static gw_regions valid_regions(gw_arena *arena, const gw_area *area)
{
    gw_regions regions = {gw_area_regions(arena, area, grid), area->faces.count};
    const char *fault = region_fault(arena, regions);
    if (fault) {
        FAIL("%s", fault);
    }
    gw_area again = gw_area_of_regions(arena, regions, grid);
    assert_memory_equal(again.across.items, area->across.items,
                        (size_t)area->across.count * sizeof(int));
    return regions;
}

static figure solid(gw_arena *arena, const gw_area *area, int material)
{
    return solid_of(arena, gw_area_regions(arena, area, grid), area->faces.count, material);
}

static void assert_close(gw_arena *arena, const gw_area *a, const gw_area *b, double distance)
{
    for (int m = 0; m < 3; m++) {
        figure first = solid(arena, a, m);
        figure second = solid(arena, b, m);
        assert_near(area_of(less(arena, first, grown(arena, second, 1.02 * distance))), 0, 1e-6);
        assert_near(area_of(less(arena, second, grown(arena, first, 1.02 * distance))), 0, 1e-6);
    }
}

TEST(tracing_gives_what_the_overlay_does)
{
    start_oracle(arena);
    for (int seed = 0; seed < 40; seed++) {
        int side = 1 + seed / 2;
        const uint8_t *values = blotches(arena, seed, side, 0, 1 + seed % 3);
        gw_overlay_input overlay = {.arena = arena, .grid = grid};
        for (int i = 0; i < side * side; i++) {
            int row = i / side;
            gw_vec2 p = {i % side, row};
            gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, materials[values[i]], GW_NONE);
            gw_overlay_add_ring(
                &overlay, (gw_vec2[]){p, {p.x + 1, p.y}, {p.x + 1, p.y + 1}, {p.x, p.y + 1}}, 4);
        }
        gw_area wanted = gw_resolve_overlay(arena, &overlay);
        gw_area area = traced(arena, values, side, side, 1);
        valid_regions(arena, &area);
        assert_int_equal(area.faces.count, wanted.faces.count);
        assert_int_equal(area.points.count, wanted.points.count);
        assert_close(arena, &area, &wanted, 0);
    }
}

TEST(simplifying_keeps_every_face_and_border)
{
    start_oracle(arena);
    for (int seed = 0; seed < 60; seed++) {
        const uint8_t *values = blotches(arena, seed, 20, 0, 1 + seed % 3);
        gw_area area = traced(arena, values, 20, 20, 1);
        double tolerance = (double[]){0.3, 0.75, 0.75, 1.5, 5}[seed % 5];
        gw_area simple = seed % 2 ? smoothed(arena, values, 20, tolerance)
                                  : gw_simplify_area(arena, &area, tolerance * grid.scale);
        valid_regions(arena, &simple);
        assert_int_equal(simple.rings.count, area.rings.count);
        assert_close(arena, &area, &simple, tolerance);
    }
}

// Rows of over 64 cells span several words of bits.
TEST(smoothing_noise_keeps_it_valid_and_close)
{
    start_oracle(arena);
    for (int seed = 0; seed < round_count(24); seed++) {
        int side = seed % 24 < 3 ? 63 + seed % 24 : 16;
        const uint8_t *values = blotches(arena, seed, side, 0, 1 + seed % 5 / 3);
        gw_area area = traced(arena, values, side, side, 1);
        int filled = 0;
        for (int i = 0; i < side * side; i++) {
            filled += values[i] != 0;
        }
        assert_near(area_of(solid(arena, &area, GW_EMPTY)), filled, 0);
        double tolerance = seed % 7 ? 0.75 : 0.5;
        gw_area smooth = smoothed(arena, values, side, tolerance);
        valid_regions(arena, &smooth);
        assert_int_equal(smooth.rings.count, area.rings.count);
        assert_true(smooth.points.count <= area.points.count);
        assert_close(arena, &area, &smooth, tolerance);
    }
}

TEST(a_loop_may_end_with_two_steps_in_a_row)
{
    const uint8_t values[] = {0, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                              0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0};
    gw_area area = smoothed(arena, values, 6, 0.5);
    require(area.rings.count == 2);
    assert_int_equal(area.rings.items[1].count, 5);
}

TEST(the_vector_path_marks_the_same_differences)
{
    const uint8_t *values = blotches(arena, 3, 32, 126, 129);
    uint64_t fast[15];
    uint64_t slow[15];
    gw_mark_differences(values, values + 32, 15, fast);
    gw_portable_mark_differences(values, values + 32, 15, slow);
    assert_memory_equal(fast, slow, sizeof fast);
    for (int i = 0; i < 15 * 64; i++) {
        assert_int_equal(fast[i / 64] >> i % 64 & 1, values[i] != values[i + 32]);
    }
}

TEST(a_painted_disc_becomes_smooth_and_a_block_stays_square)
{
    enum {
        SIDE = 128
    };
    uint8_t *values = GW_ZEROED(arena, uint8_t, SIDE * SIDE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            bool in_disc = gw_distance((gw_vec2){x + 0.5, y + 0.5}, (gw_vec2){70.2, 64.7}) < 50;
            values[y * SIDE + x] = (uint8_t)(in_disc + 2 * (x < 10 && y < 3));
        }
    }
    gw_area simple = smoothed(arena, values, SIDE, 0.75);
    const gw_region *regions = gw_area_regions(arena, &simple, grid);
    require(simple.faces.count == 2);
    gw_ring disc = regions[regions[0].material == 1].rings[0];
    gw_ring block = regions[regions[0].material != 1].rings[0];
    assert_int_equal(block.count, 4);
    assert_near(shoelace(block.points, 4), 30, 0);
    assert_in_range(disc.count, 20, 64);
    for (int i = 0; i < disc.count; i++) {
        gw_vec2 at = disc.points[i];
        gw_vec2 in = gw_normalize(gw_sub(at, disc.points[gw_before(i, disc.count)]));
        gw_vec2 out = gw_normalize(gw_sub(disc.points[gw_after(i, disc.count)], at));
        assert_true(gw_dot(in, out) > 0.8);
    }
    assert_near(shoelace(disc.points, disc.count), GW_PI * 2500, 50);
}

TEST(rounding_takes_from_convex_corners_and_gives_to_concave_ones)
{
    start_oracle(arena);
    double tip = 16 - 4 * GW_PI;
    gw_area plain = traced(arena, (uint8_t[]){1, 0, 1, 1}, 2, 2, 16);
    gw_area rounded = gw_round_area(arena, &plain, grid, 4, 0.002);
    assert_near(area_of(solid(arena, &rounded, GW_EMPTY)), 768 - 4 * tip, 0.1);

    gw_area mixed = traced(arena, (uint8_t[]){2, 0, 1, 1}, 2, 2, 16);
    rounded = gw_round_area(arena, &mixed, grid, 4, 0.002);
    assert_int_equal(valid_regions(arena, &rounded).count, 2);
    assert_near(area_of(solid(arena, &rounded, 1)), 256 - 1.5 * tip, 0.1);
}

TEST(a_large_radius_does_not_cut_through_a_thin_wall)
{
    uint8_t values[100] = {0};
    for (int i = 0; i < 10; i++) {
        values[i] = values[10 * i] = 1;
    }
    start_oracle(arena);
    gw_area area = traced(arena, values, 10, 10, 16);
    gw_area rounded = gw_round_area(arena, &area, grid, 500, 0.1);
    assert_int_equal(valid_regions(arena, &rounded).count, 1);
}

TEST(materials_stay_glued)
{
    start_oracle(arena);
    for (int seed = 0; seed < 16; seed++) {
        gw_area area = traced(arena, blotches(arena, seed, 8, 1, 3), 8, 8, 16);
        gw_area rounded = gw_round_area(arena, &area, grid, 1 + 2 * seed, 0.2);
        gw_area rough = gw_roughen_area(arena, &rounded, grid, 0.5 + seed / 4.0, (uint64_t)seed);
        valid_regions(arena, &rounded);
        valid_regions(arena, &rough);
        figure whole = solid(arena, &rough, GW_EMPTY);
        assert_int_equal(GEOSGetNumGeometries(whole), 1);
        assert_int_equal(GEOSGetNumInteriorRings(GEOSGetGeometryN(whole, 0)), 0);
        assert_close(arena, &rounded, &rough, 0.5 + seed / 4.0);
    }
}

TEST(roughening_follows_its_seed)
{
    start_oracle(arena);
    gw_area area = traced(arena, blotches(arena, 5, 10, 0, 1), 10, 10, 16);
    gw_area rough[3];
    for (int i = 0; i < 3; i++) {
        rough[i] = gw_roughen_area(arena, &area, grid, 2, (uint64_t)i / 2);
        assert_int_equal(rough[i].rings.count, area.rings.count);
    }
    figure first = solid(arena, &rough[0], 0);
    assert_near(disagreement(arena, first, solid(arena, &rough[1], 0)), 0, 0);
    assert_true(disagreement(arena, first, solid(arena, &rough[2], 0)) > 0.3 * length_of(first));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracing_gives_what_the_overlay_does),
        cmocka_unit_test(simplifying_keeps_every_face_and_border),
        cmocka_unit_test(smoothing_noise_keeps_it_valid_and_close),
        cmocka_unit_test(a_loop_may_end_with_two_steps_in_a_row),
        cmocka_unit_test(the_vector_path_marks_the_same_differences),
        cmocka_unit_test(a_painted_disc_becomes_smooth_and_a_block_stays_square),
        cmocka_unit_test(rounding_takes_from_convex_corners_and_gives_to_concave_ones),
        cmocka_unit_test(a_large_radius_does_not_cut_through_a_thin_wall),
        cmocka_unit_test(materials_stay_glued),
        cmocka_unit_test(roughening_follows_its_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
