// Occluders, lines of sight and visibility polygons, against rays that are cast at every edge.
#include "support/failure.h"
#include "support/platforms.h"

#include "base/text.h"
#include "math/trig.h"
#include "math/vector.h"

static gw_occluders *occluders_of(gw_arena *arena, const gw_level *level,
                                  const gw_occluder_options *options)
{
    gw_error error;
    return kept_result(arena, gw_make_occluders(level, options, &error), &error);
}

static gw_occluders *occluders_of_terrain(gw_arena *arena, const gw_terrain *terrain)
{
    gw_error error;
    return kept_result(arena, gw_make_terrain_occluders(terrain, NULL, &error), &error);
}

static gw_polylines outlines_of(gw_arena *arena, const gw_occluders *occluders,
                                const gw_bounds *within)
{
    gw_error error;
    return *(gw_polylines *)kept_result(arena, gw_copy_occluder_outlines(occluders, within, &error),
                                        &error);
}

static double area_of(const gw_vec2 *points, int count)
{
    double twice = 0;
    for (int i = 0; i < count; i++) {
        twice += gw_cross(points[i], points[gw_after(i, count)]);
    }
    return twice / 2;
}

// How far a ray goes, by brute force.
static double cast(gw_polylines lines, gw_vec2 from, gw_vec2 way)
{
    double nearest = INFINITY;
    for (const gw_polyline *line = lines.items; line < lines.items + lines.count; line++) {
        for (int i = 0; i < line->count - !line->closed; i++) {
            gw_vec2 a = gw_sub(line->points[i], from);
            gw_vec2 b = gw_sub(line->points[gw_after(i, line->count)], from);
            if ((gw_cross(way, a) > 0) != (gw_cross(way, b) > 0)) {
                double distance = gw_cross(a, b) / gw_cross(way, gw_sub(b, a));
                nearest = distance > 0 ? gw_least(nearest, distance) : nearest;
            }
        }
    }
    return nearest;
}

static bool is_on_outline(gw_polylines lines, gw_vec2 point)
{
    bool is_on = false;
    for (const gw_polyline *line = lines.items; line < lines.items + lines.count; line++) {
        for (int i = 0; i < line->count - !line->closed; i++) {
            is_on |= gw_distance_to_segment(point, line->points[i],
                                            line->points[gw_after(i, line->count)]) < 0.005;
        }
    }
    return is_on;
}

static bool is_within(gw_polylines lines, gw_vec2 point)
{
    bool inside = false;
    for (const gw_polyline *line = lines.items; line < lines.items + lines.count; line++) {
        for (int i = 0; line->closed && i < line->count; i++) {
            gw_vec2 a = line->points[i], b = line->points[gw_after(i, line->count)];
            inside ^= (a.y > point.y) != (b.y > point.y) &&
                      point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
        }
    }
    return inside;
}

TEST(outlines_have_no_seams)
{
    const gw_level *level = level_of(arena,
                                     "<rect y='200' width='300' height='100'/>"
                                     "<rect id='material=ice' y='200' width='50' height='20'/>"
                                     "<rect id='static' x='250' y='200' width='150' height='100'/>"
                                     "<rect id='sensor' width='20' height='20'/>"
                                     "<path fill='none' d='M10 50H390V90'/>",
                                     NULL);
    gw_polylines all =
        outlines_of(arena, occluders_of_terrain(arena, terrain_of(arena, level, NULL)), NULL);
    require(all.count == 2);
    assert_true(!all.items[0].closed && all.items[1].closed && all.items[1].count == 4);
    assert_near(area_of(all.items[1].points, 4), 40000, 0);

    gw_occluder_options options = gw_default_occluder_options();
    options.transparent = STRINGS("ice", "unused");
    options.transparent_count = 2;
    gw_occluders *occluders = occluders_of(arena, level, &options);
    all = outlines_of(arena, occluders, NULL);
    require(all.count == 2);
    assert_near(area_of(all.items[1].points, all.items[1].count), 39000, 0);
    gw_polylines some = outlines_of(arena, occluders, &(gw_bounds){{0, 190}, {20, 230}});
    assert_true(some.count == 1 && is_within(some, (gw_vec2){10, 225}));
}

TEST(a_body_may_be_transparent)
{
    const gw_level *level = level_of(
        arena, "<rect id='window static transparent=true' x='50' width='9' height='99'/>", NULL);
    gw_occluders *occluders = occluders_of(arena, level, NULL);
    assert_true(gw_line_of_sight(occluders, (gw_vec2){10, 50}, (gw_vec2){90, 50}));
    assert_true(gw_set_occluder(occluders, gw_body_index(level, "window"), true, NULL));
    assert_false(gw_line_of_sight(occluders, (gw_vec2){10, 50}, (gw_vec2){90, 50}));
}

