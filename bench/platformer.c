// Platform graphs and occluders: building, following a crater, and queries. No packaged library
// does these jobs, so each is set beside the same on a level a tenth the size.
#include "caves.h"

#include "base/file.h"
#include "base/text.h"
#include "math/random.h"
#include "math/vector.h"

#define JUNGLE CORPUS "/image/warmux/junglemountain/dseuss_fg.png"

enum {
    BUILDS = 5,
    CRATERS = 1000,
    CRATERS_A_TERRAIN = 100, // for each million square pixels, after which a fresh one is taken
    RADIUS = 24,
    QUERIES = 1000,
    RANGE = 400,
};

typedef struct figures {
    double build, update[2], query[2]; // medians, and then 99th percentiles
    const char *answers;
} figures;

// What is timed, behind one face.
typedef struct subject {
    const char *job, *query;
    void *(*make)(const gw_terrain *terrain);
    bool (*update)(void *made, const gw_edit_report *report);
    const char *(*ask)(gw_arena *arena, void *made, const gw_terrain *terrain, gw_bounds bounds,
                       double *times);
} subject;

static gw_hit random_surface(const gw_terrain *terrain, gw_bounds bounds, gw_random *random)
{
    for (gw_hit hit;;) {
        double x = gw_random_between(random, bounds.min.x, bounds.max.x);
        gw_vec2 aim = {x, gw_random_between(random, bounds.min.y, bounds.max.y)};
        if (gw_surface_near(terrain, aim, 100, &hit)) {
            return hit;
        }
    }
}

static void *make_graph(const gw_terrain *terrain)
{
    gw_error error;
    gw_agent_options agent = gw_default_agent_options();
    agent.host = &one_thread;
    return required(gw_make_terrain_platform_graph(terrain, &agent, &error), &error);
}

static bool update_graph(void *graph, const gw_edit_report *report)
{
    return gw_update_platform_graph(graph, report, NULL);
}

static const char *find_paths(gw_arena *arena, void *graph, const gw_terrain *terrain,
                              gw_bounds bounds, double *times)
{
    (void)terrain, (void)bounds;
    gw_error error;
    gw_platform_map *map = required(gw_copy_platform_map(graph, NULL, &error), &error);
    gw_platform_pathfinder *finder = required(gw_make_platform_pathfinder(graph, &error), &error);
    gw_random random = {1};
    double found = 0, seconds = 0;
    for (int i = 0; i < QUERIES; i++) {
        gw_vec2 from = map->links[gw_random_below(&random, map->link_count)].from;
        gw_vec2 to = map->links[gw_random_below(&random, map->link_count)].to;
        double start = thread_ms();
        const gw_platform_route *route = gw_find_platform_path(finder, from, to);
        times[i] = thread_ms() - start;
        found += route->status == GW_PLATFORM_FOUND;
        seconds += route->seconds;
    }
    const char *answers =
        gw_format_text(arena, "%d links; %.0f%% reach their goal; a route takes %.1f s",
                       map->link_count, 100 * found / QUERIES, seconds / QUERIES);
    gw_free(finder);
    gw_free(map);
    return answers;
}

static void *make_occluders(const gw_terrain *terrain)
{
    gw_error error;
    gw_occluder_options options = gw_default_occluder_options();
    options.host = &one_thread;
    return required(gw_make_terrain_occluders(terrain, &options, &error), &error);
}

static bool update_occluders(void *occluders, const gw_edit_report *report)
{
    return gw_update_occluders(occluders, report, NULL);
}

static const char *look_around(gw_arena *arena, void *occluders, const gw_terrain *terrain,
                               gw_bounds bounds, double *times)
{
    gw_error error;
    gw_viewer *viewer = required(gw_make_viewer(occluders, &error), &error);
    gw_random random = {1};
    double points = 0;
    for (int i = 0; i < QUERIES;) {
        gw_hit hit = random_surface(terrain, bounds, &random);
        double start = thread_ms();
        const gw_visibility *seen =
            gw_find_visibility(viewer, gw_mul_add(hit.point, RADIUS, hit.normal), RANGE);
        times[i] = thread_ms() - start;
        points += seen->point_count;
        i += seen->status == GW_VISIBILITY_FOUND;
    }
    gw_free(viewer);
    return gw_format_text(arena, "range %d; %.0f points a polygon", RANGE, points / QUERIES);
}

