// A tile's free space depends only on the obstacles near it, and its polygons only on that and on
// the stops of the four tiles beside it. So whatever the history, a tile is as a fresh one would
// be. New tiles are staged, and put in place and linked once nothing can fail.
#include "navigation/mesh/rebuild.h"

#include "base/sort.h"
#include "base/tasks.h"
#include "navigation/mesh/free_space.h"
#include "navigation/mesh/tile.h"

#include <assert.h>

enum {
    TILES_A_TASK = 32 // more than a crater touches, so that it wakes no thread
};

typedef struct staged_tile {
    gw_tile_draft draft;
    bool is_changed;
    gw_navmesh_tile *made;
} staged_tile;

typedef struct rebuilding {
    gw_navigation *navigation;
    staged_tile *tiles; // in order of index
    gw_keyed *indices;  // of those
    int count;
    void (*stage)(gw_arena *arena, struct rebuilding *r, staged_tile *tile);
} rebuilding;

static void discard(void *resource)
{
    rebuilding *r = resource;
    for (int i = 0; i < r->count; i++) {
        gw_heap_free(&r->navigation->host.allocator, r->tiles[i].made);
    }
}

// The tiles that may change, and those beside them, which may have to follow.
static void list_tiles(gw_arena *arena, rebuilding *r, gw_bounds_array boxes)
{
    const gw_navigation *navigation = r->navigation;
    double reach = gw_obstacle_reach(navigation) * navigation->grid.step;
    GW_ARRAY(gw_keyed) found = {0}; // the index is 1 for a tile that may change
    for (int i = 0; i < boxes.count; i++) {
        gw_tile_range range = gw_tiles_meeting(navigation, gw_bounds_grow(boxes.items[i], reach));
        for (int row = range.first_row; row <= range.last_row; row++) {
            for (int column = range.first_column; column <= range.last_column; column++) {
                int tile = row * navigation->columns + column;
                GW_PUSH(arena, found, (gw_keyed){(uint64_t)tile, 1});
                for (int side = 0; side < GW_SIDE_COUNT; side++) {
                    int beside = gw_tile_beside(navigation, tile, side);
                    if (beside != GW_NONE) {
                        GW_PUSH(arena, found, (gw_keyed){(uint64_t)beside, 0});
                    }
                }
            }
        }
    }
    gw_sort_keyed(arena, found.items, found.count);
    int count = 0;
    for (int i = 0; i < found.count; i++) {
        if (count == 0 || found.items[i].key != found.items[count - 1].key) {
            found.items[count++] = found.items[i];
        }
        found.items[count - 1].index |= found.items[i].index;
    }
    r->indices = found.items;
    r->tiles = GW_ZEROED(arena, staged_tile, count);
    r->count = count;
    for (int i = 0; i < count; i++) {
        r->tiles[i].draft.index = (int)found.items[i].key;
        r->tiles[i].is_changed = found.items[i].index;
    }
}

// Returns false, and leaves the draft alone, if `unless` was made from the same obstacles.
static bool draft_tile(gw_arena *arena, const gw_navigation *navigation, gw_tile_draft *draft,
                       const gw_navmesh_tile *unless)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_grid_box box = gw_box_of_tile(navigation, draft->index);
    gw_vec2 reach = {gw_obstacle_reach(navigation), gw_obstacle_reach(navigation)};
    gw_grid_box around = {gw_snap((gw_grid){1, 1}, gw_sub(gw_as_vector(box.low), reach)),
                          gw_snap((gw_grid){1, 1}, gw_add(gw_as_vector(box.high), reach))};
    gw_surroundings near = gw_find_surroundings(scratch, navigation->obstacles, around, box.low);
    bool is_changed = !unless || unless->hash != near.hash;
    if (is_changed) {
        draft->box = box;
        draft->hash = near.hash;
        draft->space = gw_free_space(arena, navigation, box, &near);
        gw_find_stops(arena, draft);
    }
    gw_arena_close(scratch);
    return is_changed;
}

static void draft_if_changed(gw_arena *arena, rebuilding *r, staged_tile *tile)
{
    tile->is_changed =
        draft_tile(arena, r->navigation, &tile->draft, r->navigation->tiles[tile->draft.index]);
}

// The staged tile of that index, or NULL.
static staged_tile *find_staged(const rebuilding *r, int index)
{
    int place = gw_find_keyed(r->indices, r->count, (uint64_t)index);
    return place < r->count && r->tiles[place].draft.index == index ? &r->tiles[place] : NULL;
}