TEST(glass_doors_and_surfaces)
{
    const gw_level *level = mixed_level(arena);
    gw_occluders *occluders = occluders_of(arena, level, NULL);
    assert_true(gw_line_of_sight(occluders, (gw_vec2){140, 180}, (gw_vec2){190, 180}));
    assert_true(gw_line_of_sight(occluders, (gw_vec2){168, 170}, (gw_vec2){168, 220}));
    assert_true(gw_line_of_sight(occluders, (gw_vec2){10, 192}, (gw_vec2){128, 192}));
    assert_false(gw_line_of_sight(occluders, (gw_vec2){10, 250}, (gw_vec2){20, 250}));
    assert_false(gw_line_of_sight(occluders, (gw_vec2){256, 256}, (gw_vec2){256, 256}));
    assert_false(gw_line_of_sight(occluders, (gw_vec2){10, 10}, (gw_vec2){NAN, 10}));

    gw_vec2 left = {310, 100}, right = {360, 100};
    assert_false(gw_line_of_sight(occluders, left, right));
    assert_true(gw_set_occluder(occluders, gw_body_index(level, "wall"), false, NULL));
    assert_true(gw_line_of_sight(occluders, left, right));
    assert_true(gw_line_of_sight(occluders, (gw_vec2){220, 70}, (gw_vec2){300, 70}));
    assert_true(gw_set_occluder(occluders, gw_body_index(level, "crate"), true, NULL));
    assert_false(gw_line_of_sight(occluders, (gw_vec2){220, 70}, (gw_vec2){300, 70}));
}

TEST(a_room_is_seen_whole_from_anywhere_in_it)
{
    const gw_level *level =
        level_of(arena, "<path fill-rule='evenodd' d='M0 0H400V300H0z M64 64H320V256H64z'/>", NULL);
    gw_viewer *viewer =
        viewer_of(arena, occluders_of_terrain(arena, terrain_of(arena, level, NULL)));
    const gw_vec2 eyes[] = {{100, 100}, {128, 128}, {64, 64}, {320, 256}, {192, 256}, {64, 100}};
    for (int i = 0; i < GW_COUNT_OF(eyes); i++) {
        const gw_visibility *seen = gw_find_visibility(viewer, eyes[i], 4e9);
        assert_int_equal(seen->status, GW_VISIBILITY_FOUND);
        assert_near(area_of(seen->points, seen->point_count), 256 * 192, 1e-3);
        assert_true(seen->point_count <= 5);
    }
    assert_int_equal(gw_find_visibility(viewer, eyes[0], 10)->point_count, 64);
    assert_int_equal(gw_find_visibility(viewer, (gw_vec2){9, 64}, 9)->status,
                     GW_VISIBILITY_EYE_BLOCKED);
    assert_int_equal(gw_find_visibility(viewer, (gw_vec2){-4e9, 0}, 4e9)->status,
                     GW_VISIBILITY_FOUND);
    const double bad[] = {0, -1, NAN, INFINITY};
    for (int i = 0; i < GW_COUNT_OF(bad); i++) {
        const gw_visibility *seen = gw_find_visibility(viewer, eyes[0], bad[i]);
        assert_true(seen->status == GW_VISIBILITY_BAD_ARGUMENT && seen->point_count == 0);
    }
}

// Where solids cross, their outlines are snapped to the grid. So a ray is compared only if those on
// either side of it end at about the same distance.
static int check_rays(const gw_occluders *occluders, gw_polylines outlines,
                      const gw_visibility *seen, double range, gw_random *random)
{
    gw_polylines polygon = {&(gw_polyline){seen->points, seen->point_count, true}, 1};
    int compared = 0;
    for (int ray = 0; ray < 40; ray++) {
        gw_vec2 way = gw_direction(gw_random_between(random, 0, 2 * GW_PI));
        double wanted = cast(outlines, seen->eye, way);
        double got = cast(polygon, seen->eye, way);
        gw_vec2 aside = gw_mul(gw_perp(way), 1e-3);
        if (wanted > range * 0.99) {
            assert_true(got >= range * 0.98 && got <= range * (1 + 1e-9));
        } else if (fabs(cast(outlines, gw_add(seen->eye, aside), way) - wanted) < 0.02 &&
                   fabs(cast(outlines, gw_sub(seen->eye, aside), way) - wanted) < 0.02) {
            assert_near(got, wanted, 0.01);
            for (int side = -1; side <= 1; side += 2) {
                gw_vec2 end = gw_mul_add(seen->eye, gw_most(wanted + side * 0.5, 0), way);
                assert_true(gw_line_of_sight(occluders, seen->eye, end) == (side < 0) ||
                            is_on_outline(outlines, end));
            }
            compared++;
        }
    }
    return compared;
}

