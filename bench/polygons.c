#include "polygons.h"

#include "base/file.h"
#include "base/json_reader.h"
#include "geometry/grid.h"
#include "math/random.h"
#include "math/trig.h"
#include "math/vector.h"

double ring_area(const gw_vec2 *points, int count)
{
    double area = 0;
    for (int i = 0; i < count; i++) {
        area += gw_cross(points[i], points[gw_after(i, count)]) / 2;
    }
    return area;
}

double regions_area(gw_regions regions)
{
    double area = 0;
    for (int i = 0; i < regions.count; i++) {
        for (int r = 0; r < regions.items[i].ring_count; r++) {
            area += ring_area(regions.items[i].rings[r].points, regions.items[i].rings[r].count);
        }
    }
    return area;
}

static void read_rings(gw_arena *arena, const char *path, gw_vec2_array *points,
                       gw_span_array *rings)
{
    gw_bytes text;
    gw_read_file(arena, path, &text);
    gw_json json = gw_json_open(arena, text, path);
    for (gw_json_enter_list(&json); gw_json_next_item(&json);) {
        int first = points->count;
        for (gw_json_enter_list(&json); gw_json_next_item(&json);) {
            double xy[2] = {0};
            gw_json_enter_list(&json);
            for (int axis = 0; gw_json_next_item(&json); axis = 1) {
                xy[axis] = gw_json_number(&json);
            }
            GW_PUSH(arena, *points, (gw_vec2){xy[0], xy[1]});
        }
        GW_PUSH(arena, *rings, (gw_span){first, points->count - first});
    }
}

static void fit(gw_vec2_array points)
{
    gw_bounds bounds = gw_bounds_of_points(points.items, points.count);
    double size = gw_most(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    bool whole = size < 1e6;
    for (int i = 0; i < points.count; i++) {
        gw_vec2 p = points.items[i];
        whole = whole && p.x == floor(p.x) && p.y == floor(p.y);
    }
    for (int i = 0; i < points.count && !whole; i++) {
        points.items[i] = gw_mul(gw_sub(points.items[i], bounds.min), 4096 / size);
    }
}

static gw_regions filled(gw_arena *arena, gw_vec2_array points, gw_span_array spans)
{
    gw_ring *rings = GW_ALLOC(arena, gw_ring, spans.count);
    for (int r = 0; r < spans.count; r++) {
        rings[r] = (gw_ring){points.items + spans.items[r].first, spans.items[r].count};
    }
    gw_error error;
    gw_shape shape = {rings, spans.count, GW_FILL_EVEN_ODD, GW_UNION, 0};
    gw_regions *regions = required(gw_overlay(&shape, 1, NULL, &error), &error);
    gw_arena_defer(arena, gw_free, regions);
    return *regions;
}

// A coast: a circle whose radius takes a random walk.
static gw_regions island(gw_arena *arena, int count)
{
    gw_random random = {(uint64_t)count};
    gw_vec2_array points = {0};
    double radius = 1500;
    for (int i = 0; i < count; i++) {
        radius = gw_clamp(radius + gw_random_between(&random, -30, 30), 1000, 2000);
        GW_PUSH(arena, points, gw_mul(gw_direction(2 * GW_PI * i / count), radius));
    }
    return filled(arena, points, (gw_span_array){&(gw_span){0, count}, 1, 1});
}

polygon_list load_polygons(gw_arena *arena, const char *pattern)
{
    polygon_list polygons = {0};
    gw_string_array paths = files_matching(arena, pattern);
    for (int i = 0; i < paths.count; i++) {
        gw_vec2_array points = {0};
        gw_span_array rings = {0};
        read_rings(arena, paths.items[i], &points, &rings);
        if (points.count > 100) {
            fit(points);
            gw_regions regions = filled(arena, points, rings);
            if (regions.count > 0) {
                GW_PUSH(arena, polygons, regions);
            }
        }
    }
    for (int count = 200; paths.count == 0 && count < 5000; count *= 2) {
        GW_PUSH(arena, polygons, island(arena, count));
    }
    return polygons;
}
