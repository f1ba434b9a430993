// A change lists the cells that it may affect, hands each the bodies around it, makes their tiles
// in parallel, and swaps them in.
#include "navigation/live_tiles.h"

#include "base/tasks.h"
#include "navigation/bodies.h"
#include "terrain/bodies/body_set.h"
#include "terrain/chunks/chunk_table.h"
#include "terrain/cut.h"
#include "terrain/query/surface.h"

#include <stdlib.h>

#define OWN_CHUNK_SIZE 256.0 // at least; nothing edits them, so they can be large
#define MOST_OWN_CHUNKS 0x1p16

enum {
    TILES_A_TASK = 64,
    MOST_TILES = 1 << 20,
};

bool gw_segment_meets_box(gw_vec2 a, gw_vec2 b, gw_bounds box)
{
    gw_vec2 along = gw_sub(b, a);
    gw_vec2 half = gw_mul(gw_sub(box.max, box.min), 0.5);
    double off_line = fabs(gw_cross(along, gw_sub(gw_add(box.min, half), a)));
    return gw_bounds_overlap(gw_bounds_of_segment(a, b), box) &&
           off_line <= (fabs(along.y) * half.x + fabs(along.x) * half.y) * (1 + 0x1p-10);
}

static void release(void *resource)
{
    gw_live_tiles *tiles = resource;
    for (int id = 0; id < tiles->ids.count; id++) {
        gw_heap_free(&tiles->host.allocator, tiles->items[id]);
    }
    gw_heap_free(&tiles->host.allocator, tiles->items);
    gw_heap_free(&tiles->host.allocator, tiles->ids.entries);
}

static const gw_terrain *terrain_of_level(gw_arena *arena, const gw_level *level)
{
    gw_vec2 extent = gw_sub(level->bounds.max, level->bounds.min);
    gw_terrain_options options = gw_default_terrain_options();
    options.chunk_size = gw_most(OWN_CHUNK_SIZE, sqrt(extent.x * extent.y / MOST_OWN_CHUNKS));
    gw_terrain *terrain = gw_begin_terrain(arena, level, &options);
    gw_cut_into_chunks(arena, terrain, level->bodies[0]);
    return terrain;
}

void gw_begin_live_tiles(gw_arena *arena, gw_live_tiles *tiles, const gw_tile_kind *kind,
                         const gw_level *level, const gw_terrain *terrain)
{
    gw_check_level_or_terrain(arena, level, terrain);
    *tiles = (gw_live_tiles){.kind = kind,
                             .host = gw_lasting_host(arena),
                             .terrain = level ? terrain_of_level(arena, level) : terrain,
                             .is_of_level = level != NULL};
    tiles->choices = GW_ZEROED(arena, int8_t, tiles->terrain->bodies->drawn->body_count);
    gw_arena_defer(arena, release, tiles);
}

const gw_body *gw_counted_body(const gw_live_tiles *tiles, int index)
{
    const gw_terrain_body *kept = gw_get_terrain_body(tiles->terrain, index);
    if (!gw_stays_with_source(kept)) {
        return NULL;
    }
    int8_t choice = tiles->choices[kept->source];
    bool counts = choice ? choice > 0 : tiles->kind->counts_by_default(tiles, kept->body);
    return counts ? kept->body : NULL;
}

typedef struct rebuilding {
    gw_arena *arena;
    gw_live_tiles *tiles;
    gw_cell_map cells; // of the orders
    GW_ARRAY(gw_tile_order) orders;
    gw_bounds around;    // all of them
    const gw_body *body; // whose facets are being handed out
    void **made;
} rebuilding;

static gw_bounds with_overlap(const gw_live_tiles *tiles, gw_bounds box)
{
    return (gw_bounds){gw_sub(box.min, tiles->overlap), gw_add(box.max, tiles->overlap)};
}

// The cells of the tiles that read some of the box, if only its side.
static gw_cell_range cells_that_read(const gw_live_tiles *tiles, gw_bounds box)
{
    return gw_cells_holding(tiles->size,
                            gw_bounds_grow(with_overlap(tiles, box), tiles->size * 0x1p-20));
}

static void order_tile(rebuilding *r, gw_cell cell)
{
    if (gw_cell_map_get(&r->cells, cell) != GW_NONE) {
        return;
    }
    if (r->orders.count == MOST_TILES || abs(cell.column) >= GW_FURTHEST_CELL ||
        abs(cell.row) >= GW_FURTHEST_CELL) {
        gw_fail(r->arena, GW_OVER_LIMIT, GW_NOWHERE,
                "the level spans too many tiles; use a larger agent, or more pixels per metre");
    }
    gw_cell_map_add(r->arena, &r->cells, cell);
    gw_tile_order order = {.cell = cell, .square = gw_tile_square(r->tiles, cell)};
    order.around = with_overlap(r->tiles, order.square);
    r->around = gw_bounds_union(r->around, order.around);
    GW_PUSH(r->arena, r->orders, order);
}

