// Scans the small values of SVG and CSS.
#include "import/svg/css/values.h"

#include "base/number.h"
#include "import/svg/css/calc.h"
#include "math/trig.h"
#include "math/vector.h"

#include <float.h>
#include <string.h>

bool gw_svg_scan_number(const char **cursor, double *value)
{
    const char *c = gw_skip_space(*cursor);
    double number;
    if (!gw_scan_number(&c, &number) || fabs(number) > FLT_MAX) {
        return false;
    }
    *value = number;
    *cursor = c;
    return true;
}

bool gw_svg_parse_number(const char *text, double *value)
{
    double number;
    if (!gw_svg_scan_number(&text, &number) || *gw_skip_space(text)) {
        return false;
    }
    *value = number;
    return true;
}

// The end of `word` if the text begins with it in any case; otherwise NULL.
static const char *after_word(const char *text, const char *word)
{
    for (; *word; word++, text++) {
        if (gw_lower(*text) != *word) {
            return NULL;
        }
    }
    return text;
}

typedef struct unit {
    const char *name;
    double times, over; // apart, so that 25.4mm is exactly an inch
} unit;

static bool scan_unit(const char **cursor, const unit *known, int count, double *value)
{
    for (int i = 0; i < count; i++) {
        const char *end = after_word(*cursor, known[i].name);
        if (end && !gw_is_letter(*end)) {
            *value = *value / known[i].over * known[i].times;
            *cursor = end;
            return fabs(*value) <= FLT_MAX;
        }
    }
    return false;
}

static bool scan_length_unit(const char **cursor, const gw_svg_units *units, double *value)
{
    double em = units->font_size;
    gw_vec2 canvas = units->canvas;
    const unit known[] = {
        {"px", 1, 1},
        {"mm", 96, 25.4},
        {"cm", 96, 2.54},
        {"q", 96, 101.6},
        {"in", 96, 1},
        {"pt", 1, 0.75},
        {"pc", 16, 1},
        {"em", em, 1},
        {"ex", em, 2},
        {"ch", em, 2},
        {"ic", em, 1},
        {"rem", units->root_font_size, 1},
        {"vw", canvas.x, 100},
        {"vi", canvas.x, 100},
        {"vh", canvas.y, 100},
        {"vb", canvas.y, 100},
        {"vmin", gw_least(canvas.x, canvas.y), 100},
        {"vmax", gw_most(canvas.x, canvas.y), 100},
    };
    return scan_unit(cursor, known, GW_COUNT_OF(known), value);
}

bool gw_svg_scan_length(const char **cursor, const gw_svg_units *units, gw_svg_length *length)
{
    const char *c = *cursor;
    double value;
    if (!gw_svg_scan_number(&c, &value)) {
        return gw_css_scan_calc(cursor, units, length);
    }
    if (*c == '%') {
        *length = (gw_svg_length){.percent = value};
        *cursor = c + 1;
        return true;
    }
    if (gw_is_letter(*c) && !scan_length_unit(&c, units, &value)) {
        return false;
    }
    *length = (gw_svg_length){.pixels = value};
    *cursor = c;
    return true;
}

bool gw_svg_parse_length(const char *text, const gw_svg_units *units, gw_svg_length *length)
{
    gw_svg_length scanned;
    if (!gw_svg_scan_length(&text, units, &scanned) || *gw_skip_space(text)) {
        return false;
    }
    *length = scanned;
    return true;
}

bool gw_svg_parse_share(const char *text, const gw_svg_units *units, double *share)
{
    const char *c = text;
    double number;
    gw_svg_length length;
    bool has_unit = gw_svg_scan_number(&c, &number) && gw_is_letter(*c);
    if (has_unit || !gw_svg_parse_length(text, units, &length)) {
        return false;
    }
    *share = gw_clamp(gw_svg_pixels(length, 1), 0, 1);
    return true;
}

bool gw_svg_scan_angle(const char **cursor, double *degrees)
{
    static const unit known[] = {
        {"", 1, 1}, {"deg", 1, 1}, {"grad", 90, 100}, {"rad", 180, GW_PI}, {"turn", 360, 1},
    };
    const char *c = *cursor;
    if (!gw_svg_scan_number(&c, degrees) || !scan_unit(&c, known, GW_COUNT_OF(known), degrees)) {
        return false;
    }
    *cursor = c;
    return true;
}

