// The short loop, from a finished save to a physics world; and baking light on a second thread.
#include "bench.h"

#include "base/file.h"
#include "base/tasks.h"
#include "base/text.h"

#include <groundwork/chipmunk.h>

#include <math.h>

#define LEVELS PROJECT_FOLDER "/examples/levels/"

static const char *copy_example(gw_arena *arena, const char *name)
{
    gw_bytes content;
    const char *copy = gw_format_text(arena, BUILD_FOLDER "/bench/%s", name);
    if (gw_read_file(arena, gw_format_text(arena, LEVELS "%s", name), &content)) {
        gw_write_file(arena, copy, content);
    }
    return copy;
}

// With a terrain, so that the world can be blasted at once, and through its first step. It has its
// art unless `triangles`, which gets their count, is NULL.
static double time_reload(gw_arena *arena, const char *name, int *triangles)
{
    gw_error error;
    gw_load_options options = gw_default_load_options();
    options.host = &one_thread;
    options.art = triangles != NULL;
    gw_watcher *watcher =
        required(gw_watch_level(copy_example(arena, name), &options, &error), &error);
    cpSpace *space = gw_chipmunk_new_space();
    gw_physics_options physics = gw_default_physics_options();
    gw_terrain *terrain = NULL;
    gw_chipmunk_level *placed = NULL;
    double best = INFINITY;
    for (int round = 0; round < 20; round++) {
        copy_example(arena, name);
        double start = now_ms();
        required(gw_poll_watcher(watcher, &error) == GW_WATCH_LOADED ? watcher : NULL, &error);
        gw_chipmunk_remove_level(placed);
        gw_free(terrain);
        const gw_level *level = gw_watched_level(watcher);
        physics.terrain = terrain = required(gw_make_terrain(level, NULL, &error), &error);
        placed = required(gw_chipmunk_add_level(space, level, &physics, &error), &error);
        cpSpaceStep(space, 1.0 / 60);
        best = round > 0 ? fmin(best, now_ms() - start) : best;
    }
    if (triangles) {
        *triangles = art_triangles(gw_watched_level(watcher));
    }
    gw_chipmunk_remove_level(placed);
    cpSpaceFree(space);
    gw_free(terrain);
    gw_free(watcher);
    return best;
}

void bench_reload(gw_arena *arena)
{
    static const char *const names[] = {"meadow.svg", "cavern.tmx", "island.png", "temple.aseprite",
                                        "mine.ldtk"};
    static const char *const parts[] = {"meadow.materials.json", "cavern.materials.json",
                                        "island.materials.json", "temple.materials.json",
                                        "mine.materials.json",   "cavern.tsx",
                                        "cavern-tiles.png"};
    for (int i = 0; i < GW_COUNT_OF(parts); i++) {
        copy_example(arena, parts[i]);
    }
    for (int i = 0; i < GW_COUNT_OF(names); i++) {
        timing result = {.ours_ms = time_reload(arena, names[i], NULL), .peer_ms = 1000.0 / 60};
        print_row(gw_format_text(arena, "reload/%s", names[i]), "a frame at 60 Hz", result,
                  "from a finished save to a stepped Chipmunk space with live terrain");
    }
    int triangles;
    timing result = {.ours_ms = time_reload(arena, names[0], &triangles), .peer_ms = 1000.0 / 60};
    print_row("reload/meadow.svg with art", "a frame at 60 Hz", result,
              "the same, and %d triangles of art", triangles);
}

static double bake(const gw_level *level, int threads)
{
    gw_error error;
    gw_mesh_options options = gw_default_mesh_options();
    options.host = &(gw_host){.threads = threads};
    options.depth = 64;
    options.bevel = 4;
    options.light = true;
    gw_mesh *mesh = required(gw_make_mesh(level, &options, &error), &error);
    int triangles = mesh->triangle_count;
    gw_free(mesh);
    return triangles;
}

static double bake_in_two(void *level)
{
    return bake(level, 2);
}

static double bake_alone(void *level)
{
    return bake(level, 1);
}

static void bake_as_task(gw_arena *arena, void *level, int index)
{
    (void)arena;
    (void)index;
    bake_alone(level);
}

static void bake_both(gw_arena *arena, void *level)
{
    gw_run_tasks(arena, 2, bake_as_task, level);
}

static double bake_side_by_side(void *level)
{
    return gw_run(&(gw_host){.threads = 2}, NULL, bake_both, level);
}

static double bake_in_turn(void *level)
{
    return gw_run(&one_thread, NULL, bake_both, level);
}

void bench_light(gw_arena *arena)
{
    gw_error error;
    gw_level *level = required(gw_load_level(LEVELS "cavern.tmx", NULL, &error), &error);
    timing result = race(bake_in_two, bake_alone, level, 7);
    check_agreement(arena, "light", result, 0);
    print_row("light", "ours on one thread, not two", result, "cavern.tmx, to %.0f lit triangles",
              result.our_answer);
    print_row("light/apart", "one after the other", race(bake_side_by_side, bake_in_turn, level, 5),
              "two bakes that share nothing: the most that this machine's second thread gives");
    gw_free(level);
}
