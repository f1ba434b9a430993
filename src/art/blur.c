// A Gaussian blur, as triangles. What is blurred varies little within one standard deviation, so it
// is painted onto a grid of about that step, blurred there, and given back as the grid's squares.
#include "art/painter.h"

#include "base/limits.h"

enum {
    SAMPLES = 4,          // along each side of a square
    MARGIN = 3,           // squares, to hold what spreads
    MOST_SQUARES = 20000, // a blur that needs more is too slight for its shape to be worth them
};

// The binomial kernel, the squares' own width and interpolation add up to about this deviation.
#define DEVIATION_IN_STEPS 1.1

// Premultiplied colours, row after row. The first is at `origin`.
typedef struct raster {
    gw_rgba *colors;
    int columns, rows;
    gw_vec2 origin;
    double step;
} raster;

static raster make_raster(gw_arena *arena, int columns, int rows, gw_vec2 origin, double step)
{
    return (raster){GW_ZEROED(arena, gw_rgba, columns * rows), columns, rows, origin, step};
}

static gw_rgba add_weighted(gw_rgba sum, double weight, gw_rgba color)
{
    return (gw_rgba){sum.r + weight * color.r, sum.g + weight * color.g, sum.b + weight * color.b,
                     sum.a + weight * color.a};
}

// Returns how many samples it painted. Those on a top or left edge count as inside.
static int paint_triangle(raster *r, const gw_corner corners[3])
{
    gw_vec2 p[3];
    for (int i = 0; i < 3; i++) {
        p[i] = gw_mul(gw_sub(corners[i].point, r->origin), 1 / r->step);
    }
    gw_bounds bounds = gw_bounds_of_points(p, 3);
    int count = 0;
    for (int y = (int)ceil(bounds.min.y); y < bounds.max.y; y++) {
        gw_corner ends[2];
        int found = 0;
        for (int i = 0; i < 3; i++) {
            int next = gw_after(i, 3);
            int a = p[i].y < p[next].y ? i : next, b = i + next - a;
            if (p[a].y <= y && y < p[b].y) {
                double t = (y - p[a].y) / (p[b].y - p[a].y);
                ends[found++ % 2] = (gw_corner){gw_lerp(p[a], p[b], t),
                                                gw_mix_rgba(corners[a].color, corners[b].color, t)};
            }
        }
        if (found != 2) {
            continue;
        }
        gw_corner left = ends[ends[1].point.x < ends[0].point.x];
        gw_corner right = ends[ends[1].point.x >= ends[0].point.x];
        for (int x = (int)ceil(left.point.x); x < right.point.x; x++, count++) {
            double t = (x - left.point.x) / (right.point.x - left.point.x);
            gw_rgba color = gw_premultiplied(gw_mix_rgba(left.color, right.color, t));
            gw_rgba *sample = &r->colors[y * r->columns + x];
            *sample = add_weighted(color, 1 - color.a, *sample);
        }
    }
    return count;
}

// Blurs along the rows and makes columns of them, so twice blurs both ways.
static raster blur_and_transpose(gw_arena *arena, const raster *r)
{
    static const double weights[] = {1 / 16.0, 4 / 16.0, 6 / 16.0, 4 / 16.0, 1 / 16.0};
    raster blurred = make_raster(arena, r->rows, r->columns, r->origin, r->step);
    for (int y = 0; y < r->rows; y++) {
        for (int x = 0; x < r->columns; x++) {
            gw_rgba *sum = &blurred.colors[x * r->rows + y];
            for (int k = gw_max(x - 2, 0); k <= gw_min(x + 2, r->columns - 1); k++) {
                *sum = add_weighted(*sum, weights[k - x + 2], r->colors[y * r->columns + k]);
            }
        }
    }
    return blurred;
}

// A corner that is transparent takes the hue of the others.
static void add_rectangle(gw_arena *arena, gw_corner_array *result, const raster *r, int left,
                          int right, int top)
{
    const int xs[] = {left, right, right, left}, ys[] = {top, top, top + 1, top + 1};
    gw_rgba sum = {0, 0, 0, 0};
    for (int i = 0; i < 4; i++) {
        sum = add_weighted(sum, 1, r->colors[ys[i] * r->columns + xs[i]]);
    }
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < GW_COUNT_OF(order) && sum.a > 1 / 255.0; i++) {
        int x = xs[order[i]], y = ys[order[i]];
        gw_rgba color = gw_straight(add_weighted(r->colors[y * r->columns + x], 1e-6, sum));
        GW_PUSH(arena, *result,
                (gw_corner){gw_mul_add(r->origin, r->step, (gw_vec2){x, y}), color});
    }
}

// Squares are joined along a row while its colours stay the same.
static gw_corner_array triangles_of(gw_arena *arena, const raster *r, double tolerance)
{
    gw_corner_array result = {0};
    for (int y = 0; y + 1 < r->rows; y++) {
        const gw_rgba *upper = r->colors + (size_t)y * (size_t)r->columns;
        const gw_rgba *lower = upper + r->columns;
        for (int left = 0, right; left + 1 < r->columns; left = right) {
            right = left;
            while (right + 1 < r->columns &&
                   gw_rgba_distance(upper[left], upper[right + 1]) <= tolerance &&
                   gw_rgba_distance(lower[left], lower[right + 1]) <= tolerance) {
                right++;
            }
            right = gw_max(right, left + 1);
            add_rectangle(arena, &result, r, left, right, y);
        }
    }
    return result;
}

bool gw_blur_triangles(gw_painter *painter, gw_corner_array *triangles, double deviation)
{
    gw_bounds bounds = gw_bounds_of_corners(*triangles);
    double step = deviation / DEVIATION_IN_STEPS;
    gw_vec2 size = gw_mul(gw_sub(bounds.max, bounds.min), 1 / step);
    size = (gw_vec2){ceil(size.x) + 2 * MARGIN + 1, ceil(size.y) + 2 * MARGIN + 1};
    if (gw_bounds_empty(bounds) || !(deviation > 2 * painter->quality.tolerance) ||
        !(gw_length(bounds.min) + deviation < GW_MOST_COORDINATE) ||
        !(size.x * size.y <= MOST_SQUARES)) {
        return false;
    }
    gw_arena *scratch = gw_arena_open(painter->scratch);
    gw_vec2 origin = gw_bounds_grow(bounds, MARGIN * step).min;
    raster grid = make_raster(scratch, (int)size.x, (int)size.y, origin, step);
    // Each point of the grid is the mean of the samples round it.
    raster fine = make_raster(scratch, SAMPLES * grid.columns, SAMPLES * grid.rows,
                              gw_mul_add(origin, 0.5 * step * (1.0 / SAMPLES - 1), (gw_vec2){1, 1}),
                              step / SAMPLES);
    gw_spend_on_art(painter, size.x * size.y / 2);
    for (int i = 0; i < triangles->count; i += 3) {
        gw_spend_on_art(painter, paint_triangle(&fine, &triangles->items[i]) / 64.0);
    }
    for (int y = 0; y < fine.rows; y++) {
        for (int x = 0; x < fine.columns; x++) {
            gw_rgba *mean = &grid.colors[y / SAMPLES * grid.columns + x / SAMPLES];
            *mean =
                add_weighted(*mean, 1.0 / (SAMPLES * SAMPLES), fine.colors[y * fine.columns + x]);
        }
    }
    raster turned = blur_and_transpose(scratch, &grid);
    raster blurred = blur_and_transpose(scratch, &turned);
    *triangles = triangles_of(painter->passing, &blurred, painter->quality.color_tolerance);
    gw_arena_close(scratch);
    return true;
}
