// User data as properties. A point, a size or a rectangle becomes a record.
#include "import/aseprite/cursor.h"

#include "base/color.h"
#include "base/limits.h"
#include "base/table.h"

#include <math.h>
#include <string.h>

enum {
    HAS_TEXT = 1,
    HAS_COLOR = 2,
    HAS_PROPERTIES = 4,
    UUID_SIZE = 16,
};

// The types between these two are integers of 1, 2, 4 and 8 bytes, signed and unsigned by turns.
enum {
    TYPE_BOOL = 1,
    TYPE_FIXED = 10,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_STRING,
    TYPE_POINT,
    TYPE_SIZE,
    TYPE_RECTANGLE,
    TYPE_VECTOR,
    TYPE_MAP,
    TYPE_UUID,
};

// Properties in the making, of which a later one replaces an earlier one of the same key.
typedef struct record {
    GW_ARRAY(gw_property) members;
    gw_table index_of_key;
} record;

static void put(gw_arena *arena, record *into, const char *key, gw_property value)
{
    value.key = key;
    int *index = gw_table_slot(arena, &into->index_of_key, key);
    if (*index == GW_NONE) {
        *index = into->members.count;
        GW_PUSH(arena, into->members, value);
    }
    into->members.items[*index] = value;
}

static gw_property value_of(gw_value_type type, double number, const char *text)
{
    return (gw_property){.key = "", .type = type, .number = number, .text = text};
}

static gw_property holding(gw_value_type type, const gw_property *members, int count)
{
    return (gw_property){.key = "", .type = type, .text = "", .members = {members, count}};
}

static double take_number(gw_sprite_cursor *in, int type)
{
    if (type == TYPE_FIXED) {
        return (double)gw_take_signed(in, 4) / 65536;
    }
    if (type == TYPE_FLOAT) {
        float number;
        memcpy(&number, &(uint32_t){gw_take_dword(in)}, sizeof number);
        return number;
    }
    if (type == TYPE_DOUBLE) {
        double number;
        memcpy(&number, &(uint64_t){gw_take_unsigned(in, 8)}, sizeof number);
        return number;
    }
    int size = 1 << (type / 2 - 1);
    return type % 2 ? (double)gw_take_unsigned(in, size) : (double)gw_take_signed(in, size);
}

static gw_property take_geometry(gw_sprite_cursor *in, int type)
{
    static const char *const keys[] = {"x", "y", "width", "height"};
    int count = type == TYPE_RECTANGLE ? 4 : 2;
    gw_property *members = GW_ALLOC(in->arena, gw_property, count);
    for (int i = 0; i < count; i++) {
        members[i] = value_of(GW_VALUE_NUMBER, (double)gw_take_signed(in, 4), "");
        members[i].key = keys[type == TYPE_SIZE ? i + 2 : i];
    }
    return holding(GW_VALUE_RECORD, members, count);
}

static gw_property take_uuid(gw_sprite_cursor *in)
{
    gw_buffer text = {.arena = in->arena};
    for (int i = 0; i < UUID_SIZE; i++) {
        bool starts_group = i >= 4 && i <= 10 && i % 2 == 0;
        gw_append_format(&text, "%s%02x", starts_group ? "-" : "", gw_take_byte(in));
    }
    return value_of(GW_VALUE_TEXT, 0, text.data);
}

static gw_property take_value(gw_sprite_cursor *in, int type, int depth);

static gw_property take_vector(gw_sprite_cursor *in, int depth)
{
    uint32_t count = gw_take_dword(in);
    int type = gw_take_word(in); // 0 if each has its own
    GW_ARRAY(gw_property) items = {0};
    for (uint32_t i = 0; i < count; i++) {
        gw_property item = take_value(in, type ? type : gw_take_word(in), depth);
        GW_PUSH(in->arena, items, item);
    }
    return holding(GW_VALUE_LIST, items.items, items.count);
}

static void take_map(gw_sprite_cursor *in, record *into, int depth)
{
    for (uint32_t left = gw_take_dword(in); left > 0; left--) {
        const char *key = gw_take_sprite_string(in);
        put(in->arena, into, key, take_value(in, gw_take_word(in), depth));
    }
}

static void check_limits(gw_sprite_cursor *in, int depth)
{
    gw_place place = {.file = in->file};
    // A level's JSON puts a few more levels around a property.
    if (depth > gw_limits_of(in->arena)->nesting / 2) {
        gw_fail(in->arena, GW_OVER_LIMIT, place,
                "user data is nested over %d deep, at byte %llu; flatten it",
                gw_limits_of(in->arena)->nesting / 2, (unsigned long long)in->offset);
    }
    if (++in->value_count > gw_most_values(in->arena)) {
        gw_fail(in->arena, GW_OVER_LIMIT, place,
                "the user data has over %d values; keep them in another file" GW_OR_RAISE(objects),
                gw_most_values(in->arena));
    }
}

static gw_property take_value(gw_sprite_cursor *in, int type, int depth)
{
    check_limits(in, depth);
    if (type > TYPE_BOOL && type <= TYPE_DOUBLE) {
        double number = take_number(in, type);
        return isfinite(number) ? value_of(GW_VALUE_NUMBER, number, "")
                                : value_of(GW_VALUE_NULL, 0, "");
    }
    record map = {0};
    switch (type) {
    case TYPE_BOOL:
        return value_of(GW_VALUE_BOOL, gw_take_byte(in) != 0, "");
    case TYPE_STRING:
        return value_of(GW_VALUE_TEXT, 0, gw_take_sprite_string(in));
    case TYPE_POINT:
    case TYPE_SIZE:
    case TYPE_RECTANGLE:
        return take_geometry(in, type);
    case TYPE_VECTOR:
        return take_vector(in, depth + 1);
    case TYPE_MAP:
        take_map(in, &map, depth + 1);
        return holding(GW_VALUE_RECORD, map.members.items, map.members.count);
    case TYPE_UUID:
        return take_uuid(in);
    default:
        gw_refuse_sprite(in, "has a property of an unknown type");
    }
}

// The maps of extensions are theirs alone, and are passed over.
static void take_maps(gw_sprite_cursor *in, record *own)
{
    gw_take_dword(in); // their size
    for (uint32_t left = gw_take_dword(in); left > 0; left--) {
        record others = {0};
        take_map(in, gw_take_dword(in) == 0 ? own : &others, 1);
    }
}

gw_user_data gw_take_user_data(gw_sprite_cursor *in)
{
    uint32_t flags = gw_take_dword(in);
    record all = {0};
    const char *text = flags & HAS_TEXT ? gw_take_sprite_string(in) : "";
    if (*text) {
        put(in->arena, &all, "text", value_of(GW_VALUE_TEXT, 0, text));
    }
    if (flags & HAS_COLOR) {
        const uint8_t *rgba = gw_take_sprite_bytes(in, 4);
        gw_buffer color = {.arena = in->arena};
        gw_append_color(&color, (gw_color){rgba[0], rgba[1], rgba[2], rgba[3]});
        put(in->arena, &all, "color", value_of(GW_VALUE_TEXT, 0, color.data));
    }
    if (flags & HAS_PROPERTIES) {
        take_maps(in, &all);
    }
    return (gw_user_data){text, {all.members.items, all.members.count}};
}
