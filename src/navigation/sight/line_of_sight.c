// Whether a point is inside an occluder, and whether a segment crosses one.
//
// A vertex that lies exactly on a segment's line counts as being on one side of it, and always the
// same. So no segment slips between two edges that share it.
#include "navigation/sight/occluders.h"

#include "terrain/query/surface.h"

#define NUDGE 0.01

// 1 if going from `from` to `to` enters the edge's solid, -1 if it leaves, and 0 if it passes by.
static int crossing(const gw_occluding_edge *edge, gw_vec2 from, gw_vec2 to)
{
    gw_vec2 way = gw_sub(to, from);
    if ((gw_cross(way, gw_sub(edge->a, from)) > 0) == (gw_cross(way, gw_sub(edge->b, from)) > 0)) {
        return 0;
    }
    gw_vec2 along = gw_sub(edge->b, edge->a);
    return (gw_cross(along, gw_sub(to, edge->a)) > 0) -
           (gw_cross(along, gw_sub(from, edge->a)) > 0);
}

static bool is_on_surface(const gw_occluders *occluders, gw_vec2 point)
{
    gw_bounds box = gw_bounds_grow((gw_bounds){point, point}, GW_ON_SURFACE);
    gw_cell_range range = gw_tiles_within(&occluders->tiles, box);
    GW_EACH_CELL (cell, range) {
        const gw_occluder_tile *tile = gw_tile_in(&occluders->tiles, cell);
        for (int i = 0; tile && i < tile->edge_count; i++) {
            gw_vec2 a = tile->edges[i].a, b = tile->edges[i].b;
            if (gw_bounds_overlap(gw_bounds_of_segment(a, b), box) &&
                gw_distance_to_segment(point, a, b) < GW_ON_SURFACE) {
                return true;
            }
        }
    }
    return false;
}

static bool is_inside(const gw_occluders *occluders, gw_vec2 point)
{
    const gw_occluder_tile *tile = gw_tile_in(
        &occluders->tiles, gw_cells_holding(occluders->tiles.size, (gw_bounds){point, point}).low);
    int depth = tile ? tile->depth : 0;
    for (int i = 0; tile && i < tile->edge_count; i++) {
        depth += tile->edges[i].is_line ? 0 : crossing(&tile->edges[i], tile->probe, point);
    }
    return depth > 0;
}

bool gw_place_eye(const gw_occluders *occluders, gw_vec2 *eye)
{
    if (!is_on_surface(occluders, *eye)) {
        return !is_inside(occluders, *eye);
    }
    static const gw_vec2 ways[] = {{0, -1},      {-1, 0},     {1, 0},      {0, 1},
                                   {-0.6, -0.8}, {0.6, -0.8}, {-0.6, 0.8}, {0.6, 0.8}};
    for (int i = 0; i < GW_COUNT_OF(ways); i++) {
        gw_vec2 moved = gw_mul_add(*eye, NUDGE, ways[i]);
        if (!is_on_surface(occluders, moved) && !is_inside(occluders, moved)) {
            *eye = moved;
            return true;
        }
    }
    return false;
}

// Around the part of a segment that lies within a square's range of x.
static gw_bounds part_in_column(gw_vec2 from, gw_vec2 to, gw_bounds square)
{
    gw_vec2 way = gw_sub(to, from);
    if (way.x == 0) {
        return gw_bounds_of_segment(from, to);
    }
    double first = gw_clamp((square.min.x - from.x) / way.x, 0, 1);
    double last = gw_clamp((square.max.x - from.x) / way.x, 0, 1);
    return gw_bounds_of_segment(gw_lerp(from, to, first), gw_lerp(from, to, last));
}

bool gw_line_of_sight(const gw_occluders *occluders, gw_vec2 from, gw_vec2 to)
{
    if (!gw_usable_point(from) || !gw_usable_point(to) || !gw_place_eye(occluders, &from) ||
        !gw_place_eye(occluders, &to)) {
        return false;
    }
    if (to.x < from.x || (to.x == from.x && to.y < from.y)) { // so that grazing is mutual
        gw_vec2 swapped = from;
        from = to;
        to = swapped;
    }
    const gw_live_tiles *tiles = &occluders->tiles;
    gw_cell_range all =
        gw_tiles_within(tiles, gw_bounds_grow(gw_bounds_of_segment(from, to), GW_ON_SURFACE));
    for (gw_cell cell = all.low; cell.column <= all.high.column; cell.column++) {
        gw_bounds part = part_in_column(from, to, gw_tile_square(tiles, cell));
        gw_cell_range strip = gw_tiles_within(tiles, gw_bounds_grow(part, GW_ON_SURFACE));
        for (cell.row = strip.low.row; cell.row <= strip.high.row; cell.row++) {
            const gw_occluder_tile *tile = gw_tile_in(tiles, cell);
            for (int i = 0; tile && i < tile->edge_count; i++) {
                if (crossing(&tile->edges[i], from, to) != 0) {
                    return false;
                }
            }
        }
    }
    return true;
}
