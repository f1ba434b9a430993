// Point location, and the nearest free point. Searches begin and end on the grid, so each answer is
// a grid point that some polygon holds exactly.
#include "navigation/paths/pathfinder.h"

#define FARTHEST 0x1p32 // pixels from the origin
#define ROUNDING 3      // grid steps by which a point may miss the mesh, and still count as free

bool gw_polygon_holds(const gw_navigation *navigation, const gw_navmesh_polygon *polygon,
                      gw_vec2 point)
{
    if (!gw_bounds_contain(polygon->bounds, (gw_bounds){point, point})) {
        return false;
    }
    gw_vec2 last = gw_sub(polygon->edges[polygon->count - 1].from, point);
    for (int i = 0; i < polygon->count; i++) {
        gw_vec2 next = gw_sub(polygon->edges[i].from, point);
        if (gw_exact_cross(&navigation->grid, last, next) < 0) {
            return false;
        }
        last = next;
    }
    return true;
}

gw_polygon_cursor gw_polygons_at(const gw_navigation *navigation, gw_vec2 point)
{
    gw_tile_range range = gw_tiles_meeting(navigation, (gw_bounds){point, point});
    return (gw_polygon_cursor){navigation, point, range, range.first_column, range.first_row, 0};
}

const gw_navmesh_polygon *gw_next_polygon(gw_polygon_cursor *cursor)
{
    const gw_navigation *navigation = cursor->navigation;
    for (; cursor->row <= cursor->range.last_row; cursor->row++) {
        for (; cursor->column <= cursor->range.last_column; cursor->column++) {
            const gw_navmesh_tile *tile =
                navigation->tiles[cursor->row * navigation->columns + cursor->column];
            for (int i = cursor->index; i < tile->polygon_count; i++) {
                if (gw_polygon_holds(navigation, &tile->polygons[i], cursor->point)) {
                    cursor->index = i + 1;
                    return &tile->polygons[i];
                }
            }
            cursor->index = 0;
        }
        cursor->column = cursor->range.first_column;
    }
    return NULL;
}

typedef struct nearest_search {
    const gw_navigation *navigation;
    gw_pathfinder *finder;
    const gw_location *start; // what the answer must connect with; or NULL
    gw_vec2 point;
    double distance; // to `on_wall`; or, while there is none, how far to look
    gw_vec2 on_wall, wall_ends[2];
    bool found;
} nearest_search;

static bool counts(const nearest_search *search, int tile, int component)
{
    return !search->start || gw_reaches(search->finder, search->start, tile, component);
}

static gw_location location_at(const nearest_search *search, gw_vec2 grid_point)
{
    gw_location at = {grid_point, gw_polygons_at(search->navigation, grid_point), NULL, false};
    do {
        at.polygon = gw_next_polygon(&at.others);
    } while (at.polygon && !counts(search, at.polygon->tile, at.polygon->component));
    return at;
}

static void try_walls(nearest_search *search, const gw_navmesh_polygon *polygon)
{
    for (int i = 0; i < polygon->count; i++) {
        if (polygon->edges[i].across) {
            continue;
        }
        gw_vec2 a = polygon->edges[i].from;
        gw_vec2 b = polygon->edges[gw_after(i, polygon->count)].from;
        gw_vec2 on_wall = gw_nearest_on_segment(search->point, a, b);
        double distance = gw_distance(search->point, on_wall);
        if (distance < search->distance) {
            search->distance = distance;
            search->on_wall = on_wall;
            search->wall_ends[0] = a;
            search->wall_ends[1] = b;
            search->found = true;
        }
    }
}

static void try_tile(nearest_search *search, int index)
{
    const gw_navmesh_tile *tile = search->navigation->tiles[index];
    for (int component = 0; component < tile->component_count; component++) {
        if (!counts(search, index, component)) {
            continue;
        }
        for (int i = 0; i < tile->polygon_count; i++) {
            const gw_navmesh_polygon *polygon = &tile->polygons[i];
            if (polygon->component == component &&
                gw_distance_to_bounds(search->point, polygon->bounds) < search->distance) {
                try_walls(search, polygon);
            }
        }
    }
}

// Looks in squares that double in size, until one holds all that could be nearer.
static void find_nearest_wall(nearest_search *search)
{
    const gw_navigation *navigation = search->navigation;
    gw_bounds all = {gw_unsnap(navigation->grid, navigation->box.low),
                     gw_unsnap(navigation->grid, navigation->box.high)};
    double outside = gw_distance_to_bounds(search->point, all);
    double margin = navigation->grid.step * (1 << navigation->tile_shift) / 8;
    for (bool done = false; !done; margin *= 2) {
        double reach = gw_least(outside + margin, search->distance);
        gw_bounds square = gw_bounds_grow((gw_bounds){search->point, search->point}, reach);
        gw_tile_range range = gw_tiles_meeting(navigation, square);
        for (int row = range.first_row; row <= range.last_row; row++) {
            for (int column = range.first_column; column <= range.last_column; column++) {
                try_tile(search, row * navigation->columns + column);
            }
        }
        done = search->distance <= reach || gw_bounds_contain(square, all);
    }
}

// The free grid point that is nearest to the point on the wall. Where the free space is thinner
// than the grid there may be none close by, and an end of the wall has to do.
static gw_location step_off_wall(const nearest_search *search)
{
    gw_grid grid = search->navigation->grid;
    const gw_vec2 *ends = search->wall_ends;
    bool second = gw_distance(search->on_wall, ends[1]) < gw_distance(search->on_wall, ends[0]);
    gw_location best = location_at(search, ends[second]);
    gw_point middle = gw_snap(grid, search->on_wall);
    for (int i = 0; i < 9; i++) {
        gw_vec2 point = gw_unsnap(grid, (gw_point){middle.x + (i + 1) % 3 - 1, // the middle first
                                                   middle.y + (i / 3 + 1) % 3 - 1});
        if (gw_distance(point, search->on_wall) < gw_distance(best.point, search->on_wall)) {
            gw_location tried = location_at(search, point);
            best = tried.polygon ? tried : best;
        }
    }
    return best;
}

static gw_location find_nearest(nearest_search *search, double reach)
{
    const gw_navigation *navigation = search->navigation;
    gw_vec2 point = search->point;
    gw_location nowhere = {0};
    if (!(fabs(point.x) <= FARTHEST && fabs(point.y) <= FARTHEST && reach >= 0) ||
        navigation->columns == 0) {
        return nowhere;
    }
    double rounding = ROUNDING * navigation->grid.step;
    gw_vec2 snapped = gw_unsnap(navigation->grid, gw_snap(navigation->grid, point));
    gw_location found = location_at(search, snapped);
    if (!found.polygon) {
        search->distance = reach + rounding;
        find_nearest_wall(search);
        found = search->found ? step_off_wall(search) : nowhere;
    }
    double distance = gw_distance(found.point, point);
    found.moved = distance > rounding;
    return distance <= reach + rounding ? found : nowhere;
}

gw_location gw_locate(const gw_navigation *navigation, gw_vec2 point, double reach)
{
    return find_nearest(&(nearest_search){.navigation = navigation, .point = point}, reach);
}

gw_location gw_locate_reachable(gw_pathfinder *finder, const gw_location *start, gw_vec2 point)
{
    nearest_search search = {
        .navigation = finder->navigation, .finder = finder, .start = start, .point = point};
    return find_nearest(&search, INFINITY);
}
