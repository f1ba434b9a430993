#include "base/json_reader.h"

#include "base/array.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0"

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    MOST_EXACT_DIGITS = 15,
    MOST_QUOTED_BYTES = 24,
    BYTES_BETWEEN_CHECKS = 1 << 18, // for whether the job is cancelled
};

gw_json gw_json_open(gw_arena *scratch, gw_bytes text, const char *file)
{
    return (gw_json){
        .scratch = scratch,
        .place = {.file = file, .line = 1},
        .cursor = text.data,
        .checked = text.data,
        .end = (const char *)text.data + text.size,
    };
}

static bool ends_line(const char *c)
{
    return c[0] == '\n' || (c[0] == '\r' && c[1] != '\n');
}

static const char *skip_block_comment(gw_json *json, const char *c)
{
    int lines = 0;
    for (c += 2; c[0] != '*' || c[1] != '/'; c++) {
        if (!*c) {
            GW_JSON_FAIL(json, "this comment never ends; close it with */");
        }
        lines += ends_line(c);
    }
    json->place.line += lines;
    return c + 2;
}

static void skip_gap(gw_json *json)
{
    const char *c = json->cursor;
    for (;;) {
        if (gw_is_space(*c)) {
            json->place.line += ends_line(c++);
        } else if (c[0] == '/' && c[1] == '/') {
            c += strcspn(c, "\r\n");
        } else if (c[0] == '/' && c[1] == '*') {
            c = skip_block_comment(json, c);
        } else if (c[0] == NO_BREAK_SPACE[0] && c[1] == NO_BREAK_SPACE[1]) {
            c += 2;
        } else {
            json->cursor = c;
            return;
        }
    }
}

// The first character of the next token, where the cursor then stands.
static inline char next_token(gw_json *json)
{
    signed char c = (signed char)*json->cursor;
    if (c <= ' ' || c == '/') {
        skip_gap(json);
    }
    return *json->cursor;
}

// How many bytes of the text a message should quote.
static int quoted_length(const char *text)
{
    const char *end = text;
    do {
        gw_next_utf8(&end);
    } while (end - text < MOST_QUOTED_BYTES && !strchr(",:[]{}\" \t\r\n", *end));
    return (int)(end - text);
}

// What people write, out of habit or with the help of a word processor, that is not JSON.
static const char *advice_on(const char *text)
{
    static const struct {
        const char *starts[6];
        const char *advice;
    } slips[] = {
        {{"\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E", "\xE2\x80\x98", "\xE2\x80\x99",
          "\xC2\xAB"},
         "replace the typographic quotes with straight double quotes (\")"},
        {{"```"}, "remove the Markdown fence around the JSON"},
        {{"'", "`"}, "JSON has no single quotes, so use double quotes (\")"},
        {{"NaN", "nan", "Inf", "inf", "-Inf", "-inf"},
         "JSON has no NaN or infinity, so give a finite number"},
        {{"True", "False", "TRUE", "FALSE", "None", "NULL"},
         "write true, false and null, in lower case"},
        {{"\xE2\x88\x92", "\xE2\x80\x93"}, "replace the typographic dash with a plain minus (-)"},
        {{"<<<<<<<", "=======", ">>>>>>>"}, "resolve the merge conflict"},
        {{"#"}, "put a colour in double quotes, or begin a comment with //"},
        {{";"}, "separate items with commas"},
    };
    for (int i = 0; i < GW_COUNT_OF(slips); i++) {
        for (int j = 0; j < GW_COUNT_OF(slips[i].starts) && slips[i].starts[j]; j++) {
            if (gw_starts_with(text, slips[i].starts[j])) {
                return slips[i].advice;
            }
        }
    }
    return NULL;
}

static _Noreturn void fail_expecting(const gw_json *json, const char *wanted, const char *advice)
{
    const char *c = json->cursor;
    if (c == json->end) {
        GW_JSON_FAIL(json, "the file ends where %s should be; check that it was saved whole",
                     wanted);
    }
    if (!*c) {
        GW_JSON_FAIL(json, "found a zero byte where %s should be; save the file as text", wanted);
    }
    GW_JSON_FAIL(json, "found %.*s where %s should be; %s", quoted_length(c), c, wanted,
                 advice_on(c) ? advice_on(c) : advice);
}

bool gw_json_at_end(gw_json *json)
{
    next_token(json);
    return json->cursor == json->end;
}

void gw_json_finish(gw_json *json)
{
    if (!gw_json_at_end(json)) {
        fail_expecting(json, "the end of the file", "remove it, or check the brackets before it");
    }
}

static bool is_word(const char *text, const char *word)
{
    return gw_starts_with(text, word) && !gw_is_letter(text[strlen(word)]);
}

