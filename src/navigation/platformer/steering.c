// Steering walks to where the next link leaves, stops exactly there, and takes off. In the air it
// only holds the body to the planned x, and leaves y to gravity.
#include "navigation/platformer/search.h"
#include "terrain/query/surface.h"

#define SECONDS_BETWEEN_SEARCHES 0.25
#define PATIENCE 0.25 // seconds for which a flight may be overdue

typedef struct step {
    const gw_platform_graph *graph;
    const gw_agent *agent;
    gw_vec2 feet, velocity;
    double seconds;
} step;

// The speed that gets as near to that x as one step can.
static double speed_to(const step *s, double x)
{
    return gw_clamp((x - s->feet.x) / s->seconds, -s->agent->speed, s->agent->speed);
}

static bool is_flight_over(const step *s, const gw_steering *steering)
{
    const gw_move *move = &steering->move;
    bool is_falling = move->velocity.y + s->agent->gravity * steering->elapsed > 0;
    return steering->elapsed > move->seconds + PATIENCE ||
           (is_falling && fabs(s->feet.x - move->to.x) <= s->agent->margin &&
            s->feet.y >= move->to.y - s->agent->margin);
}

static gw_vec2 fly(const step *s, gw_steering *steering)
{
    const gw_move *move = &steering->move;
    steering->elapsed += s->seconds;
    double planned = move->from.x + move->velocity.x * steering->elapsed;
    double x = move->velocity.x > 0 ? gw_least(planned, move->to.x) : gw_most(planned, move->to.x);

    // The last step ends on the mark, so that the body neither bounces nor slides off a slope.
    gw_vec2 rest = gw_sub(move->to, s->feet);
    const gw_platform_tile *tile = NULL;
    if (rest.y > 0 && rest.y < s->velocity.y * s->seconds &&
        gw_node_at(s->graph, move->to, &tile)) {
        return (gw_vec2){speed_to(s, move->to.x), rest.y / s->seconds};
    }
    return (gw_vec2){speed_to(s, x), s->velocity.y};
}

// A jump peaks at its planned height, though the engine holds the body a little off the ground.
static gw_vec2 take_off(step *s, gw_steering *steering)
{
    const gw_move *move = &steering->move;
    steering->in_flight = true;
    steering->elapsed = 0;
    double square =
        move->velocity.y * move->velocity.y + 2 * s->agent->gravity * (s->feet.y - move->from.y);
    s->velocity.y = move->kind == GW_MOVE_JUMP ? -sqrt(gw_most(square, 0)) : 0;
    return fly(s, steering);
}

// It follows the surface up and down, so that the body neither slows on a slope nor flies off it.
static gw_vec2 walk(const step *s, const gw_platform_node *under, double x)
{
    double speed = speed_to(s, x);
    double here = gw_surface_height(s->graph, under, s->feet.x);
    double there = gw_surface_height(s->graph, under, s->feet.x + speed * s->seconds);
    double hover = gw_most(here - s->feet.y - s->agent->margin / 2, 0);
    return (gw_vec2){speed, (there - here + hover) / s->seconds};
}

static void plan(gw_platform_pathfinder *pathfinder, const step *s, gw_steering *steering,
                 gw_vec2 goal)
{
    const gw_platform_route *route = gw_find_platform_path(pathfinder, s->feet, goal);
    *steering = (gw_steering){.move = {.kind = GW_MOVE_WALK, .from = s->feet, .to = s->feet},
                              .status = route->status,
                              .revision = s->graph->revision};
    if (route->move_count > 0) {
        bool walks_to_link = route->move_count > 1 && route->moves[0].kind == GW_MOVE_WALK &&
                             route->moves[1].kind != GW_MOVE_WALK;
        steering->move = route->moves[walks_to_link];
    }
}

// With nothing to stand on it keeps its course while it falls, and else pushes towards the goal.
static gw_vec2 drift(const step *s, gw_vec2 goal)
{
    bool is_stuck = fabs(s->velocity.y) < s->agent->gravity * s->seconds / 4;
    return (gw_vec2){is_stuck ? speed_to(s, goal.x) : s->velocity.x, s->velocity.y};
}

gw_vec2 gw_steer_agent(gw_platform_pathfinder *pathfinder, gw_steering *steering, gw_vec2 feet,
                       gw_vec2 velocity, gw_vec2 goal, double seconds)
{
    const gw_platform_graph *graph = gw_graph_of_pathfinder(pathfinder);
    step s = {graph, &graph->agent, feet, velocity, seconds};
    if (!gw_usable_point(feet) || !gw_usable_point(goal)) {
        *steering = (gw_steering){.status = GW_PLATFORM_START_BLOCKED};
        return velocity;
    }
    if (seconds == 0 || !gw_usable_length(seconds)) {
        return velocity;
    }
    if (steering->in_flight && !is_flight_over(&s, steering)) {
        return fly(&s, steering);
    }
    const gw_platform_node *under = gw_node_under_feet(graph, feet);
    if (!under || steering->in_flight || steering->status > GW_PLATFORM_UNREACHABLE ||
        steering->revision != graph->revision || steering->elapsed >= SECONDS_BETWEEN_SEARCHES) {
        plan(pathfinder, &s, steering, goal);
    }
    steering->elapsed += seconds;
    const gw_move *move = &steering->move;
    if (!under) {
        return drift(&s, goal);
    }
    if (move->kind == GW_MOVE_WALK) {
        return walk(&s, under, move->to.x);
    }
    bool is_there = fabs(feet.x - move->from.x) <= s.agent->margin / 4 &&
                    fabs(feet.y - move->from.y) <= s.agent->margin + s.agent->step_height;
    return is_there ? take_off(&s, steering) : walk(&s, under, move->from.x);
}
