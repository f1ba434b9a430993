// Surfaces, links and paths on small levels. The agent is the default: 22.4 by 44.8 pixels, and it
// jumps 102.4 high and 248 far. tests/adapters/jumps.c tries the links in real engines.
#include "support/failure.h"
#include "support/platforms.h"

#include "base/tasks.h"
#include "base/text.h"
#include "navigation/platformer/graph.h"

#define FLOOR "<rect y='280' width='400' height='20'/>"

static gw_platform_pathfinder *pathfinder_in(gw_arena *arena, const char *content,
                                             const gw_agent_options *agent)
{
    return platform_pathfinder_of(arena,
                                  platform_graph_of(arena, level_of(arena, content, NULL), agent));
}

// A letter for each move, after a question mark if they do not get there.
static const char *moves_of(gw_arena *arena, gw_platform_pathfinder *pathfinder, gw_vec2 from,
                            gw_vec2 to)
{
    const gw_platform_route *route = gw_find_platform_path(pathfinder, from, to);
    assert_true(route->status <= GW_PLATFORM_UNREACHABLE);
    const char *letters = route->status == GW_PLATFORM_FOUND ? "" : "?";
    for (int i = 0; i < route->move_count; i++) {
        assert_true(i == 0 || gw_same_vec2(route->moves[i].from, route->moves[i - 1].to));
        letters = gw_format_text(arena, "%s%c", letters, "wdj"[route->moves[i].kind]);
    }
    return letters;
}

// From the floor's left end to its right.
static const char *moves_across(gw_arena *arena, const char *content, const gw_agent_options *agent)
{
    return moves_of(arena, pathfinder_in(arena, content, agent), (gw_vec2){20, 280},
                    (gw_vec2){380, 280});
}

static const char *gap_of(gw_arena *arena, int width)
{
    return gw_format_text(arena,
                          "<rect y='280' width='60' height='20'/>"
                          "<rect x='%d' y='280' width='400' height='20'/>",
                          60 + width);
}

static const char *wall_of(gw_arena *arena, int height)
{
    return gw_format_text(arena, FLOOR "<rect x='180' y='%d' width='60' height='%d'/>",
                          280 - height, height);
}

TEST(level_ground_is_one_walk)
{
    gw_platform_pathfinder *pathfinder = pathfinder_in(arena, FLOOR, NULL);
    const gw_platform_route *route =
        gw_find_platform_path(pathfinder, (gw_vec2){380, 280}, (gw_vec2){20, 100});
    require(route->status == GW_PLATFORM_FOUND && route->move_count == 1);
    assert_true(gw_same_vec2(route->moves[0].to, (gw_vec2){20, 280}));
    assert_near(route->moves[0].velocity.x, -240, 0);
    assert_near(route->seconds, 1.5, 1e-9);
    assert_string_equal(moves_of(arena, pathfinder, (gw_vec2){20, 280}, (gw_vec2){21, 280}), "");
}

TEST(jumps_go_as_far_and_as_high_as_the_agent_can)
{
    assert_string_equal(moves_across(arena, gap_of(arena, 240), NULL), "wjw");
    assert_string_equal(moves_across(arena, gap_of(arena, 260), NULL), "?w");
    assert_contains(moves_across(arena, wall_of(arena, 96), NULL), "wjw");
    assert_string_equal(moves_across(arena, wall_of(arena, 110), NULL), "?w");
    const char *spike = FLOOR "<path d='M190 280L200 230L210 280z'/>";
    assert_string_equal(moves_across(arena, spike, NULL), "wjw");
    const char *roofed =
        gw_format_text(arena, "%s<rect width='400' height='225'/>", gap_of(arena, 150));
    assert_string_equal(moves_across(arena, roofed, NULL), "?w");
}

TEST(a_jump_says_where_it_ends)
{
    const gw_platform_map *map =
        platform_map_of(arena, platform_graph_of(arena, mixed_level(arena), NULL));
    assert_true(map->link_count > 10);
    for (const gw_move *m = map->links; m < map->links + map->link_count; m++) {
        if (m->kind == GW_MOVE_JUMP) {
            gw_vec2 end = gw_mul_add(m->from, m->seconds, m->velocity);
            end.y += map->gravity * m->seconds * m->seconds / 2;
            assert_near(gw_distance(end, m->to), 0, 1e-6);
            assert_true(fabs(m->velocity.x) <= 240);
            assert_true(m->velocity.y * m->velocity.y / (2 * map->gravity) <= 102.4 + 1e-9);
        }
    }
}

