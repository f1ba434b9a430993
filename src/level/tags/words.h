// The syntax of tags: names and descriptions cut into words and pairs, as loosely as people type.
#pragma once

#include "base/array.h"

#include <stdbool.h>

typedef struct gw_word {
    const char *key;   // the whole word, if it is not a pair
    const char *value; // NULL if it is not a pair
    bool quoted;       // the value stood in quotes, so it is text whatever it looks like
} gw_word;

typedef GW_ARRAY(gw_word) gw_word_array;

// All that the syntax needs to know of a word.
typedef enum gw_word_kind {
    GW_WORD_PLAIN,
    GW_WORD_FLAG,
    GW_WORD_KEY,         // a space may stand before its colon
    GW_WORD_NUMERIC_KEY, // and a comma between digits does not end its value
} gw_word_kind;

typedef gw_word_kind gw_vocabulary(const char *word);

// Splits at spaces, commas, semicolons and braces. A pair is key=value or key:value, with or
// without spaces. With no vocabulary, every word is plain.
gw_word_array gw_split_words(gw_arena *arena, const char *text, gw_vocabulary *kind_of);

// Only the pairs in prose. A value runs on to a semicolon, a brace, the line's end or the next
// pair.
gw_word_array gw_find_pairs(gw_arena *arena, const char *prose, gw_vocabulary *kind_of);

// In "2,5, so it sinks." or "ice.", the value is the first word alone.
const char *gw_first_word(gw_arena *arena, const char *phrase, gw_word_kind key);

// A copy without the spaces, or the pair of quotes, around it.
const char *gw_trim_slice(gw_arena *arena, const char *start, const char *end);
const char *gw_trim_text(gw_arena *arena, const char *text);

bool gw_starts_with_quote(const char *text);

// gw_parse_number, which also takes a decimal comma, and a dash or Unicode's sign for a minus.
bool gw_parse_typed_number(gw_arena *arena, const char *text, double *number);

// The text as names are compared. Letter case does not count in the Latin, Greek and Cyrillic
// alphabets, nor the difference between a space, a hyphen and an underscore, which editors do not
// keep.
const char *gw_fold_name(gw_arena *arena, const char *name);

// Whether the text fits a pattern in which * stands for anything. They are compared as names.
bool gw_fits_pattern(const char *pattern, const char *text);
