// Chooses the grid for a level, and holds the predicates that are too long to be inline.
#include "geometry/grid.h"

#include "base/limits.h"
#include "math/vector.h"

#define FLOAT_STEPS 0x1p24 // a float holds every whole number up to this
#define MOST_STEPS 0x1p28  // half of GW_GRID_LIMIT, which leaves room for edits
#define COARSEST_STEP 0x1p-8
#define FINEST_STEP 0x1p-40

gw_grid gw_choose_grid(gw_arena *arena, gw_bounds bounds, gw_place place)
{
    double reach = 0;
    if (!gw_bounds_empty(bounds)) {
        reach = gw_most(gw_most(-bounds.min.x, bounds.max.x), gw_most(-bounds.min.y, bounds.max.y));
    }
    if (reach > gw_limits_of(arena)->coordinate) {
        gw_fail(arena, GW_OVER_LIMIT, place,
                "it reaches over %d pixels from the origin, the limit 'coordinate'; move it closer "
                "or scale it down",
                gw_limits_of(arena)->coordinate);
    }
    double step = FINEST_STEP;
    while (reach > step * (step < COARSEST_STEP ? FLOAT_STEPS : MOST_STEPS)) {
        step *= 2;
    }
    return (gw_grid){step, 1 / step};
}

double gw_flattening_tolerance(gw_grid grid, double tolerance)
{
    // A point moves by under 0.71 steps when it is snapped, and an edge as much again in the
    // overlay.
    return gw_most(tolerance - 1.5 * grid.step, grid.step);
}

void gw_check_vertex_count(gw_arena *arena, double count)
{
    if (!(count <= gw_limits_of(arena)->vertices)) {
        gw_fail(arena, GW_OVER_LIMIT, GW_NOWHERE,
                "the outlines need more than %d vertices; simplify the level, loosen the "
                "tolerance" GW_OR_RAISE(vertices),
                gw_limits_of(arena)->vertices);
    }
}

// 0 for a turn to the left, 1 for straight on or to the right, 2 for straight back.
static int turn_class(gw_point from, gw_point at, gw_point to)
{
    int64_t side = gw_orient(from, at, to);
    if (side != 0) {
        return side < 0;
    }
    return (gw_sweep_key(from) < gw_sweep_key(at)) == (gw_sweep_key(at) < gw_sweep_key(to)) ? 1 : 2;
}

bool gw_turns_further_left(gw_point from, gw_point at, gw_point a, gw_point b)
{
    int class_a = turn_class(from, at, a);
    int class_b = turn_class(from, at, b);
    return class_a != class_b ? class_a < class_b : gw_orient(at, b, a) > 0;
}

int64_t gw_ring_area2(const gw_point *points, int count)
{
    // The sum fits, but on the way to it a spiral may wrap around.
    uint64_t sum = 0;
    for (int i = 2; i < count; i++) {
        sum += (uint64_t)gw_orient(points[0], points[i - 1], points[i]);
    }
    return (int64_t)sum;
}
