// The public edits of the ground: carve, fill, take and blast. For each chunk under the brush, an
// overlay of the chunk and the brush gives its new polygons. These are staged in a transaction, and
// committed together with the art and the bodies.
#include "base/text.h"
#include "geometry/overlay/overlay.h"
#include "level/shapes/clips.h"
#include "terrain/art/art_edit.h"
#include "terrain/bodies/breaking.h"
#include "terrain/bodies/parts.h"
#include "terrain/chunks/ground.h"
#include "terrain/chunks/lines.h"
#include "terrain/edit/connectivity.h"
#include "terrain/edit/dragging.h"
#include "terrain/pixels/loose_pixels.h"
#include "terrain/query/outlines.h"

// In grid steps: how far from the origin a fill may reach, so that its squares lie on the grid.
#define FURTHEST_FILL (0.75 * GW_GRID_LIMIT)

typedef struct edit_call {
    gw_terrain *terrain;
    gw_edit_op op;
    gw_brush brush;
    int material;
    const gw_edit *logged; // or NULL
    bool breaks_bodies, drops_ground;
    gw_edit_report *result;
} edit_call;

static _Noreturn void refuse(gw_arena *arena, const edit_call *call, const char *fault)
{
    gw_fail(arena, call->logged ? GW_BAD_INPUT : GW_BAD_ARGUMENT, GW_NOWHERE, "%s", fault);
}

static void add_faces(gw_overlay_input *overlay, const gw_terrain *terrain, const gw_chunk *chunk,
                      bool indestructible)
{
    for (int f = 0; chunk && f < chunk->area.faces.count; f++) {
        int material = chunk->area.faces.items[f].material;
        if (terrain->materials.items[material]->indestructible == indestructible) {
            gw_overlay_add_face(overlay, &chunk->area, f, material, GW_NONE);
        }
    }
}

// The brush is laid over what can be destroyed, and under what cannot.
static void paint_square(gw_transaction *transaction, gw_cell cell, const gw_terrain_edit *edit)
{
    const gw_terrain *terrain = transaction->terrain;
    const gw_chunk *chunk = gw_chunk_at(terrain, cell);
    if (edit->op == GW_EDIT_CARVE && (!chunk || chunk->area.faces.count == 0)) {
        return;
    }
    gw_overlay_input overlay = {.arena = gw_arena_open(transaction->arena), .grid = terrain->grid};
    gw_grid_box square = gw_square_of(terrain, cell);
    gw_bounds bounds = {gw_unsnap(overlay.grid, square.low), gw_unsnap(overlay.grid, square.high)};
    gw_ring brush = gw_outline_near(overlay.arena, edit->outline,
                                    gw_bounds_grow(bounds, 2 * overlay.grid.step));
    int mask = GW_NONE;
    if (edit->op == GW_EDIT_FILL) {
        gw_add_box(&overlay, bounds, GW_MASK_ONLY, GW_NONE);
        mask = gw_overlay_add_mask(&overlay, 0, GW_NONE);
    }
    add_faces(&overlay, terrain, chunk, false);
    gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, edit->material, mask);
    gw_overlay_add_ring(&overlay, brush.points, brush.count);
    add_faces(&overlay, terrain, chunk, true);
    gw_area area = gw_resolve_overlay(transaction->arena, &overlay);
    gw_arena_close(overlay.arena);
    gw_set_ground(transaction, cell, area);
}

static void paint(gw_transaction *transaction, const gw_terrain_edit *edit, gw_arena *arena,
                  gw_edit_report *report)
{
    const gw_terrain *terrain = transaction->terrain;
    double overhang = GW_WELD_METERS * terrain->pixels_per_meter; // of lines beyond their squares
    gw_cell_array cells = gw_cells_under(transaction->arena, terrain, edit->outline,
                                         gw_most(overhang, 2 * terrain->grid.step));
    for (int i = 0; i < cells.count; i++) {
        paint_square(transaction, cells.items[i], edit);
    }
    if (edit->op == GW_EDIT_CARVE) {
        gw_bounds carved = gw_bounds_of_points(edit->outline.points, edit->outline.count);
        gw_find_loose_ground(transaction, gw_bounds_grow(carved, 2 * terrain->grid.step), arena,
                             report);
        for (int i = 0; i < cells.count; i++) {
            gw_carve_lines(transaction, cells.items[i], edit->outline);
        }
    }
}

