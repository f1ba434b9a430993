// Writes edits as the lines of a log, which read back exactly.
#include "base/json_writer.h"

#include <groundwork/edits.h>

#include <math.h>

typedef struct write_call {
    const gw_edit *edits;
    int count;
    gw_bytes *result;
} write_call;

static bool can_be_written(const gw_edit *edit)
{
    bool is_polygon = edit->point_count > 2;
    bool has_shape = edit->op == GW_EDIT_STAMP
                         ? edit->dimensions == 3 && edit->material && *edit->material
                         : edit->radius >= 0 && !(is_polygon && edit->radius > 0);
    if ((unsigned)edit->op > GW_EDIT_STAMP || edit->point_count < 1 || !edit->coordinates ||
        !isfinite(edit->radius) || !has_shape) {
        return false;
    }
    bool needs_plane = is_polygon || edit->op == GW_EDIT_CARVE_BODIES;
    bool is_sound = edit->dimensions == 2 || (edit->dimensions == 3 && !needs_plane);
    for (int i = 0; is_sound && i < edit->dimensions * edit->point_count; i++) {
        is_sound = isfinite(edit->coordinates[i]);
    }
    return is_sound;
}

static void put_point(gw_json_writer *json, const char *key, const gw_edit *edit, int point)
{
    gw_json_begin_list(json, key, GW_JSON_ONE_LINE);
    for (int axis = 0; axis < edit->dimensions; axis++) {
        gw_json_put_number(json, NULL, edit->coordinates[point * edit->dimensions + axis]);
    }
    gw_json_end_list(json);
}

static void put_rotation(gw_json_writer *json, const gw_edit *edit)
{
    gw_json_begin_list(json, "rotation", GW_JSON_ONE_LINE);
    for (int i = 3; i < 6; i++) {
        gw_json_put_number(json, NULL, edit->coordinates[i]);
    }
    gw_json_put_number(json, NULL, edit->radius);
    gw_json_end_list(json);
}

static void put_edit(gw_buffer *buffer, const gw_edit *edit)
{
    static const char *const ops[] = {"carve", "fill", "paint", "take", "carve", "stamp"};
    gw_json_writer json = {.buffer = buffer};
    gw_json_begin_object(&json, NULL, GW_JSON_ONE_LINE);
    gw_json_put_text(&json, "op", ops[edit->op]);
    if (edit->point_count > 2) {
        gw_json_begin_list(&json, "points", GW_JSON_ONE_LINE);
        for (int i = 0; i < edit->point_count; i++) {
            put_point(&json, NULL, edit, i);
        }
        gw_json_end_list(&json);
    } else if (edit->op == GW_EDIT_STAMP) {
        put_point(&json, "at", edit, 0);
        if (edit->point_count == 2) {
            put_rotation(&json, edit);
        }
    } else {
        put_point(&json, "at", edit, 0);
        if (edit->point_count == 2) {
            put_point(&json, "to", edit, 1);
        }
        if (edit->op != GW_EDIT_TAKE) {
            gw_json_put_number(&json, "radius", edit->radius);
        }
    }
    if (edit->material && *edit->material) {
        gw_json_put_text(&json, edit->op == GW_EDIT_STAMP ? "voxels" : "material", edit->material);
    }
    if (edit->op == GW_EDIT_CARVE_BODIES) {
        gw_json_put_bool(&json, "bodies", true);
    }
    gw_json_end_object(&json);
}

static void write_log(gw_arena *arena, void *context)
{
    write_call *call = context;
    gw_buffer buffer = {.arena = arena};
    for (int i = 0; i < call->count; i++) {
        if (!can_be_written(&call->edits[i])) {
            gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                    "edit %d has no valid shape; give a circle, a capsule or a polygon, in finite "
                    "numbers",
                    i);
        }
        put_edit(&buffer, &call->edits[i]);
        gw_append_char(&buffer, '\n');
    }
    gw_bytes text = {gw_buffer_text(&buffer), buffer.size};
    call->result = gw_publish(arena, &text, sizeof text);
}

gw_bytes *gw_write_edit_log(const gw_edit *edits, int count, const gw_host *host, gw_error *error)
{
    write_call call = {edits, count, NULL};
    gw_run(host, error, write_log, &call);
    return call.result;
}
