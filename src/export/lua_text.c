// One function holds at most 65,536 constants in LuaJIT, and 262,143 in Lua 5.1. So a table that
// outgrows its share is split into parts, each returned by a function, and `join` unites them.
#include "export/lua_text.h"

#include "base/array.h"
#include "base/color.h"
#include "base/number.h"

#include <math.h>

enum {
    CONSTANTS_PER_PART = 8000,
    // Lua 5.1 takes up to 50 of a function's 250 registers for each open list, so from this depth
    // on, every third table starts a function.
    FIRST_DEEP_TABLE = 7,
    DEEPEST_TABLE = 48, // Lua's parser stops at 200 levels of syntax, and a part takes several
};

static const char join_function[] =
    "local function join(parts)\n"
    "  local whole = {}\n"
    "  for i = 1, #parts do\n"
    "    local before = #whole\n"
    "    for key, value in pairs(parts[i]()) do\n"
    "      whole[type(key) == \"number\" and before + key or key] = value\n"
    "    end\n"
    "  end\n"
    "  return whole\n"
    "end\n";

static void insert_text(gw_buffer *buffer, size_t at, const char *text)
{
    size_t length = strlen(text);
    size_t moved = buffer->size - at;
    gw_append(buffer, text);
    memmove(buffer->data + at + length, buffer->data + at, moved);
    memmove(buffer->data + at, text, length);
}

// The bytes must be followed by a zero, or else be taken singly.
static void append_string(gw_buffer *buffer, const char *bytes, size_t size, bool is_text)
{
    gw_append_char(buffer, '"');
    for (const char *at = bytes; at < bytes + size;) {
        const char *next = at;
        uint32_t code = is_text ? gw_next_utf8(&next) : (unsigned char)*next++;
        bool is_plain = code >= ' ' && code < 0x7F && code != '"' && code != '\\';
        if (is_plain || (is_text && code >= 0xA0 && code != GW_BAD_CODE_POINT)) {
            gw_append_bytes(buffer, at, (size_t)(next - at));
            at = next;
        }
        for (; at < next; at++) {
            unsigned byte = (unsigned char)*at;
            char escape[] = {'\\', (char)('0' + byte / 100), (char)('0' + byte / 10 % 10),
                             (char)('0' + byte % 10)};
            gw_append_bytes(buffer, escape, sizeof escape);
        }
    }
    gw_append_char(buffer, '"');
}

static bool is_identifier(const char *key)
{
    static const char *const keywords[] = {
        "and",      "break",  "do",     "else", "elseif", "end",   "false", "for",
        "function", "global", "goto",   "if",   "in",     "local", "nil",   "not",
        "or",       "repeat", "return", "then", "true",   "until", "while"};
    for (const char *at = key; *at; at++) {
        if (!gw_is_letter(*at) && *at != '_' && !(at > key && gw_is_digit(*at))) {
            return false;
        }
    }
    for (int i = 0; i < GW_COUNT_OF(keywords); i++) {
        if (*key == *keywords[i] && gw_same_text(key, keywords[i])) {
            return false;
        }
    }
    return *key != '\0';
}

static void begin_first_part(gw_lua_table *table)
{
    insert_text(table->buffer, table->start, "join{function() return ");
    table->parts = 1;
    table->needs_join = true;
}

static void begin_entry(gw_lua_table *table, const char *key)
{
    gw_buffer *buffer = table->buffer;
    if (table->constants > CONSTANTS_PER_PART) {
        if (table->parts == 0) {
            begin_first_part(table);
        }
        gw_append(buffer, "} end,\nfunction() return {");
        table->parts++;
        table->constants = 0;
    } else if (table->has_entry) {
        gw_append(buffer, table->lines || !key ? "," : ", ");
    }
    if (table->lines) {
        gw_append_format(buffer, "\n%*s", 2 * (table->depth + 1), "");
    }
    if (key && is_identifier(key)) {
        gw_append(buffer, key);
        gw_append(buffer, " = ");
    } else if (key) {
        gw_append_char(buffer, '[');
        append_string(buffer, key, strlen(key), true);
        gw_append(buffer, "] = ");
    }
    table->has_entry = true;
    table->constants += key ? 2 : 1;
}

gw_lua_table gw_lua_begin_file(gw_buffer *buffer)
{
    gw_append(buffer, "return {");
    return (gw_lua_table){.buffer = buffer, .start = buffer->size - 1, .lines = true};
}

void gw_lua_end_file(gw_lua_table *file)
{
    gw_lua_end(file);
    gw_append_char(file->buffer, '\n');
    if (file->needs_join) {
        insert_text(file->buffer, file->start - strlen("return "), join_function);
    }
}