bool gw_svg_scan_keyword(const char **cursor, const char *word)
{
    const char *end = after_word(gw_skip_space(*cursor), word);
    if (!end || gw_svg_is_name_char(*end)) {
        return false;
    }
    *cursor = end;
    return true;
}

bool gw_svg_is_keyword(const char *text, const char *word)
{
    return gw_svg_scan_keyword(&text, word) && !*gw_skip_space(text);
}

int gw_svg_scan_choice(const char **cursor, const char *const *words)
{
    for (int i = 0; words[i]; i++) {
        if (gw_svg_scan_keyword(cursor, words[i])) {
            return i;
        }
    }
    return GW_NONE;
}

bool gw_svg_scan_function(const char **cursor, const char *name)
{
    const char *c = *cursor;
    if (!gw_svg_scan_keyword(&c, name) || *gw_skip_space(c) != '(') {
        return false;
    }
    *cursor = gw_skip_space(c) + 1;
    return true;
}

bool gw_svg_scan_string(gw_arena *arena, const char **cursor, const char **text)
{
    const char *quote = gw_skip_space(*cursor);
    const char *end = *quote == '"' || *quote == '\'' ? strchr(quote + 1, *quote) : NULL;
    if (!end) {
        return false;
    }
    *text = gw_svg_trimmed(arena, quote + 1, (size_t)(end - quote - 1));
    *cursor = end + 1;
    return true;
}

bool gw_svg_scan_url(gw_arena *arena, const char **cursor, const char **url)
{
    const char *c = *cursor;
    const char *text;
    if (!gw_svg_scan_function(&c, "url")) {
        return false;
    }
    if (!gw_svg_scan_string(arena, &c, &text)) {
        size_t length = strcspn(c, ")");
        text = gw_svg_trimmed(arena, c, length);
        c += length;
    }
    c = gw_skip_space(c);
    if (*c != ')') {
        return false;
    }
    *url = text;
    *cursor = c + 1;
    return true;
}

typedef enum axis {
    EITHER_AXIS,
    X_AXIS,
    Y_AXIS,
} axis;

static bool scan_coordinate(const char **cursor, const gw_svg_units *units, gw_svg_length *length,
                            axis *along)
{
    static const char *const words[] = {"center", "left", "right", "top", "bottom", NULL};
    static const double percents[] = {50, 0, 100, 0, 100};
    static const axis axes[] = {EITHER_AXIS, X_AXIS, X_AXIS, Y_AXIS, Y_AXIS};
    int word = gw_svg_scan_choice(cursor, words);
    if (word == GW_NONE) {
        return gw_svg_scan_length(cursor, units, length);
    }
    *length = (gw_svg_length){.percent = percents[word]};
    *along = axes[word];
    return true;
}

bool gw_svg_scan_position(const char **cursor, const gw_svg_units *units, gw_svg_length position[2])
{
    const char *c = *cursor;
    gw_svg_length lengths[2] = {{.percent = 50}, {.percent = 50}};
    axis axes[2] = {EITHER_AXIS, EITHER_AXIS};
    if (!scan_coordinate(&c, units, &lengths[0], &axes[0])) {
        return false;
    }
    scan_coordinate(&c, units, &lengths[1], &axes[1]);
    if (axes[0] == axes[1] && axes[0] != EITHER_AXIS) {
        return false;
    }
    bool swapped = axes[0] == Y_AXIS || axes[1] == X_AXIS;
    position[0] = lengths[swapped];
    position[1] = lengths[!swapped];
    *cursor = c;
    return true;
}

char *gw_svg_trimmed(gw_arena *arena, const char *start, size_t length)
{
    for (; length > 0 && gw_is_space(*start); length--) {
        start++;
    }
    while (length > 0 && gw_is_space(start[length - 1])) {
        length--;
    }
    return gw_copy_slice(arena, start, length);
}

double gw_svg_diagonal(gw_vec2 size)
{
    return sqrt(gw_dot(size, size) / 2);
}
