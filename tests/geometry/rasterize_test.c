#include "support/testing.h"

#include "geometry/raster/rasterize.h"
#include "math/random.h"
#include "math/vector.h"

enum {
    SIDE = 12,
    SAMPLES = 64
};

static int *pixels_of(gw_arena *arena, const gw_polyline *rings, int count)
{
    int *pixels = GW_ZEROED(arena, int, SIDE *SIDE);
    gw_coverage coverage = gw_rasterize(arena, (gw_polylines){rings, count}, SIDE, SIDE);
    for (int i = 0; i < coverage.count; i++) {
        gw_run_of_pixels run = coverage.runs[i];
        require(run.x >= 0 && run.x + run.count <= SIDE && run.y >= 0 && run.y < SIDE);
        for (int x = run.x; x < run.x + run.count; x++) {
            pixels[run.y * SIDE + x] += run.coverage;
        }
    }
    return pixels;
}

static double sampled_coverage(const gw_vec2 triangle[3], int x, int y)
{
    int inside = 0;
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            gw_vec2 point = {x + (column + 0.5) / SAMPLES, y + (row + 0.5) / SAMPLES};
            int sides = 0;
            for (int i = 0; i < 3; i++) {
                sides +=
                    gw_cross(gw_sub(triangle[i], point), gw_sub(triangle[(i + 1) % 3], point)) > 0;
            }
            inside += sides % 3 == 0;
        }
    }
    return 255.0 * inside / (SAMPLES * SAMPLES);
}

TEST(coverage_is_area_even_at_the_borders)
{
    gw_random random = {1};
    for (int round = 0; round < 30; round++) {
        gw_vec2 triangle[3];
        for (int i = 0; i < 3; i++) {
            triangle[i].x = gw_random_between(&random, -8, SIDE + 8);
            triangle[i].y = gw_random_between(&random, -8, SIDE + 8);
        }
        const int *pixels = pixels_of(arena, &(gw_polyline){triangle, 3, true}, 1);
        for (int i = 0; i < SIDE * SIDE; i++) {
            assert_near(pixels[i], sampled_coverage(triangle, i % SIDE, i / SIDE), 2.5);
        }
    }
}

TEST(holes_cancel_and_overlaps_do_not)
{
    const gw_polyline rings[3] = {
        {(gw_vec2[]){{-1e15, -1e15}, {1e15, -1e15}, {1e15, 1e15}, {-1e15, 1e15}}, 4, true},
        {(gw_vec2[]){{1, 1}, {1, 3}, {3.5, 3}, {3.5, 1}}, 4, true},
        {(gw_vec2[]){{6, 1}, {9, 1}, {9, 3}, {6, 3}}, 4, true},
    };
    const int wanted[SIDE] = {255, 0, 0, 128, 255, 255, 255, 255, 255, 255, 255, 255};
    assert_memory_equal(pixels_of(arena, rings, 3) + SIDE, wanted, sizeof wanted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coverage_is_area_even_at_the_borders),
        cmocka_unit_test(holes_cancel_and_overlaps_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
