// Carves, fills and paints a live volume. An edit first allocates all that it could need, and only
// then changes voxels, so one that fails leaves no trace.
#include "base/limits.h"
#include "base/text.h"
#include "volume/brush.h"
#include "volume/query.h"
#include "volume/surface/remesh.h"

typedef struct edit_call {
    gw_volume *volume;
    gw_blend_mode mode;
    gw_capsule brush;
    int material;
    const gw_edit *logged; // in place of those three, or NULL
    gw_volume_report *result;
} edit_call;

static bool is_in_range(double number)
{
    return fabs(number) <= GW_MOST_COORDINATE;
}

static void check_arguments(gw_arena *arena, const edit_call *call)
{
    gw_capsule brush = call->brush;
    const float numbers[] = {brush.from.x, brush.from.y, brush.from.z, brush.to.x,
                             brush.to.y,   brush.to.z,   brush.radius};
    for (int i = 0; i < GW_COUNT_OF(numbers); i++) {
        if (!is_in_range(numbers[i]) || brush.radius < 0) {
            gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                    "the brush is out of range; give numbers within %d, and no negative radius",
                    GW_MOST_COORDINATE);
        }
    }
    if (call->material < 0 || call->material >= call->volume->material_count) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "there is no material %d; give one below %d",
                call->material, call->volume->material_count);
    }
}

static void read_logged_edit(gw_arena *arena, edit_call *call)
{
    const gw_edit *edit = call->logged;
    gw_place place = {.file = edit->file, .line = edit->line};
    if (edit->dimensions != 3 || edit->op > GW_EDIT_PAINT || edit->point_count < 1 ||
        edit->point_count > 2) {
        gw_fail(arena, GW_BAD_INPUT, place,
                "this edit is for a 2D level; carve, fill or paint \"at\" three numbers");
    }
    for (int i = 0; i < 3 * edit->point_count; i++) {
        if (!is_in_range(edit->coordinates[i]) || !is_in_range(edit->radius)) {
            gw_fail(arena, GW_BAD_INPUT, place, "the edit is out of range; give numbers within %d",
                    GW_MOST_COORDINATE);
        }
    }
    const double *from = edit->coordinates;
    const double *to = from + 3 * (edit->point_count - 1);
    call->brush = (gw_capsule){gw_narrow((gw_xyz){from[0], from[1], from[2]}),
                               gw_narrow((gw_xyz){to[0], to[1], to[2]}), (float)edit->radius};
    call->mode = edit->op == GW_EDIT_CARVE  ? GW_BLEND_CARVE
                 : edit->op == GW_EDIT_FILL ? GW_BLEND_ADD
                                            : GW_BLEND_PAINT;
    if (edit->op != GW_EDIT_CARVE && edit->material && *edit->material) {
        call->material = gw_material_named(arena, call->volume->materials,
                                           call->volume->material_count, edit->material, place);
    }
}

static bool is_near(gw_ijk_box box, const gw_entity *entity)
{
    const int margin = 2;
    return entity->position.x > box.min.x - margin && entity->position.x < box.max.x + margin &&
           entity->position.y > box.min.y - margin && entity->position.y < box.max.y + margin &&
           entity->z > box.min.z - margin && entity->z < box.max.z + margin;
}

static bool is_grounded(const gw_volume *volume, const gw_entity *entity)
{
    return gw_is_on_surface(volume, (gw_xyz){entity->position.x, entity->position.y, entity->z});
}

static gw_int_array entities_at_risk(gw_arena *arena, const gw_volume *volume, gw_int_array chunks,
                                     gw_ijk_box box)
{
    gw_int_array found = {0};
    for (int k = 0; k < chunks.count; k++) {
        for (int i = volume->first_entity[chunks.items[k]]; i != GW_NONE;
             i = volume->next_entity[i]) {
            const gw_entity *entity = volume->entities[i];
            if (is_near(box, entity) && !volume->fallen[i] && is_grounded(volume, entity)) {
                GW_PUSH(arena, found, i);
            }
        }
    }
    return found;
}

