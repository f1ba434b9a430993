// Paths in random scenes, against Floyd and Warshall's on the visibility graph of the mesh's walls.
// The scenes lie on a lattice, so that corners line up with each other and with the tiles' sides,
// and gaps are exactly as wide as the agent.
#include "support/terrains.h"

#include "base/sets.h"
#include "base/text.h"
#include "navigation/paths/pathfinder.h"

enum {
    SCENES = 80,
    QUERIES = 60,
    LATTICE = 16,
};

// A wall has free space on its left. The sector at `at` runs anticlockwise from `next` to `last`.
typedef struct wall {
    gw_point last, at, next;
    int component;
} wall;

typedef struct oracle {
    gw_grid grid;
    const gw_navigation_mesh *mesh;
    int *components; // of the polygons, as disjoint sets
    GW_ARRAY(wall) walls;
    GW_ARRAY(wall) corners;
    double *between; // the length of the shortest path between each two corners
} oracle;

static bool sector_holds(wall w, gw_point p)
{
    bool after_next = gw_orient(w.at, w.next, p) >= 0;
    bool before_last = gw_orient(w.last, w.at, p) >= 0;
    return gw_orient(w.last, w.at, w.next) < 0 ? after_next || before_last
                                               : after_next && before_last;
}

static bool on_segment(gw_point p, gw_point a, gw_point b)
{
    return gw_orient(a, b, p) == 0 &&
           (int64_t)(a.x - p.x) * (b.x - p.x) + (int64_t)(a.y - p.y) * (b.y - p.y) <= 0;
}

static bool on_both_sides(gw_point a, gw_point b, gw_point p, gw_point q)
{
    int64_t first = gw_orient(a, b, p);
    int64_t second = gw_orient(a, b, q);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

static bool passes_vertex(const oracle *o, gw_point vertex, gw_point a, gw_point b)
{
    for (int i = 0; i < o->walls.count; i++) {
        wall w = o->walls.items[i];
        if (gw_same_point(w.at, vertex) && sector_holds(w, a) && sector_holds(w, b)) {
            return true;
        }
    }
    return false;
}

static bool leaves_through(wall w, gw_point from, gw_point to)
{
    return gw_orient(w.at, w.next, to) < 0 && on_segment(from, w.at, w.next) &&
           !gw_same_point(from, w.at) && !gw_same_point(from, w.next);
}

// Whether the segment between two free points stays free.
static bool is_clear(const oracle *o, gw_point a, gw_point b)
{
    for (int i = 0; i < o->walls.count; i++) {
        wall w = o->walls.items[i];
        if ((on_both_sides(a, b, w.at, w.next) && on_both_sides(w.at, w.next, a, b)) ||
            leaves_through(w, a, b) || leaves_through(w, b, a) ||
            (on_segment(w.at, a, b) && !passes_vertex(o, w.at, a, b))) {
            return false;
        }
    }
    return true;
}

static double length_between(const oracle *o, gw_point a, gw_point b)
{
    return gw_distance(gw_unsnap(o->grid, a), gw_unsnap(o->grid, b));
}

static double straight_from(const oracle *o, wall corner, gw_point p)
{
    return sector_holds(corner, p) && is_clear(o, corner.at, p) ? length_between(o, corner.at, p)
                                                                : INFINITY;
}

static void find_walls(gw_arena *arena, oracle *o)
{
    const gw_navigation_mesh *mesh = o->mesh;
    o->components = GW_ALLOC(arena, int, mesh->polygon_count);
    for (int i = 0; i < mesh->polygon_count; i++) {
        o->components[i] = i;
    }
    for (int i = 0; i < mesh->polygon_count; i++) {
        gw_navigation_polygon polygon = mesh->polygons[i];
        for (int k = 0; k < polygon.count; k++) {
            gw_point at = gw_snap(o->grid, polygon.points[k]);
            gw_point next = gw_snap(o->grid, polygon.points[gw_after(k, polygon.count)]);
            if (polygon.neighbors[k] < 0) {
                GW_PUSH(arena, o->walls, (wall){at, at, next, i});
            } else {
                gw_join_sets(o->components, i, polygon.neighbors[k]);
            }
        }
    }
    for (int i = 0; i < o->walls.count; i++) {
        wall in = o->walls.items[i];
        wall *out = NULL;
        for (wall *w = o->walls.items; w < o->walls.items + o->walls.count; w++) {
            if (gw_same_point(w->at, in.next) &&
                (!out || gw_turns_further_left(in.at, in.next, w->next, out->next))) {
                out = w;
            }
        }
        require(out);
        out->last = in.at;
        out->component = gw_set_of(o->components, out->component);
        if (gw_orient(out->last, out->at, out->next) < 0) {
            GW_PUSH(arena, o->corners, *out);
        }
    }
}

static oracle oracle_of(gw_arena *arena, const gw_navigation *navigation)
{
    gw_error error;
    oracle o = {.grid = navigation->grid};
    o.mesh = kept_result(arena, gw_copy_navigation_mesh(navigation, NULL, &error), &error);
    find_walls(arena, &o);
    int count = o.corners.count;
    const wall *corners = o.corners.items;
    o.between = GW_ALLOC(arena, double, count *count);
    for (int i = 0; i < count; i++) {
        for (int j = i; j < count; j++) {
            o.between[i * count + j] = o.between[j * count + i] =
                sector_holds(corners[j], corners[i].at)
                    ? straight_from(&o, corners[i], corners[j].at)
                    : INFINITY;
        }
    }
    for (int k = 0; k < count; k++) {
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < count; j++) {
                double *known = &o.between[i * count + j];
                *known = gw_least(*known, o.between[i * count + k] + o.between[k * count + j]);
            }
        }
    }
    return o;
}

