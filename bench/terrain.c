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
    RADIUS = 24,
    CIRCLES = 1000,
    HILL_POINTS = 20000,
    ROUNDS = 5,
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
static double time_craters(gw_arena *arena, gw_bytes png, int count, double *median)
{
    gw_error error;
    gw_level *level = required(gw_load_level_from_memory(png, NULL, NULL, &error), &error);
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

void bench_crater(gw_arena *arena)
{
    gw_bytes large;
    if (!gw_read_file(arena, JUNGLE, &large)) {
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
    int round;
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

static double peer_carving(void *context)
{
    const hills *h = context;
    GEOSGeometry *solid = geos_polygon(h->level->bodies[0]->regions[0].rings[0]);
    for (int i = 0; i < CIRCLES; i++) {
        GEOSGeometry *carved = GEOSDifference(solid, h->circles[i]);
        GEOSGeom_destroy(solid);
        solid = carved;
    }
    double area = 0;
    GEOSArea(solid, &area);
    GEOSGeom_destroy(solid);
    return area;
}

static double hill_height(double x)
{
    return 300 + 120 * gw_direction(x / 310).y + 40 * gw_direction(x / 47).y +
           3 * gw_direction(x / 3).y;
}

void bench_carve(gw_arena *arena)
{
    gw_buffer svg = {.arena = arena};
    gw_append_format(&svg, "<svg width='%d' height='600'><path d='M%d 600H0", HILL_POINTS,
                     HILL_POINTS);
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
    print_row("carve", "GEOS", result,
              "%d circles out of %d vertices; ours with colliders, in a terrain that took %.0f ms "
              "to make",
              CIRCLES, h->level->bodies[0]->regions[0].rings[0].count, making_ms);
    for (int i = 0; i < CIRCLES; i++) {
        GEOSGeom_destroy(h->circles[i]);
    }
    finishGEOS();
    for (int i = 0; i < ROUNDS; i++) {
        gw_free(h->fresh[i]);
    }
    gw_free(h->level);
}
