// The free space is where the obstacles' raw offset curves have a winding number of 0.
//
// A tile sees only stretches of outline, which come into the box of its surroundings and leave it.
// Each is closed along the outside of that box, too far away for the closing edges' offset to reach
// the tile. Within the box those rings wind as the whole outlines do, but for a constant, and the
// depth at the probe tells what that is.
//
// Curves are cut at the tile's sides before they are snapped. So two tiles find the same point
// where a curve crosses their seam, whatever else they hold.
#include "navigation/mesh/free_space.h"

#include "base/sort.h"
#include "geometry/overlay/winding_sum.h"
#include "geometry/raster/stairs.h"
#include "geometry/reshape/offset.h"
#include "terrain/edit/brush.h"

#include <assert.h>

typedef struct offsetter {
    gw_arena *arena;
    const gw_surroundings *near;
    gw_bounds tile; // in grid steps, like all else here
    gw_offset_style style;
    double pixel;     // the side of one, if their stairs are to be smoothed; else 0
    double smoothing; // in those pixels
    gw_vec2_array ring, curve;
    gw_point_array snapped;
    gw_weighted_rings curves;
    int depth; // the constant
} offsetter;

int gw_obstacle_reach(const gw_navigation *navigation)
{
    double overshoot = gw_least(navigation->tolerance, navigation->radius / 2);
    double pixel = gw_obstacle_pixel_size(navigation->obstacles);
    return (int)gw_least((navigation->radius + overshoot + pixel) * navigation->grid.scale + 8,
                         GW_GRID_LIMIT);
}

// The edges in an order that depends on nothing but their ends.
static gw_keyed *sort_edges(gw_arena *arena, gw_segment_array edges)
{
    gw_keyed *order = GW_ALLOC(arena, gw_keyed, edges.count);
    for (int i = 0; i < edges.count; i++) {
        order[i] = (gw_keyed){gw_sweep_key(edges.items[i].b), i};
    }
    gw_sort_keyed(arena, order, edges.count);
    for (int i = 0; i < edges.count; i++) {
        order[i].key = gw_sweep_key(edges.items[order[i].index].a);
    }
    gw_sort_keyed(arena, order, edges.count);
    return order;
}

// For each edge in that order, the place of the one that follows it, or GW_NONE. Where several meet
// any pairing would do, but the sharpest left turn makes the fewest joins.
static int *link_edges(gw_arena *arena, gw_segment_array edges, const gw_keyed *order,
                       bool *follows_another)
{
    int *next = GW_ALLOC(arena, int, edges.count);
    for (int i = 0; i < edges.count; i++) {
        gw_segment edge = edges.items[order[i].index];
        uint64_t key = gw_sweep_key(edge.b);
        int best = GW_NONE;
        for (int j = gw_find_keyed(order, edges.count, key); j < edges.count && order[j].key == key;
             j++) {
            if (!follows_another[j] &&
                (best == GW_NONE ||
                 gw_turns_further_left(edge.a, edge.b, edges.items[order[j].index].b,
                                       edges.items[order[best].index].b))) {
                best = j;
            }
        }
        next[i] = best;
        if (best != GW_NONE) {
            follows_another[best] = true;
        }
    }
    return next;
}

// Adds a point, unless it repeats the last. It takes the place of one that it goes straight past.
static void extend_ring(offsetter *o, gw_vec2 point)
{
    int count = o->ring.count;
    if (count > 0 && gw_same_vec2(point, o->ring.items[count - 1])) {
        return;
    }
    if (count > 1) {
        gw_vec2 in = gw_sub(o->ring.items[count - 1], o->ring.items[count - 2]);
        gw_vec2 out = gw_sub(point, o->ring.items[count - 1]);
        o->ring.count -= gw_cross(in, out) == 0 && gw_dot(in, out) > 0;
    }
    GW_PUSH(o->arena, o->ring, point);
}

// Which side of the box a point lies beyond, going anticlockwise from that at low y.
static int side_beyond(gw_grid_box box, gw_vec2 point)
{
    return point.y < box.low.y ? 0 : point.x > box.high.x ? 1 : point.y > box.high.y ? 2 : 3;
}

// Goes from the ring's last point to its first, past the corners of the box that lie between them.
static void close_around_box(offsetter *o)
{
    gw_grid_box box = o->near->box;
    gw_vec2 corners[4] = {{box.low.x, box.low.y},
                          {box.high.x, box.low.y},
                          {box.high.x, box.high.y},
                          {box.low.x, box.high.y}}; // side i leaves corner i
    int from = side_beyond(box, o->ring.items[o->ring.count - 1]);
    int to = side_beyond(box, o->ring.items[0]);
    if (from == (to + 1) % 4) {
        extend_ring(o, corners[from]);
    } else {
        for (int side = from; side != to; side = (side + 1) % 4) {
            extend_ring(o, corners[(side + 1) % 4]);
        }
    }
}

static int winding_about(gw_vec2_array ring, gw_vec2 point)
{
    int winding = 0;
    for (int i = 0; i < ring.count; i++) {
        winding += gw_winding_of_edge(ring.items[i], ring.items[gw_after(i, ring.count)], point);
    }
    return winding;
}