// A tile whose own obstacles are as they were still needs new polygons if the stops beside it
// differ. That is rare: what moves a stop is nearly always within reach of both tiles.
static void draft_followers(gw_arena *arena, rebuilding *r)
{
    for (int i = 0; i < r->count; i++) {
        const gw_tile_draft *draft = &r->tiles[i].draft;
        const gw_navmesh_tile *old = r->navigation->tiles[draft->index];
        for (int side = 0; old && r->tiles[i].is_changed && side < GW_SIDE_COUNT; side++) {
            int beside = gw_tile_beside(r->navigation, draft->index, side);
            gw_stops was = gw_stops_of_tile(old, side);
            gw_stops now = draft->stops[side];
            if (beside != GW_NONE &&
                (was.count != now.count ||
                 memcmp(was.items, now.items, (size_t)now.count * sizeof *now.items) != 0)) {
                staged_tile *follower = find_staged(r, beside);
                follower->is_changed = follower->is_changed ||
                                       draft_tile(arena, r->navigation, &follower->draft, NULL);
            }
        }
    }
}

static void make_polygons(gw_arena *arena, rebuilding *r, staged_tile *tile)
{
    for (int side = 0; side < GW_SIDE_COUNT; side++) {
        int beside = gw_tile_beside(r->navigation, tile->draft.index, side);
        if (beside != GW_NONE) {
            const staged_tile *staged = find_staged(r, beside);
            tile->draft.beyond[side] =
                staged && staged->is_changed
                    ? staged->draft.stops[side ^ 1]
                    : gw_stops_of_tile(r->navigation->tiles[beside], side ^ 1);
        }
    }
    tile->made = gw_make_tile(arena, &tile->draft, r->navigation->grid);
}

static void run_stage(gw_arena *arena, void *context, int task)
{
    rebuilding *r = context;
    for (int i = task * TILES_A_TASK; i < gw_min(r->count, (task + 1) * TILES_A_TASK); i++) {
        if (r->tiles[i].is_changed) {
            r->stage(arena, r, &r->tiles[i]);
        }
    }
}

static gw_navmesh_edge *edge_of_seam(gw_seam_edge seam)
{
    return &seam.polygon->edges[seam.edge];
}

static gw_vec2 end_of_seam(gw_seam_edge seam)
{
    return seam.polygon->edges[gw_after(seam.edge, seam.polygon->count)].from;
}

// Where the edge begins, going along its side. One of the two terms is the same for the whole side.
static double position_of_seam(gw_seam_edge seam)
{
    gw_vec2 from = edge_of_seam(seam)->from;
    gw_vec2 to = end_of_seam(seam);
    return gw_least(from.x + from.y, to.x + to.y);
}

// Joins the edges that two tiles share, and makes walls of the others on that seam.
static void link_seam(gw_navmesh_tile *tile, gw_navmesh_tile *beside, int side)
{
    const gw_seam_edge *mine = tile->seams + tile->first_seam[side];
    const gw_seam_edge *my_end = tile->seams + tile->first_seam[side + 1];
    const gw_seam_edge *theirs = beside->seams + beside->first_seam[side ^ 1];
    const gw_seam_edge *their_end = beside->seams + beside->first_seam[(side ^ 1) + 1];
    for (; theirs < their_end; theirs++) {
        while (mine < my_end && position_of_seam(*mine) < position_of_seam(*theirs)) {
            mine++;
        }
        gw_navmesh_edge *edge = edge_of_seam(*theirs);
        edge->across = NULL;
        edge->twin = GW_NONE;
        if (mine < my_end && position_of_seam(*mine) == position_of_seam(*theirs)) {
            assert(gw_same_vec2(edge->from, end_of_seam(*mine)));
            assert(gw_same_vec2(edge_of_seam(*mine)->from, end_of_seam(*theirs)));
            edge->across = mine->polygon;
            edge->twin = mine->edge;
            edge_of_seam(*mine)->across = theirs->polygon;
            edge_of_seam(*mine)->twin = theirs->edge;
        }
    }
}

// Goes from a polygon's vertex to the same one in the next polygon anticlockwise, if there is one.
static bool turn_about_vertex(gw_navmesh_polygon **polygon, int *vertex)
{
    const gw_navmesh_edge *in = &(*polygon)->edges[gw_before(*vertex, (*polygon)->count)];
    if (in->across) {
        *polygon = in->across;
        *vertex = in->twin;
    }
    return in->across;
}

