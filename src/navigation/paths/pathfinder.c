// The public queries of a navigation mesh, and the pathfinder's memory.
#include "navigation/paths/pathfinder.h"

#include "base/bits.h"

enum {
    LEAST_CAPACITY = 4096,
    MOST_CAPACITY = 1 << 26,
};

typedef struct space_call {
    const gw_navigation *navigation;
    int capacity;
    gw_search_space *result;
} space_call;

static void make_space(gw_arena *arena, void *context)
{
    space_call *call = context;
    int capacity = call->capacity;
    gw_search_space space = {
        .capacity = capacity, .link_capacity = 4 * capacity, .open_capacity = capacity / 2};
    space.slot_bits = gw_highest_bit((uint64_t)capacity) + 2;
    space.roots = GW_ALLOC(arena, gw_root, capacity);
    space.shadows = gw_alloc(arena, (size_t)capacity, sizeof *space.shadows);
    space.root_slots = GW_ZEROED(arena, int, 1 << space.slot_bits);
    space.points = GW_ALLOC(arena, gw_vec2, capacity + 1);
    space.links = GW_ALLOC(arena, gw_link, space.link_capacity);
    space.swept = GW_ALLOC(arena, gw_edge_interval, space.open_capacity);
    space.intervals = GW_ALLOC(arena, gw_edge_interval, space.open_capacity);
    space.open = GW_ALLOC(arena, gw_open_node, space.open_capacity);
    space.tiles =
        GW_ZEROED(arena, gw_tile_visit, call->navigation->columns * call->navigation->rows);
    space.components = GW_ALLOC(arena, gw_tile_component, capacity);
    space.leaders = GW_ALLOC(arena, int, capacity);
    call->result = gw_publish(arena, &space, sizeof space);
}

// Leaves the old space in place if there is no memory for the new.
static bool replace_space(gw_pathfinder *finder, int capacity, gw_error *error)
{
    space_call call = {finder->navigation, capacity, NULL};
    if (!gw_run(&finder->navigation->host, error, make_space, &call)) {
        return false;
    }
    gw_free(finder->space);
    finder->space = call.result;
    return true;
}

static void forget_components(gw_pathfinder *finder)
{
    finder->revision = finder->navigation->revision;
    finder->epoch++;
    finder->component_count = 0;
}

void gw_clear_pathfinder(gw_pathfinder *finder)
{
    forget_components(finder);
    finder->link_count = 0;
    finder->root_count = GW_FIRST_CORNER;
}

static void free_space(void *finder)
{
    gw_free(((gw_pathfinder *)finder)->space);
}

typedef struct make_call {
    const gw_navigation *navigation;
    gw_pathfinder *result;
} make_call;

// A mesh seldom has more than three corners for each two polygons.
static void make_pathfinder(gw_arena *arena, void *context)
{
    make_call *call = context;
    const gw_navigation *navigation = call->navigation;
    if (!navigation) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the navigation is NULL; check that it was made");
    }
    int polygons = 0;
    for (int i = 0; i < navigation->columns * navigation->rows; i++) {
        polygons = gw_min(polygons + navigation->tiles[i]->polygon_count, MOST_CAPACITY / 4);
    }
    gw_pathfinder *finder = gw_alloc_result(arena, sizeof *finder);
    *finder = (gw_pathfinder){.navigation = navigation};
    gw_clear_pathfinder(finder);
    gw_arena_defer(arena, free_space, finder);
    gw_error error;
    if (!replace_space(finder, LEAST_CAPACITY + polygons + polygons / 2, &error)) {
        gw_pass_on(arena, &error);
    }
    call->result = gw_publish_result(finder);
}

gw_pathfinder *gw_make_pathfinder(const gw_navigation *navigation, gw_error *error)
{
    make_call call = {navigation, NULL};
    gw_run(navigation ? &navigation->host : NULL, error, make_pathfinder, &call);
    return call.result;
}

// What every query of a pathfinder asks, and its answer.
typedef struct query {
    gw_vec2 from, to;
    bool moves_start, moves_goal; // whether the nearest point will do
    bool wants_path;
    gw_vec2 end;
    bool has_end;
    int point_count;
} query;