TEST(size_slope_and_steps_decide_where_it_walks)
{
    gw_agent_options agent = gw_default_agent_options();
    agent.jump_height = 0;
    const char *hill = FLOOR "<path d='M100 280L200 180L300 280z'/>";
    assert_string_equal(moves_across(arena, hill, &agent), "w");
    agent.max_slope = 40;
    assert_string_equal(moves_across(arena, hill, &agent), "?w");

    assert_string_equal(moves_across(arena, wall_of(arena, 10), &agent), "?w");
    agent.step_height = 10;
    assert_string_equal(moves_across(arena, wall_of(arena, 10), &agent), "w");
    agent.corner_radius = 0;
    assert_string_equal(moves_across(arena, wall_of(arena, 10), &agent), "w");

    const char *tunnel = FLOOR "<rect x='150' width='100' height='248'/>";
    assert_string_equal(moves_across(arena, tunnel, &agent), "?w");
    agent.height = 32;
    assert_string_equal(moves_across(arena, tunnel, &agent), "w");
}

TEST(it_jumps_up_through_a_ledge_and_drops_off_its_end)
{
    gw_vec2 below = {128, 280}, above = {128, 200};
    const char *ledge = FLOOR "<rect id='oneway' x='20' y='200' width='300' height='8'/>";
    gw_platform_pathfinder *pathfinder = pathfinder_in(arena, ledge, NULL);
    assert_string_equal(moves_of(arena, pathfinder, below, above), "j");
    assert_string_equal(moves_of(arena, pathfinder, above, below), "wdw");
    const gw_platform_map *map =
        platform_map_of(arena, platform_graph_of(arena, level_of(arena, ledge, NULL), NULL));
    for (const gw_move *m = map->links; m < map->links + map->link_count; m++) {
        assert_true(m->kind == GW_MOVE_DROP || m->to.y < m->from.y); // no hop beside a drop
    }

    gw_agent_options timid = gw_default_agent_options();
    timid.max_drop = 70;
    assert_int_equal(moves_of(arena, pathfinder_in(arena, ledge, &timid), above, below)[0], '?');
}

TEST(the_examples_can_be_crossed_both_ways)
{
    const char *const trips[][3] = {{"meadow.svg", "start", "goal"},
                                    {"meadow.svg", "chest", "start"},
                                    {"cavern.tmx", "start", "goal"},
                                    {"cavern.tmx", "goal", "switch"}};
    for (int i = 0; i < GW_COUNT_OF(trips); i++) {
        gw_error error;
        const char *path = gw_format_text(arena, PROJECT_FOLDER "/examples/levels/%s", trips[i][0]);
        const gw_level *level = kept_level(arena, gw_load_level(path, NULL, &error), &error);
        const gw_platform_graph *graph = platform_graph_of(arena, level, NULL);
        const gw_platform_node *from =
            gw_node_below(graph, gw_find_entity(level, trips[i][1])->position);
        const gw_platform_route *route =
            gw_find_platform_path(platform_pathfinder_of(arena, graph), from->at,
                                  gw_find_entity(level, trips[i][2])->position);
        if (route->status != GW_PLATFORM_FOUND) {
            FAIL("%s has no way from %s to %s", trips[i][0], trips[i][1], trips[i][2]);
        }
    }
}

TEST(it_keeps_off_hazards)
{
    const gw_level *level = mixed_level(arena);
    gw_vec2 from = {72, 192}, to = {144, 192};
    gw_agent_options agent = gw_default_agent_options();
    gw_platform_graph *graph = platform_graph_of(arena, level, &agent);
    assert_contains(moves_of(arena, platform_pathfinder_of(arena, graph), from, to), "j");
    agent.ignores_deadly = true;
    graph = platform_graph_of(arena, level, &agent);
    assert_string_equal(moves_of(arena, platform_pathfinder_of(arena, graph), from, to), "w");

    const char *fire = FLOOR "<rect id='sensor' x='170' y='260' width='60' height='20'/>";
    assert_string_equal(moves_across(arena, fire, NULL), "w");
    const char *const tags[][2] = {{"sensor avoid=true", "wjw"},
                                   {"sensor Avoid=yes", "wjw"},
                                   {"sensor avoid=1", "wjw"},
                                   {"sensor avoid=off", "w"},
                                   {"sensor avoid=cats", "w"}};
    for (int i = 0; i < GW_COUNT_OF(tags); i++) {
        const char *tagged = replaced(arena, fire, "sensor", tags[i][0]);
        assert_string_equal(moves_across(arena, tagged, NULL), tags[i][1]);
    }
    const char *trampoline =
        FLOOR "<rect id='restitution=1' x='170' y='280' width='60' height='9'/>";
    assert_string_equal(moves_across(arena, trampoline, NULL), "wjw");
}