gw_json_type gw_json_peek(gw_json *json)
{
    char first = next_token(json);
    const char *c = json->cursor;
    const char *digit = c + (first == '-' || first == '+');
    if (gw_is_digit(digit[*digit == '.'])) {
        return GW_JSON_NUMBER;
    }
    if (first == '"') {
        return GW_JSON_TEXT;
    }
    if (first == '[' || first == '{') {
        return first == '[' ? GW_JSON_LIST : GW_JSON_OBJECT;
    }
    if (is_word(c, "true") || is_word(c, "false")) {
        return GW_JSON_BOOL;
    }
    if (is_word(c, "null")) {
        return GW_JSON_NULL;
    }
    fail_expecting(json, "a value",
                   gw_is_letter(first) ? "put text in double quotes" : "give a value there");
}

static _Noreturn void fail_value(const gw_json *json, const char *found, const char *wanted)
{
    if (json->key) {
        GW_JSON_FAIL(json, "\"%.60s\" has %s; give %s instead", json->key, found, wanted);
    }
    GW_JSON_FAIL(json, "found %s; give %s instead", found, wanted);
}

static void expect(gw_json *json, gw_json_type wanted)
{
    static const char *const names[] = {
        [GW_JSON_NULL] = "null",          [GW_JSON_BOOL] = "true or false",
        [GW_JSON_NUMBER] = "a number",    [GW_JSON_TEXT] = "text in quotes",
        [GW_JSON_LIST] = "a list in [ ]", [GW_JSON_OBJECT] = "an object in { }",
    };
    gw_json_type found = gw_json_peek(json);
    if (found != wanted) {
        fail_value(json, names[found], names[wanted]);
    }
}

bool gw_json_bool(gw_json *json)
{
    expect(json, GW_JSON_BOOL);
    bool value = *json->cursor == 't';
    json->cursor += strlen(value ? "true" : "false");
    return value;
}

double gw_json_number(gw_json *json)
{
    // Most numbers in a large file are short and whole.
    next_token(json);
    const char *c = json->cursor;
    int64_t whole = 0;
    while (gw_is_digit(*c) && c - json->cursor < MOST_EXACT_DIGITS) {
        whole = whole * 10 + (*c++ - '0');
    }
    if (c > json->cursor && (*c == ',' || *c == ']')) {
        json->cursor = c;
        return (double)whole;
    }

    expect(json, GW_JSON_NUMBER);
    double value;
    c = json->cursor;
    if (!gw_scan_number(&c, &value)) {
        fail_expecting(json, "a finite number", "give a smaller one");
    }
    if (gw_is_letter(*c) || *c == '.' || *c == '%' || *c == '_') {
        fail_expecting(json, "a number", "write plain decimal digits, with no unit");
    }
    json->cursor = c;
    return value;
}

int gw_json_int(gw_json *json, int least, int most)
{
    double value = gw_json_number(json);
    if (value < least || value > most || value != (int)value) {
        fail_value(json, gw_number_text(json->scratch, value),
                   gw_format_text(json->scratch, "a whole number from %d to %d", least, most));
    }
    return (int)value;
}

uint64_t gw_json_uint64(gw_json *json)
{
    next_token(json);
    const char *c = json->cursor;
    double rounded = gw_json_number(json);
    uint64_t value = 0;
    while (gw_is_digit(*c) && value <= (UINT64_MAX - (uint64_t)(*c - '0')) / 10) {
        value = value * 10 + (uint64_t)(*c++ - '0');
    }
    if (c == json->cursor) {
        return value;
    }
    if (rounded < 0 || rounded >= 0x1p53 || rounded != floor(rounded)) {
        fail_value(json, gw_number_text(json->scratch, rounded),
                   "a whole number from 0 to 18446744073709551615, in full,");
    }
    return (uint64_t)rounded;
}

// The value of a \uXXXX escape, or -1.
static int unit_at(const char *c)
{
    if (c[0] != '\\' || c[1] != 'u') {
        return -1;
    }
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        if (gw_hex_digit(c[i]) < 0) {
            return -1;
        }
        unit = unit * 16 + gw_hex_digit(c[i]);
    }
    return unit;
}

// Steps over the escape at the cursor, and returns the code point that it stands for.
static uint32_t read_escape(gw_json *json)
{
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = json->cursor[1] ? strchr(letters, json->cursor[1]) : NULL;
    if (letter) {
        json->cursor += 2;
        return (uint32_t)meanings[letter - letters];
    }
    int unit = unit_at(json->cursor);
    if (unit < 0) {
        GW_JSON_FAIL(json, "a backslash in this text begins no escape; write \\\\ for a "
                           "backslash, or use / in a path");
    }
    json->cursor += 6;
    int low = unit_at(json->cursor);
    if (unit >= 0xD800 && unit < 0xDC00 && low >= 0xDC00 && low < 0xE000) {
        json->cursor += 6;
        return (uint32_t)(0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF)));
    }
    return unit > 0 ? (uint32_t)unit : REPLACEMENT_CHARACTER;
}

