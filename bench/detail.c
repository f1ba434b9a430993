// Large hills with levels of detail, smooth borders and ambient occlusion: their triangles and
// memory beside full detail, and what a blast and a moving eye cost.
#include "volume.h"

#include "base/text.h"
#include "math/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DETAIL_DISTANCE 64.0F

enum {
    SIDE = 1024,
    EYE_HEIGHT = 40,
    BLASTS = 2000,
    FRAMES = 1500,
};

static gw_volume *detailed_volume(const gw_level *level, bool smooth, const gw_host *host)
{
    gw_error error;
    gw_volume_options options = gw_default_volume_options();
    options.smooth = smooth;
    options.smooth_borders = options.occlusion = true;
    options.host = host;
    gw_volume *volume = required(gw_make_volume(level, &options, &error), &error);
    gw_set_volume_viewer(volume, (gw_vec3){SIDE / 2.0F, EYE_HEIGHT, SIDE / 2.0F}, DETAIL_DISTANCE);
    return volume;
}

// Unlike getrusage, this does not count what the parent held before it started this process.
static double peak_megabytes(void)
{
    FILE *status = fopen("/proc/self/status", "r");
    double peak = NAN;
    for (char line[200]; status && fgets(line, sizeof line, status);) {
        peak = strncmp(line, "VmHWM:", 6) == 0 ? strtod(line + 6, NULL) * 1024 / 1e6 : peak;
    }
    if (status) {
        fclose(status);
    }
    return peak;
}

// The level is kept, as by a game that can restart.
static void draw(gw_arena *arena, void *way)
{
    gw_error error;
    gw_level *level = run_recipe(biome(arena, "hills", SIDE), NULL);
    gw_volume *volume = strcmp(way, "full") == 0
                            ? required(gw_make_volume(level, NULL, &error), &error)
                            : detailed_volume(level, strcmp(way, "smooth") == 0, NULL);
    double start = now_ms();
    remesh(volume);
    double time = now_ms() - start;
    printf("%f %d %f\n", time, triangles_of(volume), peak_megabytes());
    gw_free(volume);
    gw_free(level);
}

int draw_alone(const char *way)
{
    return !gw_run(NULL, NULL, draw, (void *)way);
}

typedef struct drawing_cost {
    double ms, triangles, megabytes;
} drawing_cost;

static drawing_cost cost_of_drawing(gw_arena *arena, const char *way)
{
    FILE *child = popen(gw_format_text(arena, "'%s' --draw %s", BENCHMARKS, way), "r");
    char line[100] = "";
    bool has_answered = child && fgets(line, sizeof line, child);
    if (!child || pclose(child) != 0 || !has_answered) {
        gw_fail(arena, GW_BAD_INPUT, (gw_place){.object = way}, "drawing the hills failed");
    }
    char *rest = line;
    drawing_cost cost;
    cost.ms = strtod(rest, &rest);
    cost.triangles = strtod(rest, &rest);
    cost.megabytes = strtod(rest, &rest);
    return cost;
}

// The 99th percentile of a blast with its remesh, within a square of that side round the eye.
static double time_blasts(gw_arena *arena, gw_volume *volume, double side, int count)
{
    double *times = GW_ALLOC(arena, double, count);
    gw_random random = {1};
    gw_error error;
    for (int i = 0; i < count;) {
        gw_vec3 from = {(float)(SIDE + gw_random_between(&random, -side, side)) / 2, 128, 0};
        from.z = (float)(SIDE + gw_random_between(&random, -side, side)) / 2;
        gw_volume_hit hit;
        if (gw_cast_volume_ray(volume, from, (gw_vec3){from.x, 0, from.z}, &hit)) {
            double start = now_ms();
            gw_free(required(gw_carve_volume(volume, (gw_capsule){hit.point, hit.point, 6}, &error),
                             &error));
            remesh(volume);
            times[i++] = now_ms() - start;
        }
    }
    return percentile(times, count, 0.99);
}

// The same of a frame's change of levels, while the eye flies at 20 m/s.
static double time_flight(gw_arena *arena, gw_volume *volume, int *most_triangles)
{
    double *times = GW_ALLOC(arena, double, FRAMES);
    for (int frame = 0; frame < FRAMES; frame++) {
        float way = (float)frame / 3;
        gw_vec3 eye = {SIDE / 2.0F + 0.8F * way, EYE_HEIGHT, SIDE / 2.0F + 0.6F * way};
        double start = now_ms();
        gw_set_volume_viewer(volume, eye, DETAIL_DISTANCE);
        remesh(volume);
        times[frame] = now_ms() - start;
        *most_triangles = gw_max(*most_triangles, triangles_of(volume));
    }
    return percentile(times, FRAMES, 0.99);
}

void bench_detail(gw_arena *arena)
{
    drawing_cost full = cost_of_drawing(arena, "full");
    gw_level *level = run_recipe(biome(arena, "hills", SIDE), NULL);
    for (int smooth = 0; smooth < 2; smooth++) {
        const char *way = smooth ? "smooth" : "faceted";
        drawing_cost ours = cost_of_drawing(arena, way);
        print_row(gw_format_text(arena, "detail/%s", way), "plain facets in full detail",
                  (timing){.ours_ms = ours.ms, .peer_ms = full.ms},
                  "1024 x 128 x 1024: %.0f triangles in %.0f MB, to %.0f in %.0f MB",
                  ours.triangles, ours.megabytes, full.triangles, full.megabytes);
        timing blasts = {.ours_ms = INFINITY, .peer_ms = INFINITY};
        double flight = INFINITY;
        int most_triangles = 0;
        for (int round = 0; round < 3; round++) {
            gw_volume *volume = detailed_volume(level, smooth, &one_thread);
            remesh(volume);
            flight = fmin(flight, time_flight(arena, volume, &most_triangles));
            gw_free(volume);
            volume = detailed_volume(level, smooth, &one_thread);
            remesh(volume);
            blasts.ours_ms =
                fmin(blasts.ours_ms, time_blasts(arena, volume, 2 * DETAIL_DISTANCE, BLASTS / 4));
            blasts.peer_ms = fmin(blasts.peer_ms, time_blasts(arena, volume, SIDE, BLASTS));
            gw_free(volume);
        }
        print_row(gw_format_text(arena, "detail/%s-99", way), "blasts anywhere", blasts,
                  "a blast near the eye, with its remesh. A frame in flight takes %.2f ms, and has "
                  "at most %d triangles",
                  flight, most_triangles);
    }
    gw_free(level);
}