static double shortest(gw_arena *arena, const oracle *o, gw_point a, gw_point b)
{
    if (is_clear(o, a, b)) {
        return length_between(o, a, b);
    }
    int count = o->corners.count;
    double *to_goal = GW_ALLOC(arena, double, count);
    for (int j = 0; j < count; j++) {
        to_goal[j] = straight_from(o, o->corners.items[j], b);
    }
    double best = INFINITY;
    for (int i = 0; i < count; i++) {
        double from_start = straight_from(o, o->corners.items[i], a);
        for (int j = 0; j < count; j++) {
            best = gw_least(best, from_start + o->between[i * count + j] + to_goal[j]);
        }
    }
    return best;
}

static bool polygon_holds(const oracle *o, int index, gw_point p)
{
    gw_navigation_polygon polygon = o->mesh->polygons[index];
    for (int k = 0; k < polygon.count; k++) {
        if (gw_orient(gw_snap(o->grid, polygon.points[k]),
                      gw_snap(o->grid, polygon.points[gw_after(k, polygon.count)]), p) < 0) {
            return false;
        }
    }
    return true;
}

// To the free space that connects with `start`, or to all of it for NULL.
static double distance_to_space(gw_arena *arena, const oracle *o, const gw_point *start, gw_point p)
{
    int count = o->mesh->polygon_count;
    bool *counts = GW_ZEROED(arena, bool, count);
    for (int i = 0; i < count; i++) {
        counts[gw_set_of(o->components, i)] |= !start || polygon_holds(o, i, *start);
    }
    for (int i = 0; i < count; i++) {
        if (counts[gw_set_of(o->components, i)] && polygon_holds(o, i, p)) {
            return 0;
        }
    }
    double least = INFINITY;
    for (int i = 0; i < o->walls.count; i++) {
        wall w = o->walls.items[i];
        if (counts[w.component]) {
            least = gw_least(least,
                             gw_distance_to_segment(gw_unsnap(o->grid, p), gw_unsnap(o->grid, w.at),
                                                    gw_unsnap(o->grid, w.next)));
        }
    }
    return least;
}

static gw_vec2 lattice_point(gw_random *random, int spacing)
{
    int x = gw_random_below(random, 400 / spacing + 1);
    int y = gw_random_below(random, 300 / spacing + 1);
    return (gw_vec2){x * spacing, y * spacing};
}

