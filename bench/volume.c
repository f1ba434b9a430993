// Voxels: a biome from its recipe, blasts, marching cubes beside VTK, and noise beside stb_perlin.
#include "volume.h"

#include "base/file.h"
#include "base/text.h"
#include "math/random.h"
#include "volume/surface/remesh.h"

#include <stdio.h>
#include <stdlib.h>

#include <stb/stb_perlin.h>

enum {
    BLASTS = 2000,
    ISOSURFACE_SIDE = 256,
    NOISE_POINTS = 1 << 20,
};

gw_level *run_recipe(const char *text, const gw_host *host)
{
    gw_error error;
    return required(gw_run_recipe((gw_bytes){text, strlen(text)}, NULL, host, &error), &error);
}

static gw_volume *volume_of(const gw_level *level, bool smooth, const gw_host *host)
{
    gw_error error;
    gw_volume_options options = gw_default_volume_options();
    options.smooth = smooth;
    options.host = host;
    return required(gw_make_volume(level, &options, &error), &error);
}

void remesh(gw_volume *volume)
{
    gw_error error;
    gw_free(required(gw_remesh_volume(volume, &error), &error));
}

int triangles_of(const gw_volume *volume)
{
    int count = 0;
    for (int id = 0; id < gw_volume_chunk_count(volume); id++) {
        count += gw_get_volume_chunk(volume, id)->triangle_count;
    }
    return count;
}

const char *biome(gw_arena *arena, const char *name, int side)
{
    gw_bytes file = {"", 0};
    gw_read_file(arena, gw_format_text(arena, PROJECT_FOLDER "/examples/biomes/%s.json", name),
                 &file);
    const char *size = strstr(file.data, "\"size\"");
    if (!size) {
        gw_fail(arena, GW_BAD_INPUT, (gw_place){.object = name}, "the example has no size");
    }
    return gw_format_text(arena, "%.*s\"size\": [%d, 128, %d%s",
                          (int)(size - (const char *)file.data), (const char *)file.data, side,
                          side, strchr(size, ']'));
}

typedef struct biome_run {
    const char *recipe;
    memory_meter memory;
} biome_run;

static double make_biome(const char *recipe, const gw_host *host)
{
    gw_level *level = run_recipe(recipe, host);
    gw_volume *volume = volume_of(level, false, host);
    gw_free(level);
    remesh(volume);
    int triangles = triangles_of(volume);
    gw_free(volume);
    return triangles;
}

static double biome_alone(void *context)
{
    biome_run *run = context;
    return make_biome(run->recipe, &(gw_host){.allocator = metered(&run->memory), .threads = 1});
}

static double biome_in_two(void *context)
{
    return make_biome(((biome_run *)context)->recipe, &(gw_host){.threads = 2});
}

void bench_biome(gw_arena *arena)
{
    static const char *const names[] = {"hills", "islands", "grotto", "mesas"};
    for (int i = 0; i < GW_COUNT_OF(names); i++) {
        biome_run run = {.recipe = biome(arena, names[i], 256)};
        timing result = race(biome_in_two, biome_alone, &run, 7);
        check_agreement(arena, names[i], result, 0);
        print_row(gw_format_text(arena, "biome/%s", names[i]), "ours on one thread, not two",
                  result, "256 x 128 x 256 generated and meshed: %.0f facets, peak memory %.1f MB",
                  result.our_answer, (double)run.memory.peak / (1 << 20));
    }
}

// The 99th percentile of a shell's edit and remesh together. `mean` is that of the remesh alone.
static double time_blasts(gw_arena *arena, const gw_level *level, bool smooth, bool whole_chunks,
                          double *mean)
{
    gw_volume *volume = volume_of(level, smooth, &one_thread);
    remesh(volume);
    gw_vec3 size = gw_volume_size(volume);
    double *times = GW_ALLOC(arena, double, BLASTS);
    gw_random random = {1};
    gw_error error;
    *mean = 0;
    for (int i = 0; i < BLASTS;) {
        gw_vec3 from = {(float)gw_random_between(&random, 0, size.x), size.y, 0};
        from.z = (float)gw_random_between(&random, 0, size.z);
        gw_volume_hit hit;
        if (gw_cast_volume_ray(volume, from, (gw_vec3){from.x, 0, from.z}, &hit)) {
            double start = now_ms();
            gw_free(required(gw_carve_volume(volume, (gw_capsule){hit.point, hit.point, 6}, &error),
                             &error));
            if (whole_chunks) {
                gw_coarsen_marks(volume->mesh);
            }
            double carved = now_ms();
            remesh(volume);
            *mean += (now_ms() - carved) / BLASTS;
            times[i++] = now_ms() - start;
        }
    }
    gw_free(volume);
    return percentile(times, BLASTS, 0.99);
}

