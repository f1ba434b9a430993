#include "store/edit_log.h"

#include "base/encoding.h"
#include "base/text.h"
#include "store/fields.h"

// Points on their way in. All have as many numbers as the first.
typedef struct points {
    GW_ARRAY(double) numbers;
    int count, dimensions;
} points;

static void read_point(gw_store_reader *reader, void *target)
{
    points *into = target;
    gw_json *json = &reader->json;
    int first = into->numbers.count;
    for (gw_json_enter_list(json); gw_json_next_item(json);) {
        GW_PUSH(json->scratch, into->numbers, gw_json_number(json));
    }
    int dimensions = into->numbers.count - first;
    if (dimensions < 2 || dimensions > 3 || (into->count > 0 && dimensions != into->dimensions)) {
        GW_JSON_FAIL(
            json, "a point of \"%s\" has %d number%s; give two for a level, or three for a volume",
            json->key, dimensions, dimensions == 1 ? "" : "s");
    }
    into->dimensions = dimensions;
    into->count++;
}

static void read_points(gw_store_reader *reader, void *target)
{
    for (gw_json_enter_list(&reader->json); gw_json_next_item(&reader->json);) {
        read_point(reader, target);
    }
}

static void read_op(gw_store_reader *reader, void *target)
{
    static const char *const names[] = {"carve", "fill", "paint", "take", "stamp"};
    static const gw_edit_op ops[] = {GW_EDIT_CARVE, GW_EDIT_FILL, GW_EDIT_PAINT, GW_EDIT_TAKE,
                                     GW_EDIT_STAMP};
    *(gw_edit_op *)target = ops[gw_read_choice(reader, names, GW_COUNT_OF(names))];
}

// A value that only a stamp reads. To other edits its key means nothing, whatever it holds.
typedef struct put_off {
    bool is_given;
    gw_store_reader reader;
} put_off;

static void read_later(gw_store_reader *reader, void *target)
{
    *(put_off *)target = (put_off){true, *reader};
    gw_read_nothing(reader, NULL);
}

static void read_rotation(gw_store_reader *reader, double rotation[4])
{
    int count;
    const double *numbers = gw_read_list(reader, gw_read_number, sizeof(double), &count);
    if (count != 4) {
        GW_JSON_FAIL(&reader->json,
                     "\"rotation\" has %d number%s; give a quaternion: x, y, z and w", count,
                     count == 1 ? "" : "s");
    }
    memcpy(rotation, numbers, 4 * sizeof *numbers);
}

static gw_edit read_stamp(gw_arena *arena, points at, put_off *rotation, put_off *voxels,
                          gw_place place)
{
    if (at.dimensions != 3 || !voxels->is_given) {
        gw_fail(arena, GW_BAD_INPUT, place,
                "a stamp is not whole; give it \"at\" with three numbers, and \"voxels\"");
    }
    double pose[] = {at.numbers.items[0], at.numbers.items[1], at.numbers.items[2], 0, 0, 0, 1};
    if (rotation->is_given) {
        read_rotation(&rotation->reader, pose + 3);
    }
    const char *text;
    gw_read_text(&voxels->reader, &text);
    return (gw_edit){.op = GW_EDIT_STAMP,
                     .dimensions = 3,
                     .coordinates = GW_COPY(arena, double, pose, 6),
                     .point_count = 2,
                     .radius = pose[6],
                     .material = text,
                     .file = place.file,
                     .line = place.line};
}

// What is wrong with the keys that give an edit its shape, or NULL. A missing radius is negative.
static const char *shape_fault(const gw_edit *edit, points at, points to, points polygon)
{
    if (polygon.count > 0) {
        if (at.count > 0 || to.count > 0 || edit->radius > 0) {
            return "an edit with \"points\" is a polygon; leave out \"at\", \"to\" and \"radius\"";
        }
        return polygon.count < 3 || polygon.dimensions != 2
                   ? "\"points\" is no polygon; give at least three, of two numbers each"
                   : NULL;
    }
    if (at.count == 0) {
        return "an edit has no \"at\"; add it, or check its spelling";
    }
    if (edit->radius < 0 && edit->op != GW_EDIT_TAKE) {
        return "an edit has no \"radius\"; add it, or check its spelling";
    }
    return to.count > 0 && to.dimensions != at.dimensions
               ? "\"at\" and \"to\" differ in length; give both as many numbers"
               : NULL;
}