// Marks a vertex from which a wall leaves, in each polygon up to the wall that reaches it.
static void mark_corner(gw_navmesh_polygon *first, int first_vertex, gw_grid grid)
{
    gw_navmesh_polygon *polygon = first;
    int vertex = first_vertex;
    while (turn_about_vertex(&polygon, &vertex)) {
    }
    bool is_corner =
        gw_orient(gw_snap(grid, polygon->edges[gw_before(vertex, polygon->count)].from),
                  gw_snap(grid, first->edges[first_vertex].from),
                  gw_snap(grid, first->edges[gw_after(first_vertex, first->count)].from)) < 0;
    do {
        first->edges[first_vertex].is_corner = is_corner;
    } while (turn_about_vertex(&first, &first_vertex));
}

// The same for any vertex. It turns clockwise until it meets a wall, or has gone all the way round.
static void mark_vertex(gw_navmesh_polygon *first, int vertex, gw_grid grid)
{
    gw_navmesh_polygon *polygon = first;
    do {
        gw_navmesh_edge *edge = &polygon->edges[vertex];
        if (!edge->across) {
            mark_corner(polygon, vertex, grid);
            return;
        }
        edge->is_corner = false;
        polygon = edge->across;
        vertex = gw_after(edge->twin, polygon->count);
    } while (polygon != first);
}

static void mark_seam(const gw_navmesh_tile *tile, int side, gw_grid grid)
{
    for (int i = tile->first_seam[side]; i < tile->first_seam[side + 1]; i++) {
        gw_seam_edge seam = tile->seams[i];
        mark_vertex(seam.polygon, seam.edge, grid);
        mark_vertex(seam.polygon, gw_after(seam.edge, seam.polygon->count), grid);
    }
}

static void mark_corners(const gw_navigation *navigation, int index)
{
    const gw_navmesh_tile *tile = navigation->tiles[index];
    for (int p = 0; p < tile->polygon_count; p++) {
        for (int e = 0; e < tile->polygons[p].count; e++) {
            if (!tile->polygons[p].edges[e].across) {
                mark_corner(&tile->polygons[p], e, navigation->grid);
            }
        }
    }
    for (int side = 0; side < GW_SIDE_COUNT; side++) {
        int beside = gw_tile_beside(navigation, index, side);
        if (beside != GW_NONE) {
            mark_seam(navigation->tiles[beside], side ^ 1, navigation->grid);
        }
    }
}

// This cannot fail. The old tiles are left in place of the new, to be discarded.
static void commit(rebuilding *r)
{
    gw_navigation *navigation = r->navigation;
    for (int i = 0; i < r->count; i++) {
        if (r->tiles[i].is_changed) {
            gw_navmesh_tile *old = navigation->tiles[r->tiles[i].draft.index];
            navigation->tiles[r->tiles[i].draft.index] = r->tiles[i].made;
            r->tiles[i].made->revision = ++navigation->revision;
            r->tiles[i].made = old;
        }
    }
    for (int i = 0; i < r->count; i++) {
        int index = r->tiles[i].draft.index;
        for (int side = 0; r->tiles[i].is_changed && side < GW_SIDE_COUNT; side++) {
            int beside = gw_tile_beside(navigation, index, side);
            if (beside != GW_NONE) {
                link_seam(navigation->tiles[index], navigation->tiles[beside], side);
            }
        }
    }
    for (int i = 0; i < r->count; i++) {
        if (r->tiles[i].is_changed) {
            mark_corners(navigation, r->tiles[i].draft.index);
        }
    }
}

void gw_rebuild_tiles(gw_arena *arena, gw_navigation *navigation, gw_bounds_array boxes)
{
    gw_arena *scratch = gw_arena_open(arena);
    rebuilding *r = GW_ZEROED(scratch, rebuilding, 1);
    r->navigation = navigation;
    gw_arena_defer(scratch, discard, r);
    list_tiles(scratch, r, boxes);
    int task_count = (r->count + TILES_A_TASK - 1) / TILES_A_TASK;
    r->stage = draft_if_changed;
    gw_run_tasks(scratch, task_count, run_stage, r);
    draft_followers(scratch, r);
    r->stage = make_polygons;
    gw_run_tasks(scratch, task_count, run_stage, r);
    commit(r);
    gw_arena_close(scratch);
}
