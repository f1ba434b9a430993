// groundwork_bench [JOB...] times Groundwork beside its peers: all jobs, or those that are named.
#include "bench.h"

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
    {"svg", bench_svg},
    {"growth", bench_growth},
};

static void run_job(gw_arena *arena, void *context)
{
    ((const job *)context)->run(arena);
}

int main(int argc, char **argv)
{
    puts("job\tours_ms\tpeer\tpeer_ms\tratio\tremark");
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
