// Cuts names and descriptions into words and pairs.
#include "level/tags/words.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

// Unicode's White_Space, and the spaces of no width that come along with pasted text.
static bool is_space(uint32_t c)
{
    return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || c == 0xA0 || c == 0x1680 ||
           (c >= 0x2000 && c <= 0x200B) || c == 0x2028 || c == 0x2029 || c == 0x202F ||
           c == 0x205F || c == 0x2060 || c == 0x3000 || c == 0xFEFF;
}

// The ASCII character that this one is typed for, if there is one.
static uint32_t plain_form(uint32_t c)
{
    switch (c) {
    case '\n':
    case '\r':
    case 0x2028: // the separators of lines and paragraphs
    case 0x2029:
        return '\n';
    case 0x2013: // the en dash and the minus sign
    case 0x2212:
        return '-';
    case 0x2018:
    case 0x2019:
    case 0x201A:
    case 0x2039:
    case 0x203A:
        return '\'';
    case 0xAB:
    case 0xBB:
    case 0x201C:
    case 0x201D:
    case 0x201E:
    case 0x300C:
    case 0x300D:
        return '"';
    case 0xFF0C: // the full-width comma, semicolon and equals sign
    case 0xFF1B:
    case 0xFF1D:
        return c - 0xFEE0;
    default:
        return is_space(c) ? ' ' : c;
    }
}

static uint32_t peek(const char *text)
{
    bool is_plain = !*text || (*text >= ' ' && *text <= '~');
    return is_plain ? (uint32_t)*text : plain_form(gw_next_utf8(&text));
}

static const char *after(const char *text)
{
    if ((unsigned char)*text < 0x80) {
        return text + 1;
    }
    gw_next_utf8(&text);
    return text;
}

static bool is_among(const char *text, const char *characters)
{
    uint32_t c = peek(text);
    return c > 0 && c < 0x80 && strchr(characters, (int)c);
}

static const char *skip(const char *text, const char *characters)
{
    while (is_among(text, characters)) {
        text = after(text);
    }
    return text;
}

#define SEPARATORS " ,;{}\n"
#define DIGITS "0123456789"

static bool ends_word(const char *text)
{
    return !*text || is_among(text, SEPARATORS);
}

static const char *word_end(const char *text)
{
    while (!ends_word(text)) {
        text = after(text);
    }
    return text;
}

static const char *value_end(const char *value, gw_word_kind key)
{
    const char *comma = skip(skip(value, "+-"), DIGITS);
    bool is_decimal = key == GW_WORD_NUMERIC_KEY && *comma == ',' && gw_is_digit(comma[1]);
    return word_end(is_decimal ? comma + 1 : value);
}

static gw_word_kind kind_between(const char *start, const char *end, gw_vocabulary *kind_of)
{
    char word[16] = ""; // longer than any that is known
    if (!kind_of || end - start >= (int)sizeof word) {
        return GW_WORD_PLAIN;
    }
    memcpy(word, start, (size_t)(end - start));
    return kind_of(word);
}

static const char *key_end(const char *word)
{
    while (!ends_word(word) && !is_among(word, "=:")) {
        word = after(word);
    }
    return word;
}

// The = or : that makes a pair of the word, or NULL. "12:30", "http://" and "Note:" alone make
// none.
static const char *pair_sign(const char *word, gw_vocabulary *kind_of)
{
    if (!gw_is_letter(*word) && *word != '_' && peek(word) < 0x80) {
        return NULL;
    }
    const char *end = key_end(word);
    const char *sign = skip(end, " ");
    if (*sign != ':') {
        return peek(sign) == '=' ? sign : NULL;
    }
    bool is_apart = sign != end && kind_between(word, end, kind_of) < GW_WORD_KEY;
    return is_apart || ends_word(skip(sign + 1, " ")) || gw_starts_with(sign, "://") ? NULL : sign;
}

// In "note= dynamic" and "note= hp=2", the note is empty.
static const char *value_start(const char *sign, bool follows_key, gw_vocabulary *kind_of)
{
    const char *start = skip(after(sign), " ");
    if (*sign == ':' || start == after(sign)) {
        return start;
    }
    bool is_flag = follows_key && kind_between(start, word_end(start), kind_of) == GW_WORD_FLAG;
    return is_flag || pair_sign(start, kind_of) ? after(sign) : start;
}

// Steps from the end of a value's first word over the further words that belong to it.
static const char *phrase_end(const char *end, gw_vocabulary *kind_of)
{
    for (;;) {
        const char *next = skip(end, " ,");
        if (ends_word(next) || pair_sign(next, kind_of)) {
            return end;
        }
        end = word_end(next);
    }
}

bool gw_starts_with_quote(const char *text)
{
    return is_among(text, "\"'");
}

