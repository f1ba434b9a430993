// The syntax of tags: names and descriptions cut into words and pairs. No key means anything here.
#pragma once

#include "base/array.h"

#include <stdbool.h>

typedef struct gw_word {
    const char *key;   // the whole word, if it is not a pair
    const char *value; // NULL if it is not a pair
    bool quoted;       // the value stood in quotes, so it is text whatever it looks like
} gw_word;

typedef GW_ARRAY(gw_word) gw_word_array;

// Splits at spaces, commas, semicolons and braces. A pair is key=value, key:value or key: value.
gw_word_array gw_split_words(gw_arena *arena, const char *text);

// Only the pairs in prose. A value runs on to a semicolon, a brace, the line's end or the next
// pair.
gw_word_array gw_find_pairs(gw_arena *arena, const char *prose);

// Whether the text fits a pattern in which * stands for anything. Letter case does not count, nor
// the difference between a space, a hyphen and an underscore, which editors do not keep.
bool gw_fits_pattern(const char *pattern, const char *text);