// Replaces the steps of pixels among the ring's first `count` points, and keeps those after them.
static void smooth_stairs(offsetter *o, int count, bool is_loop)
{
    gw_borders line = {0};
    for (int i = 0; i < count; i++) {
        GW_PUSH(o->arena, line.points,
                gw_snap((gw_grid){o->pixel, 1 / o->pixel}, o->ring.items[i]));
    }
    GW_PUSH(o->arena, line.lines, (gw_span){0, count});
    GW_PUSH(o->arena, line.is_loop, is_loop);
    gw_smooth_stairs(o->arena, &line, o->smoothing);
    gw_vec2_array stairs = o->ring;
    o->ring = (gw_vec2_array){0};
    for (int i = 0; i < line.points.count; i++) {
        extend_ring(o, gw_mul(gw_as_vector(line.points.items[i]), o->pixel / 2));
    }
    for (int i = count; i < stairs.count; i++) {
        extend_ring(o, stairs.items[i]);
    }
}

static gw_vec2_array clip_to_box(gw_arena *arena, gw_vec2_array ring, gw_bounds box)
{
    gw_bounds extent = gw_bounds_of_points(ring.items, ring.count);
    if (!gw_bounds_overlap(extent, box)) {
        return (gw_vec2_array){0};
    }
    ring =
        extent.min.x < box.min.x ? gw_clip_ring(arena, ring, (gw_vec2){-1, 0}, -box.min.x) : ring;
    ring = extent.max.x > box.max.x ? gw_clip_ring(arena, ring, (gw_vec2){1, 0}, box.max.x) : ring;
    ring =
        extent.min.y < box.min.y ? gw_clip_ring(arena, ring, (gw_vec2){0, -1}, -box.min.y) : ring;
    return extent.max.y > box.max.y ? gw_clip_ring(arena, ring, (gw_vec2){0, 1}, box.max.y) : ring;
}

// Takes a stretch of outline with both its ends, which are the same if it is a loop.
static void add_offset_curve(offsetter *o)
{
    int count = o->ring.count;
    bool is_loop = gw_same_vec2(o->ring.items[0], o->ring.items[count - 1]);
    if (!is_loop) {
        close_around_box(o);
    }
    o->depth -= winding_about(o->ring, o->near->probe);
    if (o->pixel > 0) {
        smooth_stairs(o, count, is_loop);
    }
    assert(o->ring.count > 0);
    o->ring.count -= gw_same_vec2(o->ring.items[0], o->ring.items[o->ring.count - 1]);
    if (o->ring.count < 2) {
        return;
    }
    gw_raw_offset(o->arena, &o->curve, (gw_ring){o->ring.items, o->ring.count}, &o->style);
    gw_vec2_array within = clip_to_box(o->arena, o->curve, o->tile);
    o->snapped.count = 0;
    for (int i = 0; i < within.count; i++) {
        GW_PUSH(o->arena, o->snapped, gw_snap((gw_grid){1, 1}, within.items[i]));
    }
    if (within.count >= 3) {
        gw_add_weighted_ring(&o->curves, o->snapped.items, within.count, -1);
    }
}

// First the stretches that have ends, and then what is left, which is loops.
static void add_offset_curves(offsetter *o)
{
    gw_segment_array edges = o->near->edges;
    const gw_keyed *order = sort_edges(o->arena, edges);
    bool *follows_another = GW_ZEROED(o->arena, bool, edges.count);
    bool *is_taken = GW_ZEROED(o->arena, bool, edges.count);
    const int *next = link_edges(o->arena, edges, order, follows_another);
    for (int loops = 0; loops < 2; loops++) {
        for (int first = 0; first < edges.count; first++) {
            if (is_taken[first] || follows_another[first] != loops) {
                continue;
            }
            o->ring.count = 0;
            extend_ring(o, gw_as_vector(edges.items[order[first].index].a));
            for (int i = first; i != GW_NONE && !is_taken[i]; i = next[i]) {
                is_taken[i] = true;
                extend_ring(o, gw_as_vector(edges.items[order[i].index].b));
            }
            add_offset_curve(o);
        }
    }
}

gw_area gw_free_space(gw_arena *arena, const gw_navigation *navigation, gw_grid_box tile,
                      const gw_surroundings *near)
{
    gw_grid grid = navigation->grid;
    offsetter o = {.arena = gw_arena_open(arena),
                   .near = near,
                   .tile = {gw_as_vector(tile.low), gw_as_vector(tile.high)},
                   .depth = near->depth};
    o.curves.arena = o.arena;
    double tolerance = navigation->tolerance;
    double pixel = gw_obstacle_pixel_size(navigation->obstacles);
    if (pixel > 4 * grid.step && GW_MOST_SMOOTHING * tolerance >= GW_LEAST_SMOOTHING * pixel) {
        o.pixel = pixel * grid.scale;
        o.smoothing = GW_MOST_SMOOTHING * gw_least(tolerance / pixel, 1);
        tolerance -= o.smoothing * pixel;
    }
    // However small the agent, the two sides of a line must not be snapped together.
    o.style = gw_round_offset(gw_most(navigation->radius * grid.scale, 2),
                              gw_flattening_tolerance(grid, tolerance) * grid.scale);
    add_offset_curves(&o);
    gw_point corners[4] = {
        tile.low, {tile.high.x, tile.low.y}, tile.high, {tile.low.x, tile.high.y}};
    gw_add_weighted_ring(&o.curves, corners, 4, 1 - o.depth);
    gw_area space = gw_positive_area(arena, &o.curves);
    gw_arena_close(o.arena);
    return space;
}
