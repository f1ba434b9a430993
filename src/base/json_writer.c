#include "base/json_writer.h"

#include "base/number.h"

#include <inttypes.h>
#include <math.h>

// Control characters, and the two that JavaScript takes for the end of a line.
static bool is_unprintable(uint32_t c)
{
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0x2028 || c == 0x2029;
}

static void append_string(gw_buffer *buffer, const char *text)
{
    gw_append_char(buffer, '"');
    const char *pending = text;
    while (*text) {
        const char *start = text;
        uint32_t c = (unsigned char)*text < 0x80 ? (unsigned char)*text++ : gw_next_utf8(&text);
        if (c != '"' && c != '\\' && c != GW_BAD_CODE_POINT && !is_unprintable(c)) {
            continue;
        }
        gw_append_bytes(buffer, pending, (size_t)(start - pending));
        pending = text;
        if (c == '"' || c == '\\' || c == '\n') {
            gw_append_format(buffer, "\\%c", c == '\n' ? 'n' : (char)c);
        } else if (c == GW_BAD_CODE_POINT) {
            gw_append_utf8(buffer, 0xFFFD);
        } else {
            gw_append_format(buffer, "\\u%04x", (unsigned)c);
        }
    }
    gw_append_bytes(buffer, pending, (size_t)(text - pending));
    gw_append_char(buffer, '"');
}

static void start_line(gw_json_writer *writer)
{
    gw_append_char(writer->buffer, '\n');
    for (int i = 0; i < writer->depth; i++) {
        gw_append_bytes(writer->buffer, "  ", 2);
    }
}

static void start_entry(gw_json_writer *writer, const char *key)
{
    if (writer->has_entry && writer->depth > 0) {
        gw_append_char(writer->buffer, ',');
    }
    if (writer->one_line_depth == 0 && writer->depth > 0) {
        start_line(writer);
    } else if (writer->one_line_depth > 0 && writer->has_entry) {
        gw_append_char(writer->buffer, ' ');
    }
    if (key) {
        append_string(writer->buffer, key);
        gw_append_bytes(writer->buffer, ": ", 2);
    }
    writer->has_entry = true;
}

static void begin(gw_json_writer *writer, const char *key, gw_json_layout layout, char bracket)
{
    start_entry(writer, key);
    gw_append_char(writer->buffer, bracket);
    writer->depth++;
    writer->one_line_depth += writer->one_line_depth > 0 || layout == GW_JSON_ONE_LINE;
    writer->has_entry = false;
}

static void end(gw_json_writer *writer, char bracket)
{
    writer->depth--;
    if (writer->one_line_depth > 0) {
        writer->one_line_depth--;
    } else if (writer->has_entry) {
        start_line(writer);
    }
    gw_append_char(writer->buffer, bracket);
    writer->has_entry = true;
}

void gw_json_begin_object(gw_json_writer *writer, const char *key, gw_json_layout layout)
{
    begin(writer, key, layout, '{');
}

void gw_json_end_object(gw_json_writer *writer)
{
    end(writer, '}');
}

void gw_json_begin_list(gw_json_writer *writer, const char *key, gw_json_layout layout)
{
    begin(writer, key, layout, '[');
}

void gw_json_end_list(gw_json_writer *writer)
{
    end(writer, ']');
}

void gw_json_put_null(gw_json_writer *writer, const char *key)
{
    start_entry(writer, key);
    gw_append(writer->buffer, "null");
}

void gw_json_put_bool(gw_json_writer *writer, const char *key, bool value)
{
    start_entry(writer, key);
    gw_append(writer->buffer, value ? "true" : "false");
}

void gw_json_put_uint64(gw_json_writer *writer, const char *key, uint64_t value)
{
    start_entry(writer, key);
    gw_append_format(writer->buffer, "%" PRIu64, value);
}

void gw_json_put_number(gw_json_writer *writer, const char *key, double value)
{
    if (isfinite(value)) {
        start_entry(writer, key);
        gw_append_number(writer->buffer, value);
    } else {
        gw_json_put_null(writer, key);
    }
}

void gw_json_put_text(gw_json_writer *writer, const char *key, const char *text)
{
    start_entry(writer, key);
    append_string(writer->buffer, text);
}
