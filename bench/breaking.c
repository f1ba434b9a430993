// Breaking bodies: the time to carve a tumbling crate, and to shatter one.
#include "bench.h"

#include "math/random.h"
#include "math/trig.h"
#include "math/vector.h"

enum {
    CRATES = 500,
    SHARDS = 12,
};

typedef enum blow {
    BITE,
    HALVE,
    SHATTER,
} blow;

static const char drawing[] =
    "<svg xmlns='http://www.w3.org/2000/svg' width='400' height='300'>"
    "<rect y='280' width='400' height='20'/>"
    "<rect x='100' y='100' width='64' height='64' data-name='crate dynamic' fill='#b84'"
    " stroke='#642' stroke-width='3'/></svg>";

// Each is a whole crate at a new angle. Returns the median.
static double time_crates(gw_arena *arena, bool with_art, blow kind)
{
    gw_error error;
    gw_load_options load = gw_default_load_options();
    load.art = with_art;
    gw_bytes text = {drawing, sizeof drawing - 1};
    gw_level *level = required(gw_load_level_from_memory(text, NULL, &load, &error), &error);
    gw_terrain_options options = gw_default_terrain_options();
    options.host = &one_thread;
    gw_random random = {1};
    double *times = GW_ALLOC(arena, double, CRATES);
    for (int i = 0; i < CRATES; i++) {
        gw_terrain *terrain = required(gw_make_terrain(level, &options, &error), &error);
        gw_pose pose = {{200, 150}, gw_random_between(&random, 0, 2 * GW_PI)};
        gw_set_body_pose(terrain, 1, &pose);
        gw_vec2 at = gw_add(pose.position, (gw_vec2){32, 0});
        gw_vec2 across[] = {{200, 50}, {200, 250}};
        gw_brush brush = kind == BITE ? (gw_brush){&at, 1, 20} : (gw_brush){across, 2, 6};
        double start = now_ms();
        gw_edit_report *report =
            required(kind == SHATTER ? gw_shatter_body(terrain, 1, at, SHARDS, (uint32_t)i, &error)
                                     : gw_carve_body(terrain, 1, brush, &error),
                     &error);
        times[i] = now_ms() - start;
        if (report->body_change_count == 0) {
            gw_fail(arena, GW_BAD_INPUT, GW_NOWHERE, "the brush missed the crate");
        }
        gw_free(report);
        gw_free(terrain);
    }
    gw_free(level);
    return percentile(times, CRATES, 0.5);
}

void bench_crate(gw_arena *arena)
{
    static const char *const remarks[] = {"a bite out of a 2 m crate", "the crate carved in two",
                                          "the crate in a dozen shards"};
    for (blow kind = BITE; kind <= SHATTER; kind++) {
        timing result = {.ours_ms = time_crates(arena, true, kind),
                         .peer_ms = time_crates(arena, false, kind)};
        print_row("crate", "the same without art", result, "median; %s", remarks[kind]);
    }
}
