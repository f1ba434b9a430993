#include "support/failure.h"
#include "support/terrains.h"

#include "base/array.h"
#include "base/tasks.h"
#include "base/text.h"
#include "math/random.h"
#include "math/vector.h"
#include "navigation/paths/pathfinder.h"

#define RADIUS 10

// A wall down the middle, with a doorway near its top and a gap at its foot; and a sealed room.
static const char rooms[] =
    "<path d='M190 0h20v40h-20zM190 100h20v140h-20z'/>"
    "<rect data-name='door kinematic' x='190' y='40' width='20' height='60'/>"
    "<rect data-name='mud sensor' x='180' y='240' width='40' height='60'/>"
    "<path fill-rule='evenodd' d='M300 120h80v80h-80zM310 130h60v60h-60z'/>";

static const gw_vec2 west = {100, 70};
static const gw_vec2 east = {300, 70};
static const gw_vec2 in_wall = {195, 170};
static const gw_vec2 in_room = {340, 150};

typedef struct scene {
    const gw_level *level;
    gw_terrain *terrain;
    gw_navigation *navigation;
    gw_pathfinder *pathfinder;
} scene;

static scene scene_of(gw_arena *arena, const char *content, double radius, const gw_host *host)
{
    gw_error error;
    gw_navigation_options options = gw_default_navigation_options();
    options.host = host;
    scene s = {.level = level_of(arena, content, NULL)};
    s.terrain = terrain_of(arena, s.level, NULL);
    s.navigation =
        kept_result(arena, gw_make_terrain_navigation(s.terrain, radius, &options, &error), &error);
    s.pathfinder = kept_result(arena, gw_make_pathfinder(s.navigation, &error), &error);
    return s;
}

static void block(scene s, const char *name, bool blocks)
{
    require(gw_set_obstacle(s.navigation, gw_body_index(s.level, name), blocks, NULL));
}

TEST(a_path_respects_doors_and_ground_to_avoid)
{
    scene s = scene_of(arena, rooms, RADIUS, NULL);
    const gw_route *route = gw_find_path(s.pathfinder, west, east);
    assert_int_equal(route->point_count, 2);
    assert_near(route->length, 200, 0);

    block(s, "door", true);
    route = gw_find_path(s.pathfinder, west, east);
    assert_int_equal(route->status, GW_ROUTE_FOUND);
    double tangent = sqrt(90 * 90 + 170 * 170 - RADIUS * RADIUS);
    double arc = RADIUS * (atan2(170, 90) + atan2(RADIUS, tangent));
    assert_near(route->length, 2 * (tangent + arc) + 20, 0.5);

    block(s, "mud", true);
    assert_int_equal(gw_find_path(s.pathfinder, west, east)->status, GW_ROUTE_UNREACHABLE);
    assert_false(gw_points_connect(s.pathfinder, west, east));
    block(s, "door", false);
    assert_true(gw_points_connect(s.pathfinder, west, east));
}