static double best_blasts(gw_arena *arena, const gw_level *level, bool smooth, bool whole_chunks,
                          double *mean)
{
    double best = *mean = INFINITY;
    for (int round = 0; round < 3; round++) {
        double its_mean;
        best = fmin(best, time_blasts(arena, level, smooth, whole_chunks, &its_mean));
        *mean = fmin(*mean, its_mean);
    }
    return best;
}

void bench_blast(gw_arena *arena)
{
    gw_level *small = run_recipe(biome(arena, "hills", 256), NULL);
    gw_level *large = run_recipe(biome(arena, "hills", 810), NULL);
    for (int smooth = 0; smooth < 2; smooth++) {
        const char *job = smooth ? "blast/smooth" : "blast/faceted";
        timing means = {0};
        timing worst = {.ours_ms = best_blasts(arena, small, smooth, false, &means.ours_ms)};
        best_blasts(arena, small, smooth, true, &means.peer_ms);
        print_row(job, "remeshing its chunks", means, "the mean remesh after a blast of radius 6");
        worst.peer_ms = best_blasts(arena, large, smooth, false, &means.peer_ms);
        print_row(gw_format_text(arena, "%s-99", job), "a world ten times the size", worst,
                  "99th percentile of the edit and its remesh together");
    }
    gw_free(small);
    gw_free(large);
}

static const char *write_densities(gw_arena *arena, const gw_volume *volume)
{
    const int side = ISOSURFACE_SIDE + 2;
    uint8_t *bytes = GW_ALLOC(arena, uint8_t, side * side * side);
    for (int i = 0; i < side * side * side; i++) {
        bytes[i] =
            gw_density_at(volume, (gw_ijk){i % side - 1, i / side % side - 1, i / side / side - 1});
    }
    const char *path = BUILD_FOLDER "/bench/densities.raw";
    gw_write_file(arena, path, (gw_bytes){bytes, (size_t)(side * side * side)});
    return path;
}

void bench_isosurface(gw_arena *arena)
{
    gw_level *level = run_recipe(
        "{\"size\": [256, 256, 256], \"procedures\": [{\"type\": \"heightmap\", \"base\": 30, "
        "\"amplitude\": 22, \"wavelength\": 80}, {\"type\": \"noise\", \"threshold\": 0.53}]}",
        NULL);
    timing result = {.ours_ms = INFINITY};
    gw_error error;
    gw_volume_options options = gw_default_volume_options();
    options.smooth = true;
    options.host = &one_thread;
    for (int round = 0; round < 7; round++) {
        double start = now_ms();
        gw_volume *volume = required(gw_make_volume(level, &options, &error), &error);
        gw_free(required(gw_remesh_volume(volume, &error), &error));
        result.ours_ms = fmin(result.ours_ms, now_ms() - start);
        result.our_answer = triangles_of(volume);
        gw_free(volume);
    }
    FILE *peer = popen(gw_format_text(arena, "/usr/bin/python3 '%s/bench/flying_edges.py' '%s' %d",
                                      PROJECT_FOLDER, write_densities(arena, level->volume),
                                      ISOSURFACE_SIDE + 2),
                       "r");
    char line[100] = "";
    if (peer && fgets(line, sizeof line, peer)) {
        char *rest;
        result.peer_ms = strtod(line, &rest);
        result.peer_answer = strtod(rest, NULL);
    }
    if (peer) {
        pclose(peer);
    }
    gw_free(level);
    check_agreement(arena, "isosurface", result, 0.002);
    print_row("isosurface", "VTK Flying Edges", result, "256 cubed, with normals: %.0f triangles",
              result.our_answer);
}

// The context is three arrays of coordinates, and one of values. The two kinds of noise differ, so
// their values are not compared.
static double our_noise(void *context)
{
    float *x = context;
    gw_noise(x, x + NOISE_POINTS, x + 2 * NOISE_POINTS, NOISE_POINTS, 1, x + 3 * NOISE_POINTS);
    return x[4 * NOISE_POINTS - 1];
}

static double peer_noise(void *context)
{
    float *x = context;
    for (int i = 0; i < NOISE_POINTS; i++) {
        x[3 * NOISE_POINTS + i] =
            stb_perlin_noise3(x[i], x[NOISE_POINTS + i], x[2 * NOISE_POINTS + i], 0, 0, 0);
    }
    return x[4 * NOISE_POINTS - 1];
}

void bench_noise(gw_arena *arena)
{
    float *numbers = GW_ALLOC(arena, float, 4 * NOISE_POINTS);
    for (int i = 0; i < NOISE_POINTS; i++) {
        numbers[i] = (float)(i & 127) * 0.11F;
        numbers[NOISE_POINTS + i] = (float)(i >> 7 & 127) * 0.11F;
        numbers[2 * NOISE_POINTS + i] = (float)(i >> 14) * 0.11F;
    }
    timing result = race(our_noise, peer_noise, numbers, 9);
    print_row("noise", "stb_perlin", result, "%.0f million points a second, to the peer's %.0f",
              NOISE_POINTS / result.ours_ms / 1e3, NOISE_POINTS / result.peer_ms / 1e3);
}
