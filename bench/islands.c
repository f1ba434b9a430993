// Blasts that cut things loose: the edit, its search and its remesh; then a take and a stamp.
#include "volume.h"

#include "base/text.h"
#include "math/random.h"

#include <math.h>

enum {
    BLASTS = 1000,
    MOST_SHOTS = 300 * BLASTS, // for a world may be shot away before that
    ROUNDS = 3,
};

typedef GW_ARRAY(double) times;

typedef struct barrage {
    times blasts, freeing_blasts, takes, stamps;
} barrage;

// Level shots meet trunks, pillars and cliffs, and so free far more than shots from above.
static bool aim(const gw_volume *volume, gw_random *random, gw_volume_hit *hit)
{
    gw_vec3 size = gw_volume_size(volume);
    gw_vec3 from = {(float)gw_random_between(random, 0, size.x), 0, 0};
    from.y = (float)gw_random_between(random, 0, size.y);
    from.z = (float)gw_random_between(random, 0, size.z);
    gw_vec3 to = {from.x + (float)gw_random_between(random, -40, 40), from.y, 0};
    to.z = from.z + (float)gw_random_between(random, -40, 40);
    return gw_volume_material_at(volume, from) == GW_EMPTY &&
           gw_cast_volume_ray(volume, from, to, hit);
}

// It is stamped on its side, on whatever lies below it.
static void drop(gw_arena *arena, gw_volume *volume, gw_vec3 inside, barrage *into)
{
    gw_error error;
    double start = now_ms();
    gw_volume_report *taken = required(gw_take_island(volume, inside, &error), &error);
    GW_PUSH(arena, into->takes, now_ms() - start);
    const gw_island *island = taken->island;
    gw_volume_hit hit = {.point = {island->center.x, 0, island->center.z}};
    gw_cast_volume_ray(volume, island->center, hit.point, &hit);
    start = now_ms();
    gw_quat turn = {0.1F, 0.2F, 0.7F, 0.7F};
    gw_free(required(gw_stamp_volume(volume, island->voxels, hit.point, turn, &error), &error));
    GW_PUSH(arena, into->stamps, now_ms() - start);
    gw_free(taken);
}

static barrage fire(gw_arena *arena, const gw_level *level)
{
    gw_error error;
    gw_volume_options options = gw_default_volume_options();
    options.host = &one_thread;
    gw_volume *volume = required(gw_make_volume(level, &options, &error), &error);
    remesh(volume);
    barrage result = {0};
    gw_random random = {1};
    for (int shot = 0; shot < MOST_SHOTS && result.blasts.count < BLASTS; shot++) {
        gw_volume_hit hit;
        if (!aim(volume, &random, &hit)) {
            continue;
        }
        double start = now_ms();
        gw_volume_report *report = required(
            gw_carve_volume(volume, (gw_capsule){hit.point, hit.point, 6}, &error), &error);
        remesh(volume);
        double spent = now_ms() - start;
        GW_PUSH(arena, result.blasts, spent);
        if (report->loose_count > 0) {
            GW_PUSH(arena, result.freeing_blasts, spent);
        }
        for (int i = 0; i < report->loose_count; i++) {
            drop(arena, volume, report->loose[i]->inside, &result);
        }
        gw_free(report);
        remesh(volume);
    }
    gw_free(volume);
    return result;
}

static double share_of(times measured, double share)
{
    return measured.count > 0 ? percentile(measured.items, measured.count, share) : NAN;
}

// The round whose 99th percentile is best.
static barrage best_barrage(gw_arena *arena, const char *name, int side)
{
    gw_level *level = run_recipe(biome(arena, name, side), NULL);
    barrage best = fire(arena, level);
    for (int round = 1; round < ROUNDS; round++) {
        barrage next = fire(arena, level);
        best = share_of(next.blasts, 0.99) < share_of(best.blasts, 0.99) ? next : best;
    }
    gw_free(level);
    return best;
}

static void print_share(const char *job, times small, times large, double share, const char *what)
{
    print_row(job, "a world ten times the size",
              (timing){.ours_ms = share_of(small, share), .peer_ms = share_of(large, share)},
              "%s, of %d and %d", what, small.count, large.count);
}

void bench_islands(gw_arena *arena)
{
    static const char *const names[] = {"hills", "mesas", "islands", "grotto"};
    for (int i = 0; i < GW_COUNT_OF(names); i++) {
        bool is_grotto = i == 3; // which would be over the limit of vertices
        barrage small = best_barrage(arena, names[i], is_grotto ? 160 : 256);
        barrage large = best_barrage(arena, names[i], is_grotto ? 506 : 810);
        const char *job = gw_format_text(arena, "islands/%s", names[i]);
        print_share(gw_format_text(arena, "%s-99", job), small.blasts, large.blasts, 0.99,
                    "99th percentile of a blast, its search and its remesh");
        print_share(gw_format_text(arena, "%s-freeing", job), small.freeing_blasts,
                    large.freeing_blasts, 0.5, "the median of those that free an island");
        print_share(gw_format_text(arena, "%s-take", job), small.takes, large.takes, 0.9,
                    "90th percentile of a take");
        print_share(gw_format_text(arena, "%s-stamp", job), small.stamps, large.stamps, 0.9,
                    "90th percentile of a stamp");
    }
}
