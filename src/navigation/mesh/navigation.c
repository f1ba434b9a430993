// The public calls that make a navigation and keep it up to date.
#include "base/limits.h"
#include "navigation/bodies.h"
#include "navigation/mesh/obstacles.h"
#include "navigation/mesh/rebuild.h"
#include "terrain/terrain.h"

#include <groundwork/bodies.h>

#define TILE_METERS 8.0
#define TILE_PIXELS 128.0 // on a terrain of them, where a tile costs by its area
#define TILE_RADII 8.0    // a default tile is at least so wide, or most of its work lies outside it
#define MOST_TILES 0x1p18 // larger ones are used if there would be more

enum {
    LEAST_TILE_SHIFT = 6,
    MOST_TILE_SHIFT = 29,
};

void gw_init_navigation_options(gw_navigation_options *options, size_t size)
{
    gw_navigation_options defaults = {.tolerance = -1, .tile_size = -1};
    gw_give_options(options, size, &defaults, sizeof defaults);
}

static int tile_along(const gw_navigation *navigation, double from_origin, int count)
{
    return (int)gw_clamp(floor(from_origin / (1 << navigation->tile_shift)), -1, count);
}

gw_tile_range gw_tiles_meeting(const gw_navigation *navigation, gw_bounds box)
{
    if (gw_bounds_empty(box)) {
        return (gw_tile_range){0, 0, -1, -1};
    }
    gw_vec2 origin = gw_as_vector(navigation->origin);
    gw_vec2 low = gw_sub(gw_mul(box.min, navigation->grid.scale), origin);
    gw_vec2 high = gw_sub(gw_mul(box.max, navigation->grid.scale), origin);
    int columns = navigation->columns;
    int rows = navigation->rows;
    return (gw_tile_range){gw_max(tile_along(navigation, ceil(low.x) - 1, columns), 0),
                           gw_max(tile_along(navigation, ceil(low.y) - 1, rows), 0),
                           gw_min(tile_along(navigation, high.x, columns), columns - 1),
                           gw_min(tile_along(navigation, high.y, rows), rows - 1)};
}

gw_grid_box gw_box_of_tile(const gw_navigation *navigation, int tile)
{
    int side = 1 << navigation->tile_shift;
    gw_point low = {navigation->origin.x + tile % navigation->columns * side,
                    navigation->origin.y + tile / navigation->columns * side};
    gw_grid_box box = navigation->box;
    return (gw_grid_box){{gw_max(low.x, box.low.x), gw_max(low.y, box.low.y)},
                         {gw_min(low.x + side, box.high.x), gw_min(low.y + side, box.high.y)}};
}

int gw_tile_beside(const gw_navigation *navigation, int tile, int side)
{
    int columns = navigation->columns;
    gw_cell cell = gw_cell_beside((gw_cell){tile % columns, tile / columns}, side);
    bool exists =
        cell.column >= 0 && cell.column < columns && cell.row >= 0 && cell.row < navigation->rows;
    return exists ? cell.row * columns + cell.column : GW_NONE;
}

// Tiles are lined up with the origin, as a terrain's chunks are, so that few chunks meet each.
static void lay_out_tiles(gw_navigation *navigation, gw_bounds bounds, double wanted_size)
{
    gw_grid grid = navigation->grid;
    gw_bounds inner = gw_bounds_grow(bounds, -navigation->radius);
    gw_grid_box box = navigation->box =
        (gw_grid_box){gw_snap(grid, inner.min), gw_snap(grid, inner.max)};
    for (int shift = LEAST_TILE_SHIFT; shift <= MOST_TILE_SHIFT; shift++) {
        navigation->tile_shift = shift;
        if (box.low.x >= box.high.x || box.low.y >= box.high.y) {
            return;
        }
        int side = 1 << shift;
        gw_point origin = navigation->origin = (gw_point){box.low.x & -side, box.low.y & -side};
        navigation->columns = (box.high.x - origin.x - 1) / side + 1;
        navigation->rows = (box.high.y - origin.y - 1) / side + 1;
        if (side * grid.step >= wanted_size &&
            (double)navigation->columns * navigation->rows <= MOST_TILES) {
            return;
        }
    }
}

static void release(void *resource)
{
    gw_navigation *navigation = resource;
    for (int i = 0; i < navigation->columns * navigation->rows; i++) {
        gw_heap_free(&navigation->host.allocator, navigation->tiles[i]);
    }
}

typedef struct make_call {
    const gw_level *level;
    const gw_terrain *terrain; // in place of the level
    double radius;
    gw_navigation_options options;
    gw_navigation *result;
} make_call;

static void check_call(gw_arena *arena, const make_call *call)
{
    gw_check_level_or_terrain(arena, call->level, call->terrain);
    const char *fault = NULL;
    if (!(call->radius > 0 && call->radius <= GW_MOST_COORDINATE)) {
        fault = "the agent's radius is not above 0, or is far beyond any level; give it in pixels";
    } else if (!isfinite(call->options.tolerance) || !isfinite(call->options.tile_size)) {
        fault = "a length in the navigation's options is not finite; give pixels, or -1";
    }
    if (fault) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "%s", fault);
    }
}

