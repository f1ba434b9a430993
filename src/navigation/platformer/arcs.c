// Checks an arc against each barrier by conservative advancement (Mirtich 1996): both are convex,
// so they cannot meet before the gap along its own direction has closed, and time moves on to then.
// Most arcs that are tried go right through something, and a much cheaper test finds those first.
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
    double tolerance; // how much of the margin may be lost between two samples
    double pace;      // seconds for each pixel along x; 0 if it goes straight up and down
    double apex_time;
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
    if (f->pace == 0) {
        return (period){0, left <= 0 && right >= 0 ? f->arc.seconds : -1};
    }
    return (period){gw_most((f->pace > 0 ? left : right) * f->pace, 0),
                    gw_least((f->pace > 0 ? right : left) * f->pace, f->arc.seconds)};
}

// Around all that the shape covers in that time.
static gw_bounds swept_in(const flight *f, period time)
{
    if (time.from > time.to) {
        return GW_NO_BOUNDS;
    }
    double apex = gw_clamp(f->apex_time, time.from, time.to);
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

// Whether the agent's upright axis passes through the barrier, so deeply that is_in_the_way must
// agree. That needs no square root, and as a rule no division.
static bool cuts_through(const flight *f, const gw_barrier *barrier)
{
    double first = (barrier->a.x - f->arc.from.x) * f->pace;
    double last = (barrier->b.x - f->arc.from.x) * f->pace;
    double from = gw_clamp(first, 0, f->arc.seconds), to = gw_clamp(last, 0, f->arc.seconds);
    double a = barrier->a.y, b = barrier->b.y;
    if (from != first || to != last) {
        if (from == to) {
            return false;
        }
        double rise = (b - a) / (last - first);
        a += rise * (from - first);
        b += rise * (to - last);
    }
    a -= height_at(f, from);
    b -= height_at(f, to);
    double depth = 2 * f->tolerance;
    return gw_least(a, b) < -depth && gw_most(a, b) > depth - f->agent->height && f->pace != 0 &&
           4 * depth < f->agent->height && gw_always_blocks(barrier);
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
        gw_vec2 to_end = gw_sub(f->arc.to, feet), to_start = gw_sub(f->arc.from, feet);
        double square = gw_least(gw_dot(to_end, to_end),
                                 f->arc.starts_on_ground ? gw_dot(to_start, to_start) : INFINITY);
        double share = square < f->taper * f->taper ? sqrt(square) / f->taper : 1;
        gw_gap gap = gw_gap_to_barrier(agent, barrier, feet, gw_mul(f->error, share));
        double spare = gap.width - share * agent->margin;
        if (spare < -GW_SKIN * agent->width) {
            return true;
        }
        // What is spare shrinks as the shape moves along the gap, and as its margin grows.
        gw_vec2 velocity = {f->arc.velocity.x, f->arc.velocity.y + agent->gravity * t};
        double closing =
            gw_dot(gap.towards, velocity) + (share < 1 ? gw_length(velocity) / TAPER : 0);
        double quickening = agent->gravity * (gap.towards.y + (share < 1 ? 1 / TAPER : 0));
        spare += f->tolerance;
        double discriminant = closing * closing + 2 * quickening * spare;
        double speeds = discriminant < 0 ? 0 : closing + sqrt(discriminant);
        if (speeds <= 0) {
            return false;
        }
        t += 2 * spare / speeds;
    }
    return false;
}

static flight begin_flight(const gw_agent *agent, const gw_arc *arc)
{
    flight f = {.agent = agent, .arc = *arc, .error = gw_step_error(agent, arc->velocity)};
    f.taper = TAPER * (agent->margin + gw_length(f.error));
    f.tolerance = gw_clamp(agent->margin / 4, 2 * GW_SKIN * agent->width, agent->width / 16);
    f.pace = arc->velocity.x == 0 ? 0 : 1 / arc->velocity.x;
    f.apex_time = -arc->velocity.y / agent->gravity;
    gw_vec2 extra = {agent->width / 2 + agent->margin + f.error.x, agent->margin + f.error.y};
    f.shadow = (gw_bounds){{-extra.x, -agent->height - extra.y}, extra};
    return f;
}

bool gw_arc_passes(const gw_agent *agent, const gw_arc *arc, gw_bounds box)
{
    flight f = begin_flight(agent, arc);
    return gw_bounds_overlap(swept_in(&f, period_across(&f, box)), box);
}

typedef bool barrier_test(const flight *f, const gw_barrier *barrier);

static inline const gw_barrier *find_barrier(const gw_platform_graph *graph, const flight *f,
                                             barrier_test *blocks)
{
    gw_cell_range all = gw_tiles_within(&graph->tiles, swept_in(f, (period){0, f->arc.seconds}));
    for (gw_cell cell = all.low; cell.column <= all.high.column; cell.column++) {
        gw_bounds swept = swept_in(f, period_across(f, gw_tile_square(&graph->tiles, cell)));
        gw_cell_range strip = gw_tiles_within(&graph->tiles, swept);
        for (cell.row = strip.low.row; cell.row <= strip.high.row; cell.row++) {
            const gw_platform_tile *tile = gw_platform_tile_at(graph, cell);
            for (int i = 0; tile && i < tile->barrier_count; i++) {
                const gw_barrier *barrier = &tile->barriers[i];
                if (gw_bounds_overlap(gw_bounds_of_barrier(barrier), swept) && blocks(f, barrier)) {
                    return barrier;
                }
            }
        }
    }
    return NULL;
}

bool gw_is_arc_clear(const gw_platform_graph *graph, const gw_arc *arc, const gw_barrier **suspect)
{
    flight f = begin_flight(&graph->agent, arc);
    if (*suspect && (cuts_through(&f, *suspect) || is_in_the_way(&f, *suspect))) {
        return false;
    }
    const gw_barrier *found = find_barrier(graph, &f, cuts_through);
    found = found ? found : find_barrier(graph, &f, is_in_the_way);
    *suspect = found ? found : *suspect;
    return !found;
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
                gw_gap_to_barrier(agent, barrier, feet, (gw_vec2){0, 0}).width <
                    -gw_least(overlap, agent->radius / 2)) {
                return false;
            }
        }
    }
    return true;
}
