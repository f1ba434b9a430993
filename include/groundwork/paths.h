// Questions for a navigation mesh: the shortest path, the nearest place to stand, and whether two
// points connect. Points are those of the agent's centre, and "free" means that it fits there.
//
// A pathfinder is the scratch space of these questions. Give each thread its own. Any number may
// search one mesh at once, but not while that is being changed; afterwards they see the change
// without being told. A pathfinder is made with room for its mesh, and allocates only if the mesh,
// or a search, has outgrown that. It keeps what it has seen of each tile until that changes, which
// makes later searches quicker and never changes their answers.
//
// A point that rounding has put just outside the mesh, such as one along a path, counts as free.
// Nothing passes where two walls touch. A point that is not finite, or is beyond 2^32, is never
// free and has no nearest point. A query that answers with a bool says false if memory runs out.
#ifndef GROUNDWORK_PATHS_H
#define GROUNDWORK_PATHS_H

#include "navigation.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gw_pathfinder gw_pathfinder;

// It uses the mesh's allocator, and must not be asked anything once the mesh has been freed. Free
// it with gw_free.
GW_API gw_pathfinder *gw_make_pathfinder(const gw_navigation *navigation, gw_error *error);

typedef enum gw_route_status {
    GW_ROUTE_FOUND,
    GW_ROUTE_START_BLOCKED, // the start is not free
    GW_ROUTE_GOAL_BLOCKED,  // the start is free, and the goal is not
    GW_ROUTE_UNREACHABLE,   // both are free, and nothing connects them
    GW_ROUTE_OUT_OF_MEMORY, // the pathfinder had to grow, and the allocator refused
} gw_route_status;

// A path, or why there is none. It belongs to its pathfinder, and lasts until its next query.
// It may gain members at its end.
typedef struct gw_route {
    gw_route_status status;
    const gw_vec2 *points; // the start, each corner, and the end
    int point_count;       // at least 2, or 0 if there is no path
    double length;
} gw_route;

// The shortest path through the mesh, at any angle. It has points only if it is GW_ROUTE_FOUND.
// Never NULL.
GW_API const gw_route *gw_find_path(gw_pathfinder *pathfinder, gw_vec2 from, gw_vec2 to);

// For chasing: the shortest path from the free point nearest to `from`, to the point nearest to
// `to` that can be reached from there. The status is still gw_find_path's, so it says whether both
// ends are as they were asked for. There are no points only if nothing is free, an end is not
// finite, or memory ran out.
GW_API const gw_route *gw_find_path_towards(gw_pathfinder *pathfinder, gw_vec2 from, gw_vec2 to);

// The velocity that takes an agent along that path for one step of the game, at `speed` pixels a
// second or less, so that it stops at the end. Each call searches afresh and nothing is remembered.
// It is zero if there are no points, or if `speed` or `seconds` is not above 0.
GW_API gw_vec2 gw_steer_towards(gw_pathfinder *pathfinder, gw_vec2 from, gw_vec2 to, double speed,
                                double seconds);

// Whether gw_find_path would find a path. This is far quicker than finding it.
GW_API bool gw_points_connect(gw_pathfinder *pathfinder, gw_vec2 a, gw_vec2 b);

// The free point nearest to `point`, which is that point itself if it is free. Returns false if
// there is none within `reach`, which may be 0 or infinite. `nearest` may be NULL.
GW_API bool gw_nearest_free_point(const gw_navigation *navigation, gw_vec2 point, double reach,
                                  gw_vec2 *nearest);

// The point nearest to `to` that connects with `from`. Returns false if `from` is not free or `to`
// is not finite. `nearest` may be NULL.
GW_API bool gw_nearest_reachable_point(gw_pathfinder *pathfinder, gw_vec2 from, gw_vec2 to,
                                       gw_vec2 *nearest);

#ifdef __cplusplus
}
#endif

#endif
