// A navigation that follows edits and rollbacks is the one that would be built afresh.
#include "support/failure.h"
#include "support/navmeshes.h"
#include "support/terrains.h"

#include "math/random.h"
#include "navigation/mesh/navmesh.h"

static const char *const hill = "<path d='M0 128H200Q300 0 400 210V300H0z'/>"
                                "<path fill='none' d='M20 100L150 20H300'/>"
                                "<rect id='ledge oneway' x='64' y='64' width='128' height='8'/>"
                                "<rect id='wall static' x='320' width='20' height='120'/>";

// A third of them lie on the sides of tiles, or a radius away.
static double random_place(gw_random *random, double most)
{
    double place = gw_random_between(random, 0, most);
    return gw_random_below(random, 3) ? place : 8 * floor(place / 8);
}

static const gw_edit_report *random_edit(gw_arena *arena, gw_random *random, gw_terrain *terrain,
                                         bool breaks_bodies)
{
    double x = random_place(random, 400);
    double y = random_place(random, 300);
    double size = 1 + random_place(random, 40);
    gw_brush brush = gw_random_below(random, 2) ? CIRCLE(x, y, size) : BOX(x, y, x + 32, y + 16);
    int choice = gw_random_below(random, 3);
    gw_error error;
    gw_edit_report *report = choice == 0                    ? gw_fill(terrain, brush, 0, &error)
                             : choice == 1 && breaks_bodies ? gw_blast(terrain, brush, &error)
                                                            : gw_carve(terrain, brush, &error);
    return kept_report(arena, report, &error);
}

static void check_same_corners(const gw_navigation *a, const gw_navigation *b)
{
    for (int t = 0; t < a->columns * a->rows; t++) {
        for (int p = 0; p < a->tiles[t]->polygon_count; p++) {
            const gw_navmesh_polygon *polygon = &a->tiles[t]->polygons[p];
            for (int e = 0; e < polygon->count; e++) {
                require(polygon->edges[e].is_corner == b->tiles[t]->polygons[p].edges[e].is_corner);
            }
        }
    }
}

static void check_as_afresh(gw_arena *arena, const gw_navigation *live, const gw_terrain *terrain,
                            const gw_navigation_options *options)
{
    gw_arena *scratch = gw_arena_open(arena);
    const gw_navigation *fresh = navmesh_of_terrain(scratch, terrain, live->radius, options);
    check_same_polygons(polygons_of(scratch, live), polygons_of(scratch, fresh));
    check_same_corners(live, fresh);
    gw_arena_close(scratch);
}

// Makes edits, and now and then rolls some of them back.
static const gw_navigation_mesh *play(gw_arena *arena, gw_terrain *terrain, int round,
                                      bool breaks_bodies)
{
    gw_random random = {(uint64_t)round};
    const gw_navigation_options *options = TILES_OF(32 << round % 4);
    double radius = round % 2 ? 8 : gw_random_between(&random, 2, 20);
    gw_navigation *live = navmesh_of_terrain(arena, terrain, radius, options);
    const gw_terrain_snapshot *snapshot = NULL;
    gw_error error;
    for (int i = 0; i < 40; i++) {
        if (i % 10 == 6) {
            snapshot = kept_result(arena, gw_snapshot_terrain(terrain, &error), &error);
        }
        const gw_edit_report *report =
            i % 10 == 9 ? kept_report(arena, gw_restore_terrain(terrain, snapshot, &error), &error)
                        : random_edit(arena, &random, terrain, breaks_bodies);
        require(gw_update_navigation(live, report, &error));
        check_as_afresh(arena, live, terrain, options);
    }
    return polygons_of(arena, live);
}

TEST(outlines_and_broken_bodies_are_followed)
{
    start_oracle(arena);
    const gw_level *level = level_of(arena, hill, NULL);
    for (int round = 0; round < round_count(4); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        gw_terrain *terrain = terrain_of(scratch, level, NULL);
        const gw_navigation_mesh *mesh = play(scratch, terrain, round, true);
        double slack = 0.01 + 0.01 * mesh->radius;
        check_against_level(scratch, mesh, damaged(scratch, level, terrain), slack, 0.2 + slack);
        gw_arena_close(scratch);
    }
}

static gw_color paint_hill(gw_vec2 point, const void *context)
{
    (void)context;
    return (gw_color){0, 0, 0, gw_distance(point, (gw_vec2){200, 400}) < 260 ? 255 : 0};
}

// The pixels as they are now, with all their steps.
static const gw_level *level_of_pixels(gw_arena *arena, gw_terrain *terrain)
{
    const gw_material_map *map = gw_get_material_map(terrain, NULL);
    gw_error error;
    gw_geometry_options options = gw_default_geometry_options();
    options.tolerance = 0;
    const gw_regions *traced =
        kept_result(arena, gw_trace(map->bytes, map->width, map->height, &options, &error), &error);
    gw_body *ground = GW_ZEROED(arena, gw_body, 1);
    ground->regions = traced->items;
    ground->region_count = traced->count;
    gw_level level = {.bounds = {{0, 0}, {map->width, map->height}},
                      .bodies = GW_COPY(arena, const gw_body *, &ground, 1),
                      .body_count = 1};
    return GW_COPY(arena, gw_level, &level, 1);
}