static void order_box(rebuilding *r, gw_bounds box)
{
    gw_cell_range range = cells_that_read(r->tiles, box);
    GW_EACH_CELL (cell, range) {
        order_tile(r, cell);
    }
}

static gw_bounds bounds_of_region(const gw_region *region)
{
    return gw_bounds_of_points(region->rings[0].points, region->rings[0].count);
}

static void order_body(rebuilding *r, const gw_body *body)
{
    for (int i = 0; body && i < body->region_count; i++) {
        order_box(r, bounds_of_region(&body->regions[i]));
    }
    for (int i = 0; body && i < body->chain_count; i++) {
        order_box(r, gw_bounds_of_points(body->chains[i].points, body->chains[i].count));
    }
}

static void order_everything(rebuilding *r)
{
    const gw_terrain *terrain = r->tiles->terrain;
    for (int i = 0; i < r->tiles->ids.capacity; i++) {
        if (r->tiles->ids.entries[i].number != 0) {
            order_tile(r, r->tiles->ids.entries[i].cell);
        }
    }
    if (gw_surface_pixels(terrain)) {
        order_box(r, gw_surface_bounds(terrain));
    }
    double overhang = GW_WELD_METERS * terrain->pixels_per_meter; // of lines beyond their squares
    for (int id = 0; id < terrain->chunks.count; id++) {
        if (terrain->chunks.items[id]) {
            order_box(r, gw_bounds_grow(terrain->chunks.items[id]->view.bounds, overhang));
        }
    }
    for (int i = 1; i < terrain->bodies->body_count; i++) {
        order_body(r, gw_counted_body(r->tiles, i));
    }
}

// The order for a cell, or NULL.
static gw_tile_order *order_in(const rebuilding *r, gw_cell cell)
{
    int index = gw_cell_map_get(&r->cells, cell);
    return index == GW_NONE ? NULL : &r->orders.items[index];
}

static void hand_out_facet(void *context, const gw_facet *facet)
{
    const rebuilding *r = context;
    gw_bounds box = gw_bounds_of_segment(facet->a, facet->b);
    if (!gw_bounds_overlap(box, r->around) || gw_same_vec2(facet->a, facet->b)) {
        return;
    }
    gw_cell_range range = cells_that_read(r->tiles, gw_bounds_meet(box, r->around));
    GW_EACH_CELL (cell, range) {
        gw_tile_order *order = order_in(r, cell);
        if (order && gw_segment_meets_box(facet->a, facet->b, order->around)) {
            GW_PUSH(r->arena, order->facets, (gw_body_facet){*facet, r->body});
        }
    }
}

static void hand_out_region(const rebuilding *r, const gw_region *region)
{
    gw_bounds box = bounds_of_region(region);
    gw_cell_range range = cells_that_read(r->tiles, gw_bounds_meet(box, r->around));
    GW_EACH_CELL (cell, range) {
        gw_tile_order *order = order_in(r, cell);
        if (order && gw_bounds_overlap(box, order->around)) {
            GW_PUSH(r->arena, order->regions, (gw_body_region){region, r->body, box});
        }
    }
}

static void hand_out_bodies(rebuilding *r)
{
    const gw_body_set *set = r->tiles->terrain->bodies;
    for (int i = 1; i < set->body_count; i++) {
        bool is_near = set->bodies[i] && gw_bounds_overlap(set->bodies[i]->bounds, r->around);
        r->body = is_near ? gw_counted_body(r->tiles, i) : NULL;
        if (r->body) {
            r->tiles->kind->visit_facets(r->tiles, r->body,
                                         &(gw_facet_search){r->around, hand_out_facet, r});
            for (int k = 0; k < r->body->region_count; k++) {
                hand_out_region(r, &r->body->regions[k]);
            }
        }
    }
}

static void make_some(gw_arena *arena, void *context, int task)
{
    const rebuilding *r = context;
    for (int i = task * TILES_A_TASK; i < gw_min(r->orders.count, (task + 1) * TILES_A_TASK); i++) {
        gw_arena *scratch = gw_arena_open(arena);
        r->made[i] = r->tiles->kind->make(scratch, r->tiles, &r->orders.items[i]);
        gw_arena_close(scratch);
    }
}

