// Snapshots, rolling back and deltas, each beside the work that it saves.
#include "caves.h"

#include "base/text.h"
#include "math/random.h"

#include <math.h>

enum {
    ROUNDS = 15,
    ROLLED_BACK = 8,
    CRATERS = 100,
};

typedef struct rewinding {
    gw_level *level;
    gw_terrain *terrain;
    gw_terrain_snapshot *start;
    gw_vec2 craters[CRATERS];
} rewinding;

static void carve(rewinding *r, int count)
{
    for (int i = 0; i < count; i++) {
        gw_error error;
        gw_free(required(gw_carve(r->terrain, (gw_brush){&r->craters[i], 1, 24}, &error), &error));
    }
}

static double make_edits(void *context)
{
    carve(context, ROLLED_BACK);
    return 0;
}

static double roll_back(void *context)
{
    rewinding *r = context;
    gw_error error;
    gw_free(required(gw_restore_terrain(r->terrain, r->start, &error), &error));
    return 0;
}

static void choose_craters(rewinding *r)
{
    gw_random random = {1};
    for (int i = 0; i < CRATERS;) {
        gw_vec2 aim = {gw_random_between(&random, 0, r->level->bounds.max.x), 0};
        aim.y = gw_random_between(&random, 0, r->level->bounds.max.y);
        gw_hit hit;
        if (gw_surface_near(r->terrain, aim, 100, &hit)) {
            r->craters[i++] = hit.point;
        }
    }
}

static void time_snapshots(gw_arena *arena, rewinding *r, const char *size)
{
    timing first = {.ours_ms = INFINITY, .peer_ms = INFINITY};
    gw_error error;
    for (int round = 0; round < 5; round++) {
        gw_free(r->terrain);
        gw_free(r->start);
        double start = now_ms();
        r->terrain = required(gw_make_terrain(r->level, NULL, &error), &error);
        double made = now_ms();
        r->start = required(gw_snapshot_terrain(r->terrain, &error), &error);
        first.ours_ms = fmin(first.ours_ms, now_ms() - made);
        first.peer_ms = fmin(first.peer_ms, made - start);
    }
    choose_craters(r);
    double later_ms = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        carve(r, 1);
        double start = now_ms();
        gw_free(required(gw_snapshot_terrain(r->terrain, &error), &error));
        later_ms = fmin(later_ms, now_ms() - start);
        roll_back(r);
    }
    print_row(gw_format_text(arena, "snapshot/%s", size), "gw_make_terrain", first,
              "the first, of %d chunks; one after a crater takes %.4f ms",
              gw_terrain_chunk_count(r->terrain), later_ms);
}

static void measure_delta(gw_arena *arena, rewinding *r, const char *size)
{
    gw_error error;
    roll_back(r);
    carve(r, CRATERS);
    gw_terrain_snapshot *end = required(gw_snapshot_terrain(r->terrain, &error), &error);
    gw_bytes *delta = required(gw_write_terrain_delta(r->terrain, r->start, end, &error), &error);
    gw_level *damaged = required(gw_level_of_terrain(r->level, r->terrain, &error), &error);
    gw_bytes *save = required(gw_export_level(damaged, GW_FORMAT_JSON, NULL, &error), &error);
    print_row(gw_format_text(arena, "delta/%s", size), "the full save",
              (timing){.ours_ms = (double)delta->size / 1024, .peer_ms = (double)save->size / 1024},
              "not times, but kilobytes after %d craters", CRATERS);
    void *results[] = {save, damaged, delta, end};
    for (int i = 0; i < GW_COUNT_OF(results); i++) {
        gw_free(results[i]);
    }
}

void bench_rollback(gw_arena *arena)
{
    static const int sides[][2] = {{1423, 1107}, {4500, 3500}};
    for (int i = 0; i < GW_COUNT_OF(sides); i++) {
        const char *size = gw_format_text(arena, "%dx%d", sides[i][0], sides[i][1]);
        gw_bytes png = cave_png(arena, sides[i][0], sides[i][1]);
        gw_error error;
        rewinding r = {.level =
                           required(gw_load_level_from_memory(png, NULL, NULL, &error), &error)};
        time_snapshots(arena, &r, size);
        make_edits(&r);
        print_row(gw_format_text(arena, "rollback/%s", size), "making the edits",
                  race(roll_back, make_edits, &r, ROUNDS), "%d craters", ROLLED_BACK);
        measure_delta(arena, &r, size);
        gw_free(r.start);
        gw_free(r.terrain);
        gw_free(r.level);
    }
}