TEST(where_there_is_no_path_the_status_says_why)
{
    scene s = scene_of(arena, rooms, RADIUS, NULL);
    assert_int_equal(gw_find_path(s.pathfinder, in_wall, east)->status, GW_ROUTE_START_BLOCKED);
    assert_int_equal(gw_find_path(s.pathfinder, west, in_wall)->status, GW_ROUTE_GOAL_BLOCKED);
    assert_int_equal(gw_find_path(s.pathfinder, west, in_room)->status, GW_ROUTE_UNREACHABLE);
    assert_int_equal(gw_find_path(s.pathfinder, west, west)->point_count, 2);

    gw_vec2 nearest;
    assert_false(gw_nearest_free_point(s.navigation, in_wall, 14, &nearest));
    assert_true(gw_nearest_free_point(s.navigation, in_wall, 16, &nearest));
    assert_near(gw_distance(nearest, (gw_vec2){180, 170}), 0, 0.01);
    assert_true(gw_nearest_free_point(s.navigation, (gw_vec2){-4e9, 70}, INFINITY, &nearest));
    assert_near(nearest.x, RADIUS, 0.01);
    assert_false(gw_nearest_reachable_point(s.pathfinder, in_wall, west, &nearest));
    assert_true(gw_nearest_reachable_point(s.pathfinder, west, in_room, &nearest));
    assert_near(gw_distance(nearest, (gw_vec2){340, 110}), 0, 0.01);

    const gw_vec2 absurd[] = {{NAN, 0}, {0, INFINITY}, {-1e300, 1e300}};
    for (int i = 0; i < GW_COUNT_OF(absurd); i++) {
        assert_int_equal(gw_find_path_towards(s.pathfinder, absurd[i], west)->point_count, 0);
        assert_int_equal(gw_find_path_towards(s.pathfinder, west, absurd[i])->point_count, 0);
        assert_false(gw_nearest_free_point(s.navigation, absurd[i], INFINITY, NULL));
    }
    scene giant = scene_of(arena, rooms, 1000, NULL);
    const gw_route *route = gw_find_path_towards(giant.pathfinder, west, east);
    assert_int_equal(route->status, GW_ROUTE_START_BLOCKED);
    assert_int_equal(route->point_count, 0);

    gw_error error;
    assert_null(gw_make_pathfinder(NULL, &error));
    assert_int_equal(error.status, GW_BAD_ARGUMENT);
}

// Returns where it is after ten seconds.
static gw_vec2 chase(scene s, gw_vec2 at, gw_vec2 goal)
{
    for (int step = 0; step < 600; step++) {
        gw_vec2 velocity = gw_steer_towards(s.pathfinder, at, goal, 90, 1.0 / 60);
        assert_true(gw_length(velocity) <= 90.001);
        at = gw_mul_add(at, 1.0 / 60, velocity);
        assert_true(step < 10 || gw_nearest_free_point(s.navigation, at, 0.5, NULL));
    }
    return at;
}

TEST(a_chaser_leaves_a_wall_and_waits_outside_a_room_until_it_is_dug_open)
{
    scene s = scene_of(arena, rooms, RADIUS, NULL);
    gw_vec2 at = chase(s, in_wall, in_room);
    assert_near(gw_distance(at, (gw_vec2){340, 110}), 0, 0.01);
    require(
        gw_update_navigation(s.navigation, carve(arena, s.terrain, CIRCLE(305, 170, 16)), NULL));
    assert_near(gw_distance(chase(s, at, in_room), in_room), 0, 1e-9);
    assert_near(gw_length(gw_steer_towards(s.pathfinder, west, east, 90, 0)), 0, 0);
    assert_near(gw_length(gw_steer_towards(s.pathfinder, west, east, NAN, 1)), 0, 0);
}

static const char *forest(gw_arena *arena)
{
    gw_buffer svg = {.arena = arena};
    gw_random random = {1};
    for (int i = 0; i < 400; i++) {
        int x = gw_random_below(&random, 400);
        gw_append_format(&svg, "<circle cx='%d' cy='%d' r='4'/>", x, gw_random_below(&random, 300));
    }
    return svg.data;
}

TEST(a_crater_makes_a_pathfinder_sweep_again_only_what_is_near_it)
{
    scene s = scene_of(arena, forest(arena), 2, NULL);
    gw_vec2 from = {10, 10}, to = {240, 240};
    gw_find_path_towards(s.pathfinder, from, to);
    int links = s.pathfinder->link_count;
    require(
        gw_update_navigation(s.navigation, carve(arena, s.terrain, CIRCLE(370, 290, 25)), NULL));
    assert_true(s.pathfinder->revision < s.navigation->revision);
    gw_points_connect(s.pathfinder, from, to);
    assert_int_equal(s.pathfinder->link_count, links);
    gw_find_path_towards(s.pathfinder, from, to);
    assert_true(s.pathfinder->link_count < links + links / 2);
}

enum {
    THREADS = 4,
};

typedef struct crowd {
    gw_pathfinder *pathfinders[THREADS];
    double totals[THREADS];
} crowd;

