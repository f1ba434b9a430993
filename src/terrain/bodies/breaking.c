// The public edits of bodies. Each takes its points back from a body's pose to where the body was
// drawn, and cuts it there, so a body's points stay on the level's grid however it has tumbled.
#include "terrain/bodies/breaking.h"

#include "terrain/art/art_edit.h"
#include "terrain/bodies/anchors.h"
#include "terrain/bodies/cells.h"
#include "terrain/bodies/parts.h"
#include "terrain/edit/brush.h"
#include "terrain/edit/connectivity.h"

typedef struct break_call {
    gw_terrain *terrain;
    gw_cut_kind kind;
    int index;
    gw_brush brush; // a slice's two ends, or the point of impact
    int shard_count;
    uint32_t seed;
    gw_edit_report *result;
} break_call;

static gw_cut make_cut(gw_arena *arena, const break_call *call, const gw_kept_body *kept,
                       gw_transform to_drawn)
{
    gw_brush brush = call->brush;
    gw_vec2 *points = GW_ALLOC(arena, gw_vec2, brush.count);
    for (int i = 0; i < brush.count; i++) {
        points[i] = gw_transform_point(to_drawn, brush.points[i]);
    }
    brush.points = points;
    // It takes in the art's overhang, yet is the same with no art, as a server may have none.
    gw_vec2 size = gw_sub(kept->bounds.max, kept->bounds.min);
    gw_bounds box = gw_bounds_grow(kept->bounds, size.x + size.y + call->terrain->pixels_per_meter);
    if (call->kind == GW_CUT_SLICE) {
        return gw_slicing_cut(arena, kept->bounds, points[0], points[1]);
    }
    if (call->kind == GW_CUT_SHATTER) {
        return gw_shattering_cut(arena, kept->view.body, box, points[0], call->shard_count,
                                 call->seed);
    }
    gw_ring outline = gw_brush_outline(arena, call->terrain, brush, box);
    return (gw_cut){
        .kind = GW_CUT_CARVE, .cells = GW_COPY(arena, gw_ring, &outline, 1), .cell_count = 1};
}

static void cut_bodies(gw_body_transaction *transaction, const break_call *call)
{
    const gw_terrain *terrain = call->terrain;
    gw_brush brush = call->brush;
    gw_bounds reach = gw_bounds_grow(gw_bounds_of_points(brush.points, brush.count), brush.radius);
    bool is_every = call->index == GW_EVERY_BODY;
    int end = is_every ? terrain->bodies->body_count : call->index + 1;
    for (int i = is_every ? 1 : call->index; i < end; i++) {
        const gw_kept_body *kept = terrain->bodies->bodies[i];
        const gw_posture *posture = &terrain->postures.items[i];
        if (!kept || !posture->is_present || kept->view.body->sensor) {
            continue;
        }
        gw_transform placing = gw_placing_of(kept->view.body, posture);
        if (call->kind == GW_CUT_SHATTER ||
            gw_bounds_overlap(reach, gw_transform_bounds(placing, kept->bounds))) {
            gw_cut cut = make_cut(transaction->arena, call, kept, gw_inverse(placing));
            gw_cut_body(transaction, i, &cut);
        }
    }
}

void gw_carve_bodies(gw_body_transaction *transaction, int index, gw_brush brush)
{
    cut_bodies(transaction,
               &(break_call){transaction->terrain, GW_CUT_CARVE, index, .brush = brush});
}

void gw_drop_loose_ground(gw_body_transaction *transaction, gw_transaction *ground,
                          gw_art_transaction *art, gw_arena *arena, gw_edit_report *report)
{
    GW_ARRAY(gw_broken_tile)
    tiles = {(gw_broken_tile *)report->broken_tiles, report->broken_tile_count,
             report->broken_tile_count};
    for (int i = 0; i < report->loose_count; i++) {
        gw_edit_report taken = {
            .body = gw_remove_connected_ground(ground, ground->arena, report->loose[i]->inside)};
        if (!taken.body) {
            continue;
        }
        if (ground->terrain->art) {
            gw_edit_art(art, ground, &(gw_terrain_edit){.op = GW_EDIT_TAKE}, ground->arena, &taken);
        }
        gw_art_mesh_list carried = {(const gw_art_mesh **)taken.body_art, taken.body_art_count, 0};
        gw_stage_fallen_ground(transaction, taken.body, carried);
        for (int k = 0; k < taken.broken_tile_count; k++) {
            GW_PUSH(arena, tiles, taken.broken_tiles[k]);
        }
    }
    report->broken_tiles = tiles.items;
    report->broken_tile_count = tiles.count;
    report->loose_count = 0;
}

gw_body_set *gw_prepare_body_commit(gw_body_transaction *transaction, const gw_transaction *ground,
                                    gw_arena *arena, gw_edit_report *report)
{
    gw_settle_joints(transaction, ground);
    gw_body_set *set = gw_finish_body_set(transaction);
    gw_prepare_body_set(arena, transaction->terrain, set, transaction->parents.items, report);
    return set;
}

static const char *fault_of(const break_call *call)
{
    bool may_be_every = call->kind != GW_CUT_SHATTER;
    if (!(call->index > 0 && call->index < call->terrain->bodies->body_count) &&
        !(call->index == GW_EVERY_BODY && may_be_every)) {
        return "there is no such body; give an index from 1, below gw_terrain_body_count";
    }
    if (call->kind == GW_CUT_SHATTER &&
        (call->shard_count < 2 || call->shard_count > GW_MOST_SHARDS)) {
        return "the count of shards is out of range; give one from 2 to 256";
    }
    const char *fault = gw_brush_fault(call->brush);
    return fault && call->kind != GW_CUT_CARVE
               ? "a point is not finite, or far beyond any level; check its numbers"
               : fault;
}

static void break_bodies(gw_arena *arena, void *context)
{
    break_call *call = context;
    const char *fault = fault_of(call);
    if (fault) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "%s", fault);
    }
    gw_edit_report *report = gw_alloc_result(arena, sizeof *report);
    gw_body_transaction transaction = {.arena = gw_arena_open(arena), .terrain = call->terrain};
    cut_bodies(&transaction, call);
    gw_install_body_set(call->terrain, gw_prepare_body_commit(&transaction, NULL, arena, report),
                        report);
    call->result = gw_publish_result(report);
}

static gw_edit_report *run(break_call call, gw_error *error)
{
    gw_run(&call.terrain->host, error, break_bodies, &call);
    return call.result;
}

gw_edit_report *gw_carve_body(gw_terrain *terrain, int index, gw_brush brush, gw_error *error)
{
    return run((break_call){terrain, GW_CUT_CARVE, index, .brush = brush}, error);
}

gw_edit_report *gw_slice_body(gw_terrain *terrain, int index, gw_vec2 from, gw_vec2 to,
                              gw_error *error)
{
    gw_vec2 ends[] = {from, to};
    return run((break_call){terrain, GW_CUT_SLICE, index, .brush = {ends, 2, 0}}, error);
}

gw_edit_report *gw_shatter_body(gw_terrain *terrain, int index, gw_vec2 impact, int count,
                                uint32_t seed, gw_error *error)
{
    return run((break_call){terrain, GW_CUT_SHATTER, index, {&impact, 1, 0}, count, seed, NULL},
               error);
}
