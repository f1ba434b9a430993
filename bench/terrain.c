// Destruction: the time of one crater, and of many beside GEOS.
#include "caves.h"
#include "geos_polygon.h"
#include "polygons.h"

#include "base/file.h"
#include "base/text.h"
#include "math/random.h"
#include "math/trig.h"
#include "terrain/edit/brush.h"

#define JUNGLE CORPUS "/image/warmux/junglemountain/dseuss_fg.png"

enum {
    CRATERS = 2000,
    MEADOW_CRATERS = 200,
    RADIUS = 24,
    CIRCLES = 1000,
    HILL_POINTS = 20000,
    HILL_DEPTH = 600,
    ROUNDS = 5,
    CHUNK_SIZE = 64,
    COLUMNS = HILL_POINTS / CHUNK_SIZE + 1,
    ROWS = HILL_DEPTH / CHUNK_SIZE + 1,
};

static gw_terrain *terrain_of(const gw_level *level)
{
    gw_error error;
    gw_terrain_options options = gw_default_terrain_options();
    options.host = &one_thread;
    return required(gw_make_terrain(level, &options, &error), &error);
}

static void carve(gw_terrain *terrain, gw_vec2 center)
{
    gw_error error;
    gw_free(required(gw_carve(terrain, (gw_brush){&center, 1, RADIUS}, &error), &error));
}

// Every crater is on the surface, as a shell's would be. Returns the 99th percentile.
static double time_craters_in(gw_arena *arena, gw_level *level, int count, double *median)
{
    gw_terrain *terrain = terrain_of(level);
    double *times = GW_ALLOC(arena, double, count);
    gw_random random = {1};
    for (int i = 0; i < count;) {
        gw_vec2 aim = {gw_random_between(&random, 0, level->bounds.max.x), 0};
        aim.y = gw_random_between(&random, 0, level->bounds.max.y);
        gw_hit hit;
        if (gw_surface_near(terrain, aim, 100, &hit)) {
            double start = now_ms();
            carve(terrain, hit.point);
            times[i++] = now_ms() - start;
        }
    }
    gw_free(terrain);
    gw_free(level);
    *median = percentile(times, count, 0.5);
    return percentile(times, count, 0.99);
}

static double time_craters(gw_arena *arena, gw_bytes png, int count, double *median)
{
    gw_error error;
    gw_level *level = required(gw_load_level_from_memory(png, NULL, NULL, &error), &error);
    return time_craters_in(arena, level, count, median);
}

void bench_crater_art(gw_arena *arena)
{
    double slowest[2];
    double medians[2];
    for (int with_art = 0; with_art < 2; with_art++) {
        gw_error error;
        gw_load_options options = gw_default_load_options();
        options.art = with_art;
        gw_level *level = required(
            gw_load_level(PROJECT_FOLDER "/examples/levels/meadow.svg", &options, &error), &error);
        slowest[with_art] = time_craters_in(arena, level, MEADOW_CRATERS, &medians[with_art]);
    }
    print_row("crater-art", "the same without art",
              (timing){.ours_ms = slowest[1], .peer_ms = slowest[0]},
              "99th percentile on the meadow; medians %.3f and %.3f ms", medians[1], medians[0]);
}

void bench_crater(gw_arena *arena)
{
    gw_bytes large;
    if (!has_input(JUNGLE) || !gw_read_file(arena, JUNGLE, &large)) {
        large = cave_png(arena, 4500, 3500);
    }
    double medians[2];
    timing result = {.ours_ms = time_craters(arena, large, CRATERS, &medians[0])};
    result.peer_ms = time_craters(arena, cave_png(arena, 1423, 1107), CRATERS / 4, &medians[1]);
    print_row("crater", "a level a tenth the size", result,
              "99th percentile on 4500 x 3500 pixels; medians %.3f and %.3f ms", medians[0],
              medians[1]);
}

typedef struct hills {
    gw_level *level;
    gw_vec2 centers[CIRCLES];
    GEOSGeometry *circles[CIRCLES];
    gw_terrain *terrain, *fresh[ROUNDS];
    int round, peer_round;
    GEOSGeometry *chunks[ROUNDS][ROWS][COLUMNS]; // the peer's; NULL where there is no ground
} hills;

static double our_carving(void *context)
{
    hills *h = context;
    h->terrain = h->fresh[h->round++];
    for (int i = 0; i < CIRCLES; i++) {
        carve(h->terrain, h->centers[i]);
    }
    double area = 0;
    for (int id = 0; id < gw_terrain_chunk_count(h->terrain); id++) {
        const gw_terrain_chunk *chunk = gw_get_terrain_chunk(h->terrain, id);
        area += chunk ? regions_area((gw_regions){chunk->regions, chunk->region_count}) : 0;
    }
    return area;
}

