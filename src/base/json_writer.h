// Writes JSON into a buffer, and sees to commas and indentation. The result is valid UTF-8 and safe
// for a terminal, whatever bytes the strings hold.
//
// Every function that writes a value takes its key, which is NULL in a list and at the top.
#pragma once

#include "base/text.h"

typedef enum gw_json_layout {
    GW_JSON_LINES,    // each entry has a line of its own
    GW_JSON_ONE_LINE, // all on one line, with whatever is nested in it
} gw_json_layout;

// Set `buffer`, and leave the rest zero.
typedef struct gw_json_writer {
    gw_buffer *buffer;
    int depth;
    int one_line_depth; // how many of the open lists and objects lie on one line
    bool has_entry;     // the innermost of them is not empty
} gw_json_writer;

void gw_json_begin_object(gw_json_writer *writer, const char *key, gw_json_layout layout);
void gw_json_end_object(gw_json_writer *writer);
void gw_json_begin_list(gw_json_writer *writer, const char *key, gw_json_layout layout);
void gw_json_end_list(gw_json_writer *writer);

void gw_json_put_null(gw_json_writer *writer, const char *key);
void gw_json_put_bool(gw_json_writer *writer, const char *key, bool value);
void gw_json_put_uint64(gw_json_writer *writer, const char *key, uint64_t value);

// It reads back exactly. One that is not finite is written as null.
void gw_json_put_number(gw_json_writer *writer, const char *key, double value);

// A byte that is not valid UTF-8 becomes U+FFFD.
void gw_json_put_text(gw_json_writer *writer, const char *key, const char *text);
