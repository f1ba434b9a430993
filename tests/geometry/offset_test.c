// Growing and shrinking regions, beside GEOS's buffers.
#include "support/failure.h"
#include "support/promises.h"

#include "base/array.h"
#include "math/random.h"
#include "math/vector.h"

static const gw_ring square = {(const gw_vec2[]){{0, 0}, {40, 0}, {40, 40}, {0, 40}}, 4};
static const gw_region block = {.rings = &square, .ring_count = 1, .material = 3};

static const gw_regions *offset(gw_arena *arena, gw_regions regions, double distance, gw_join join,
                                double miter_limit)
{
    gw_error error;
    gw_regions *moved =
        gw_offset(regions.items, regions.count, distance, join, miter_limit, NULL, &error);
    return kept_result(arena, moved, &error);
}

static double block_area(gw_arena *arena, double distance, gw_join join, double miter_limit)
{
    const gw_regions *moved = offset(arena, (gw_regions){&block, 1}, distance, join, miter_limit);
    require(moved->count == 1 && moved->items[0].material == 3);
    return shoelace(moved->items[0].rings[0].points, moved->items[0].rings[0].count);
}

TEST(each_join_shapes_the_corners_of_a_square)
{
    assert_near(block_area(arena, 0, GW_JOIN_ROUND, 0), 40 * 40, 0);
    assert_near(block_area(arena, 10, GW_JOIN_MITER, 2), 60 * 60, 0);
    assert_near(block_area(arena, 10, GW_JOIN_BEVEL, 0), 60 * 60 - 200, 0);
    assert_near(block_area(arena, 10, GW_JOIN_MITER, 1.4), 60 * 60 - 200, 0);
    double tip = 10 * (sqrt(2) - 1.2);
    assert_near(block_area(arena, 10, GW_JOIN_MITER_CLIP, 1.2), 60 * 60 - 4 * tip * tip, 0.01);
    assert_near(block_area(arena, 10, GW_JOIN_ROUND, 0), 60 * 60 - 400 + 314.16 + 3, 3);
    assert_near(block_area(arena, -10, GW_JOIN_ROUND, 0), 20 * 20, 0);
    assert_int_equal(offset(arena, (gw_regions){&block, 1}, -20, GW_JOIN_ROUND, 0)->count, 0);
    assert_int_equal(offset(arena, (gw_regions){&block, 1}, -90, GW_JOIN_MITER, 4)->count, 0);
    assert_int_equal(offset(arena, (gw_regions){NULL, 0}, 5, GW_JOIN_ROUND, 0)->count, 0);
}

// Self-crossing polygons of two materials, half of the time on a coarse lattice.
static gw_regions random_regions(gw_arena *arena, gw_random *random)
{
    gw_shape shapes[4];
    bool is_coarse = gw_random_below(random, 2);
    for (int s = 0; s < GW_COUNT_OF(shapes); s++) {
        int count = 3 + gw_random_below(random, 5);
        gw_vec2 *points = GW_ALLOC(arena, gw_vec2, count);
        for (int i = 0; i < count; i++) {
            double x = gw_random_between(random, 0, 10);
            double y = gw_random_between(random, 0, 10);
            points[i] = gw_mul(is_coarse ? (gw_vec2){floor(x), floor(y)} : (gw_vec2){x, y}, 20);
        }
        const gw_ring *ring = GW_COPY(arena, gw_ring, (&(gw_ring){points, count}), 1);
        shapes[s] = (gw_shape){.rings = ring, .ring_count = 1, .material = s % 2};
    }
    gw_error error;
    return *(gw_regions *)kept_result(arena, gw_overlay(shapes, 4, NULL, &error), &error);
}

static void check_between(gw_arena *arena, figure least, figure ours, figure most)
{
    assert_near(area_of(less(arena, least, ours)), 0, 0.02);
    assert_near(area_of(less(arena, ours, most)), 0, 0.02);
}

