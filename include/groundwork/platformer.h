// Platformer navigation: the surfaces that an agent can stand on, the drops and jumps between them,
// and the steering that takes a body along them.
//
// The agent is an upright box with rounded corners, and its position is that of its feet: the
// middle of its bottom. Gravity pulls towards +y. It stands on the ground, on static bodies and on
// lines, and jumps up through one-way ledges. It keeps off materials that are deadly or have a
// restitution over 0.5, and off any body whose property `avoid` is true. Other sensors and moving
// bodies do not count, unless gw_set_platform_obstacle says so.
//
// Any number of threads may read a graph at once, but a change needs it alone.
#ifndef GROUNDWORK_PLATFORMER_H
#define GROUNDWORK_PLATFORMER_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gw_platform_graph gw_platform_graph;

// What an agent can do. Lengths are in pixels, and times in seconds. A negative number stands for
// its default, which is given here in metres.
typedef struct gw_agent_options {
    size_t size;          // set by gw_default_agent_options
    double width, height; // above 0; 0.7 and 1.4 m
    double corner_radius; // 0 is a box; the default is the most that fits, a capsule or a circle
    double max_slope;     // in degrees, up to 80; 50
    double step_height;   // that it walks up, to half its height; 0. Terrain of pixels adds one
    double speed;         // the most along x, on the ground and in the air; above 0; 7.5 m/s
    double jump_height;   // the most; any lower jump can be made too. 0 never jumps; 3.2 m
    double gravity;       // above 0; 24 m/s each second
    double max_drop;      // how far below its take-off it may land; 10 m
    double margin;        // that an arc keeps from all else; above 0; 1/16 m
    double time_step;     // the engine's. Arcs keep clear by the error that it causes too; 1/60
    bool ignores_deadly;  // deadly materials are like any other
    const gw_host *host;  // NULL for the system's. Its services must outlive the graph
} gw_agent_options;

GW_API void gw_init_agent_options(gw_agent_options *options, size_t size);

static inline gw_agent_options gw_default_agent_options(void)
{
    gw_agent_options options;
    gw_init_agent_options(&options, sizeof options);
    return options;
}

// The graph for one kind of agent. The level may be freed afterwards. `agent` may be NULL. Returns
// a graph to be freed with gw_free, or NULL and an error.
GW_API gw_platform_graph *gw_make_platform_graph(const gw_level *level,
                                                 const gw_agent_options *agent, gw_error *error);

// The same for a terrain as it is now. The next two calls read the terrain again, so it must still
// be there; the others do not.
GW_API gw_platform_graph *gw_make_terrain_platform_graph(const gw_terrain *terrain,
                                                         const gw_agent_options *agent,
                                                         gw_error *error);

// Follows an edit of the terrain, or a rollback: pass each report before the next edit. Only what
// it touched is rebuilt, and the result is exactly that of building afresh. A NULL report rebuilds
// everything. If this fails it returns false and an error; the graph is then safe to use but may be
// out of date, and the next change makes up for it.
GW_API bool gw_update_platform_graph(gw_platform_graph *graph, const gw_edit_report *report,
                                     gw_error *error);

// Says whether the body of that index, where it was drawn, is an obstacle. This shuts or opens a
// door, and keeps agents out of a sensor or lets them in. It fails as an update does.
GW_API bool gw_set_platform_obstacle(gw_platform_graph *graph, int body, bool blocks,
                                     gw_error *error);

typedef enum gw_move_kind {
    GW_MOVE_WALK, // along a surface
    GW_MOVE_DROP, // off a surface's end until the feet are over `to`, and then straight down
    GW_MOVE_JUMP, // after t seconds the feet are at from + t * velocity + (0, gravity * t * t / 2)
} gw_move_kind;

// One part of a path, between two places of the feet.
typedef struct gw_move {
    gw_move_kind kind;
    gw_vec2 from, to;
    gw_vec2 velocity; // with which to leave `from`. Only a jump's has a y
    double seconds;
} gw_move;

// A graph as plain data, for an overlay. It may gain members at its end.
typedef struct gw_platform_map {
    const gw_polyline *surfaces; // where the feet go, from left to right
    int surface_count;
    const gw_move *links; // the drops and the jumps
    int link_count;
    double gravity;
} gw_platform_map;

// A copy of the surfaces in and around `within`, and of the links that leave them; or of all, if it
// is NULL. Returns a map to be freed with gw_free, or NULL and an error.
GW_API gw_platform_map *gw_copy_platform_map(const gw_platform_graph *graph,
                                             const gw_bounds *within, gw_error *error);

// The scratch space of searches. Give each thread its own, for any number of agents. It sees the
// graph's changes without being told, and allocates only if the graph has outgrown it.
typedef struct gw_platform_pathfinder gw_platform_pathfinder;

// It must not be asked anything once the graph has been freed. Free it with gw_free.
GW_API gw_platform_pathfinder *gw_make_platform_pathfinder(const gw_platform_graph *graph,
                                                           gw_error *error);

typedef enum gw_platform_status {
    GW_PLATFORM_FOUND,
    GW_PLATFORM_UNREACHABLE,   // the moves lead to the place that is nearest to the goal
    GW_PLATFORM_START_BLOCKED, // the agent is inside a solid, or a point is not finite
    GW_PLATFORM_START_IN_AIR,  // it stands on no surface
    GW_PLATFORM_OUT_OF_MEMORY, // the pathfinder had to grow, and the allocator refused
} gw_platform_status;

// A path, or why there is none. It belongs to its pathfinder, and lasts until that is next used. It
// may gain members at its end.
typedef struct gw_platform_route {
    gw_platform_status status;
    const gw_move *moves; // each starts where the one before it ends
    int move_count;       // 0 if the agent is there already, or has no start
    double seconds;
} gw_platform_route;

// The quickest path, where each drop or jump counts a tenth of a second more than it takes. Its
// ends are the places of the graph that are nearest to the two points. A goal in the air stands for
// the ground below it. Never NULL.
GW_API const gw_platform_route *gw_find_platform_path(gw_platform_pathfinder *pathfinder,
                                                      gw_vec2 from, gw_vec2 to);

// What steering remembers of one agent. Start it as all zero. It holds no pointer, so it can be
// saved and rolled back with the rest of the game.
typedef struct gw_steering {
    gw_move move; // the drop or jump that it is making or heading for, or its last walk
    gw_platform_status status; // of its latest search
    bool in_flight;            // it is making `move`
    double elapsed;            // seconds since it took off, or since that search
    uint32_t revision;         // of the graph, at that search
} gw_steering;

// Call this before each step of the engine, with that step's length, and give the body the velocity
// that it returns. It finds a path to the goal, walks, takes off, and looks again when the graph
// changes and four times a second. The body must have the agent's shape and gravity, no friction,
// and must not turn. Velocities are in pixels a second, with y down.
GW_API gw_vec2 gw_steer_agent(gw_platform_pathfinder *pathfinder, gw_steering *steering,
                              gw_vec2 feet, gw_vec2 velocity, gw_vec2 goal, double seconds);

#ifdef __cplusplus
}
#endif

#endif
