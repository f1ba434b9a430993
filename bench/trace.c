// From a mask to simplified outlines, beside OpenCV.
#include "caves.h"
#include "opencv.h"
#include "polygons.h"

#define TOLERANCE 0.75 // a PNG's default

enum {
    WIDTH = 4096,
    HEIGHT = 2048,
};

typedef struct tracing {
    const uint8_t *mask;
    int our_points, peer_points;
} tracing;

static double our_tracing(void *context)
{
    tracing *t = context;
    gw_error error;
    gw_geometry_options options = gw_default_geometry_options();
    options.tolerance = TOLERANCE;
    gw_regions *regions = required(gw_trace(t->mask, WIDTH, HEIGHT, &options, &error), &error);
    double area = regions_area(*regions);
    t->our_points = 0;
    for (int i = 0; i < regions->count; i++) {
        for (int r = 0; r < regions->items[i].ring_count; r++) {
            t->our_points += regions->items[i].rings[r].count;
        }
    }
    gw_free(regions);
    return area;
}

static double peer_tracing(void *context)
{
    tracing *t = context;
    return opencv_traced_area(t->mask, WIDTH, HEIGHT, TOLERANCE, &t->peer_points);
}

// OpenCV's outlines run through the centres of the outermost pixels, and so enclose a little less.
void bench_trace(gw_arena *arena)
{
    tracing t = {.mask = cave_mask(arena, WIDTH, HEIGHT)};
    timing result = race(our_tracing, peer_tracing, &t, 30);
    check_agreement(arena, "trace", result, 0.025);
    print_row("trace", "OpenCV findContours and approxPolyDP", result,
              "%d x %d; %d points to the peer's %d", WIDTH, HEIGHT, t.our_points, t.peer_points);
}