TEST(nothing_stands_within_rock_on_a_crack_or_the_tip_of_a_cave)
{
    const char *rock = "<rect width='400' height='300'/>"
                       "<path id='cut' d='M200 150L205 160H215Z'/>"
                       "<rect id='cut' x='50' y='250' width='200' height='0.01'/>";
    gw_platform_graph *graph = platform_graph_of(arena, level_of(arena, rock, NULL), NULL);
    const gw_platform_map *map = platform_map_of(arena, graph);
    for (int i = 0; i < map->surface_count; i++) {
        assert_true(map->surfaces[i].points[0].y < 20);
    }
    const gw_platform_route *route = gw_find_platform_path(platform_pathfinder_of(arena, graph),
                                                           (gw_vec2){200, 150}, (gw_vec2){200, 0});
    assert_int_equal(route->status, GW_PLATFORM_START_BLOCKED);
}

TEST(doors_open_and_shut)
{
    const gw_level *level =
        level_of(arena, FLOOR "<rect id='door kinematic' x='200' width='8' height='280'/>", NULL);
    gw_platform_graph *graph = platform_graph_of(arena, level, NULL);
    gw_platform_pathfinder *pathfinder = platform_pathfinder_of(arena, graph);
    for (int turn = 0; turn < 3; turn++) {
        assert_string_equal(moves_of(arena, pathfinder, (gw_vec2){20, 280}, (gw_vec2){380, 280}),
                            turn == 1 ? "?w" : "w");
        assert_true(gw_set_platform_obstacle(graph, gw_body_index(level, "door"), turn == 0, NULL));
    }
    uint32_t revision = graph->revision;
    assert_true(gw_set_platform_obstacle(graph, gw_body_index(level, "door"), false, NULL));
    assert_int_equal(graph->revision, revision);
    gw_error error;
    assert_false(gw_set_platform_obstacle(graph, -1, true, &error));
    assert_contains(error.text, "gw_body_index");
    assert_false(gw_update_platform_graph(graph, NULL, &error));
    assert_contains(error.text, "made of a level");
}

TEST(bad_ends_get_a_clear_answer)
{
    gw_platform_pathfinder *pathfinder =
        platform_pathfinder_of(arena, platform_graph_of(arena, mixed_level(arena), NULL));
    const struct {
        gw_vec2 from, to;
        gw_platform_status status;
    } cases[] = {
        {{200, 280}, {40, 192}, GW_PLATFORM_START_BLOCKED},
        {{50, 270}, {40, 192}, GW_PLATFORM_START_BLOCKED}, // on a body that is buried
        {{NAN, 192}, {40, 192}, GW_PLATFORM_START_BLOCKED},
        {{40, 192}, {40, INFINITY}, GW_PLATFORM_START_BLOCKED},
        {{30, 170}, {40, 192}, GW_PLATFORM_START_IN_AIR},
        {{-4e9, 4e9}, {40, 192}, GW_PLATFORM_START_IN_AIR},
        {{40, 192}, {200, 280}, GW_PLATFORM_UNREACHABLE},
        {{40, 192}, {4e9, -4e9}, GW_PLATFORM_UNREACHABLE},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        assert_int_equal(gw_find_platform_path(pathfinder, cases[i].from, cases[i].to)->status,
                         cases[i].status);
    }
    pathfinder = pathfinder_in(arena, "", NULL);
    gw_steering steering = {0};
    gw_vec2 falling = {3, 50};
    assert_true(gw_same_vec2(gw_steer_agent(pathfinder, &steering, falling, falling, falling, 0.1),
                             falling));
    assert_int_equal(steering.status, GW_PLATFORM_START_IN_AIR);
}

TEST(bad_agents_are_refused)
{
    const gw_level *level = level_of(arena, FLOOR, NULL);
    gw_agent_options agent;
    const struct {
        double *setting, value;
        const char *message;
    } cases[] = {
        {&agent.width, 0, "width is out of range"},  {&agent.gravity, NAN, "gravity is out of"},
        {&agent.max_slope, 90, "too steep"},         {&agent.width, 0.5, "all in pixels"},
        {&agent.step_height, 30, "half its height"}, {&agent.gravity, 1e-9, "longest leap"},
    };
    gw_error error;
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        agent = gw_default_agent_options();
        *cases[i].setting = cases[i].value;
        assert_null(gw_make_platform_graph(level, &agent, &error));
        assert_int_equal(error.status, GW_BAD_ARGUMENT);
        assert_contains(error.text, cases[i].message);
    }
    assert_null(gw_make_platform_graph(NULL, NULL, &error));
    assert_contains(error.text, "is NULL");
    assert_null(gw_make_platform_pathfinder(NULL, &error));
    assert_null(gw_make_viewer(NULL, &error));
}