static gw_route_status try_query(gw_pathfinder *finder, query *asked)
{
    const gw_navigation *navigation = finder->navigation;
    asked->has_end = false;
    asked->point_count = 0;
    gw_location start = gw_locate(navigation, asked->from, asked->moves_start ? INFINITY : 0);
    if (!start.polygon) {
        return GW_ROUTE_START_BLOCKED;
    }
    gw_location goal = gw_locate(navigation, asked->to, 0);
    gw_route_status status = goal.polygon ? GW_ROUTE_FOUND : GW_ROUTE_GOAL_BLOCKED;
    if (!gw_locations_connect(finder, &start, &goal)) {
        status = goal.polygon ? GW_ROUTE_UNREACHABLE : status;
        goal =
            asked->moves_goal ? gw_locate_reachable(finder, &start, asked->to) : (gw_location){0};
    }
    asked->has_end = goal.polygon != NULL;
    asked->end = status == GW_ROUTE_FOUND ? asked->to : goal.point;
    if (asked->has_end && asked->wants_path && !finder->overflowed) {
        asked->point_count = gw_shortest_path(finder, &start, &goal);
    }
    if (asked->point_count > 0) {
        finder->space->points[0] = start.moved ? start.point : asked->from;
        finder->space->points[asked->point_count - 1] = asked->end;
    }
    return start.moved ? GW_ROUTE_START_BLOCKED : status;
}

static gw_route_status answer(gw_pathfinder *finder, query *asked)
{
    if (finder->revision != finder->navigation->revision) {
        forget_components(finder);
    }
    for (;;) {
        bool was_clear = finder->component_count == 0 && finder->root_count == GW_FIRST_CORNER;
        gw_route_status status = try_query(finder, asked);
        if (!finder->overflowed) {
            return status;
        }
        finder->overflowed = false;
        gw_clear_pathfinder(finder);
        int capacity = finder->space->capacity;
        if (was_clear &&
            (capacity > MOST_CAPACITY / 2 || !replace_space(finder, 2 * capacity, NULL))) {
            *asked = (query){0};
            return GW_ROUTE_OUT_OF_MEMORY;
        }
    }
}

static const gw_route *find_route(gw_pathfinder *finder, gw_vec2 from, gw_vec2 to, bool moves_ends)
{
    query asked = {from, to, .moves_start = moves_ends, .moves_goal = moves_ends,
                   .wants_path = true};
    gw_route *route = &finder->route;
    route->status = answer(finder, &asked);
    route->points = finder->space->points;
    route->point_count = asked.point_count;
    route->length = 0;
    for (int i = 1; i < route->point_count; i++) {
        route->length += gw_distance(route->points[i - 1], route->points[i]);
    }
    return route;
}

const gw_route *gw_find_path(gw_pathfinder *pathfinder, gw_vec2 from, gw_vec2 to)
{
    return find_route(pathfinder, from, to, false);
}

const gw_route *gw_find_path_towards(gw_pathfinder *pathfinder, gw_vec2 from, gw_vec2 to)
{
    return find_route(pathfinder, from, to, true);
}

gw_vec2 gw_steer_towards(gw_pathfinder *pathfinder, gw_vec2 from, gw_vec2 to, double speed,
                         double seconds)
{
    const gw_route *route = gw_find_path_towards(pathfinder, from, to);
    if (route->point_count == 0 || !(speed > 0 && seconds > 0)) {
        return (gw_vec2){0, 0};
    }
    gw_vec2 at = from;
    double stride = speed * seconds;
    for (int i = 0; i < route->point_count && stride > 0; i++) {
        double leg = gw_distance(at, route->points[i]);
        at = leg <= stride ? route->points[i] : gw_lerp(at, route->points[i], stride / leg);
        stride -= leg;
    }
    return gw_mul(gw_sub(at, from), 1 / seconds);
}

bool gw_points_connect(gw_pathfinder *pathfinder, gw_vec2 a, gw_vec2 b)
{
    return answer(pathfinder, &(query){.from = a, .to = b}) == GW_ROUTE_FOUND;
}

bool gw_nearest_free_point(const gw_navigation *navigation, gw_vec2 point, double reach,
                           gw_vec2 *nearest)
{
    gw_location found = gw_locate(navigation, point, reach);
    if (found.polygon && nearest) {
        *nearest = found.moved ? found.point : point;
    }
    return found.polygon != NULL;
}

bool gw_nearest_reachable_point(gw_pathfinder *pathfinder, gw_vec2 from, gw_vec2 to,
                                gw_vec2 *nearest)
{
    query asked = {from, to, .moves_goal = true};
    answer(pathfinder, &asked);
    if (asked.has_end && nearest) {
        *nearest = asked.end;
    }
    return asked.has_end;
}