// The box outside which the brush can change nothing.
static gw_bounds editable_bounds(gw_arena *arena, const edit_call *call)
{
    const gw_terrain *terrain = call->terrain;
    if (terrain->pixels_only) {
        return gw_bounds_grow(terrain->bounds, 1);
    }
    if (call->op == GW_EDIT_CARVE) {
        gw_bounds held = gw_bounds_union(gw_bounds_of_chunks(terrain), terrain->bounds);
        return gw_bounds_grow(held, gw_chunk_size(terrain) / 2);
    }
    gw_bounds field = gw_bounds_grow((gw_bounds){0}, FURTHEST_FILL * terrain->grid.step);
    gw_bounds reach = gw_bounds_of_points(call->brush.points, call->brush.count);
    if (!gw_bounds_contain(field, gw_bounds_grow(reach, call->brush.radius))) {
        refuse(arena, call,
               "the fill reaches too far beyond the level for its grid; keep it nearer");
    }
    return field;
}

static void take_from_log(gw_arena *arena, edit_call *call)
{
    const gw_edit *logged = call->logged;
    gw_set_subject(arena, (gw_place){.file = logged->file, .line = logged->line});
    if (logged->dimensions != 2 || logged->op == GW_EDIT_STAMP) {
        refuse(arena, call, "the edit is for a volume; give a level's edits two numbers a point");
    }
    if (logged->op == GW_EDIT_PAINT) {
        refuse(arena, call, "only a volume can be painted; use \"fill\"");
    }
    call->breaks_bodies = logged->op == GW_EDIT_CARVE_BODIES;
    call->op = call->breaks_bodies ? GW_EDIT_CARVE : logged->op;
    gw_vec2 *points = GW_ALLOC(arena, gw_vec2, gw_max(logged->point_count, 0));
    for (int i = 0; i < logged->point_count; i++) {
        points[i] = (gw_vec2){logged->coordinates[2 * i], logged->coordinates[2 * i + 1]};
    }
    call->brush = (gw_brush){points, logged->point_count, logged->radius};
    if (logged->op == GW_EDIT_FILL) {
        const char *name = gw_is_blank(logged->material) ? "ground" : logged->material;
        call->material = gw_find_or_add_material(arena, call->terrain, name);
    }
}

// Returns the pixels that the edit takes out whole, and reports those that it only cuts loose.
static gw_lumps lift_pixels(gw_arena *scratch, const edit_call *call, gw_ring outline,
                            gw_arena *arena, gw_edit_report *report)
{
    const gw_terrain *terrain = call->terrain;
    if (call->op == GW_EDIT_TAKE) {
        gw_lumps taken = gw_find_pixels_at(scratch, terrain, call->brush.points[0]);
        report->body = taken.count > 0 ? gw_body_of_lump(arena, terrain, taken.items) : NULL;
        return taken;
    }
    bool carves = call->op == GW_EDIT_CARVE && outline.count > 0;
    gw_lumps lumps = carves ? gw_find_loose_pixels(scratch, terrain, outline) : (gw_lumps){0};
    if (call->drops_ground) {
        return lumps;
    }
    GW_ARRAY(const gw_loose_ground *) loose = {0};
    for (int i = 0; i < lumps.count; i++) {
        gw_loose_ground found = gw_describe_lump(terrain, &lumps.items[i]);
        GW_PUSH(arena, loose, GW_COPY(arena, gw_loose_ground, &found, 1));
    }
    report->loose = loose.items;
    report->loose_count = loose.count;
    return (gw_lumps){0};
}