gw_lua_table gw_lua_begin(gw_lua_table *parent, const char *key)
{
    gw_buffer *buffer = parent->buffer;
    if (parent->depth >= DEEPEST_TABLE) {
        gw_fail(buffer->arena, GW_OVER_LIMIT, GW_NOWHERE,
                "a property is nested too deeply for Lua to load; keep it within %d levels",
                DEEPEST_TABLE - 8);
    }
    begin_entry(parent, key);
    gw_lua_table table = {buffer, parent, buffer->size, .depth = parent->depth + 1};
    gw_append_char(buffer, '{');
    if (table.depth >= FIRST_DEEP_TABLE && (table.depth - FIRST_DEEP_TABLE) % 3 == 0) {
        begin_first_part(&table);
    }
    return table;
}

gw_lua_table gw_lua_begin_lines(gw_lua_table *parent, const char *key)
{
    gw_lua_table table = gw_lua_begin(parent, key);
    table.lines = true;
    return table;
}

void gw_lua_end(gw_lua_table *table)
{
    if (table->lines && table->has_entry) {
        gw_append_format(table->buffer, "\n%*s", 2 * table->depth, "");
    }
    gw_append(table->buffer, table->parts > 0 ? "} end}" : "}");
    if (table->parent) {
        table->parent->constants += table->parts > 0 ? table->parts : table->constants;
        table->parent->needs_join |= table->needs_join;
    }
}

void gw_lua_put_number(gw_lua_table *table, const char *key, double value)
{
    begin_entry(table, key);
    if (isfinite(value)) {
        gw_append_number(table->buffer, value);
    } else {
        gw_append(table->buffer, isnan(value) ? "0/0" : value > 0 ? "1/0" : "-1/0");
    }
}

void gw_lua_put_rounded(gw_lua_table *table, double value, int decimals)
{
    begin_entry(table, NULL);
    gw_append_rounded(table->buffer, value, decimals);
}

void gw_lua_put_text(gw_lua_table *table, const char *key, const char *text)
{
    begin_entry(table, key);
    append_string(table->buffer, text, strlen(text), true);
}

void gw_lua_put_bytes(gw_lua_table *table, const char *key, gw_bytes bytes)
{
    begin_entry(table, key);
    append_string(table->buffer, bytes.data, bytes.size, false);
}

void gw_lua_put_color(gw_lua_table *table, const char *key, gw_color color)
{
    begin_entry(table, key);
    gw_append_char(table->buffer, '"');
    gw_append_color(table->buffer, color);
    gw_append_char(table->buffer, '"');
}

void gw_lua_put_point(gw_lua_table *table, const char *key, gw_vec2 point)
{
    gw_lua_table out = gw_lua_begin(table, key);
    gw_lua_put_number(&out, "x", point.x);
    gw_lua_put_number(&out, "y", point.y);
    gw_lua_end(&out);
}

void gw_lua_put_points(gw_lua_table *table, const char *key, const gw_vec2 *points, int count)
{
    gw_lua_table out = gw_lua_begin(table, key);
    for (int i = 0; i < count; i++) {
        gw_lua_put_number(&out, NULL, points[i].x);
        gw_lua_put_number(&out, NULL, points[i].y);
    }
    gw_lua_end(&out);
}

static void put_bool(gw_lua_table *table, const char *key, bool value)
{
    begin_entry(table, key);
    gw_append(table->buffer, value ? "true" : "false");
}

void gw_lua_put_flag(gw_lua_table *table, const char *key, bool value)
{
    if (value) {
        put_bool(table, key, true);
    }
}

void gw_lua_put_index(gw_lua_table *table, const char *key, int index)
{
    if (index >= 0) {
        gw_lua_put_number(table, key, index + 1);
    }
}

// A null is left out of a record. In a list it is false, since a nil would end the list.
static void put_members(gw_lua_table *table, const char *key, gw_properties members, bool is_list)
{
    gw_lua_table out = gw_lua_begin(table, key);
    for (int i = 0; i < members.count; i++) {
        const gw_property *member = &members.items[i];
        const char *name = is_list ? NULL : member->key;
        if (member->type == GW_VALUE_NUMBER) {
            gw_lua_put_number(&out, name, member->number);
        } else if (member->type == GW_VALUE_TEXT) {
            gw_lua_put_text(&out, name, member->text);
        } else if (member->type == GW_VALUE_LIST || member->type == GW_VALUE_RECORD) {
            put_members(&out, name, member->members, member->type == GW_VALUE_LIST);
        } else if (member->type == GW_VALUE_BOOL || is_list) {
            put_bool(&out, name, member->type == GW_VALUE_BOOL && member->number != 0);
        }
    }
    gw_lua_end(&out);
}

void gw_lua_put_properties(gw_lua_table *table, gw_properties properties)
{
    put_members(table, "properties", properties, false);
}
