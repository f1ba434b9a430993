// The public edits of a live volume, whether they are called or come from a log.
#include "volume/edit.h"

#include "base/limits.h"
#include "volume/brush.h"
#include "volume/change.h"
#include "volume/islands/edits.h"

typedef struct edit_call {
    gw_volume *volume;
    gw_edit_op op;
    gw_capsule brush; // a take or a stamp is at its `from`
    int material;
    const char *voxels;
    gw_quat rotation;
    const gw_edit *logged; // in place of all those, or NULL
    bool ignores_islands;
    gw_volume_report *result;
} edit_call;

static gw_place place_of(const edit_call *call)
{
    const gw_edit *edit = call->logged;
    return edit ? (gw_place){.file = edit->file, .line = edit->line} : GW_NOWHERE;
}

static bool is_in_range(double number)
{
    return fabs(number) <= GW_MOST_COORDINATE;
}

static void check_arguments(gw_arena *arena, const edit_call *call)
{
    gw_status status = call->logged ? GW_BAD_INPUT : GW_BAD_ARGUMENT;
    gw_capsule brush = call->brush;
    const float numbers[] = {brush.from.x, brush.from.y, brush.from.z, brush.to.x,
                             brush.to.y,   brush.to.z,   brush.radius};
    for (int i = 0; i < GW_COUNT_OF(numbers); i++) {
        if (!is_in_range(numbers[i]) || brush.radius < 0) {
            gw_fail(
                arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                call->op <= GW_EDIT_PAINT
                    ? "the brush is out of range; give numbers within %d, and no negative radius"
                    : "the point is out of range; give numbers within %d",
                GW_MOST_COORDINATE);
        }
    }
    if (call->material < 0 || call->material >= call->volume->material_count) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "there is no material %d; give one below %d",
                call->material, call->volume->material_count);
    }
    gw_quat turn = call->rotation;
    double size = gw_length3(gw_widen((gw_vec3){turn.x, turn.y, turn.z})) + fabsf(turn.w);
    if (call->op == GW_EDIT_STAMP && !(size > 0 && is_in_range(size))) {
        gw_fail(arena, status, place_of(call),
                "the rotation is impossible; give a quaternion, such as 0, 0, 0, 1");
    }
}

static void read_logged_edit(gw_arena *arena, edit_call *call)
{
    const gw_edit *edit = call->logged;
    gw_place place = place_of(call);
    bool is_for_volume = (unsigned)edit->op <= GW_EDIT_TAKE || edit->op == GW_EDIT_STAMP;
    if (edit->dimensions != 3 || !is_for_volume || edit->point_count < 1 || edit->point_count > 2) {
        gw_fail(arena, GW_BAD_INPUT, place,
                "this edit is for a 2D level; give a volume's edits \"at\" three numbers");
    }
    for (int i = 0; i < 3 * edit->point_count; i++) {
        if (!is_in_range(edit->coordinates[i]) || !is_in_range(edit->radius)) {
            gw_fail(arena, GW_BAD_INPUT, place, "the edit is out of range; give numbers within %d",
                    GW_MOST_COORDINATE);
        }
    }
    const double *from = edit->coordinates;
    const double *to = from + 3 * (edit->point_count - 1);
    gw_capsule brush = {gw_narrow((gw_xyz){from[0], from[1], from[2]}),
                        gw_narrow((gw_xyz){to[0], to[1], to[2]}), (float)edit->radius};
    call->op = edit->op;
    call->brush = brush;
    if (edit->op == GW_EDIT_STAMP) {
        call->brush.radius = 0;
        call->voxels = edit->material;
        call->rotation = edit->point_count == 2
                             ? (gw_quat){brush.to.x, brush.to.y, brush.to.z, brush.radius}
                             : (gw_quat){0, 0, 0, 1};
    }
    if ((edit->op == GW_EDIT_FILL || edit->op == GW_EDIT_PAINT) && edit->material &&
        *edit->material) {
        call->material = gw_material_named(arena, call->volume->materials,
                                           call->volume->material_count, edit->material, place);
    }
}