// The peer gets the same chunks as our terrain has, before either is timed. None has a hole yet.
static void copy_chunks(gw_arena *arena, GEOSGeometry *chunks[ROWS][COLUMNS],
                        const gw_terrain *terrain)
{
    for (int id = 0; id < gw_terrain_chunk_count(terrain); id++) {
        const gw_terrain_chunk *chunk = gw_get_terrain_chunk(terrain, id);
        GEOSGeometry **parts = GW_ALLOC(arena, GEOSGeometry *, chunk->region_count);
        for (int i = 0; i < chunk->region_count; i++) {
            parts[i] = geos_polygon(chunk->regions[i].rings[0]);
        }
        chunks[chunk->row][chunk->column] =
            GEOSGeom_createCollection(GEOS_MULTIPOLYGON, parts, (unsigned)chunk->region_count);
    }
}

static int chunk_at(double place, int count)
{
    return (int)gw_clamp(place / CHUNK_SIZE, 0, count - 1);
}

static double peer_carving(void *context)
{
    hills *h = context;
    GEOSGeometry *(*chunks)[COLUMNS] = h->chunks[h->peer_round++];
    for (int i = 0; i < CIRCLES; i++) {
        gw_vec2 at = h->centers[i];
        for (int y = chunk_at(at.y - RADIUS, ROWS); y <= chunk_at(at.y + RADIUS, ROWS); y++) {
            for (int x = chunk_at(at.x - RADIUS, COLUMNS); x <= chunk_at(at.x + RADIUS, COLUMNS);
                 x++) {
                GEOSGeometry *old = chunks[y][x];
                if (old) {
                    chunks[y][x] = GEOSDifference(old, h->circles[i]);
                    GEOSGeom_destroy(old);
                }
            }
        }
    }
    double total = 0;
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        double area = 0;
        GEOSGeometry *chunk = chunks[i / COLUMNS][i % COLUMNS];
        total += chunk && GEOSArea(chunk, &area) ? area : 0;
    }
    return total;
}

static double hill_height(double x)
{
    return 300 + 120 * gw_direction(x / 310).y + 40 * gw_direction(x / 47).y +
           3 * gw_direction(x / 3).y;
}

void bench_carve(gw_arena *arena)
{
    gw_buffer svg = {.arena = arena};
    gw_append_format(&svg, "<svg width='%d' height='%d'><path d='M%d %dH0", HILL_POINTS, HILL_DEPTH,
                     HILL_POINTS, HILL_DEPTH);
    for (int x = 0; x <= HILL_POINTS; x++) {
        gw_append_format(&svg, "L%d %.4f", x, hill_height(x));
    }
    gw_append(&svg, "z'/></svg>");
    gw_error error;
    hills *h = GW_ZEROED(arena, hills, 1);
    h->level = required(
        gw_load_level_from_memory((gw_bytes){svg.data, svg.size}, NULL, NULL, &error), &error);
    double start = now_ms();
    for (int i = 0; i < ROUNDS; i++) {
        h->terrain = h->fresh[i] = terrain_of(h->level);
    }
    double making_ms = (now_ms() - start) / ROUNDS;
    initGEOS(NULL, NULL);
    for (int i = 0; i < ROUNDS; i++) {
        copy_chunks(arena, h->chunks[i], h->fresh[i]);
    }
    gw_random random = {1};
    for (int i = 0; i < CIRCLES; i++) {
        double x = gw_random_between(&random, 0, HILL_POINTS);
        h->centers[i] = (gw_vec2){x, hill_height(x) + gw_random_between(&random, -10, 40)};
        h->circles[i] =
            geos_polygon(gw_brush_outline(arena, h->terrain, (gw_brush){&h->centers[i], 1, RADIUS},
                                          gw_bounds_grow(h->level->bounds, 99)));
    }
    timing result = race(our_carving, peer_carving, h, ROUNDS);
    check_agreement(arena, "carve", result, 1e-5);
    print_row("carve", "GEOS, in the same chunks", result,
              "%d circles out of %d vertices; ours with colliders, in a terrain that took %.0f ms "
              "to make",
              CIRCLES, h->level->bodies[0]->regions[0].rings[0].count, making_ms);
    for (int i = 0; i < CIRCLES; i++) {
        GEOSGeom_destroy(h->circles[i]);
    }
    for (int i = 0; i < ROUNDS * ROWS * COLUMNS; i++) {
        GEOSGeom_destroy(h->chunks[i / COLUMNS / ROWS][i / COLUMNS % ROWS][i % COLUMNS]);
    }
    finishGEOS();
    for (int i = 0; i < ROUNDS; i++) {
        gw_free(h->fresh[i]);
    }
    gw_free(h->level);
}