TEST(visibility_follows_edits_and_agrees_with_brute_force)
{
    const gw_level *level = mixed_level(arena);
    int compared = 0;
    for (int round = 0; round < round_count(8); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        gw_random random = {(uint64_t)round};
        gw_terrain *terrain =
            round % 4 == 3 ? hill_of_pixels(scratch) : terrain_of(scratch, level, NULL);
        gw_occluders *live = occluders_of_terrain(scratch, terrain);
        gw_viewer *viewer = viewer_of(scratch, live);
        gw_error error;
        const gw_terrain_snapshot *start =
            kept_result(scratch, gw_snapshot_terrain(terrain, &error), &error);
        for (int edit = 0; edit < 20; edit++) {
            assert_true(
                gw_update_occluders(live, random_edit(scratch, terrain, &random, start), NULL));
            gw_viewer *fresh = viewer_of(scratch, occluders_of_terrain(scratch, terrain));
            gw_polylines outlines = outlines_of(scratch, live, NULL);
            for (int look = 0; look < 10; look++) {
                gw_vec2 eye = gw_add(gw_mul(random_spot(&random), 2), (gw_vec2){-200, -160});
                eye = look < 2 ? eye : random_spot(&random);
                double range = gw_random_between(&random, 20, 500);
                const gw_visibility *seen = gw_find_visibility(viewer, eye, range);
                const gw_visibility *wanted = gw_find_visibility(fresh, eye, range);
                assert_int_equal(seen->point_count, wanted->point_count);
                if (seen->status != GW_VISIBILITY_FOUND) {
                    assert_true(is_within(outlines, gw_add(eye, (gw_vec2){0, -0.01})));
                    continue;
                }
                assert_false(is_within(outlines, seen->eye));
                assert_memory_equal(seen->points, wanted->points,
                                    (size_t)seen->point_count * sizeof(gw_vec2));
                compared += check_rays(live, outlines, seen, range, &random);
            }
        }
        gw_arena_close(scratch);
    }
    assert_true(compared > 1000);
}

TEST(a_viewer_allocates_only_to_grow)
{
    gw_buffer posts = {.arena = arena};
    for (int i = 0; i < 1500; i++) {
        gw_vec2 at = gw_mul(gw_direction(2 * GW_PI * i / 1500), 1000);
        gw_append_format(&posts, "<rect x='%d' y='%d' width='1' height='1'/>", (int)at.x,
                         (int)at.y);
    }
    const gw_level *level = level_of(arena, gw_buffer_text(&posts), NULL);
    rationed_memory memory = {0};
    gw_occluder_options options = gw_default_occluder_options();
    options.host = &(gw_host){.allocator = rationed_allocator(&memory)};
    gw_occluders *occluders = gw_make_occluders(level, &options, NULL);
    gw_viewer *viewer = gw_make_viewer(occluders, NULL);
    memory.refused_request = memory.requests + 1;
    gw_vec2 eye = {0, 0};
    assert_int_equal(gw_find_visibility(viewer, eye, 900)->status, GW_VISIBILITY_FOUND);
    assert_int_equal(gw_find_visibility(viewer, eye, 1100)->status, GW_VISIBILITY_OUT_OF_MEMORY);
    assert_true(gw_find_visibility(viewer, eye, 1100)->point_count > 6000);
    long requests = memory.requests;
    gw_find_visibility(viewer, eye, 1100);
    assert_int_equal(memory.requests, requests);
    gw_free(occluders);
    gw_free(viewer);
    assert_int_equal(memory.bytes_held, 0);
}

TEST(bad_options_and_refused_memory_are_errors)
{
    const gw_level *level = mixed_level(arena);
    gw_occluder_options options = gw_default_occluder_options();
    options.transparent_count = 1;
    gw_error error;
    assert_null(gw_make_occluders(level, &options, &error));
    assert_contains(error.text, "transparent_count");

    rationed_memory memory = {0};
    options.transparent = STRINGS("lava");
    options.host = &(gw_host){.allocator = rationed_allocator(&memory)};
    for (long refused = 1, is_done = false; !is_done; refused++) {
        memory.refused_request = memory.requests + refused;
        gw_occluders *occluders = gw_make_occluders(level, &options, &error);
        gw_viewer *viewer = occluders ? gw_make_viewer(occluders, &error) : NULL;
        gw_polylines *outlines = viewer && gw_set_occluder(occluders, 1, false, &error)
                                     ? gw_copy_occluder_outlines(occluders, NULL, &error)
                                     : NULL;
        is_done = outlines != NULL;
        assert_true(is_done || error.status == GW_OUT_OF_MEMORY);
        gw_free(outlines);
        gw_free(viewer);
        gw_free(occluders);
        assert_int_equal(memory.bytes_held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outlines_have_no_seams),
        cmocka_unit_test(a_body_may_be_transparent),
        cmocka_unit_test(glass_doors_and_surfaces),
        cmocka_unit_test(a_room_is_seen_whole_from_anywhere_in_it),
        cmocka_unit_test(visibility_follows_edits_and_agrees_with_brute_force),
        cmocka_unit_test(a_viewer_allocates_only_to_grow),
        cmocka_unit_test(bad_options_and_refused_memory_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