static bool brush_reaches(const gw_volume *volume, int id, const void *blend)
{
    return gw_blend_reaches(volume, id, blend);
}

static int brush_chunk(gw_volume *volume, int id, const void *blend,
                       uint32_t changed[GW_CHUNK_ROWS])
{
    return gw_blend_voxels(volume, id, blend, changed);
}

static gw_volume_report *use_brush(gw_arena *arena, const edit_call *call)
{
    gw_volume *volume = call->volume;
    bool spared[GW_MOST_VOLUME_MATERIALS];
    for (int i = 0; i < volume->material_count; i++) {
        spared[i] = volume->materials[i]->indestructible;
    }
    gw_capsule_brush shape;
    gw_blend blend = {.field = gw_field_of_brush(volume, call->brush, &shape),
                      .mode = call->op == GW_EDIT_CARVE  ? GW_BLEND_CARVE
                              : call->op == GW_EDIT_FILL ? GW_BLEND_ADD
                                                         : GW_BLEND_PAINT,
                      .material = (uint8_t)call->material,
                      .strength = 1,
                      .spared = spared};
    gw_voxel_change change = {blend.field.box, brush_reaches, brush_chunk, &blend,
                              call->op == GW_EDIT_CARVE && !call->ignores_islands};
    return gw_change_voxels(arena, volume, &change);
}

static gw_volume_report *change_voxels(gw_arena *arena, const edit_call *call)
{
    switch (call->op) {
    case GW_EDIT_TAKE:
        return gw_take_voxels(arena, call->volume, call->brush.from, !call->ignores_islands,
                              place_of(call));
    case GW_EDIT_STAMP:
        return gw_stamp_voxels(arena, call->volume, call->voxels, call->brush.from, call->rotation,
                               place_of(call));
    default:
        return use_brush(arena, call);
    }
}

static void make_edit(gw_arena *arena, void *context)
{
    edit_call *call = context;
    if (call->logged) {
        read_logged_edit(arena, call);
    }
    check_arguments(arena, call);
    call->result = gw_publish_result(change_voxels(arena, call));
}

static gw_volume_report *run(edit_call call, gw_error *error)
{
    gw_run(&call.volume->host, error, make_edit, &call);
    return call.result;
}

gw_volume_report *gw_carve_volume(gw_volume *volume, gw_capsule brush, gw_error *error)
{
    return run((edit_call){volume, GW_EDIT_CARVE, .brush = brush}, error);
}

gw_volume_report *gw_fill_volume(gw_volume *volume, gw_capsule brush, int material, gw_error *error)
{
    return run((edit_call){volume, GW_EDIT_FILL, brush, .material = material}, error);
}

gw_volume_report *gw_paint_volume(gw_volume *volume, gw_capsule brush, int material,
                                  gw_error *error)
{
    return run((edit_call){volume, GW_EDIT_PAINT, brush, .material = material}, error);
}

gw_volume_report *gw_take_island(gw_volume *volume, gw_vec3 point, gw_error *error)
{
    return run((edit_call){volume, GW_EDIT_TAKE, .brush.from = point}, error);
}

gw_volume_report *gw_stamp_volume(gw_volume *volume, const char *voxels, gw_vec3 position,
                                  gw_quat rotation, gw_error *error)
{
    edit_call call = {volume, GW_EDIT_STAMP, .brush.from = position, .voxels = voxels,
                      .rotation = rotation};
    return run(call, error);
}

gw_volume_report *gw_replay_volume_edit(gw_volume *volume, const gw_edit *edit, gw_error *error)
{
    return run((edit_call){.volume = volume, .logged = edit}, error);
}

gw_volume_report *gw_replay_voxels(gw_volume *volume, const gw_edit *edit, gw_error *error)
{
    return run((edit_call){.volume = volume, .logged = edit, .ignores_islands = true}, error);
}
