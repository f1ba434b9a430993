// Navigation on the corpus's largest maps: building and paths beside Recast and Detour, and the
// update after a crater.
#include "caves.h"
#include "recast.h"

#include "base/text.h"
#include "navigation/paths/pathfinder.h"

enum {
    RADIUS = 12,
    CAVE_SIDE = 400, // in tiles
    PAIRS = 500,
    ROUNDS = 3,
    CRATERS = 1000,
    CRATER_RADIUS = 24,
};

static const struct {
    const char *name, *path;
} maps[] = {
    {"099-8", CORPUS "/tiled/themanaworld/maps/099-8.tmx"},
    {"001-1", CORPUS "/tiled/themanaworld/maps/001-1.tmx"},
    {"jungle", CORPUS "/image/warmux/junglemountain/dseuss_fg.png"},
    {"cave", NULL},
};

typedef struct contest {
    const gw_level *level;
    recast_floor floor;
    recast_method method;
    gw_navigation *navigation;
    gw_pathfinder *pathfinder;
    recast_mesh *peer;
    gw_vec2 ends[PAIRS][2];
} contest;

static gw_navigation_options on_one_thread(void)
{
    gw_navigation_options options = gw_default_navigation_options();
    options.host = &one_thread;
    return options;
}

static gw_navigation *navigation_of(const gw_level *level, double radius)
{
    gw_error error;
    gw_navigation_options options = on_one_thread();
    return required(gw_make_navigation(level, radius, &options, &error), &error);
}

// Recast takes triangles to stand on. It is given those of an agent that is all but a point.
static recast_floor floor_of(gw_arena *arena, const gw_level *level)
{
    gw_error error;
    gw_navigation *navigation = navigation_of(level, 1e-3);
    gw_navigation_mesh *mesh = required(gw_copy_navigation_mesh(navigation, NULL, &error), &error);
    gw_vec2_array points = {0};
    for (int i = 0; i < mesh->polygon_count; i++) {
        const gw_vec2 *ring = mesh->polygons[i].points;
        for (int k = 2; k < mesh->polygons[i].count; k++) {
            GW_PUSH(arena, points, ring[0]);
            GW_PUSH(arena, points, ring[k - 1]);
            GW_PUSH(arena, points, ring[k]);
        }
    }
    gw_free(mesh);
    gw_free(navigation);
    return (recast_floor){level->bounds, points.items, points.count / 3};
}

static double our_build(void *context)
{
    const contest *c = context;
    gw_free(navigation_of(c->level, RADIUS));
    return 0;
}

static double peer_build(void *context)
{
    const contest *c = context;
    recast_mesh *mesh = recast_build(&c->floor, RADIUS, c->method);
    double polygons = mesh ? recast_polygon_count(mesh) : 0;
    recast_free(mesh);
    return polygons;
}

// The pathfinder begins each round with nothing kept.
static double our_paths(void *context)
{
    const contest *c = context;
    gw_clear_pathfinder(c->pathfinder);
    int found = 0;
    for (int i = 0; i < PAIRS; i++) {
        found += gw_find_path(c->pathfinder, c->ends[i][0], c->ends[i][1])->point_count > 0;
    }
    return found;
}

// As if the whole mesh had changed before every path.
static double our_first_paths(void *context)
{
    const contest *c = context;
    int found = 0;
    for (int i = 0; i < PAIRS; i++) {
        gw_clear_pathfinder(c->pathfinder);
        found += gw_find_path(c->pathfinder, c->ends[i][0], c->ends[i][1])->point_count > 0;
    }
    return found;
}

static double peer_paths(void *context)
{
    const contest *c = context;
    int found = 0;
    for (int i = 0; i < PAIRS; i++) {
        found += detour_find_path(c->peer, c->ends[i][0], c->ends[i][1]) > 0;
    }
    return found;
}

static gw_vec2 random_point(gw_random *random, gw_bounds bounds)
{
    double x = gw_random_between(random, bounds.min.x, bounds.max.x);
    return (gw_vec2){x, gw_random_between(random, bounds.min.y, bounds.max.y)};
}

// Pairs from all over the map, which both sides can connect.
static void choose_ends(contest *c)
{
    gw_random random = {1};
    for (int i = 0; i < PAIRS;) {
        gw_vec2 from = c->ends[i][0] = random_point(&random, c->level->bounds);
        gw_vec2 to = c->ends[i][1] = random_point(&random, c->level->bounds);
        i += gw_points_connect(c->pathfinder, from, to) && detour_find_path(c->peer, from, to) > 0;
    }
}