static void make_navigation(gw_arena *arena, void *context)
{
    make_call *call = context;
    const gw_level *level = call->level;
    const gw_terrain *terrain = call->terrain;
    check_call(arena, call);
    gw_navigation *navigation = gw_alloc_result(arena, sizeof *navigation);
    navigation->host = gw_lasting_host(arena);
    navigation->obstacles =
        level ? gw_obstacles_of_level(arena, level) : gw_obstacles_of_terrain(arena, terrain);
    navigation->grid = navigation->obstacles->grid;
    navigation->radius = call->radius;
    navigation->tolerance = call->options.tolerance;
    double pixel = gw_obstacle_pixel_size(navigation->obstacles);
    if (navigation->tolerance < 0) {
        navigation->tolerance = level ? level->tolerance : gw_most(terrain->tolerance, pixel);
    }
    double tile_size = call->options.tile_size;
    if (tile_size < 0) {
        double meter = level ? level->pixels_per_meter : terrain->pixels_per_meter;
        tile_size = gw_most(pixel > 0 ? TILE_PIXELS * pixel : TILE_METERS * meter,
                            TILE_RADII * call->radius);
    }
    lay_out_tiles(navigation, level ? level->bounds : terrain->bounds, tile_size);
    navigation->tiles = GW_ZEROED(arena, gw_navmesh_tile *, navigation->columns * navigation->rows);
    gw_arena_defer(arena, release, navigation);
    gw_bounds_array boxes = {0};
    GW_PUSH(arena, boxes, GW_EVERYWHERE);
    gw_rebuild_tiles(arena, navigation, boxes);
    call->result = gw_publish_result(navigation);
}

static gw_navigation *make(make_call call, const gw_navigation_options *options, gw_error *error)
{
    call.options = gw_default_navigation_options();
    if (gw_take_options(&call.options, options, error)) {
        gw_run(call.options.host, error, make_navigation, &call);
    }
    return call.result;
}

gw_navigation *gw_make_navigation(const gw_level *level, double radius,
                                  const gw_navigation_options *options, gw_error *error)
{
    return make((make_call){.level = level, .radius = radius}, options, error);
}

gw_navigation *gw_make_terrain_navigation(const gw_terrain *terrain, double radius,
                                          const gw_navigation_options *options, gw_error *error)
{
    return make((make_call){.terrain = terrain, .radius = radius}, options, error);
}

typedef struct update_call {
    gw_navigation *navigation;
    const gw_edit_report *report;
    int body; // for gw_set_obstacle
    bool blocks;
} update_call;

// Takes the outline of one of the level's bodies as it is now, and notes where it was and is.
static void follow_body(gw_arena *arena, gw_obstacles *obstacles, int index, gw_bounds_array *boxes)
{
    gw_obstacle *obstacle = &obstacles->bodies[index];
    gw_bounds was = obstacle->outline->tree.nodes[1];
    gw_body_outline *outline = gw_outline_of_parts(arena, obstacles->terrain, index);
    gw_heap_free(&obstacles->allocator, obstacle->outline);
    obstacle->outline = outline;
    if (obstacle->blocks) {
        GW_PUSH(arena, *boxes, gw_bounds_union(was, outline->tree.nodes[1]));
    }
}

// After a rollback, the two may be parts of different bodies.
static void follow_change(gw_arena *arena, gw_obstacles *obstacles, const gw_body_change *change,
                          gw_bounds_array *boxes)
{
    const gw_terrain_body *now = gw_get_terrain_body(obstacles->terrain, change->index);
    int source = gw_stays_with_source(now) ? now->source : GW_NO_BODY;
    if (source != GW_NO_BODY) {
        follow_body(arena, obstacles, source, boxes);
    }
    if (gw_stays_with_source(change->went) && change->went->source != source) {
        follow_body(arena, obstacles, change->went->source, boxes);
    }
}

static void update(gw_arena *arena, void *context)
{
    const update_call *call = context;
    gw_navigation *navigation = call->navigation;
    gw_obstacles *obstacles = navigation->obstacles;
    if (!obstacles->terrain) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the navigation was made of a level, which edits do not change; make it with "
                "gw_make_terrain_navigation");
    }
    gw_bounds_array boxes = {0};
    if (call->report && !navigation->is_behind) {
        boxes = gw_touched_boxes(arena, obstacles->terrain, call->report);
        for (int i = 0; i < call->report->body_change_count; i++) {
            follow_change(arena, obstacles, call->report->body_changes[i], &boxes);
        }
    } else {
        for (int i = 1; i < obstacles->body_count; i++) {
            follow_body(arena, obstacles, i, &boxes);
        }
        boxes.count = 0;
        GW_PUSH(arena, boxes, GW_EVERYWHERE);
    }
    gw_rebuild_tiles(arena, navigation, boxes);
}

bool gw_update_navigation(gw_navigation *navigation, const gw_edit_report *report, gw_error *error)
{
    update_call call = {.navigation = navigation, .report = report};
    navigation->is_behind = !gw_run(&navigation->host, error, update, &call);
    return !navigation->is_behind;
}

static void set_obstacle(gw_arena *arena, void *context)
{
    const update_call *call = context;
    gw_obstacles *obstacles = call->navigation->obstacles;
    gw_check_body_index(arena, call->body, obstacles->body_count);
    gw_obstacle *obstacle = &obstacles->bodies[call->body];
    if (obstacle->blocks != call->blocks) {
        gw_bounds_array boxes = {0};
        GW_PUSH(arena, boxes, obstacle->outline->tree.nodes[1]);
        obstacle->blocks = call->blocks;
        gw_rebuild_tiles(arena, call->navigation, boxes);
    }
}

bool gw_set_obstacle(gw_navigation *navigation, int body, bool blocks, gw_error *error)
{
    gw_obstacles *obstacles = navigation->obstacles;
    bool exists = body >= 1 && body < obstacles->body_count;
    bool blocked = exists && obstacles->bodies[body].blocks;
    update_call call = {.navigation = navigation, .body = body, .blocks = blocks};
    bool is_done = gw_run(&navigation->host, error, set_obstacle, &call);
    if (exists && !is_done) {
        obstacles->bodies[body].blocks = blocked;
    }
    return is_done;
}
