// The union of many overlapping polygons, beside GEOS's.
#include "geos_polygon.h"
#include "polygons.h"

#include "math/random.h"
#include "math/trig.h"
#include "math/vector.h"

enum {
    SIDES = 32
};

typedef struct discs {
    gw_shape *shapes;
    int count;
    GEOSGeometry *collection;
} discs;

static double our_union(void *context)
{
    gw_error error;
    gw_regions *regions = required(
        gw_overlay(((discs *)context)->shapes, ((discs *)context)->count, NULL, &error), &error);
    double area = regions_area(*regions);
    gw_free(regions);
    return area;
}

static double peer_union(void *context)
{
    GEOSGeometry *whole = GEOSUnaryUnion(((discs *)context)->collection);
    double area = 0;
    GEOSArea(whole, &area);
    GEOSGeom_destroy(whole);
    return area;
}

// The square grows with the count, so that the discs always overlap as much.
static void time_union(gw_arena *arena, const char *job, int count, int rounds)
{
    double side = 40.96 * sqrt(count);
    initGEOS(NULL, NULL);
    gw_random random = {1};
    discs d = {.shapes = GW_ZEROED(arena, gw_shape, count), .count = count};
    GEOSGeometry **polygons = GW_ALLOC(arena, GEOSGeometry *, count);
    for (int s = 0; s < count; s++) {
        gw_vec2 center = {gw_random_between(&random, 0, side), 0};
        center.y = gw_random_between(&random, 0, side);
        double radius = gw_random_between(&random, 10, 40);
        gw_vec2 *points = GW_ALLOC(arena, gw_vec2, SIDES);
        for (int i = 0; i < SIDES; i++) {
            points[i] = gw_mul_add(center, radius, gw_direction(2 * GW_PI * i / SIDES));
        }
        gw_ring ring = {points, SIDES};
        d.shapes[s] = (gw_shape){.rings = GW_COPY(arena, gw_ring, &ring, 1), .ring_count = 1};
        polygons[s] = geos_polygon(ring);
    }
    d.collection = GEOSGeom_createCollection(GEOS_MULTIPOLYGON, polygons, (unsigned)count);
    timing result = race(our_union, peer_union, &d, rounds);
    GEOSGeom_destroy(d.collection);
    finishGEOS();
    check_agreement(arena, job, result, 1e-6);
    print_row(job, "GEOS", result, "%d polygons of %d sides, covering %.0f%% of their square",
              count, SIDES, 100 * result.our_answer / (side * side));
}

void bench_union(gw_arena *arena)
{
    time_union(arena, "union", 10000, 3);
    time_union(arena, "union/small", 100, 30);
}
