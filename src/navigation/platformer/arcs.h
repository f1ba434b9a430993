// Whether the agent's whole shape gets along a parabola, with a margin.
#pragma once

#include "navigation/platformer/graph.h"

// The feet fall freely from `from` to `to`.
typedef struct gw_arc {
    gw_vec2 from, to, velocity;
    double seconds;
    bool starts_on_ground; // else it needs its whole margin from the start
} gw_arc;

// How far an engine's steps put a body off the true arc, along each axis.
static inline gw_vec2 gw_step_error(const gw_agent *agent, gw_vec2 velocity)
{
    return gw_mul((gw_vec2){fabs(velocity.x), fabs(velocity.y)}, agent->time_step / 2);
}

// Whether a barrier within the box could make any difference to the arc.
bool gw_arc_passes(const gw_agent *agent, const gw_arc *arc, gw_bounds box);

// `*suspect` is tried first, unless it is NULL. It becomes the barrier that is in the way, which is
// likely to be in the way of the next arc too. It never changes the answer.
bool gw_is_arc_clear(const gw_platform_graph *graph, const gw_arc *arc, const gw_barrier **suspect);

// Whether the agent fits with its feet there, but for an overlap. One-way ledges are no hindrance.
bool gw_agent_fits(const gw_platform_graph *graph, gw_vec2 feet, double overlap);
