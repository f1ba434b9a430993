// Checks a brush, flattens it to a polygon, and finds the chunks that the polygon covers.
#include "terrain/edit/brush.h"

#include "base/limits.h"
#include "math/trig.h"

#define MOST_SQUARES 0x1p21

enum {
    MOST_QUARTER_STEPS = 4096
};

const char *gw_brush_fault(gw_brush brush)
{
    if (!brush.points || brush.count < 1) {
        return "the brush has no points; give at least one";
    }
    for (int i = 0; i < brush.count; i++) {
        if (!(fabs(brush.points[i].x) <= 0x1p40 && fabs(brush.points[i].y) <= 0x1p40)) {
            return "a point of the brush is not finite, or far beyond any level; check its numbers";
        }
    }
    if (!(brush.radius >= 0 && brush.radius <= GW_MOST_COORDINATE)) {
        return "the radius is negative, not finite or far beyond any level; check it";
    }
    return brush.count > 2 && brush.radius != 0 ? "a polygon cannot have a radius; give 0" : NULL;
}

// Two half circles. Those of a circle have a vertex on each axis, so craters are symmetric. A
// `margin` moves each vertex outwards, and leaves their number as it is.
static gw_vec2_array capsule(gw_arena *arena, gw_vec2 from, gw_vec2 to, double radius,
                             double tolerance, double margin)
{
    double half_step = gw_acos(1 - gw_least(tolerance / radius, 1));
    int steps = 2 * (int)gw_clamp(ceil(GW_PI / 4 / half_step), 2, MOST_QUARTER_STEPS);
    bool is_circle = gw_same_vec2(from, to);
    gw_vec2 ahead = is_circle ? (gw_vec2){1, 0} : gw_normalize(gw_sub(to, from));
    gw_transform turn = gw_rotation(gw_mul(gw_perp(ahead), -(radius + margin)));
    int half = steps + !is_circle;
    gw_vec2_array points = {GW_ALLOC(arena, gw_vec2, 2 * half), 2 * half, 2 * half};
    for (int i = 0; i < half; i++) {
        gw_vec2 spoke = gw_transform_vector(turn, gw_direction_degrees(180.0 * i / steps));
        points.items[i] = gw_add(to, spoke);
        points.items[half + i] = gw_sub(from, spoke);
    }
    return points;
}

// One step of Sutherland and Hodgman's clipping.
gw_vec2_array gw_clip_ring(gw_arena *arena, gw_vec2_array ring, gw_vec2 outwards, double limit)
{
    gw_vec2_array kept = {0};
    GW_RESERVE(arena, kept, ring.count + 4);
    for (int i = 0; i < ring.count; i++) {
        gw_vec2 a = ring.items[i];
        gw_vec2 b = ring.items[gw_after(i, ring.count)];
        double over_a = gw_dot(a, outwards) - limit;
        double over_b = gw_dot(b, outwards) - limit;
        if (over_a <= 0) {
            GW_PUSH(arena, kept, a);
        }
        if ((over_a <= 0) != (over_b <= 0)) {
            GW_PUSH(arena, kept, gw_lerp(a, b, over_a / (over_a - over_b)));
        }
    }
    return kept;
}

gw_ring gw_grown_brush_outline(gw_arena *arena, const gw_terrain *terrain, gw_brush brush,
                               double margin, gw_bounds box)
{
    gw_vec2_array ring = {0};
    if (brush.count > 2) {
        ring = (gw_vec2_array){GW_COPY(arena, gw_vec2, brush.points, brush.count), brush.count, 0};
    } else if (brush.radius > 0) {
        ring = capsule(arena, brush.points[0], brush.points[brush.count - 1], brush.radius,
                       gw_flattening_tolerance(terrain->grid, terrain->tolerance), margin);
    }
    if (!gw_bounds_contain(box, gw_bounds_of_points(ring.items, ring.count))) {
        ring = gw_clip_ring(arena, ring, (gw_vec2){1, 0}, box.max.x);
        ring = gw_clip_ring(arena, ring, (gw_vec2){0, 1}, box.max.y);
        ring = gw_clip_ring(arena, ring, (gw_vec2){-1, 0}, -box.min.x);
        ring = gw_clip_ring(arena, ring, (gw_vec2){0, -1}, -box.min.y);
    }
    return (gw_ring){ring.items, ring.count >= 3 ? ring.count : 0};
}

gw_ring gw_brush_outline(gw_arena *arena, const gw_terrain *terrain, gw_brush brush, gw_bounds box)
{
    return gw_grown_brush_outline(arena, terrain, brush, 0, box);
}

// The extent along x of what the outline has between two heights.
static gw_bounds slice(gw_ring outline, double top, double bottom)
{
    gw_bounds extent = GW_NO_BOUNDS;
    for (int i = 0; i < outline.count; i++) {
        gw_vec2 a = outline.points[i];
        gw_vec2 b = outline.points[gw_after(i, outline.count)];
        if (a.y >= top && a.y <= bottom) {
            extent = gw_bounds_include(extent, a);
        }
        for (int side = 0; side < 2; side++) {
            double y = side ? bottom : top;
            if ((a.y < y) != (b.y < y)) {
                extent = gw_bounds_include(extent, gw_lerp(a, b, (y - a.y) / (b.y - a.y)));
            }
        }
    }
    return extent;
}

gw_cell_array gw_cells_under(gw_arena *arena, const gw_terrain *terrain, gw_ring outline,
                             double margin)
{
    gw_cell_array cells = {0};
    if (outline.count == 0) {
        return cells;
    }
    double size = gw_chunk_size(terrain);
    gw_bounds all = gw_bounds_grow(gw_bounds_of_points(outline.points, outline.count), margin);
    for (int row = (int)floor(all.min.y / size); row * size <= all.max.y; row++) {
        gw_bounds extent = slice(outline, row * size - margin, (row + 1) * size + margin);
        if (gw_bounds_empty(extent)) {
            continue;
        }
        extent = gw_bounds_grow(extent, margin);
        if (cells.count + (extent.max.x - extent.min.x) / size > MOST_SQUARES) {
            gw_fail(arena, GW_OVER_LIMIT, GW_NOWHERE,
                    "the edit covers over %d chunks; make it smaller", (int)MOST_SQUARES);
        }
        for (int column = (int)floor(extent.min.x / size); column * size <= extent.max.x;
             column++) {
            GW_PUSH(arena, cells, (gw_cell){column, row});
        }
    }
    return cells;
}

// The point's outcode, as in Cohen and Sutherland's clipping: a bit for each side of the box that
// it lies beyond.
static int outcode(gw_bounds box, gw_vec2 point)
{
    return (point.x < box.min.x) | (point.x > box.max.x) << 1 | (point.y < box.min.y) << 2 |
           (point.y > box.max.y) << 3;
}

// A corner can be cut off if it and its neighbours are all beyond one side.
gw_ring gw_outline_near(gw_arena *arena, gw_ring outline, gw_bounds box)
{
    gw_vec2 *points = GW_ALLOC(arena, gw_vec2, outline.count);
    int count = 0;
    int kept_sides = 0;
    for (int i = 0; i < outline.count; i++) {
        int sides = outcode(box, outline.points[i]);
        if (!(kept_sides & sides & outcode(box, outline.points[gw_after(i, outline.count)]))) {
            points[count++] = outline.points[i];
            kept_sides = sides;
        }
    }
    return (gw_ring){points, count};
}
