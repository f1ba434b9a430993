// Cuts names and descriptions into words and pairs.
#include "level/tags/words.h"

#include "base/text.h"

#include <string.h>

static bool ends_phrase(char c)
{
    return c == '\0' || c == ';' || c == '{' || c == '}' || c == '\n' || c == '\r';
}

static bool ends_word(char c)
{
    return ends_phrase(c) || c == ',' || gw_is_space(c);
}

static const char *word_end(const char *text)
{
    while (!ends_word(*text)) {
        text++;
    }
    return text;
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

static const char *skip_separators(const char *text)
{
    while (*text && ends_word(*text)) {
        text++;
    }
    return text;
}

// The = or : that makes a pair of the word, or NULL. "12:30", "http://" and "Note:" alone make
// none.
static const char *pair_sign(const char *word)
{
    if (!gw_is_letter(word[0]) && word[0] != '_' && (unsigned char)word[0] < 0x80) {
        return NULL;
    }
    const char *sign = word;
    while (!ends_word(*sign) && *sign != '=' && *sign != ':') {
        sign++;
    }
    if (*sign == ':') {
        return ends_word(*skip_blanks(sign + 1)) || gw_starts_with(sign, "://") ? NULL : sign;
    }
    return *sign == '=' ? sign : NULL;
}

// Steps from the end of a value's first word over the further words that belong to it.
static const char *phrase_end(const char *end)
{
    for (;;) {
        const char *next = end + strspn(end, " \t,");
        if (ends_word(*next) || pair_sign(next)) {
            return end;
        }
        end = word_end(next);
    }
}

static gw_word read_pair(gw_arena *arena, const char **cursor, const char *sign, bool in_prose)
{
    gw_word word = {.key = gw_copy_slice(arena, *cursor, (size_t)(sign - *cursor))};
    const char *start = *sign == ':' ? skip_blanks(sign + 1) : sign + 1;
    const char *quote = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    if (quote) {
        word.value = gw_copy_slice(arena, start + 1, (size_t)(quote - start - 1));
        word.quoted = true;
        *cursor = quote + 1;
    } else {
        *cursor = in_prose ? phrase_end(word_end(start)) : word_end(start);
        word.value = gw_copy_slice(arena, start, (size_t)(*cursor - start));
    }
    return word;
}

static gw_word_array split(gw_arena *arena, const char *text, bool in_prose)
{
    gw_word_array words = {0};
    for (text = skip_separators(text); *text; text = skip_separators(text)) {
        const char *sign = pair_sign(text);
        if (sign) {
            gw_word pair = read_pair(arena, &text, sign, in_prose);
            GW_PUSH(arena, words, pair);
            continue;
        }
        const char *end = word_end(text);
        if (!in_prose) {
            GW_PUSH(arena, words,
                    (gw_word){.key = gw_copy_slice(arena, text, (size_t)(end - text))});
        }
        text = end;
    }
    return words;
}

gw_word_array gw_split_words(gw_arena *arena, const char *text)
{
    return split(arena, text, false);
}

gw_word_array gw_find_pairs(gw_arena *arena, const char *prose)
{
    return split(arena, prose, true);
}

static char folded(char c)
{
    return (char)(c == '-' || c == '_' ? ' ' : gw_lower(c));
}

bool gw_fits_pattern(const char *pattern, const char *text)
{
    // Only the latest star ever needs to take more.
    const char *after_star = NULL;
    const char *taken = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            taken = text;
        } else if (folded(*pattern) == folded(*text)) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++taken;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}