// The peer's fastest method for each of the two jobs, among those that connect nearly every pair.
static void choose_methods(contest *c, recast_method *for_building, recast_method *for_paths)
{
    double least_building = INFINITY;
    double least_searching = INFINITY;
    for (int i = 0; i < 8; i++) {
        recast_method method = {i % 2 ? RECAST_MONOTONE : RECAST_WATERSHED, 256 << i / 2};
        double start = now_ms();
        c->peer = recast_build(&c->floor, RADIUS, method);
        double built = now_ms();
        if (c->peer && peer_paths(c) >= 0.95 * PAIRS) {
            double searching = now_ms() - built;
            *for_building = built - start < least_building ? method : *for_building;
            *for_paths = searching < least_searching ? method : *for_paths;
            least_building = gw_least(least_building, built - start);
            least_searching = gw_least(least_searching, searching);
        }
        recast_free(c->peer);
    }
}

static gw_edit_report *dig_crater(gw_terrain *terrain, gw_bounds bounds, gw_random *random)
{
    gw_hit hit;
    while (!gw_surface_near(terrain, random_point(random, bounds), 100, &hit)) {
    }
    gw_error error;
    return required(gw_carve(terrain, (gw_brush){&hit.point, 1, CRATER_RADIUS}, &error), &error);
}

// Frees the report.
static void follow(gw_navigation *navigation, gw_edit_report *report)
{
    gw_error error;
    required(gw_update_navigation(navigation, report, &error) ? navigation : NULL, &error);
    gw_free(report);
}

// The time of the paths alone, with a crater before each. That is dug and then rolled back, which
// replaces its tiles and leaves the map as the peer has it.
static double time_paths_among_craters(const contest *c)
{
    gw_error error;
    gw_navigation_options options = on_one_thread();
    gw_terrain *terrain = required(gw_make_terrain(c->level, NULL, &error), &error);
    gw_terrain_snapshot *whole = required(gw_snapshot_terrain(terrain, &error), &error);
    gw_navigation *navigation =
        required(gw_make_terrain_navigation(terrain, RADIUS, &options, &error), &error);
    gw_pathfinder *pathfinder = required(gw_make_pathfinder(navigation, &error), &error);
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        gw_random random = {1};
        gw_clear_pathfinder(pathfinder);
        double total = 0;
        for (int i = 0; i < PAIRS; i++) {
            follow(navigation, dig_crater(terrain, c->level->bounds, &random));
            follow(navigation, required(gw_restore_terrain(terrain, whole, &error), &error));
            double start = now_ms();
            gw_find_path(pathfinder, c->ends[i][0], c->ends[i][1]);
            total += now_ms() - start;
        }
        best = gw_least(best, total);
    }
    gw_free(pathfinder);
    gw_free(navigation);
    gw_free(whole);
    gw_free(terrain);
    return best;
}

static const char *name_of(gw_arena *arena, const char *peer, recast_method method)
{
    return gw_format_text(arena, "%s, %s, tiles of %d cells", peer,
                          method.regions == RECAST_MONOTONE ? "monotone" : "watershed",
                          method.tile_cells);
}

// Recast's mesh is not exact, so Detour may cut a corner more closely than the radius allows. Ends
// the benchmarks if it has a shorter path that does not.
static const char *compare_lengths(gw_arena *arena, const contest *c)
{
    double excess = 0;
    double most = 0;
    int shorter = 0;
    for (int i = 0; i < PAIRS; i++) {
        double ours = gw_find_path(c->pathfinder, c->ends[i][0], c->ends[i][1])->length;
        int count = detour_find_path(c->peer, c->ends[i][0], c->ends[i][1]);
        double length = 0;
        bool is_free = true;
        gw_vec2 at = c->ends[i][0];
        for (int k = 0; k <= count; k++) {
            gw_vec2 next = k < count ? detour_point(c->peer, k) : c->ends[i][1];
            const gw_route *leg = gw_find_path(c->pathfinder, at, next);
            is_free = is_free && leg->point_count == 2;
            length += gw_distance(at, next);
            at = next;
        }
        if (length < ours - 0.01 && is_free) {
            gw_fail(arena, GW_BAD_INPUT, GW_NOWHERE, "our path of %g is not the shortest", ours);
        }
        shorter += length < ours - 0.01;
        excess += (length / ours - 1) / PAIRS;
        most = gw_most(most, length / ours - 1);
    }
    return gw_format_text(arena,
                          "the peer's are %.1f%% longer on average and %.0f%% at most; %d are "
                          "shorter, each by coming too near a wall",
                          100 * excess, 100 * most, shorter);
}

