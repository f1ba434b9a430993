// Reads JSON a value at a time, without building a tree. Comments and trailing commas are accepted.
//
//     gw_json_enter_object(json);
//     for (const char *key; (key = gw_json_next_key(json));) {
//         ...read or skip exactly one value...
//     }
//
// A fault in the text, or a value of another type than was asked for, fails the job with its line.
// A reader is a plain value: copy it to save a position, and read on from the copy to return there.
#pragma once

#include "base/text.h"

typedef enum gw_json_type {
    GW_JSON_NULL,
    GW_JSON_BOOL,
    GW_JSON_NUMBER,
    GW_JSON_TEXT,
    GW_JSON_LIST,
    GW_JSON_OBJECT,
} gw_json_type;

typedef struct gw_json {
    gw_arena *scratch; // holds the keys
    gw_place place;    // its line is the cursor's; set its object to have messages name one
    const char *key;   // the last one read, for messages
    const char *cursor, *end;
    const char *checked; // the cursor, when it last asked whether the job is cancelled
    int depth;
    bool at_first; // nothing has been read yet in the innermost list or object
} gw_json;

// `text` is UTF-8, and a zero byte follows it.
gw_json gw_json_open(gw_arena *scratch, gw_bytes text, const char *file);

// Whether only white space and comments are left.
bool gw_json_at_end(gw_json *json);

// Fails unless that is so.
void gw_json_finish(gw_json *json);

// The type of the next value. Afterwards `place` is that value's.
gw_json_type gw_json_peek(gw_json *json);

bool gw_json_bool(gw_json *json);
double gw_json_number(gw_json *json); // finite
int gw_json_int(gw_json *json, int least, int most);
uint64_t gw_json_uint64(gw_json *json); // exact, though a double would not be

// A copy in the arena. U+0000 and lone surrogates become U+FFFD.
const char *gw_json_text(gw_json *json, gw_arena *arena);

// Steps over a value of any type, and checks it all the same.
void gw_json_skip(gw_json *json);

// Whether another item follows, which must then be read. If not, the list is left.
void gw_json_enter_list(gw_json *json);
bool gw_json_next_item(gw_json *json);

// The next key, whose value must then be read; or NULL, and the object is left.
void gw_json_enter_object(gw_json *json);
const char *gw_json_next_key(gw_json *json);

// The same, but the key replaces what the buffer held, so that many objects need no more memory.
bool gw_json_next_key_into(gw_json *json, gw_buffer *key);

// Looks ahead in the object that is the next value. If it has the key, `value` is a reader that
// stands at the key's value.
bool gw_json_find(const gw_json *json, const char *key, gw_json *value);

// Fails the job with GW_BAD_INPUT at the reader's place.
#define GW_JSON_FAIL(json, ...) gw_fail((json)->scratch, GW_BAD_INPUT, (json)->place, __VA_ARGS__)