// The quote that closes the one at the start, or NULL. One between letters is an apostrophe.
static const char *closing_quote(const char *text)
{
    if (!gw_starts_with_quote(text)) {
        return NULL;
    }
    uint32_t quote = peek(text);
    for (const char *c = after(text); *c; c = after(c)) {
        if (peek(c) == quote &&
            !(quote == '\'' && gw_is_letter(c[-1]) && gw_is_letter(*after(c)))) {
            return c;
        }
    }
    return NULL;
}

static const char *without_spaces(gw_arena *arena, const char *start, const char *end)
{
    const char *first = NULL;
    const char *last = start;
    for (const char *c = start; c < end; c = after(c)) {
        if (!is_among(c, " \n")) {
            first = first ? first : c;
            last = after(c);
        }
    }
    return first ? gw_copy_slice(arena, first, (size_t)(last - first)) : "";
}

// French sets a space inside each guillemet.
static const char *between_quotes(gw_arena *arena, const char *opening, const char *closing)
{
    const char *start = after(opening);
    return gw_starts_with(opening, "\xC2\xAB")
               ? without_spaces(arena, start, closing)
               : gw_copy_slice(arena, start, (size_t)(closing - start));
}

static gw_word read_pair(gw_arena *arena, const char **cursor, const char *sign, bool in_prose,
                         gw_vocabulary *kind_of)
{
    const char *end = key_end(*cursor);
    gw_word_kind kind = kind_between(*cursor, end, kind_of);
    gw_word word = {.key = gw_copy_slice(arena, *cursor, (size_t)(end - *cursor))};
    const char *start = value_start(sign, sign == end, kind_of);
    const char *quote = closing_quote(start);
    if (quote) {
        word.value = between_quotes(arena, start, quote);
        word.quoted = true;
        *cursor = after(quote);
    } else {
        end = value_end(start, kind);
        *cursor = in_prose && end > start ? phrase_end(end, kind_of) : end;
        word.value = gw_copy_slice(arena, start, (size_t)(*cursor - start));
    }
    return word;
}

static gw_word_array split(gw_arena *arena, const char *text, bool in_prose, gw_vocabulary *kind_of)
{
    gw_word_array words = {0};
    for (text = skip(text, SEPARATORS); *text; text = skip(text, SEPARATORS)) {
        const char *sign = pair_sign(text, kind_of);
        if (sign) {
            gw_word pair = read_pair(arena, &text, sign, in_prose, kind_of);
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

gw_word_array gw_split_words(gw_arena *arena, const char *text, gw_vocabulary *kind_of)
{
    return split(arena, text, false, kind_of);
}

gw_word_array gw_find_pairs(gw_arena *arena, const char *prose, gw_vocabulary *kind_of)
{
    return split(arena, prose, true, kind_of);
}

const char *gw_first_word(gw_arena *arena, const char *phrase, gw_word_kind key)
{
    size_t length = (size_t)(value_end(phrase, key) - phrase);
    return gw_copy_slice(arena, phrase, length - (length > 1 && phrase[length - 1] == '.'));
}

const char *gw_trim_slice(gw_arena *arena, const char *start, const char *end)
{
    const char *text = without_spaces(arena, start, end);
    const char *quote = closing_quote(text);
    return quote && !*after(quote) ? between_quotes(arena, text, quote) : text;
}

const char *gw_trim_text(gw_arena *arena, const char *text)
{
    return gw_trim_slice(arena, text, text + strlen(text));
}

bool gw_parse_typed_number(gw_arena *arena, const char *text, double *number)
{
    gw_buffer plain = {.arena = arena};
    for (; *text; text = after(text)) {
        uint32_t c = peek(text);
        if (c >= 0x80) {
            return false;
        }
        gw_append_char(&plain, (char)(c == ',' ? '.' : c));
    }
    return gw_parse_number(gw_buffer_text(&plain), number);
}

// Unicode's simple case folding, for the capitals of Europe's alphabets.
static uint32_t lower_case(uint32_t c)
{
    if ((c >= 'A' && c <= 'Z') || (c >= 0xC0 && c <= 0xDE && c != 0xD7) ||
        (c >= 0x391 && c <= 0x3AB) || (c >= 0x410 && c <= 0x42F)) {
        return c + 0x20;
    }
    if ((c >= 0x100 && c <= 0x137) || (c >= 0x14A && c <= 0x177)) {
        return c | 1;
    }
    if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17E)) {
        return c + (c & 1);
    }
    return c >= 0x400 && c <= 0x40F ? c + 0x50 : c;
}

static uint32_t folded(const char *text)
{
    uint32_t c = peek(text);
    return c == '-' || c == '_' ? ' ' : lower_case(c);
}

const char *gw_fold_name(gw_arena *arena, const char *name)
{
    gw_buffer text = {.arena = arena};
    for (; *name; name = after(name)) {
        uint32_t c = folded(name);
        gw_append_utf8(&text, c == GW_BAD_CODE_POINT ? '?' : c);
    }
    return gw_buffer_text(&text);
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
        } else if (folded(pattern) == folded(text)) {
            pattern = after(pattern);
            text = after(text);
        } else if (after_star) {
            pattern = after_star;
            text = taken = after(taken);
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}