static gw_body_set *break_bodies(const edit_call *call, gw_transaction *ground,
                                 gw_art_transaction *art, gw_lumps lifted, gw_arena *arena,
                                 gw_edit_report *report)
{
    gw_body_transaction bodies = {.arena = ground->arena, .terrain = call->terrain};
    gw_carve_bodies(&bodies, GW_EVERY_BODY, call->brush);
    if (call->drops_ground) {
        gw_drop_loose_ground(&bodies, ground, art, arena, report);
    }
    for (int i = 0; i < lifted.count; i++) {
        gw_stage_fallen_ground(&bodies,
                               gw_body_of_lump(ground->arena, call->terrain, &lifted.items[i]),
                               (gw_art_mesh_list){0});
    }
    return gw_prepare_body_commit(&bodies, ground, arena, report);
}

static void make_edit(gw_arena *arena, void *context)
{
    edit_call *call = context;
    gw_terrain *terrain = call->terrain;
    gw_transaction transaction = {.arena = gw_arena_open(arena), .terrain = terrain};
    if (call->logged) {
        take_from_log(transaction.arena, call);
    }
    const char *fault = gw_brush_fault(call->brush);
    if (fault) {
        refuse(arena, call, fault);
    }
    if (call->op == GW_EDIT_FILL && !gw_get_terrain_material(terrain, call->material)) {
        refuse(arena, call, "there is no such material; get one from gw_use_terrain_material");
    }

    gw_edit_report *report = gw_alloc_result(arena, sizeof *report);
    gw_terrain_edit edit = {call->op, {0}, call->material};
    if (call->op != GW_EDIT_TAKE) {
        edit.outline =
            gw_edit_outline(transaction.arena, terrain, call->brush, editable_bounds(arena, call));
    }
    gw_lumps lifted = {0};
    if (terrain->pixels_only) {
        lifted = lift_pixels(transaction.arena, call, edit.outline, arena, report);
    } else if (call->op == GW_EDIT_TAKE) {
        report->body = gw_remove_connected_ground(&transaction, arena, call->brush.points[0]);
    } else {
        paint(&transaction, &edit, arena, report);
    }
    gw_art_transaction art = {.arena = transaction.arena, .terrain = terrain};
    if (terrain->art) {
        gw_edit_art(&art, &transaction, &edit, arena, report);
    }
    gw_body_set *bodies = call->breaks_bodies
                              ? break_bodies(call, &transaction, &art, lifted, arena, report)
                              : terrain->bodies;
    if (terrain->art) {
        gw_prepare_art_commit(&art, arena);
    }
    gw_commit_transaction(&transaction, arena, report);
    gw_install_body_set(terrain, bodies, report);
    if (terrain->art) {
        gw_commit_art(&art, report);
    }
    gw_erase_lumps(terrain, lifted);
    if (terrain->on_edit) {
        terrain->on_edit(terrain, &edit, report);
    }
    call->result = gw_publish_result(report);
}

static gw_edit_report *run(edit_call call, gw_error *error)
{
    int material_count = call.terrain->materials.count;
    if (!gw_run(&call.terrain->host, error, make_edit, &call)) {
        gw_drop_materials(call.terrain, material_count);
    }
    return call.result;
}

gw_edit_report *gw_carve(gw_terrain *terrain, gw_brush brush, gw_error *error)
{
    return run((edit_call){terrain, GW_EDIT_CARVE, brush, .material = GW_EMPTY}, error);
}

gw_edit_report *gw_blast(gw_terrain *terrain, gw_brush brush, gw_error *error)
{
    return run((edit_call){terrain, GW_EDIT_CARVE, brush, .material = GW_EMPTY,
                           .breaks_bodies = true, .drops_ground = true},
               error);
}

gw_edit_report *gw_fill(gw_terrain *terrain, gw_brush brush, int material, gw_error *error)
{
    return run((edit_call){terrain, GW_EDIT_FILL, brush, .material = material}, error);
}

gw_edit_report *gw_take_ground(gw_terrain *terrain, gw_vec2 point, gw_error *error)
{
    return run((edit_call){terrain, GW_EDIT_TAKE, {&point, 1, 0}, .material = GW_EMPTY}, error);
}

gw_edit_report *gw_replay_edit(gw_terrain *terrain, const gw_edit *edit, gw_error *error)
{
    return run((edit_call){terrain, edit->op, .material = GW_EMPTY, .logged = edit}, error);
}
