// Checks an arc against each barrier by conservative advancement (Mirtich 1996): the shape cannot
// close a gap sooner than its speed allows, so time moves on by that much.
//
// An arc touches the ground at its ends. So its margin grows from nothing there, in proportion to
// the distance, and an arc that only grazes the ground is refused.
#include "navigation/platformer/arcs.h"

#define TAPER 4.0 // the distance, in margins, over which a margin grows

typedef struct flight {
    const gw_agent *agent;
    gw_arc arc;
    gw_vec2 error;
    double taper;     // the distance from an end at which the margin is whole
    double closing;   // no gap, less its margin, shrinks faster than this
    gw_bounds shadow; // of the shape and its margin, about the feet
} flight;

typedef struct period {
    double from, to;
} period;

static double height_at(const flight *f, double t)
{
    return f->arc.from.y + t * (f->arc.velocity.y + t * f->agent->gravity / 2);
}

// When the shape is within the box's range of x.
static period period_across(const flight *f, gw_bounds box)
{
    double left = box.min.x - f->shadow.max.x - f->arc.from.x;
    double right = box.max.x - f->shadow.min.x - f->arc.from.x;
    double speed = f->arc.velocity.x;
    if (speed == 0) {
        return (period){0, left <= 0 && right >= 0 ? f->arc.seconds : -1};
    }
    return (period){gw_most((speed > 0 ? left : right) / speed, 0),
                    gw_least((speed > 0 ? right : left) / speed, f->arc.seconds)};
}

// Around all that the shape covers in that time.
static gw_bounds swept_in(const flight *f, period time)
{
    if (time.from > time.to) {
        return GW_NO_BOUNDS;
    }
    double apex = gw_clamp(-f->arc.velocity.y / f->agent->gravity, time.from, time.to);
    double first = f->arc.from.x + f->arc.velocity.x * time.from;
    double last = f->arc.from.x + f->arc.velocity.x * time.to;
    gw_vec2 low = {gw_least(first, last), height_at(f, apex)};
    gw_vec2 high = {gw_most(first, last), gw_most(height_at(f, time.from), height_at(f, time.to))};
    return (gw_bounds){gw_add(low, f->shadow.min), gw_add(high, f->shadow.max)};
}

// A one-way ledge blocks from the moment when the agent moves against its front. But an agent that
// comes at it from the side may catch on its corner sooner, so it must be under the ledge by the
// time that its head gets there.
static double time_ledge_blocks(const flight *f, const gw_barrier *ledge)
{
    const gw_agent *agent = f->agent;
    gw_vec2 velocity = f->arc.velocity;
    double against = -(velocity.y + velocity.x * ledge->front.x / ledge->front.y) / agent->gravity;
    gw_vec2 corner = gw_sub(velocity.x > 0 ? ledge->a : ledge->b, f->arc.from);
    double low = corner.y - f->shadow.min.y;
    double square = velocity.y * velocity.y + 2 * agent->gravity * low;
    double level = gw_most((-velocity.y - sqrt(gw_most(square, 0))) / agent->gravity, 0);
    double ahead = (corner.x - velocity.x * level) * ((velocity.x > 0) - (velocity.x < 0));
    return ahead > agent->core.x ? gw_least(level, against) : against;
}

static bool is_in_the_way(const flight *f, const gw_barrier *barrier)
{
    const gw_agent *agent = f->agent;
    gw_bounds box = gw_bounds_of_barrier(barrier);
    period time = period_across(f, box);
    if (!gw_always_blocks(barrier)) {
        time.from = gw_most(time.from, time_ledge_blocks(f, barrier));
    }
    if (!gw_bounds_overlap(swept_in(f, time), box)) {
        return false;
    }
    for (double t = time.from; t <= time.to;) {
        gw_vec2 feet = {f->arc.from.x + f->arc.velocity.x * t, height_at(f, t)};
        double from_end = gw_distance(feet, f->arc.to);
        if (f->arc.starts_on_ground) {
            from_end = gw_least(from_end, gw_distance(feet, f->arc.from));
        }
        double share = gw_least(from_end / f->taper, 1);
        double spare = gw_gap_to_barrier(agent, barrier, feet, gw_mul(f->error, share)) -
                       share * agent->margin;
        if (spare < -GW_SKIN * agent->width) {
            return true;
        }
        t += (spare + agent->margin / 4) / f->closing;
    }
    return false;
}

static flight begin_flight(const gw_agent *agent, const gw_arc *arc)
{
    flight f = {.agent = agent, .arc = *arc, .error = gw_step_error(agent, arc->velocity)};
    f.taper = TAPER * (agent->margin + gw_length(f.error));
    double landing = arc->velocity.y + agent->gravity * arc->seconds;
    gw_vec2 fastest = {arc->velocity.x, gw_most(fabs(arc->velocity.y), fabs(landing))};
    f.closing = gw_length(fastest) * (1 + 1 / TAPER);
    gw_vec2 extra = {agent->width / 2 + agent->margin + f.error.x, agent->margin + f.error.y};
    f.shadow = (gw_bounds){{-extra.x, -agent->height - extra.y}, extra};
    return f;
}

bool gw_is_arc_clear(const gw_platform_graph *graph, const gw_arc *arc, const gw_barrier **suspect)
{
    flight f = begin_flight(&graph->agent, arc);
    if (*suspect && is_in_the_way(&f, *suspect)) {
        return false;
    }
    gw_cell_range all = gw_tiles_within(&graph->tiles, swept_in(&f, (period){0, arc->seconds}));
    for (gw_cell cell = all.low; cell.column <= all.high.column; cell.column++) {
        gw_bounds swept = swept_in(&f, period_across(&f, gw_tile_square(&graph->tiles, cell)));
        gw_cell_range strip = gw_tiles_within(&graph->tiles, swept);
        for (cell.row = strip.low.row; cell.row <= strip.high.row; cell.row++) {
            const gw_platform_tile *tile = gw_platform_tile_at(graph, cell);
            for (int i = 0; tile && i < tile->barrier_count; i++) {
                const gw_barrier *barrier = &tile->barriers[i];
                if (gw_bounds_overlap(gw_bounds_of_barrier(barrier), swept) &&
                    is_in_the_way(&f, barrier)) {
                    *suspect = barrier;
                    return false;
                }
            }
        }
    }
    return true;
}

bool gw_agent_fits(const gw_platform_graph *graph, gw_vec2 feet, double overlap)
{
    const gw_agent *agent = &graph->agent;
    gw_bounds box = {{feet.x - agent->width / 2, feet.y - agent->height},
                     {feet.x + agent->width / 2, feet.y}};
    gw_cell_range range = gw_tiles_within(&graph->tiles, box);
    GW_EACH_CELL (cell, range) {
        const gw_platform_tile *tile = gw_platform_tile_at(graph, cell);
        for (int i = 0; tile && i < tile->barrier_count; i++) {
            const gw_barrier *barrier = &tile->barriers[i];
            if (gw_always_blocks(barrier) &&
                gw_gap_to_barrier(agent, barrier, feet, (gw_vec2){0, 0}) <
                    -gw_least(overlap, agent->radius / 2)) {
                return false;
            }
        }
    }
    return true;
}