static const char *random_scene(gw_arena *arena, gw_random *random)
{
    gw_buffer svg = {.arena = arena};
    int kinds = 1 + gw_random_below(random, 4);
    for (int i = 4 + gw_random_below(random, 24); i > 0; i--) {
        gw_vec2 at = lattice_point(random, LATTICE);
        int a = LATTICE * (1 + gw_random_below(random, 3));
        int b = LATTICE * (1 + gw_random_below(random, 9));
        bool upright = gw_random_below(random, 2);
        gw_append_format(&svg, "<path d='M%g %g", at.x, at.y);
        switch (gw_random_below(random, kinds)) {
        case 0:
            gw_append_format(&svg, "h%dv%dh%dz'/>", upright ? a : b, upright ? b : a,
                             upright ? -a : -b);
            break;
        case 1:
            gw_append_format(&svg, "%c%d' fill='none'/>", upright ? 'v' : 'h', b);
            break;
        case 2:
            gw_append_format(&svg, "l%d %d %d %d %d %dz'/>", a, a, -a, a, -a, -a);
            break;
        default:
            gw_append_format(&svg, "l%d.3 7.1 -11.7 %d.9z'/>", b, a);
        }
    }
    return svg.data;
}

// Mostly vertices, and points on edges or in line with them.
static gw_point random_point(const oracle *o, gw_random *random)
{
    int kind = gw_random_below(random, 6);
    if (kind < 3 || o->mesh->polygon_count == 0) {
        return gw_snap(o->grid, lattice_point(random, kind == 0 ? 1 : LATTICE / kind));
    }
    gw_navigation_polygon polygon =
        o->mesh->polygons[gw_random_below(random, o->mesh->polygon_count)];
    int k = gw_random_below(random, polygon.count);
    double along = kind == 3 ? 0 : kind == 4 ? 0.5 : 2;
    return gw_snap(o->grid,
                   gw_lerp(polygon.points[k], polygon.points[gw_after(k, polygon.count)], along));
}

static void check_path(gw_arena *arena, const oracle *o, const gw_route *route)
{
    require(route->point_count >= 2);
    gw_point first = gw_snap(o->grid, route->points[0]);
    gw_point at = first;
    for (int i = 1; i < route->point_count; i++) {
        gw_point next = gw_snap(o->grid, route->points[i]);
        assert_true(is_clear(o, at, next));
        assert_true(i == 1 || gw_orient(gw_snap(o->grid, route->points[i - 2]), at, next) != 0);
        at = next;
    }
    assert_near(route->length, shortest(arena, o, first, at), 1e-9);
}

static gw_route_status check_query(gw_arena *arena, const oracle *o, gw_pathfinder *pathfinder,
                                   gw_point a, gw_point b)
{
    gw_vec2 from = gw_unsnap(o->grid, a);
    gw_vec2 to = gw_unsnap(o->grid, b);
    double rounding = 6 * o->grid.step;
    double start_off = distance_to_space(arena, o, NULL, a);
    double goal_off = distance_to_space(arena, o, NULL, b);
    if ((start_off > 0 && start_off < rounding) || (goal_off > 0 && goal_off < rounding)) {
        return GW_ROUTE_START_BLOCKED; // either answer would be right
    }
    gw_route_status expected = start_off > 0                     ? GW_ROUTE_START_BLOCKED
                               : goal_off > 0                    ? GW_ROUTE_GOAL_BLOCKED
                               : isinf(shortest(arena, o, a, b)) ? GW_ROUTE_UNREACHABLE
                                                                 : GW_ROUTE_FOUND;
    assert_int_equal(gw_points_connect(pathfinder, from, to), expected == GW_ROUTE_FOUND);
    const gw_route *route = gw_find_path(pathfinder, from, to);
    assert_int_equal(route->status, expected);
    if (expected == GW_ROUTE_FOUND) {
        assert_true(gw_same_vec2(route->points[0], from));
        assert_true(gw_same_vec2(route->points[route->point_count - 1], to));
    } else {
        assert_int_equal(route->point_count, 0);
        route = gw_find_path_towards(pathfinder, from, to);
        assert_int_equal(route->status, expected);
        gw_point start = gw_snap(o->grid, route->points[0]);
        assert_near(gw_distance(route->points[0], from), start_off, rounding);
        assert_near(gw_distance(route->points[route->point_count - 1], to),
                    distance_to_space(arena, o, &start, b), rounding);
    }
    check_path(arena, o, route);
    return expected;
}

