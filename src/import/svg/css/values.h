// The small values of SVG and CSS: numbers, lengths, keywords and references.
//
// A scan function skips white space, reads one value and steps past it. If there is none, it
// returns false and stays. A parse function wants its value and nothing else.
#pragma once

#include "base/array.h"
#include "base/text.h"

// A length whose percentage is still to be worked out.
typedef struct gw_svg_length {
    double pixels, percent;
} gw_svg_length;

// What relative units refer to, in pixels.
typedef struct gw_svg_units {
    double font_size, root_font_size;
    gw_vec2 canvas;
} gw_svg_units;

// Refuses what a renderer's floats could not hold, so sums and products of these stay finite.
bool gw_svg_scan_number(const char **cursor, double *value);
bool gw_svg_parse_number(const char *text, double *value);

bool gw_svg_scan_length(const char **cursor, const gw_svg_units *units, gw_svg_length *length);
bool gw_svg_parse_length(const char *text, const gw_svg_units *units, gw_svg_length *length);

// A number or a percentage, clamped to between 0 and 1.
bool gw_svg_parse_share(const char *text, const gw_svg_units *units, double *share);

// In degrees, which a bare number is too.
bool gw_svg_scan_angle(const char **cursor, double *degrees);

// A whole word in any letter case. `word` is in lower case.
bool gw_svg_scan_keyword(const char **cursor, const char *word);
bool gw_svg_is_keyword(const char *text, const char *word);

// The index of the word in a list that ends with NULL, or GW_NONE.
int gw_svg_scan_choice(const char **cursor, const char *const *words);

// A function's name and its opening bracket.
bool gw_svg_scan_function(const char **cursor, const char *name);

// What stands between quotes of either kind.
bool gw_svg_scan_string(gw_arena *arena, const char **cursor, const char **text);

// What stands in url(...), without quotes.
bool gw_svg_scan_url(gw_arena *arena, const char **cursor, const char **url);

// One or two keywords or lengths that place a point in a box, as in `transform-origin`.
bool gw_svg_scan_position(const char **cursor, const gw_svg_units *units,
                          gw_svg_length position[2]);

// Copies the text without the white space around it.
char *gw_svg_trimmed(gw_arena *arena, const char *start, size_t length);

// Steps past white space with at most one comma in it.
static inline const char *gw_svg_skip_comma(const char *text)
{
    text = gw_skip_space(text);
    return *text == ',' ? gw_skip_space(text + 1) : text;
}

// Whether the character can be part of a CSS identifier.
static inline bool gw_svg_is_name_char(char c)
{
    return gw_is_letter(c) || gw_is_digit(c) || c == '-' || c == '_' || (unsigned char)c >= 0x80;
}

static inline double gw_svg_pixels(gw_svg_length length, double whole)
{
    return length.pixels + length.percent * whole / 100;
}

// What a percentage refers to when it is neither a width nor a height.
double gw_svg_diagonal(gw_vec2 size);