static void walk(gw_arena *arena, void *context, int index)
{
    (void)arena;
    crowd *c = context;
    gw_random random = {2};
    gw_vec2 from = {0, 0};
    for (int i = 0; i < 200; i++) {
        gw_vec2 to = {gw_random_between(&random, 0, 400), 0};
        to.y = gw_random_between(&random, 0, 300);
        c->totals[index] += gw_find_path_towards(c->pathfinders[index], from, to)->length;
        c->totals[index] += gw_points_connect(c->pathfinders[index], from, to);
        from = to;
    }
}

static void walk_together(gw_arena *arena, void *context)
{
    gw_run_tasks(arena, THREADS, walk, context);
}

TEST(threads_search_one_mesh_at_once_and_allocate_nothing)
{
    static rationed_memory memory;
    scene s =
        scene_of(arena, forest(arena), 2, &(gw_host){.allocator = rationed_allocator(&memory)});
    crowd alone = {.pathfinders = {s.pathfinder}};
    crowd together = {0};
    gw_error error;
    for (int i = 0; i < THREADS; i++) {
        together.pathfinders[i] =
            kept_result(arena, gw_make_pathfinder(s.navigation, &error), &error);
    }
    long requests = memory.requests;
    assert_true(requests > 0);
    walk(arena, &alone, 0);
    require(gw_run(&(gw_host){.threads = THREADS}, &error, walk_together, &together));
    assert_int_equal(memory.requests, requests);
    assert_true(alone.totals[0] > 200 * 100);
    for (int i = 0; i < THREADS; i++) {
        assert_near(together.totals[i], alone.totals[0], 0);
    }
}

TEST(a_pathfinder_grows_with_its_mesh_and_survives_any_refused_allocation)
{
    static rationed_memory memory;
    scene s = scene_of(arena, "<rect x='380' width='1' height='295'/>", 1,
                       &(gw_host){.allocator = rationed_allocator(&memory)});
    gw_error error;
    gw_pathfinder *fresh = NULL;
    long held = memory.bytes_held;
    for (int refused = 1; !fresh; refused++) {
        assert_int_equal(memory.bytes_held, held);
        memory.refused_request = memory.requests + refused;
        fresh = gw_make_pathfinder(s.navigation, &error);
        assert_true(fresh || error.status == GW_OUT_OF_MEMORY);
    }
    gw_free(fresh);
    memory.refused_request = 0;

    gw_random random = {3};
    for (int i = 0; i < 1000; i++) {
        int x = 10 + gw_random_below(&random, 380);
        int y = 10 + gw_random_below(&random, 280);
        kept_report(arena, gw_fill(s.terrain, BOX(x, y, x + 3, y + 3), 0, &error), &error);
    }
    require(gw_update_navigation(s.navigation, NULL, &error));
    const gw_vec2 ends[2] = {{4, 4}, {396, 4}};
    const gw_route *route;
    int refused = 0;
    do {
        memory.refused_request = memory.requests + ++refused;
        route = gw_find_path(s.pathfinder, ends[0], ends[1]);
    } while (route->status == GW_ROUTE_OUT_OF_MEMORY && route->point_count == 0);
    memory.refused_request = 0;
    assert_true(refused > 1);
    assert_int_equal(route->status, GW_ROUTE_FOUND);
    fresh = kept_result(arena, gw_make_pathfinder(s.navigation, &error), &error);
    assert_near(route->length, gw_find_path(fresh, ends[0], ends[1])->length, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_respects_doors_and_ground_to_avoid),
        cmocka_unit_test(where_there_is_no_path_the_status_says_why),
        cmocka_unit_test(a_chaser_leaves_a_wall_and_waits_outside_a_room_until_it_is_dug_open),
        cmocka_unit_test(a_crater_makes_a_pathfinder_sweep_again_only_what_is_near_it),
        cmocka_unit_test(threads_search_one_mesh_at_once_and_allocate_nothing),
        cmocka_unit_test(a_pathfinder_grows_with_its_mesh_and_survives_any_refused_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