// Afterwards `made` holds the old tiles.
static void swap_tiles(rebuilding *r)
{
    gw_live_tiles *tiles = r->tiles;
    int extra = 0;
    for (int i = 0; i < r->orders.count; i++) {
        extra += r->made[i] && gw_cell_map_get(&tiles->ids, r->orders.items[i].cell) == GW_NONE;
    }
    tiles->items = gw_reserve_squares(r->arena, &tiles->ids, tiles->items, &tiles->capacity, extra);
    for (int i = 0; i < r->orders.count; i++) {
        int id = gw_cell_map_get(&tiles->ids, r->orders.items[i].cell);
        void *old = id == GW_NONE ? NULL : tiles->items[id];
        if (id == GW_NONE && r->made[i]) {
            id = gw_cell_map_put(&tiles->ids, r->orders.items[i].cell);
        }
        if (id != GW_NONE) {
            tiles->items[id] = r->made[i];
        }
        r->made[i] = old;
    }
}

static rebuilding begin_rebuilding(gw_arena *arena, gw_live_tiles *tiles)
{
    return (rebuilding){.arena = gw_arena_open(arena), .tiles = tiles, .around = GW_NO_BOUNDS};
}

static void finish_rebuilding(rebuilding *r)
{
    hand_out_bodies(r);
    r->made = gw_hold_chunks(r->arena, r->orders.count);
    gw_run_tasks(r->arena, (r->orders.count + TILES_A_TASK - 1) / TILES_A_TASK, make_some, r);
    swap_tiles(r);
    if (r->tiles->kind->finish) {
        r->tiles->kind->finish(r->arena, r->tiles, r->orders.items, r->made, r->orders.count);
    }
    gw_arena_close(r->arena);
}

void gw_make_all_tiles(gw_arena *arena, gw_live_tiles *tiles)
{
    tiles->is_behind = true;
    rebuilding r = begin_rebuilding(arena, tiles);
    order_everything(&r);
    finish_rebuilding(&r);
    tiles->is_behind = false;
}

typedef struct change_call {
    gw_live_tiles *tiles;
    const gw_edit_report *report;
    int body;
    bool is_repeated; // that body's choice is as it was
} change_call;

// Whether a body that came or went in an edit may have counted.
static bool may_count(const gw_live_tiles *tiles, const gw_terrain_body *kept)
{
    return gw_stays_with_source(kept) &&
           (tiles->choices[kept->source] > 0 || tiles->kind->counts_by_default(tiles, kept->body));
}

static void order_report(rebuilding *r, const gw_edit_report *report)
{
    gw_bounds_array boxes = gw_touched_boxes(r->arena, r->tiles->terrain, report);
    for (int i = 0; i < boxes.count; i++) {
        order_box(r, boxes.items[i]);
    }
    for (int i = 0; i < report->body_change_count; i++) {
        const gw_body_change *change = report->body_changes[i];
        order_body(r, may_count(r->tiles, change->went) ? change->went->body : NULL);
        order_body(r, gw_counted_body(r->tiles, change->index));
    }
}

static void follow_report(gw_arena *arena, void *context)
{
    const change_call *call = context;
    if (call->tiles->is_of_level) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "this was made of a level, which edits do not change; make it of the terrain");
    }
    if (!call->report || call->tiles->is_behind) {
        gw_make_all_tiles(arena, call->tiles);
        return;
    }
    rebuilding r = begin_rebuilding(arena, call->tiles);
    order_report(&r, call->report);
    finish_rebuilding(&r);
}

bool gw_follow_report(gw_live_tiles *tiles, const gw_edit_report *report, gw_error *error)
{
    bool is_done = gw_run(&tiles->host, error, follow_report,
                          &(change_call){.tiles = tiles, .report = report});
    tiles->is_behind |= !is_done && !tiles->is_of_level;
    return is_done;
}

static void follow_choice(gw_arena *arena, void *context)
{
    const change_call *call = context;
    const gw_body_set *set = call->tiles->terrain->bodies;
    gw_check_body_index(arena, call->body, set->drawn->body_count);
    if (call->tiles->is_behind) {
        gw_make_all_tiles(arena, call->tiles);
        return;
    }
    if (call->is_repeated) {
        return;
    }
    rebuilding r = begin_rebuilding(arena, call->tiles);
    for (int i = 1; i < set->body_count; i++) {
        if (set->bodies[i] && set->bodies[i]->view.source == call->body) {
            order_body(&r, set->bodies[i]->view.body);
        }
    }
    finish_rebuilding(&r);
}

bool gw_choose_body(gw_live_tiles *tiles, int body, bool counts, gw_error *error)
{
    bool exists = body >= 1 && body < tiles->terrain->bodies->drawn->body_count;
    change_call call = {.tiles = tiles, .body = body};
    if (exists) {
        int8_t choice = (int8_t)(counts ? 1 : -1);
        call.is_repeated = tiles->choices[body] == choice;
        tiles->choices[body] = choice;
    }
    bool is_done = gw_run(&tiles->host, error, follow_choice, &call);
    tiles->is_behind |= exists && !is_done;
    return is_done;
}