TEST(pixels_are_followed)
{
    start_oracle(arena);
    gw_bytes png = painted_png(arena, 400, 300, 1, paint_hill, NULL);
    for (int round = 0; round < round_count(4); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        gw_terrain *terrain = pixel_terrain_of(scratch, png, NULL);
        const gw_navigation_mesh *mesh = play(scratch, terrain, round, false);
        check_against_level(scratch, mesh, level_of_pixels(scratch, terrain), 1, 1.1);
        gw_arena_close(scratch);
    }
}

TEST(a_crater_replaces_only_the_tiles_near_it)
{
    gw_terrain *terrain = terrain_of(arena, level_of(arena, hill, NULL), NULL);
    gw_navigation *live = navmesh_of_terrain(arena, terrain, 4, TILES_OF(64));
    uint64_t before = live->revision;
    assert_true(gw_update_navigation(live, carve(arena, terrain, CIRCLE(96, 224, 16)), NULL));
    assert_true(gw_update_navigation(live, NULL, NULL));
    assert_int_equal(live->revision - before, 1);

    carve(arena, terrain, CIRCLE(300, 200, 40));
    assert_true(gw_update_navigation(live, NULL, NULL));
    check_as_afresh(arena, live, terrain, TILES_OF(64));
}

TEST(both_halves_of_a_door_that_is_shot_through_stay_shut)
{
    const gw_level *level =
        level_of(arena, "<rect id='door kinematic' x='200' width='8' height='300'/>", NULL);
    int door = gw_body_index(level, "door");
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    gw_error error;
    gw_navigation *live = navmesh_of_terrain(arena, terrain, 8, NULL);
    gw_occluders *occluders =
        kept_result(arena, gw_make_terrain_occluders(terrain, NULL, &error), &error);
    require(gw_set_obstacle(live, door, true, NULL) &&
            gw_set_occluder(occluders, door, true, NULL));
    const gw_terrain_snapshot *whole =
        kept_result(arena, gw_snapshot_terrain(terrain, &error), &error);
    for (int turn = 0; turn < 2; turn++) {
        gw_edit_report *report = turn == 0 ? gw_blast(terrain, CIRCLE(204, 100, 20), &error)
                                           : gw_restore_terrain(terrain, whole, &error);
        kept_report(arena, report, &error);
        require(gw_update_navigation(live, report, NULL));
        require(gw_update_occluders(occluders, report, NULL));
        for (int y = 50; y <= 150; y += 50) {
            bool is_open = turn == 0 && y == 100;
            assert_int_equal(gw_nearest_free_point(live, (gw_vec2){204, y}, 0, NULL), is_open);
            assert_int_equal(gw_line_of_sight(occluders, (gw_vec2){0, y}, (gw_vec2){400, y}),
                             is_open);
        }
    }
}

TEST(running_out_of_memory_leaves_the_polygons_as_they_were)
{
    const gw_level *level = level_of(arena, hill, NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    rationed_memory memory = {0};
    gw_navigation_options options = gw_default_navigation_options();
    options.host = &(gw_host){.allocator = rationed_allocator(&memory)};
    gw_navigation *live = NULL;
    gw_error error;
    for (long refused = 1; !live; refused++) {
        memory.refused_request = memory.requests + refused;
        live = gw_make_terrain_navigation(terrain, 8, &options, &error);
        assert_true(live || error.status == GW_OUT_OF_MEMORY);
    }
    const gw_navigation_mesh *before =
        polygons_of(arena, navmesh_of_terrain(arena, terrain, 8, NULL));
    const gw_edit_report *report =
        kept_report(arena, gw_blast(terrain, CIRCLE(330, 110, 40), &error), &error);
    gw_arena *scratch = gw_arena_open(arena);
    for (long refused = 1, is_done = false; !is_done; refused++) {
        memory.refused_request = 0;
        check_same_polygons(polygons_of(scratch, live), before);
        memory.refused_request = memory.requests + refused;
        is_done = gw_update_navigation(live, report, &error);
    }
    for (long refused = 1, is_done = false; !is_done; refused++) {
        memory.refused_request = 0;
        check_as_afresh(scratch, live, terrain, NULL);
        memory.refused_request = memory.requests + refused;
        is_done = gw_set_obstacle(live, gw_body_index(level, "wall"), false, &error);
    }
    gw_arena_close(scratch);
    gw_free(live);
    assert_int_equal(memory.bytes_held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outlines_and_broken_bodies_are_followed),
        cmocka_unit_test(pixels_are_followed),
        cmocka_unit_test(a_crater_replaces_only_the_tiles_near_it),
        cmocka_unit_test(both_halves_of_a_door_that_is_shot_through_stay_shut),
        cmocka_unit_test(running_out_of_memory_leaves_the_polygons_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