// Unlike its buffers, which may be off by a hundredth of the distance, GEOS's distances are exact.
static void check_distances(gw_arena *arena, gw_regions moved, figure solid, double reach)
{
    figure outline = own(arena, GEOSBoundary(solid));
    for (const gw_region *region = moved.items; region < moved.items + moved.count; region++) {
        double distance;
        figure polygon = polygon_of(arena, region->rings, region->ring_count);
        require(GEOSDistance(own(arena, GEOSBoundary(polygon)), outline, &distance));
        assert_true(distance > reach - 0.002);
        for (const gw_ring *ring = region->rings; ring < region->rings + region->ring_count;
             ring++) {
            for (const gw_vec2 *p = ring->points; p < ring->points + ring->count; p++) {
                figure point = own(arena, GEOSGeom_createPointFromXY(p->x, p->y));
                require(GEOSDistance(point, outline, &distance));
                assert_near(distance, reach + 0.1, 0.102);
            }
        }
    }
}

// A round offset is the true one to within the tolerance. Any other join moves each edge as far, so
// it lies between the regions and the round offset of its longest miter.
TEST(random_offsets_are_valid_and_match_geos)
{
    start_oracle(arena);
    gw_random random = {21};
    for (int round = 0; round < round_count(60); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        gw_regions regions = random_regions(scratch, &random);
        figure solid = solid_of(scratch, regions.items, regions.count, GW_EMPTY);
        double sense = round % 2 ? 1 : -1;
        double reach = gw_random_between(&random, 0.1, round % 3 ? 8 : 40);
        for (gw_join join = 0; join <= GW_JOIN_BEVEL; join++) {
            const gw_regions *moved = offset(scratch, regions, sense * reach, join, 2);
            assert_null(region_fault(scratch, *moved));
            if (join == GW_JOIN_ROUND) {
                check_distances(scratch, *moved, solid, reach);
            }
            double near = join == GW_JOIN_ROUND ? 0.99 * reach - 0.01 : 0;
            double far = 0.22 + reach * (join >= GW_JOIN_ROUND ? 1.01 : sqrt(5));
            figure first = own(scratch, GEOSBuffer(solid, sense * near, 32));
            figure last = own(scratch, GEOSBuffer(solid, sense * far, 32));
            check_between(scratch, sense > 0 ? first : last,
                          solid_of(scratch, moved->items, moved->count, GW_EMPTY),
                          sense > 0 ? last : first);
        }
        gw_arena_close(scratch);
    }
}

TEST(bad_arguments_and_refused_memory_are_errors)
{
    gw_error error;
    assert_null(gw_offset(&block, 1, NAN, GW_JOIN_ROUND, 0, NULL, &error));
    assert_contains(error.text, "distance");
    assert_null(gw_offset(&block, 1, 1, GW_JOIN_MITER, 0.5, NULL, &error));
    assert_contains(error.text, "miter limit");
    assert_null(gw_offset(&block, 1, 1e30, GW_JOIN_ROUND, 0, NULL, &error));
    assert_int_equal(error.status, GW_OVER_LIMIT);

    rationed_memory memory = {0};
    gw_geometry_options options = gw_default_geometry_options();
    options.host = &(gw_host){.allocator = rationed_allocator(&memory)};
    gw_regions *moved = NULL;
    for (long refused = 1; !moved; refused++) {
        memory.refused_request = memory.requests + refused;
        moved = gw_offset(&block, 1, 9, GW_JOIN_ROUND, 0, &options, &error);
        assert_true(moved || error.status == GW_OUT_OF_MEMORY);
    }
    gw_free(moved);
    assert_int_equal(memory.bytes_held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_join_shapes_the_corners_of_a_square),
        cmocka_unit_test(random_offsets_are_valid_and_match_geos),
        cmocka_unit_test(bad_arguments_and_refused_memory_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