// Of several paths that are equally short, the choice does not depend on earlier searches.
static void check_same_path(gw_pathfinder *used, gw_pathfinder *forgetful, gw_vec2 from, gw_vec2 to)
{
    gw_clear_pathfinder(forgetful);
    const gw_route *first = gw_find_path_towards(forgetful, from, to);
    const gw_route *later = gw_find_path_towards(used, from, to);
    assert_int_equal(first->point_count, later->point_count);
    assert_memory_equal(first->points, later->points, (size_t)first->point_count * sizeof(gw_vec2));
}

static void check_scene(gw_arena *arena, int seed, int *status_counts)
{
    gw_random random = {(uint64_t)seed};
    const gw_level *level = level_of(arena, random_scene(arena, &random), NULL);
    gw_terrain *terrain = terrain_of(arena, level, NULL);
    gw_navigation_options options = gw_default_navigation_options();
    options.tile_size = seed % 16 == 0 ? 4 : 16 << gw_random_below(&random, 6);
    options.tolerance = gw_random_below(&random, 4) > 0 ? 4 : 0.5;
    double radius = (double[]){8, 8, 16, 5.3}[gw_random_below(&random, 4)];
    gw_error error;
    gw_navigation *navigation =
        kept_result(arena, gw_make_terrain_navigation(terrain, radius, &options, &error), &error);
    gw_pathfinder *pathfinder = kept_result(arena, gw_make_pathfinder(navigation, &error), &error);
    gw_pathfinder *forgetful = kept_result(arena, gw_make_pathfinder(navigation, &error), &error);
    for (int edits = 0; edits < 2; edits++) {
        oracle o = oracle_of(arena, navigation);
        for (int i = 0; i < QUERIES / 2; i++) {
            gw_point a = random_point(&o, &random);
            gw_point b = random_point(&o, &random);
            status_counts[check_query(arena, &o, pathfinder, a, b)]++;
            check_same_path(pathfinder, forgetful, gw_unsnap(o.grid, a), gw_unsnap(o.grid, b));
        }
        gw_vec2 at = lattice_point(&random, LATTICE);
        const gw_edit_report *report = carve(arena, terrain, BOX(at.x, 0, at.x + 48, at.y + 1));
        require(gw_update_navigation(navigation, report, &error));
    }
    // Small edits leave most of what the pathfinder has kept.
    for (int i = 0; i < QUERIES; i++) {
        gw_vec2 at = lattice_point(&random, LATTICE);
        gw_brush brush = BOX(at.x, at.y, at.x + LATTICE, at.y + 2 * LATTICE);
        gw_edit_report *report =
            i % 2 ? gw_fill(terrain, brush, 0, &error) : gw_carve(terrain, brush, &error);
        require(gw_update_navigation(navigation, kept_report(arena, report, &error), &error));
        check_same_path(pathfinder, forgetful, at, lattice_point(&random, LATTICE));
    }
}

TEST(paths_and_nearest_points_are_those_of_brute_force)
{
    int status_counts[GW_ROUTE_UNREACHABLE + 1] = {0};
    int scenes = round_count(SCENES);
    for (int seed = 0; seed < scenes; seed++) {
        gw_arena *scratch = gw_arena_open(arena);
        check_scene(scratch, seed, status_counts);
        gw_arena_close(scratch);
    }
    for (int i = 0; i < GW_COUNT_OF(status_counts); i++) {
        assert_true(status_counts[i] > scenes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_and_nearest_points_are_those_of_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
