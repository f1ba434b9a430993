// What the benchmarks share. Each job is one function, listed in main.c, that prints its rows.
#pragma once

#include "base/array.h"
#include "base/job.h"

#include <groundwork/groundwork.h>

#define CORPUS PROJECT_FOLDER "/../shared/corpus"
#define BENCHMARKS (BUILD_FOLDER "/bench/groundwork_bench")
#define COMMAND (BUILD_FOLDER "/groundwork")

// Jobs are timed on one thread.
extern const gw_host one_thread;

// One side of a comparison. Where the two do the same work, it returns a measure of its result.
typedef double contender(void *context);

typedef struct timing {
    double ours_ms, peer_ms;
    double our_answer, peer_answer;
    double low_ratio, high_ratio; // the quartiles of single rounds' ratios; 0 if there was no race
} timing;

double now_ms(void);

// This thread's CPU time, for percentiles, which other processes would otherwise decide.
double thread_ms(void);

// Runs the two in turn, for at most 64 rounds, and keeps the best time of each.
timing race(contender *ours, contender *peer, void *context, int rounds);

// Ends the benchmarks unless the answers are within that share of each other.
void check_agreement(gw_arena *arena, const char *job, timing result, double share);

// Prints job, ours_ms, peer, peer_ms, ratio, its spread and the remark, with tabs between them.
void print_row(const char *job, const char *peer, timing result, const char *remark, ...)
    GW_PRINTF(4);

// Runs a program to its end, with its output discarded. Returns its peak memory in MB, and ends the
// benchmarks if it fails. The arguments end with NULL.
double run_program(const char *const *arguments);

// The most memory that was held at once. Its allocator is for one thread.
typedef struct memory_meter {
    size_t held, peak;
} memory_meter;

gw_allocator metered(memory_meter *meter);

// Whether the file is there. If not, it says on standard error that it is skipped.
bool has_input(const char *path);

// The paths that match a pattern of the shell's, in order. If none does, it says so too.
gw_string_array files_matching(gw_arena *arena, const char *pattern);

// The time that this share of the times do not pass. Sorts them.
double percentile(double *times, int count, double share);

// Ends the benchmarks with the error if there is no result.
void *required(void *result, const gw_error *error);

// Of all the level's art meshes.
int art_triangles(const gw_level *level);

// A Tiled map of a cave, `side` tiles each way. The format is "csv", "base64" or "json".
gw_bytes cave_map(gw_arena *arena, int side, const char *format);

void bench_triangulate(gw_arena *arena);
void bench_convex(gw_arena *arena);
void bench_union(gw_arena *arena);
void bench_svg(gw_arena *arena);
void bench_art(gw_arena *arena);
void bench_tiled(gw_arena *arena);
void bench_growth(gw_arena *arena);
void bench_refusal(gw_arena *arena);
void bench_crater(gw_arena *arena);
void bench_crater_art(gw_arena *arena);
void bench_crate(gw_arena *arena);
void bench_carve(gw_arena *arena);
void bench_platformer(gw_arena *arena);
void bench_sight(gw_arena *arena);
void bench_rollback(gw_arena *arena);
void bench_navigation(gw_arena *arena);
void bench_navigation_update(gw_arena *arena);
void bench_pixels(gw_arena *arena);
void bench_normals(gw_arena *arena);
void bench_biome(gw_arena *arena);
void bench_blast(gw_arena *arena);
void bench_islands(gw_arena *arena);
void bench_detail(gw_arena *arena);
void bench_sweeps(gw_arena *arena);
void bench_isosurface(gw_arena *arena);
void bench_simplify(gw_arena *arena);
void bench_noise(gw_arena *arena);
void bench_trace(gw_arena *arena);
void bench_reload(gw_arena *arena);
void bench_light(gw_arena *arena);
void bench_rays(gw_arena *arena);
void bench_light_growth(gw_arena *arena);