// Steps over the string at the cursor, and appends what it says unless `text` is NULL.
static void read_string(gw_json *json, gw_buffer *text)
{
    json->cursor++;
    for (;;) {
        size_t plain = strcspn(json->cursor, "\"\\\r\n");
        if (text) {
            gw_append_bytes(text, json->cursor, plain);
        }
        json->cursor += plain;
        if (*json->cursor != '\\') {
            break;
        }
        uint32_t escaped = read_escape(json);
        if (text) {
            gw_append_utf8(text, escaped);
        }
    }
    if (!*json->cursor) {
        fail_expecting(json, "a closing quote", "add it");
    }
    if (*json->cursor++ != '"') {
        GW_JSON_FAIL(json, "text runs on past the end of the line; close it with a straight "
                           "double quote (\")");
    }
}

const char *gw_json_text(gw_json *json, gw_arena *arena)
{
    expect(json, GW_JSON_TEXT);
    gw_buffer text = {.arena = arena};
    read_string(json, &text);
    return text.data;
}

static void enter(gw_json *json, gw_json_type type)
{
    expect(json, type);
    if (json->depth == gw_limits_of(json->scratch)->nesting) {
        gw_fail(json->scratch, GW_OVER_LIMIT, json->place,
                "lists and objects are nested over %d deep, the limit 'nesting'; flatten them",
                gw_limits_of(json->scratch)->nesting);
    }
    if (json->cursor - json->checked > BYTES_BETWEEN_CHECKS) {
        json->checked = json->cursor;
        gw_check_cancelled(json->scratch);
    }
    json->cursor++;
    json->depth++;
    json->at_first = true;
}

void gw_json_enter_list(gw_json *json)
{
    enter(json, GW_JSON_LIST);
}

void gw_json_enter_object(gw_json *json)
{
    enter(json, GW_JSON_OBJECT);
}

// Steps over a comma, or over the closing bracket. Returns whether an entry follows.
static inline bool next_entry(gw_json *json, char closer)
{
    char c = next_token(json);
    if (!json->at_first && c != closer) {
        if (c != ',') {
            fail_expecting(json, closer == ']' ? "a comma or ]" : "a comma or }",
                           "add the missing comma or bracket");
        }
        if (closer == '}' && gw_is_digit(json->cursor[-1]) && gw_is_digit(json->cursor[1])) {
            GW_JSON_FAIL(json, "a number has a comma in it; write a decimal point instead of a "
                               "decimal comma, and nothing between thousands");
        }
        json->cursor++;
        c = next_token(json);
    }
    json->at_first = false;
    if (c == closer) {
        json->cursor++;
        json->depth--;
    }
    return c != closer;
}

bool gw_json_next_item(gw_json *json)
{
    return next_entry(json, ']');
}

// Steps over a key and its colon, if the object has another.
static bool next_member(gw_json *json, gw_buffer *key)
{
    if (!next_entry(json, '}')) {
        return false;
    }
    if (*json->cursor != '"') {
        fail_expecting(json, "a key", "put each key in double quotes, with one comma before it");
    }
    read_string(json, key);
    if (next_token(json) != ':') {
        fail_expecting(json, "a colon", "write \"key\": value");
    }
    json->cursor++;
    return true;
}

const char *gw_json_next_key(gw_json *json)
{
    gw_buffer key = {.arena = json->scratch};
    json->key = next_member(json, &key) ? key.data : NULL;
    return json->key;
}

bool gw_json_next_key_into(gw_json *json, gw_buffer *key)
{
    key->size = 0;
    json->key = next_member(json, key) ? key->data : NULL;
    return json->key != NULL;
}

void gw_json_skip(gw_json *json)
{
    switch (gw_json_peek(json)) {
    case GW_JSON_NULL:
        json->cursor += strlen("null");
        break;
    case GW_JSON_BOOL:
        gw_json_bool(json);
        break;
    case GW_JSON_NUMBER:
        gw_json_number(json);
        break;
    case GW_JSON_TEXT:
        read_string(json, NULL);
        break;
    case GW_JSON_LIST:
        for (gw_json_enter_list(json); gw_json_next_item(json);) {
            gw_json_skip(json);
        }
        break;
    case GW_JSON_OBJECT:
        for (gw_json_enter_object(json); next_member(json, NULL);) {
            gw_json_skip(json);
        }
        break;
    }
}

bool gw_json_find(const gw_json *json, const char *key, gw_json *value)
{
    *value = *json;
    for (gw_json_enter_object(value); gw_json_next_key(value); gw_json_skip(value)) {
        if (gw_same_text(value->key, key)) {
            return true;
        }
    }
    return false;
}