// A chunk to blend into, and those whose blocks hold the voxels that may change in it.
typedef struct target {
    int id;
    gw_ijk_box box;
    gw_int_array watchers;
} target;

static target prepare_target(gw_arena *arena, gw_volume *volume, int id, gw_ijk_box box)
{
    box = gw_ijk_box_common(box, gw_chunk_box(volume, id));
    gw_int_array watchers = gw_chunks_near(arena, volume, box, GW_BLOCK_MARGIN);
    gw_open_chunk(arena, volume, id);
    for (int i = 0; i < watchers.count; i++) {
        gw_prepare_marks(arena, volume->mesh, watchers.items[i]);
    }
    return (target){id, box, watchers};
}

static int blend_target(gw_volume *volume, const target *chunk, const gw_blend *blend)
{
    uint32_t changed[GW_CHUNK_ROWS];
    int count = gw_blend_voxels(volume, chunk->id, blend, changed);
    for (int i = 0; count > 0 && i < chunk->watchers.count; i++) {
        gw_mark_voxels(volume->mesh, chunk->watchers.items[i], chunk->box, changed);
    }
    gw_settle_chunk(volume, chunk->id);
    return count;
}

static void make_edit(gw_arena *arena, void *context)
{
    edit_call *call = context;
    gw_volume *volume = call->volume;
    if (call->logged) {
        read_logged_edit(arena, call);
    }
    check_arguments(arena, call);
    bool spared[GW_MOST_VOLUME_MATERIALS];
    for (int i = 0; i < volume->material_count; i++) {
        spared[i] = volume->materials[i]->indestructible;
    }
    gw_brush shape;
    gw_blend blend = {gw_field_of_brush(volume, call->brush, &shape),
                      call->mode,
                      (uint8_t)call->material,
                      1,
                      NULL,
                      spared,
                      NULL};

    gw_int_array near = gw_chunks_near(arena, volume, blend.field.box, GW_BLOCK_MARGIN);
    GW_ARRAY(target) targets = {0};
    for (int i = 0; i < near.count; i++) {
        if (gw_blend_reaches(volume, near.items[i], &blend)) {
            GW_PUSH(arena, targets, prepare_target(arena, volume, near.items[i], blend.field.box));
        }
    }
    gw_int_array at_risk = entities_at_risk(arena, volume, near, blend.field.box);
    const gw_entity **fallen = GW_ALLOC(arena, const gw_entity *, at_risk.count);
    gw_volume_report *report = gw_alloc_result(arena, sizeof *report);

    for (int i = 0; i < targets.count; i++) {
        report->voxel_count += blend_target(volume, &targets.items[i], &blend);
    }
    report->fallen = fallen;
    for (int i = 0; i < at_risk.count; i++) {
        const gw_entity *entity = volume->entities[at_risk.items[i]];
        if (!is_grounded(volume, entity)) {
            volume->fallen[at_risk.items[i]] = true;
            gw_mark_slot(&volume->fallen_history, at_risk.items[i]);
            fallen[report->fallen_count++] = entity;
        }
    }
    call->result = gw_publish_result(report);
}

static gw_volume_report *run(edit_call call, gw_error *error)
{
    gw_run(&call.volume->host, error, make_edit, &call);
    return call.result;
}

gw_volume_report *gw_carve_volume(gw_volume *volume, gw_capsule brush, gw_error *error)
{
    return run((edit_call){volume, GW_BLEND_CARVE, brush, 0, NULL, NULL}, error);
}

gw_volume_report *gw_fill_volume(gw_volume *volume, gw_capsule brush, int material, gw_error *error)
{
    return run((edit_call){volume, GW_BLEND_ADD, brush, material, NULL, NULL}, error);
}

gw_volume_report *gw_paint_volume(gw_volume *volume, gw_capsule brush, int material,
                                  gw_error *error)
{
    return run((edit_call){volume, GW_BLEND_PAINT, brush, material, NULL, NULL}, error);
}

gw_volume_report *gw_replay_volume_edit(gw_volume *volume, const gw_edit *edit, gw_error *error)
{
    return run((edit_call){.volume = volume, .logged = edit}, error);
}