static gw_edit read_edit(gw_store_reader *reader)
{
    gw_edit edit = {.radius = -1, .material = ""};
    points at = {0};
    points to = {0};
    points polygon = {0};
    bool bodies = false;
    put_off rotation = {0};
    put_off voxels = {0};
    const gw_field fields[] = {
        {"op", read_op, &edit.op},
        {"at", read_point, &at},
        {"to", read_point, &to},
        {"points", read_points, &polygon},
        {"radius", gw_read_not_negative, &edit.radius},
        {"material", gw_read_text, &edit.material},
        {"bodies", gw_read_flag, &bodies},
        {"rotation", read_later, &rotation},
        {"voxels", read_later, &voxels},
        {"version", gw_read_nothing, NULL},
    };
    gw_check_format(&reader->json, "edit", NULL, 1);
    gw_place place = gw_read_form(reader, GW_FORM("an edit", fields, 1));
    if (edit.op == GW_EDIT_STAMP) {
        return read_stamp(reader->arena, at, &rotation, &voxels, place);
    }
    const char *fault = shape_fault(&edit, at, to, polygon);
    if (fault) {
        gw_fail(reader->arena, GW_BAD_INPUT, place, "%s", fault);
    }
    points all = polygon.count > 0 ? polygon : at;
    for (int i = 0; i < to.numbers.count; i++) {
        GW_PUSH(reader->json.scratch, all.numbers, to.numbers.items[i]);
    }
    if (bodies && edit.op == GW_EDIT_CARVE && all.dimensions == 2) {
        edit.op = GW_EDIT_CARVE_BODIES;
    }
    edit.dimensions = all.dimensions;
    edit.point_count = all.count + to.count;
    edit.coordinates = GW_COPY(reader->arena, double, all.numbers.items, all.numbers.count);
    edit.radius = edit.radius < 0 ? 0 : edit.radius;
    edit.file = place.file;
    edit.line = place.line;
    return edit;
}

// Each line is read alone, so that a fault is blamed on its own line and not on the next.
// `text` is UTF-8, and a zero byte follows it.
static gw_edit_log read_edits(gw_arena *arena, gw_bytes text, const char *file, gw_report *report)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_store_reader reader = {.arena = arena, .report = report};
    GW_ARRAY(const gw_edit *) edits = {0};
    file = gw_copy_text(arena, file);
    char *start = gw_copy_slice(scratch, text.data, text.size);
    const char *end = start + text.size;
    for (int line = 1; start < end; line++) {
        size_t length = 0;
        while (start + length < end && start[length] != '\n' && start[length] != '\r') {
            length++;
        }
        size_t ending = start[length] == '\r' && start[length + 1] == '\n' ? 2 : 1;
        start[length] = '\0';
        reader.json = gw_json_open(scratch, (gw_bytes){start, length}, file);
        reader.json.place.line = line;
        if (!gw_json_at_end(&reader.json)) {
            gw_edit edit = read_edit(&reader);
            gw_json_finish(&reader.json);
            GW_PUSH(arena, edits, GW_COPY(arena, gw_edit, &edit, 1));
        }
        start += length + (start + length < end ? ending : 0);
    }
    gw_arena_close(scratch);
    return (gw_edit_log){.edits = edits.items, .count = edits.count};
}

gw_edit_log gw_read_edits_file(gw_arena *arena, const char *path, gw_report *report)
{
    gw_bytes content;
    if (!gw_read_reported(report, arena, path, &content)) {
        gw_fail(arena, GW_FILE_ERROR, (gw_place){.file = path},
                "there is no such edit log; check its path");
    }
    return read_edits(arena, gw_decode_text(arena, content), path, report);
}

typedef struct read_call {
    gw_bytes text;
    const char *name;
    gw_edit_log *result;
} read_call;

static void read_log(gw_arena *arena, void *context)
{
    read_call *call = context;
    gw_arena *scratch = gw_arena_open(arena);
    gw_report report = {.arena = arena};
    gw_edit_log log = read_edits(arena, gw_take_text(scratch, call->text), call->name, &report);
    log.warnings = report.warnings.items;
    log.warning_count = report.warnings.count;
    call->result = gw_publish(arena, &log, sizeof log);
}

gw_edit_log *gw_read_edit_log(gw_bytes text, const char *name, const gw_host *host, gw_error *error)
{
    read_call call = {text, name, NULL};
    gw_run(host, error, read_log, &call);
    return call.result;
}