static gw_platform_graph *graph_of_terrain(gw_arena *arena, const gw_terrain *terrain,
                                           const gw_agent_options *agent)
{
    gw_error error;
    return kept_result(arena, gw_make_terrain_platform_graph(terrain, agent, &error), &error);
}

TEST(a_hill_of_pixels_is_walked_over_until_a_pit_is_dug)
{
    gw_terrain *terrain = hill_of_pixels(arena);
    gw_platform_graph *graph = graph_of_terrain(arena, terrain, NULL);
    gw_platform_pathfinder *pathfinder = platform_pathfinder_of(arena, graph);
    gw_vec2 from = gw_node_below(graph, (gw_vec2){60, 0})->at, to = {340, 0};
    assert_string_equal(moves_of(arena, pathfinder, from, to), "w");
    assert_true(
        gw_update_platform_graph(graph, carve(arena, terrain, BOX(160, 0, 240, 300)), NULL));
    assert_string_equal(moves_of(arena, pathfinder, from, to), "wjw");
}

static void check_as_afresh(gw_arena *arena, const gw_platform_graph *live,
                            const gw_terrain *terrain, const gw_agent_options *agent)
{
    gw_arena *scratch = gw_arena_open(arena);
    const gw_platform_map *got = platform_map_of(scratch, live);
    const gw_platform_map *fresh =
        platform_map_of(scratch, graph_of_terrain(scratch, terrain, agent));
    assert_int_equal(got->surface_count, fresh->surface_count);
    for (int i = 0; i < got->surface_count; i++) {
        assert_int_equal(got->surfaces[i].count, fresh->surfaces[i].count);
        assert_memory_equal(got->surfaces[i].points, fresh->surfaces[i].points,
                            (size_t)got->surfaces[i].count * sizeof(gw_vec2));
    }
    assert_int_equal(got->link_count, fresh->link_count);
    for (int i = 0; i < got->link_count; i++) {
        assert_true(gw_same_vec2(got->links[i].from, fresh->links[i].from) &&
                    gw_same_vec2(got->links[i].to, fresh->links[i].to) &&
                    gw_same_vec2(got->links[i].velocity, fresh->links[i].velocity));
    }
    gw_arena_close(scratch);
}

// Small agents, whose reach is a small part of the level, take turns with the default.
static gw_agent_options random_agent(gw_random *random)
{
    gw_agent_options agent = gw_default_agent_options();
    if (gw_random_below(random, 4)) {
        agent.width = gw_random_between(random, 4, 16);
        agent.height = gw_random_between(random, 6, 20);
        agent.corner_radius = gw_random_between(random, 0, 8);
        agent.step_height = gw_random_below(random, 3);
        agent.max_slope = gw_random_between(random, 20, 70);
        agent.speed = gw_random_between(random, 40, 200);
        agent.jump_height = gw_random_between(random, 10, 60);
        agent.max_drop = gw_random_between(random, 10, 90);
        agent.margin = gw_random_between(random, 0.25, 2);
    }
    return agent;
}

TEST(edits_give_the_graph_that_would_be_built_afresh)
{
    const gw_level *level = mixed_level(arena);
    for (int round = 0; round < round_count(12); round++) {
        gw_arena *scratch = gw_arena_open(arena);
        gw_random random = {(uint64_t)round};
        gw_agent_options agent = random_agent(&random);
        gw_terrain *terrain =
            round % 4 == 3 ? hill_of_pixels(scratch) : terrain_of(scratch, level, NULL);
        gw_platform_graph *live = graph_of_terrain(scratch, terrain, &agent);
        gw_error error;
        const gw_terrain_snapshot *start =
            kept_result(scratch, gw_snapshot_terrain(terrain, &error), &error);
        for (int edit = 0; edit < 20; edit++) {
            assert_true(gw_update_platform_graph(
                live, random_edit(scratch, terrain, &random, start), NULL));
            check_as_afresh(scratch, live, terrain, &agent);
        }
        gw_arena_close(scratch);
    }
}

