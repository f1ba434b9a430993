// A body in a real engine makes every jump and drop that is offered in the example levels, as they
// are and full of craters, and is steered between places all over them.
#include "agent_body.h"
#include "support/platforms.h"

#include "base/text.h"
#include "math/vector.h"

#include <stdio.h>

#define STEP (1.0 / 60)

static const char *const examples[] = {"meadow.svg", "canyon.svg", "burrow.svg",     "cavern.tmx",
                                       "mine.ldtk",  "island.png", "temple.aseprite"};

typedef struct trial {
    const char *name;
    const gw_level *level;
    gw_agent_options agent;
    const gw_platform_map *map;
    gw_platform_pathfinder *pathfinder;
    agent_body *body;
    gw_random random;
    int tried, missed;
} trial;

// The default capsule, or a small box.
static gw_agent_options agent_of(const gw_level *level, bool is_box)
{
    double meter = level->pixels_per_meter;
    gw_agent_options agent = gw_default_agent_options();
    agent.width = (is_box ? 0.4 : 0.7) * meter;
    agent.height = (is_box ? 0.45 : 1.4) * meter;
    agent.corner_radius = is_box ? 0 : agent.width / 2;
    agent.gravity = 24 * meter;
    agent.margin = meter / 16;
    return agent;
}

static const gw_level *with_craters(gw_arena *arena, const gw_level *level, gw_random *random)
{
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    for (int i = 0; i < 60; i++) {
        double x = gw_random_between(random, level->bounds.min.x, level->bounds.max.x);
        double y = gw_random_between(random, level->bounds.min.y, level->bounds.max.y);
        carve(arena, terrain,
              CIRCLE(x, y, gw_random_between(random, 0.5, 1.5) * level->pixels_per_meter));
    }
    return damaged(arena, level, terrain);
}

static void miss(trial *t, const char *what, gw_vec2 from, gw_vec2 to)
{
    gw_vec2 feet = feet_of(t->body);
    printf("%s, width %g: %s from %g,%g to %g,%g ends at %g,%g\n", t->name, t->agent.width, what,
           from.x, from.y, to.x, to.y, feet.x, feet.y);
    t->missed++;
}

static bool is_at(const trial *t, gw_vec2 place)
{
    return gw_distance(feet_of(t->body), place) <= 1.5 * t->agent.margin;
}

// Nothing guides it: it is thrown, and must pass its mark at about the right time.
static void throw_along(trial *t, const gw_move *jump)
{
    put_feet(t->body, jump->from);
    gw_vec2 velocity = jump->velocity;
    double nearest = INFINITY;
    for (int step = 1; step * STEP < jump->seconds + 3 * STEP; step++) {
        gw_vec2 before = feet_of(t->body);
        gw_vec2 unstopped = gw_mul_add(before, STEP, velocity);
        step_with(t->body, velocity, STEP);
        velocity = velocity_of(t->body);
        if (step * STEP > jump->seconds - 3 * STEP) {
            nearest = gw_least(nearest, gw_distance_to_segment(jump->to, before, unstopped));
        }
    }
    if (nearest > 1.5 * t->agent.margin + gw_length(jump->velocity) * STEP / 2) {
        miss(t, "a throw", jump->from, jump->to);
    }
}

static void steer(trial *t, gw_steering *steering, gw_vec2 goal)
{
    step_with(
        t->body,
        gw_steer_agent(t->pathfinder, steering, feet_of(t->body), velocity_of(t->body), goal, STEP),
        STEP);
}

// It must be standing at the link's end soon after it was due.
static void steer_along(trial *t, const gw_move *link)
{
    put_feet(t->body, link->from);
    gw_steering steering = {0};
    gw_steer_agent(t->pathfinder, &steering, link->from, (gw_vec2){0, 0}, link->from, STEP);
    steering.move = *link;
    for (int step = 0; step * STEP < link->seconds + 0.3; step++) {
        steer(t, &steering, link->to);
    }
    if (!is_at(t, link->to) || steering.in_flight) {
        miss(t, link->kind == GW_MOVE_JUMP ? "a jump" : "a drop", link->from, link->to);
    }
}

static void try_links(trial *t)
{
    for (int i = 0; i < t->map->link_count; i++, t->tried++) {
        if (t->map->links[i].kind == GW_MOVE_JUMP) {
            throw_along(t, &t->map->links[i]);
        }
        steer_along(t, &t->map->links[i]);
    }
}

static void try_journeys(trial *t)
{
    for (int i = 0; t->map->link_count > 0 && i < 12; i++) {
        gw_vec2 from = t->map->links[gw_random_below(&t->random, t->map->link_count)].to;
        gw_vec2 to = t->map->links[gw_random_below(&t->random, t->map->link_count)].to;
        const gw_platform_route *route = gw_find_platform_path(t->pathfinder, from, to);
        if (route->status == GW_PLATFORM_FOUND) {
            double allowed = 1.25 * route->seconds + 0.1 * route->move_count + 0.5;
            put_feet(t->body, from);
            gw_steering steering = {0};
            for (int step = 0; step * STEP < allowed; step++) {
                steer(t, &steering, to);
            }
            if (!is_at(t, to)) {
                miss(t, "a journey", from, to);
            }
            t->tried++;
        }
    }
}

// The first two rounds take the levels as they are.
static void try_examples(gw_arena *arena, void (*try)(trial *t), int least)
{
    trial t = {0};
    for (int round = 0; round < gw_max(round_count(4), 2); round++) {
        for (int i = 0; i < GW_COUNT_OF(examples); i++) {
            gw_arena *scratch = gw_arena_open(arena);
            const char *path =
                gw_format_text(scratch, PROJECT_FOLDER "/examples/levels/%s", examples[i]);
            gw_error error;
            t.name = gw_format_text(scratch, "round %d, %s", round, examples[i]);
            t.random = (gw_random){(uint64_t)round};
            t.level = kept_level(scratch, gw_load_level(path, NULL, &error), &error);
            t.level = round < 2 ? t.level : with_craters(scratch, t.level, &t.random);
            t.agent = agent_of(t.level, round % 2 == 1);
            const gw_platform_graph *graph = platform_graph_of(scratch, t.level, &t.agent);
            t.map = platform_map_of(scratch, graph);
            t.pathfinder = platform_pathfinder_of(scratch, graph);
            t.body = open_agent_body(t.level, &t.agent);
            try(&t);
            close_agent_body(t.body);
            gw_arena_close(scratch);
        }
    }
    printf("%d tried\n", t.tried);
    assert_int_equal(t.missed, 0);
    assert_true(t.tried >= least);
}

TEST(every_link_is_landed)
{
    try_examples(arena, try_links, 500);
}

TEST(steering_gets_there_in_time)
{
    try_examples(arena, try_journeys, 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_link_is_landed),
        cmocka_unit_test(steering_gets_there_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