static void summarize(double *times, int count, double summary[2])
{
    summary[0] = percentile(times, count, 0.5);
    summary[1] = percentile(times, count, 0.99);
}

// Craters are on the surface, as a shell's would be, and as dense on any size of level.
static void time_updates(gw_arena *arena, const subject *timed, const gw_level *level, figures *f)
{
    gw_vec2 size = gw_sub(level->bounds.max, level->bounds.min);
    int batch = (int)(CRATERS_A_TERRAIN * size.x * size.y / 1e6);
    double *times = GW_ALLOC(arena, double, CRATERS);
    gw_random random = {1};
    gw_error error;
    for (int i = 0; i < CRATERS;) {
        gw_terrain *terrain = required(gw_make_terrain(level, NULL, &error), &error);
        void *made = timed->make(terrain);
        for (int end = gw_min(i + batch, CRATERS); i < end; i++) {
            gw_vec2 center = random_surface(terrain, level->bounds, &random).point;
            gw_edit_report *report =
                required(gw_carve(terrain, (gw_brush){&center, 1, RADIUS}, &error), &error);
            double start = thread_ms();
            if (!timed->update(made, report)) {
                gw_fail(arena, GW_BAD_INPUT, GW_NOWHERE, "an update failed");
            }
            times[i] = thread_ms() - start;
            gw_free(report);
        }
        gw_free(made);
        gw_free(terrain);
    }
    summarize(times, CRATERS, f->update);
}

static figures measure(gw_arena *arena, const subject *timed, gw_bytes png)
{
    gw_error error;
    gw_level *level = required(gw_load_level_from_memory(png, NULL, NULL, &error), &error);
    gw_terrain *terrain = required(gw_make_terrain(level, NULL, &error), &error);
    figures f = {.build = INFINITY};
    void *made = NULL;
    for (int i = 0; i < BUILDS; i++) {
        gw_free(made);
        double start = thread_ms();
        made = timed->make(terrain);
        f.build = gw_least(f.build, thread_ms() - start);
    }
    double *times = GW_ALLOC(arena, double, QUERIES);
    f.answers = timed->ask(arena, made, terrain, level->bounds, times);
    summarize(times, QUERIES, f.query);
    time_updates(arena, timed, level, &f);
    gw_free(made);
    gw_free(terrain);
    gw_free(level);
    return f;
}

static void compare_sizes(gw_arena *arena, const subject *timed, const char *name, gw_bytes png)
{
    figures large = measure(arena, timed, png);
    figures small = measure(arena, timed, cave_png(arena, 1423, 1107));
    const char *peer = "a cave a tenth the size";
    print_row(gw_format_text(arena, "%s/build-%s", timed->job, name), peer,
              (timing){.ours_ms = large.build, .peer_ms = small.build}, "4500 x 3500 pixels");
    print_row(gw_format_text(arena, "%s/update-%s", timed->job, name), peer,
              (timing){.ours_ms = large.update[1], .peer_ms = small.update[1]},
              "99th percentile; medians %.3f and %.3f ms", large.update[0], small.update[0]);
    print_row(gw_format_text(arena, "%s/%s-%s", timed->job, timed->query, name), peer,
              (timing){.ours_ms = large.query[1], .peer_ms = small.query[1]},
              "99th percentile; medians %.3f and %.3f ms; %s", large.query[0], small.query[0],
              large.answers);
}

static void run(gw_arena *arena, const subject *timed)
{
    gw_bytes jungle;
    if (has_input(JUNGLE) && gw_read_file(arena, JUNGLE, &jungle)) {
        compare_sizes(arena, timed, "jungle", jungle);
    }
    compare_sizes(arena, timed, "cave", cave_png(arena, 4500, 3500));
}

void bench_platformer(gw_arena *arena)
{
    run(arena, &(subject){"platformer", "path", make_graph, update_graph, find_paths});
}

void bench_sight(gw_arena *arena)
{
    run(arena, &(subject){"sight", "visibility", make_occluders, update_occluders, look_around});
}