TEST(running_out_of_memory_is_made_up_for)
{
    gw_terrain *terrain = terrain_of(arena, mixed_level(arena), NULL);
    rationed_memory memory = {0};
    gw_agent_options agent = gw_default_agent_options();
    agent.host = &(gw_host){.allocator = rationed_allocator(&memory)};
    gw_platform_graph *live = NULL;
    gw_platform_pathfinder *pathfinder = NULL;
    gw_platform_map *map = NULL;
    gw_error error;
    for (long refused = 1; !map; refused++) {
        memory.refused_request = memory.requests + refused;
        gw_free(pathfinder);
        gw_free(live);
        live = gw_make_terrain_platform_graph(terrain, &agent, &error);
        pathfinder = live ? gw_make_platform_pathfinder(live, &error) : NULL;
        map = pathfinder ? gw_copy_platform_map(live, NULL, &error) : NULL;
        assert_true(map || error.status == GW_OUT_OF_MEMORY);
    }
    for (long refused = 1, is_done = false; !is_done; refused++) {
        const gw_edit_report *report =
            carve(arena, terrain, CIRCLE(200 + (double)refused, 170, 20));
        memory.refused_request = memory.requests + refused;
        is_done = gw_update_platform_graph(live, report, &error);
        long requests = memory.requests;
        gw_find_platform_path(pathfinder, (gw_vec2){40, 192}, (gw_vec2){390, 0});
        assert_int_equal(memory.requests, requests);
        memory.refused_request = 0;
        assert_true(gw_update_platform_graph(live, &(gw_edit_report){0}, &error));
        check_as_afresh(arena, live, terrain, NULL);
    }

    gw_edit_report *shelf = gw_fill(terrain, BOX(0, -200, 9000, -190), 0, &error);
    assert_true(gw_update_platform_graph(live, kept_report(arena, shelf, &error), &error));
    memory.refused_request = memory.requests + 1;
    gw_vec2 from = {40, -200}, to = {8000, -200};
    assert_int_equal(gw_find_platform_path(pathfinder, from, to)->status,
                     GW_PLATFORM_OUT_OF_MEMORY);
    assert_int_equal(gw_find_platform_path(pathfinder, from, to)->status, GW_PLATFORM_FOUND);
    gw_free(map);
    gw_free(live);
    gw_free(pathfinder);
    assert_int_equal(memory.bytes_held, 0);
}

typedef struct crowd {
    const gw_platform_graph *graph;
    double seconds[8];
} crowd;

static void search_many(gw_arena *arena, void *context, int task)
{
    crowd *c = context;
    gw_arena *scratch = gw_arena_open(arena);
    gw_platform_pathfinder *pathfinder = platform_pathfinder_of(scratch, c->graph);
    gw_random random = {1};
    for (int i = 0; i < 200; i++) {
        c->seconds[task] +=
            gw_find_platform_path(pathfinder, (gw_vec2){40, 192}, random_spot(&random))->seconds;
    }
    gw_arena_close(scratch);
}

TEST(threads_share_a_graph)
{
    crowd c = {.graph = platform_graph_of(arena, mixed_level(arena), NULL)};
    gw_run_tasks(arena, GW_COUNT_OF(c.seconds), search_many, &c);
    for (int i = 0; i < GW_COUNT_OF(c.seconds); i++) {
        assert_true(c.seconds[i] > 100 && c.seconds[i] == c.seconds[0]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_ground_is_one_walk),
        cmocka_unit_test(jumps_go_as_far_and_as_high_as_the_agent_can),
        cmocka_unit_test(a_jump_says_where_it_ends),
        cmocka_unit_test(size_slope_and_steps_decide_where_it_walks),
        cmocka_unit_test(it_jumps_up_through_a_ledge_and_drops_off_its_end),
        cmocka_unit_test(the_examples_can_be_crossed_both_ways),
        cmocka_unit_test(it_keeps_off_hazards),
        cmocka_unit_test(nothing_stands_within_rock_on_a_crack_or_the_tip_of_a_cave),
        cmocka_unit_test(doors_open_and_shut),
        cmocka_unit_test(bad_ends_get_a_clear_answer),
        cmocka_unit_test(bad_agents_are_refused),
        cmocka_unit_test(a_hill_of_pixels_is_walked_over_until_a_pit_is_dug),
        cmocka_unit_test(edits_give_the_graph_that_would_be_built_afresh),
        cmocka_unit_test(running_out_of_memory_is_made_up_for),
        cmocka_unit_test(threads_share_a_graph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
