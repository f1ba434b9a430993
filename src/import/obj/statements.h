// The syntax that OBJ and MTL files share: statements of words, a line each unless a backslash
// continues them, with comments from a # that begins a word.
#pragma once

#include "base/text.h"

typedef struct gw_statements {
    gw_place place;     // of the current statement
    const char *unread; // the text after it
    int lines_read;
    gw_buffer statement;
    char *cursor; // what is left of it
} gw_statements;

// `raw` is in any encoding, and a zero byte follows it.
gw_statements gw_open_statements(gw_arena *scratch, gw_bytes raw, const char *file);

// The first word of the next statement, or NULL at the end. Words last until the next statement.
const char *gw_next_statement(gw_statements *in);

// The next word, or NULL.
const char *gw_statement_word(gw_statements *in);

// All the remaining words as they stand, for a name that may have spaces.
const char *gw_statement_rest(gw_statements *in);

// Reads all the remaining words as at least `least` numbers, or fails. Stores up to `most` of them,
// and returns how many.
int gw_statement_numbers(gw_statements *in, double *numbers, int least, int most);

#define GW_STATEMENT_FAIL(in, ...)                                                                 \
    gw_fail((in)->statement.arena, GW_BAD_INPUT, (in)->place, __VA_ARGS__)
