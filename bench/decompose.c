// Triangles and convex pieces, beside CGAL's.
#include "cgal.h"
#include "polygons.h"

#include <math.h>

static double our_triangles(void *context)
{
    const gw_regions *regions = context;
    double count = 0;
    for (int r = 0; r < regions->count; r++) {
        gw_error error;
        gw_triangles *triangles =
            required(gw_triangulate(&regions->items[r], NULL, &error), &error);
        count += triangles->count;
        gw_free(triangles);
    }
    return count;
}

static double peer_triangles(void *context)
{
    const gw_regions *regions = context;
    double count = 0;
    for (int r = 0; r < regions->count; r++) {
        count += cgal_triangulate(&regions->items[r]);
    }
    return count;
}

void bench_triangulate(gw_arena *arena)
{
    polygon_list polygons = load_polygons(arena, CORPUS "/polygons/*.json");
    timing mean = {.ours_ms = 1, .peer_ms = 1, .low_ratio = 1, .high_ratio = 1};
    for (int i = 0; i < polygons.count; i++) {
        timing one = race(our_triangles, peer_triangles, &polygons.items[i], 15);
        check_agreement(arena, "triangulate", one, 0);
        mean.ours_ms *= pow(one.ours_ms, 1.0 / polygons.count);
        mean.peer_ms *= pow(one.peer_ms, 1.0 / polygons.count);
        mean.low_ratio *= pow(one.low_ratio, 1.0 / polygons.count);
        mean.high_ratio *= pow(one.high_ratio, 1.0 / polygons.count);
    }
    print_row("triangulate", "CGAL constrained Delaunay", mean, "geometric mean of %d polygons",
              polygons.count);
}

typedef struct cutting {
    polygon_list polygons;
    int our_count, peer_count;
} cutting;

static double our_pieces(void *context)
{
    cutting *c = context;
    gw_geometry_options options = gw_default_geometry_options();
    options.pixels_per_meter = 1;
    options.host = &one_thread;
    double area = 0;
    c->our_count = 0;
    for (int i = 0; i < c->polygons.count; i++) {
        gw_regions regions = c->polygons.items[i];
        gw_error error;
        gw_pieces *pieces =
            required(gw_convex_pieces(regions.items, regions.count, &options, &error), &error);
        for (int p = 0; p < pieces->count; p++) {
            area += ring_area(pieces->items[p].points, pieces->items[p].count);
        }
        c->our_count += pieces->count;
        gw_free(pieces);
    }
    return area;
}

static double peer_pieces(void *context)
{
    cutting *c = context;
    double area = 0;
    c->peer_count = 0;
    for (int i = 0; i < c->polygons.count; i++) {
        for (int r = 0; r < c->polygons.items[i].count; r++) {
            int count;
            area += cgal_convex_pieces(c->polygons.items[i].items[r].rings[0], &count);
            c->peer_count += count;
        }
    }
    return area;
}

void bench_convex(gw_arena *arena)
{
    cutting c = {.polygons = load_polygons(arena, CORPUS "/polygons/simple/*.json")};
    timing result = race(our_pieces, peer_pieces, &c, 15);
    check_agreement(arena, "convex", result, 1e-3);
    print_row("convex", "CGAL Greene", result, "%d pieces to the peer's %d", c.our_count,
              c.peer_count);
}
