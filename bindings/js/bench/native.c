// The native side of bench.js. It prints the best time of one job, in milliseconds.
//
//   web_native load SOURCE | write SOURCE | carve SOURCE
//   web_native overlay | triangulate     of the rings on standard input
#include <groundwork/groundwork.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS = 15,
    CRATERS = 200,
    MOST_NUMBERS = 1 << 22,
};

static const gw_host one_thread = {.threads = 1};
static gw_error error;

static void *required(void *result)
{
    if (!result) {
        fprintf(stderr, "%s\n", error.text);
        exit(1);
    }
    return result;
}

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + (double)now.tv_nsec / 1e6;
}

static gw_level *load(const char *path)
{
    gw_load_options options = gw_default_load_options();
    options.host = &one_thread;
    return required(gw_load_level(path, &options, &error));
}

// The package hands a level over as its JSON and its saved volume, so writing those is the same
// work.
static double time_load(const char *path, bool writes)
{
    double start = now_ms();
    gw_level *level = load(path);
    if (writes) {
        gw_free(required(gw_write_level(level, &one_thread, &error)));
    }
    if (writes && level->volume) {
        gw_free(required(gw_write_volume(level->volume, &error)));
    }
    gw_free(level);
    return now_ms() - start;
}

static double time_carve(const char *path)
{
    gw_level *level = load(path);
    gw_terrain_options options = gw_default_terrain_options();
    options.host = &one_thread;
    gw_terrain *terrain = required(gw_make_terrain(level, &options, &error));
    double start = now_ms();
    for (int i = 0; i < CRATERS; i++) {
        gw_vec2 at = {level->bounds.max.x * (i * 37 % 100) / 100,
                      level->bounds.max.y * (0.5 + (i * 61 % 97) / 194.0)};
        gw_free(required(gw_carve(terrain, (gw_brush){&at, 1, 16}, &error)));
    }
    double time = (now_ms() - start) / CRATERS;
    gw_free(terrain);
    gw_free(level);
    return time;
}

// Standard input is doubles: each ring's count of points, and then their coordinates.
static gw_shape read_shape(void)
{
    static double numbers[MOST_NUMBERS];
    static gw_ring rings[MOST_NUMBERS / 8];
    size_t count = fread(numbers, sizeof *numbers, MOST_NUMBERS, stdin);
    gw_shape shape = {.rings = rings};
    for (size_t i = 0; i < count; i += 1 + 2 * (size_t)numbers[i]) {
        rings[shape.ring_count++] = (gw_ring){(const gw_vec2 *)&numbers[i + 1], (int)numbers[i]};
    }
    return shape;
}

static double time_kernel(const gw_shape *shape, bool triangulate)
{
    gw_geometry_options options = gw_default_geometry_options();
    options.host = &one_thread;
    double start = now_ms();
    gw_regions *regions = required(gw_overlay(shape, 1, &options, &error));
    start = triangulate ? now_ms() : start;
    for (int i = 0; triangulate && i < regions->count; i++) {
        gw_free(required(gw_triangulate(&regions->items[i], &options, &error)));
    }
    gw_free(regions);
    return now_ms() - start;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        return 2;
    }
    gw_shape shape = argc == 2 ? read_shape() : (gw_shape){0};
    double best = 1e300;
    for (int round = 0; round < ROUNDS; round++) {
        double time = argc == 2                       ? time_kernel(&shape, argv[1][0] == 't')
                      : strcmp(argv[1], "carve") == 0 ? time_carve(argv[2])
                                                      : time_load(argv[2], argv[1][0] == 'w');
        best = time < best ? time : best;
    }
    printf("%g\n", best);
    return 0;
}
