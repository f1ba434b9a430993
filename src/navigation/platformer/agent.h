// An agent's measures, and the geometry of its shape beside one facet.
#pragma once

#include "navigation/live_tiles.h"

#include <groundwork/platformer.h>

#define GW_SKIN (1.0 / 1024) // the overlap, in widths, that is put down to rounding

// The options with their defaults filled in, and what follows from them.
typedef struct gw_agent {
    double width, height;
    gw_vec2 core;  // the shape is a box of these half sides,
    double radius; // grown by this, which is above 0
    double slope;  // the most rise for a run of 1
    double step_height, speed, jump_height, gravity, max_drop, margin, time_step;
    bool ignores_deadly;
    double spacing; // of columns: a power of two, over an eighth of the width and at most a quarter
    double climb;   // the most that a walk rises or falls from one column to the next
    double reach;   // the furthest that a jump goes along x
} gw_agent;

// Fails if an option is out of range. `pixel` is the side of the terrain's pixels, or 0.
gw_agent gw_measure_agent(gw_arena *arena, const gw_agent_options *options, double meter,
                          double pixel);

// A facet as the agent meets it.
typedef struct gw_barrier {
    gw_vec2 a, b;
    gw_vec2 front; // its unit normal
    gw_facet_kind kind;
    bool is_hazard; // it is not to be touched at all
    bool is_floor;  // it can be stood on, where it is not too steep
} gw_barrier;

static inline gw_bounds gw_bounds_of_barrier(const gw_barrier *barrier)
{
    return gw_bounds_of_segment(barrier->a, barrier->b);
}

// Whether it stops the agent whichever way that moves, as a one-way ledge does not.
static inline bool gw_always_blocks(const gw_barrier *barrier)
{
    return barrier->kind != GW_FACET_PLATFORM || barrier->is_hazard;
}

typedef struct gw_barrier_touch {
    double y;       // of the feet
    bool is_gentle; // the contact is no steeper than the agent can stand on
} gw_barrier_touch;

// With its feet at x, the highest (-1) or the lowest (1) place at which the agent, grown by
// `extra`, touches the barrier. That must come within its half width of x.
gw_barrier_touch gw_touch_barrier(const gw_agent *agent, const gw_barrier *barrier, double x,
                                  double extra, int end);

typedef struct gw_gap {
    double width;    // negative where they overlap
    gw_vec2 towards; // the unit vector from the shape to the barrier, unless they overlap
} gw_gap;

// Between the barrier and the agent's shape, if its core is larger by `slack` on each side.
gw_gap gw_gap_to_barrier(const gw_agent *agent, const gw_barrier *barrier, gw_vec2 feet,
                         gw_vec2 slack);
