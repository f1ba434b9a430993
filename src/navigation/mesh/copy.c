// Copies a navigation's polygons out as plain data, with indices in place of pointers.
#include "navigation/mesh/copy.h"

#include "navigation/mesh/navmesh.h"

typedef struct copy_call {
    const gw_navigation *navigation;
    gw_tile_range range;
    int *first_polygon; // for each tile of the range, row after row
    gw_navigation_mesh *result;
} copy_call;

// A tile's place in the range, or GW_NONE.
static int place_of(const copy_call *call, int tile)
{
    gw_tile_range range = call->range;
    int column = tile % call->navigation->columns;
    int row = tile / call->navigation->columns;
    if (column < range.first_column || column > range.last_column || row < range.first_row ||
        row > range.last_row) {
        return GW_NONE;
    }
    int width = range.last_column - range.first_column + 1;
    return (row - range.first_row) * width + column - range.first_column;
}

static int index_of(const copy_call *call, const gw_navmesh_polygon *polygon)
{
    int place = polygon ? place_of(call, polygon->tile) : GW_NONE;
    if (place == GW_NONE) {
        return GW_NONE;
    }
    return call->first_polygon[place] +
           (int)(polygon - call->navigation->tiles[polygon->tile]->polygons);
}

static gw_tile_range all_tiles(const gw_navigation *navigation)
{
    return (gw_tile_range){0, 0, navigation->columns - 1, navigation->rows - 1};
}

static gw_navigation_mesh copy_polygons(gw_arena *arena, copy_call *call)
{
    const gw_navigation *navigation = call->navigation;
    gw_arena *scratch = gw_arena_open(arena);
    GW_ARRAY(const gw_navmesh_polygon *) found = {0};
    gw_int_array firsts = {0};
    for (int row = call->range.first_row; row <= call->range.last_row; row++) {
        for (int column = call->range.first_column; column <= call->range.last_column; column++) {
            const gw_navmesh_tile *tile = navigation->tiles[row * navigation->columns + column];
            GW_PUSH(scratch, firsts, found.count);
            for (int i = 0; i < tile->polygon_count; i++) {
                GW_PUSH(scratch, found, &tile->polygons[i]);
            }
        }
    }
    call->first_polygon = firsts.items;
    gw_navigation_polygon *polygons = GW_ALLOC(arena, gw_navigation_polygon, found.count);
    for (int i = 0; i < found.count; i++) {
        const gw_navmesh_polygon *polygon = found.items[i];
        gw_vec2 *points = GW_ALLOC(arena, gw_vec2, polygon->count);
        int *neighbors = GW_ALLOC(arena, int, polygon->count);
        for (int e = 0; e < polygon->count; e++) {
            points[e] = polygon->edges[e].from;
            neighbors[e] = index_of(call, polygon->edges[e].across);
        }
        polygons[i] = (gw_navigation_polygon){points, neighbors, polygon->count};
    }
    gw_arena_close(scratch);
    return (gw_navigation_mesh){navigation->radius, polygons, found.count};
}

const gw_navigation_mesh *gw_navigation_mesh_of_level(gw_arena *arena, const gw_level *level,
                                                      double radius)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_navigation_options options = gw_default_navigation_options();
    options.host = gw_host_of(arena);
    gw_error error;
    gw_navigation *navigation = gw_make_navigation(level, radius, &options, &error);
    if (!navigation) {
        gw_pass_on(arena, &error);
    }
    gw_arena_defer(scratch, gw_free, navigation);
    copy_call call = {.navigation = navigation, .range = all_tiles(navigation)};
    gw_navigation_mesh mesh = copy_polygons(arena, &call);
    gw_arena_close(scratch);
    return GW_COPY(arena, gw_navigation_mesh, &mesh, 1);
}

static void copy_mesh(gw_arena *arena, void *context)
{
    copy_call *call = context;
    gw_navigation_mesh mesh = copy_polygons(arena, call);
    call->result = gw_publish(arena, &mesh, sizeof mesh);
}

gw_navigation_mesh *gw_copy_navigation_mesh(const gw_navigation *navigation,
                                            const gw_bounds *within, gw_error *error)
{
    copy_call call = {.navigation = navigation,
                      .range =
                          within ? gw_tiles_meeting(navigation, *within) : all_tiles(navigation)};
    gw_run(&navigation->host, error, copy_mesh, &call);
    return call.result;
}
