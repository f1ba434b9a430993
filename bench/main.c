// groundwork_bench [JOB...] times Groundwork beside its peers: all jobs, or those that are named.
#include "volume.h"

#include <stdio.h>
#include <string.h>

typedef struct job {
    const char *name;
    void (*run)(gw_arena *arena);
} job;

static const job jobs[] = {
    {"tiled", bench_tiled}, // first, while this process is small, for it measures memory
    {"triangulate", bench_triangulate},
    {"convex", bench_convex},
    {"union", bench_union},
    {"carve", bench_carve},
    {"trace", bench_trace},
    {"reload", bench_reload},
    {"light", bench_light},
    {"rays", bench_rays},
    {"light-growth", bench_light_growth},
    {"crater", bench_crater},
    {"crater-art", bench_crater_art},
    {"crate", bench_crate},
    {"platformer", bench_platformer},
    {"sight", bench_sight},
    {"rollback", bench_rollback},
    {"navigation", bench_navigation},
    {"navigation-update", bench_navigation_update},
    {"pixels", bench_pixels},
    {"normals", bench_normals},
    {"biome", bench_biome},
    {"detail", bench_detail},
    {"sweeps", bench_sweeps},
    {"isosurface", bench_isosurface},
    {"simplify", bench_simplify},
    {"noise", bench_noise},
    {"svg", bench_svg},
    {"art", bench_art},
    {"growth", bench_growth},
    {"refusal", bench_refusal},
    {"blast", bench_blast},
    {"islands", bench_islands},
};

static void run_job(gw_arena *arena, void *context)
{
    ((const job *)context)->run(arena);
}

// Jobs that measure memory run this as a process of its own.
static int load_alone(const char *path)
{
    gw_error error;
    gw_load_options options = gw_default_load_options();
    options.host = &one_thread;
    gw_free(required(gw_load_level(path, &options, &error), &error));
    return 0;
}

static bool is_job(const char *name)
{
    bool is_listed = false;
    for (int j = 0; j < GW_COUNT_OF(jobs); j++) {
        is_listed = is_listed || strcmp(name, jobs[j].name) == 0;
    }
    return is_listed;
}

int main(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], "--load") == 0) {
        return load_alone(argv[2]);
    }
    if (argc == 3 && strcmp(argv[1], "--draw") == 0) {
        return draw_alone(argv[2]);
    }
    for (int i = 1; i < argc; i++) {
        if (!is_job(argv[i])) {
            fprintf(stderr, "there is no job named '%s'; bench/main.c lists them\n", argv[i]);
            return 2;
        }
    }
    puts("job\tours_ms\tpeer\tpeer_ms\tratio\tspread\tremark");
    for (int j = 0; j < GW_COUNT_OF(jobs); j++) {
        job chosen = jobs[j];
        bool wanted = argc == 1;
        for (int i = 1; i < argc; i++) {
            wanted = wanted || strcmp(argv[i], chosen.name) == 0;
        }
        gw_error error;
        if (wanted && !gw_run(NULL, &error, run_job, &chosen)) {
            fprintf(stderr, "%s\n", error.text);
            return 1;
        }
    }
    return 0;
}
