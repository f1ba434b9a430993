// Checks an agent's options, and measures its rounded box against a segment.
#include "navigation/platformer/agent.h"

#include "base/array.h"
#include "math/trig.h"

#define MOST_SLOPE 80
#define MOST_WIDTHS 256 // that any length may span, which bounds the work of each link

void gw_init_agent_options(gw_agent_options *options, size_t size)
{
    gw_agent_options defaults = {.width = -1,
                                 .height = -1,
                                 .corner_radius = -1,
                                 .max_slope = -1,
                                 .step_height = -1,
                                 .speed = -1,
                                 .jump_height = -1,
                                 .gravity = -1,
                                 .max_drop = -1,
                                 .margin = -1,
                                 .time_step = -1};
    gw_give_options(options, size, &defaults, sizeof defaults);
}

static double given(gw_arena *arena, const char *name, double value, double usual, bool may_be_zero)
{
    if (!(fabs(value) <= 0x1p32) || (value == 0 && !may_be_zero)) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the agent's %s is out of range; give a finite number %s 0", name,
                may_be_zero ? "from" : "above");
    }
    return value < 0 ? usual : value;
}

static void check_proportions(gw_arena *arena, const gw_agent *agent)
{
    double sway = (agent->speed + sqrt(2 * agent->gravity * agent->jump_height)) * agent->time_step;
    const struct {
        const char *name;
        double length;
    } lengths[] = {
        {"height", agent->height},           {"step_height", agent->step_height},
        {"jump_height", agent->jump_height}, {"max_drop", agent->max_drop},
        {"margin", agent->margin},           {"way in one time_step", sway},
        {"longest leap", agent->reach},
    };
    for (int i = 0; i < GW_COUNT_OF(lengths); i++) {
        if (!(lengths[i].length <= MOST_WIDTHS * agent->width)) {
            gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                    "the agent's %s is over %d times its width; check that its lengths, speed and "
                    "gravity are all in pixels",
                    lengths[i].name, MOST_WIDTHS);
        }
    }
}

gw_agent gw_measure_agent(gw_arena *arena, const gw_agent_options *options, double meter,
                          double pixel)
{
    gw_agent agent = {.ignores_deadly = options->ignores_deadly};
    agent.width = given(arena, "width", options->width, 0.7 * meter, false);
    agent.height = given(arena, "height", options->height, 1.4 * meter, false);
    agent.step_height = given(arena, "step_height", options->step_height, 0, true) + pixel;
    agent.speed = given(arena, "speed", options->speed, 7.5 * meter, false);
    agent.jump_height = given(arena, "jump_height", options->jump_height, 3.2 * meter, true);
    agent.gravity = given(arena, "gravity", options->gravity, 24 * meter, false);
    agent.max_drop = given(arena, "max_drop", options->max_drop, 10 * meter, true);
    agent.margin = given(arena, "margin", options->margin, meter / 16, false);
    agent.time_step = given(arena, "time_step", options->time_step, 1.0 / 60, true);

    double degrees = given(arena, "max_slope", options->max_slope, 50, true);
    if (degrees > MOST_SLOPE) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the agent's max_slope is too steep; give degrees from 0 to %d", MOST_SLOPE);
    }
    gw_vec2 incline = gw_direction_degrees(degrees);
    agent.slope = incline.y / incline.x;

    double roundest = gw_least(agent.width, agent.height) / 2;
    double radius = given(arena, "corner_radius", options->corner_radius, roundest, true);
    agent.radius = gw_clamp(radius, gw_least(agent.width / 128, roundest), roundest);
    agent.core = (gw_vec2){agent.width / 2 - agent.radius, agent.height / 2 - agent.radius};
    agent.margin = gw_most(agent.margin, agent.width / 1024);

    if (agent.step_height > agent.height / 2 + pixel) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the agent's step_height is over half its height; let it jump instead");
    }

    agent.spacing = gw_power_of_two_within(agent.width / 4);
    agent.climb = agent.spacing * (agent.slope + 1.0 / 256) + agent.step_height;
    agent.reach = agent.speed * (sqrt(2 * agent.jump_height / agent.gravity) +
                                 sqrt(2 * (agent.jump_height + agent.max_drop) / agent.gravity));
    check_proportions(arena, &agent);
    return agent;
}

// The shape is convex, so it touches where its outline is parallel to the barrier, or else at the
// barrier's nearer end.
gw_barrier_touch gw_touch_barrier(const gw_agent *agent, const gw_barrier *barrier, double x,
                                  double extra, int end)
{
    double radius = agent->radius + extra;
    gw_vec2 a = barrier->a.x < barrier->b.x ? barrier->a : barrier->b;
    gw_vec2 b = barrier->a.x < barrier->b.x ? barrier->b : barrier->a;
    double way = end * ((b.y > a.y) - (b.y < a.y));
    double parallel = way * (agent->core.x + radius * fabs(barrier->front.x));
    double offset = gw_clamp(parallel, a.x - x, b.x - x);
    double y = end < 0 ? gw_least(a.y, b.y) : gw_most(a.y, b.y);
    if (a.x < b.x) {
        y = a.y + (b.y - a.y) * gw_clamp((x + offset - a.x) / (b.x - a.x), 0, 1);
    }
    double round = gw_clamp(fabs(offset) - agent->core.x, 0, radius);
    double depth = sqrt(radius * radius - round * round);
    double lift = agent->radius - depth;
    return (gw_barrier_touch){end < 0 ? y + lift : y - lift + agent->height,
                              round <= depth * (agent->slope + 0x1p-10)};
}

static gw_vec2 beyond_box(gw_vec2 point, gw_vec2 half)
{
    return gw_sub(
        point, (gw_vec2){gw_clamp(point.x, -half.x, half.x), gw_clamp(point.y, -half.y, half.y)});
}

// A box and a segment that are apart are nearest at an end of the segment, or at the corner that is
// nearest to its line.
gw_gap gw_gap_to_barrier(const gw_agent *agent, const gw_barrier *barrier, gw_vec2 feet,
                         gw_vec2 slack)
{
    gw_vec2 center = {feet.x, feet.y - agent->height / 2};
    gw_vec2 half = gw_add(agent->core, slack);
    gw_vec2 a = gw_sub(barrier->a, center), b = gw_sub(barrier->b, center);
    gw_vec2 normal = gw_dot(barrier->front, a) < 0 ? gw_mul(barrier->front, -1) : barrier->front;
    gw_vec2 corner = {normal.x < 0 ? -half.x : half.x, normal.y < 0 ? -half.y : half.y};
    double to_line = gw_dot(normal, gw_sub(a, corner));
    if (to_line > 0) {
        gw_vec2 along = gw_sub(b, a);
        if (gw_dot(gw_sub(corner, a), along) >= 0 && gw_dot(gw_sub(corner, b), along) <= 0) {
            return (gw_gap){to_line - agent->radius, normal};
        }
    } else if (gw_bounds_overlap(gw_bounds_of_segment(a, b), (gw_bounds){gw_mul(half, -1), half})) {
        return (gw_gap){-agent->radius, normal};
    }
    a = beyond_box(a, half);
    b = beyond_box(b, half);
    gw_vec2 nearer = gw_dot(a, a) < gw_dot(b, b) ? a : b;
    double distance = gw_length(nearer);
    return (gw_gap){distance - agent->radius, distance > 0 ? gw_mul(nearer, 1 / distance) : normal};
}
