// Writes Lua's table constructors into a buffer, so that Lua 5.1 and later, and LuaJIT, load them
// whatever their size. The text is valid UTF-8, whatever bytes the strings hold.
//
// Every function that writes a value takes its key, which is NULL in a list.
#pragma once

#include "base/text.h"

#include <groundwork/level.h>

typedef struct gw_lua_table {
    gw_buffer *buffer;
    struct gw_lua_table *parent;
    size_t start; // of its opening brace
    int depth;
    int constants; // at most this many are in the function that it is now being written into
    int parts;     // the functions among which it is split, or 0
    bool lines;    // each entry has a line of its own
    bool has_entry;
    bool needs_join; // it, or a table within it, is split
} gw_lua_table;

// The table that the file returns. Nothing is written to a table while one within it is open.
gw_lua_table gw_lua_begin_file(gw_buffer *buffer);
void gw_lua_end_file(gw_lua_table *file);

gw_lua_table gw_lua_begin(gw_lua_table *parent, const char *key);
gw_lua_table gw_lua_begin_lines(gw_lua_table *parent, const char *key);
void gw_lua_end(gw_lua_table *table);

void gw_lua_put_number(gw_lua_table *table, const char *key, double value);
void gw_lua_put_rounded(gw_lua_table *table, double value, int decimals);
void gw_lua_put_text(gw_lua_table *table, const char *key, const char *text);
void gw_lua_put_bytes(gw_lua_table *table, const char *key, gw_bytes bytes);
void gw_lua_put_color(gw_lua_table *table, const char *key, gw_color color);
void gw_lua_put_point(gw_lua_table *table, const char *key, gw_vec2 point);

// As one flat list of x and y, which is how LÖVE takes them.
void gw_lua_put_points(gw_lua_table *table, const char *key, const gw_vec2 *points, int count);

// These two leave out what is false, and the index -1. Indices are written from 1.
void gw_lua_put_flag(gw_lua_table *table, const char *key, bool value);
void gw_lua_put_index(gw_lua_table *table, const char *key, int index);

void gw_lua_put_properties(gw_lua_table *table, gw_properties properties);