static void run_contest(gw_arena *arena, const char *name, const gw_level *level)
{
    gw_error error;
    contest *c = GW_ZEROED(arena, contest, 1);
    c->level = level;
    c->floor = floor_of(arena, level);
    c->navigation = navigation_of(level, RADIUS);
    c->pathfinder = required(gw_make_pathfinder(c->navigation, &error), &error);
    recast_method for_paths = c->method = (recast_method){RECAST_MONOTONE, 256};
    c->peer = recast_build(&c->floor, RADIUS, for_paths);
    if (!c->peer) {
        gw_fail(arena, GW_BAD_INPUT, (gw_place){.object = name}, "Recast made no mesh");
    }
    choose_ends(c);
    recast_free(c->peer);
    choose_methods(c, &c->method, &for_paths);

    gw_navigation_mesh *mesh =
        required(gw_copy_navigation_mesh(c->navigation, NULL, &error), &error);
    gw_vec2 size = gw_sub(level->bounds.max, level->bounds.min);
    timing building = race(our_build, peer_build, c, ROUNDS);
    print_row(gw_format_text(arena, "navigation/build-%s", name),
              name_of(arena, "Recast", c->method), building,
              "%.0f x %.0f pixels, radius %d; %d polygons, and the peer's %.0f", size.x, size.y,
              RADIUS, mesh->polygon_count, building.peer_answer);
    gw_free(mesh);

    c->peer = recast_build(&c->floor, RADIUS, for_paths);
    choose_ends(c);
    timing searching = race(our_paths, peer_paths, c, 3 * ROUNDS);
    check_agreement(arena, "navigation", searching, 0);
    print_row(gw_format_text(arena, "navigation/paths-%s", name),
              name_of(arena, "Detour", for_paths), searching, "%d paths; %s", PAIRS,
              compare_lengths(arena, c));
    print_row(gw_format_text(arena, "navigation/paths-among-craters-%s", name), "the same",
              (timing){.ours_ms = time_paths_among_craters(c), .peer_ms = searching.peer_ms},
              "a crater before each of ours");
    print_row(gw_format_text(arena, "navigation/first-paths-%s", name), "the same",
              race(our_first_paths, peer_paths, c, ROUNDS), "each by a pathfinder that is new");
    recast_free(c->peer);
    gw_free(c->pathfinder);
    gw_free(c->navigation);
}

static gw_level *cave_of(gw_arena *arena, int side)
{
    gw_error error;
    return required(gw_load_level_from_memory(cave_map(arena, side, "csv"), NULL, NULL, &error),
                    &error);
}

// NULL if the corpus is not there.
static gw_level *load_map(gw_arena *arena, const char *path)
{
    gw_error error;
    return !path             ? cave_of(arena, CAVE_SIDE)
           : has_input(path) ? required(gw_load_level(path, NULL, &error), &error)
                             : NULL;
}

void bench_navigation(gw_arena *arena)
{
    for (int i = 0; i < GW_COUNT_OF(maps); i++) {
        gw_level *level = load_map(arena, maps[i].path);
        if (level) {
            run_contest(arena, maps[i].name, level);
        }
        gw_free(level);
    }
}

// Every crater is on a surface. Frees the level.
static void time_updates(gw_arena *arena, const char *name, gw_level *level)
{
    gw_error error;
    gw_navigation_options options = on_one_thread();
    gw_terrain *terrain = required(gw_make_terrain(level, NULL, &error), &error);
    gw_navigation *navigation =
        required(gw_make_terrain_navigation(terrain, RADIUS, &options, &error), &error);
    double *times = GW_ALLOC(arena, double, CRATERS);
    gw_random random = {1};
    for (int i = 0; i < CRATERS; i++) {
        gw_edit_report *report = dig_crater(terrain, level->bounds, &random);
        double start = thread_ms();
        follow(navigation, report);
        times[i] = thread_ms() - start;
    }
    gw_free(navigation);
    gw_free(terrain);
    gw_free(level);
    print_row(gw_format_text(arena, "navigation-update/%s", name), "the budget",
              (timing){.ours_ms = percentile(times, CRATERS, 0.99), .peer_ms = 0.5},
              "99th percentile; median %.3f ms", percentile(times, CRATERS, 0.5));
}

void bench_navigation_update(gw_arena *arena)
{
    for (int i = 0; i < GW_COUNT_OF(maps); i++) {
        gw_level *level = load_map(arena, maps[i].path);
        if (level) {
            time_updates(arena, maps[i].name, level);
        }
    }
    time_updates(arena, "cave-ten-times", cave_of(arena, (int)(CAVE_SIDE * sqrt(10))));
}
