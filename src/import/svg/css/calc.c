// Works out calc() while reading it. Lengths are only added and scaled, so the result is always
// some pixels and a percentage.
#include "import/svg/css/calc.h"

#include <float.h>
#include <math.h>

enum {
    MOST_DEPTH = 32, // of brackets
};

typedef struct calc_reader {
    const char *cursor;
    const gw_svg_units *units;
} calc_reader;

typedef struct term {
    gw_svg_length length;
    bool is_number; // it has no unit, and its value is in `pixels`
} term;

static bool scan_bracketed(calc_reader *reader, term *sum, int depth);

static bool scan_factor(calc_reader *reader, term *factor, int depth)
{
    const char *c = gw_skip_space(reader->cursor);
    if (*c == '(') {
        reader->cursor = c + 1;
        return scan_bracketed(reader, factor, depth + 1);
    }
    if (gw_svg_scan_function(&reader->cursor, "calc")) {
        return scan_bracketed(reader, factor, depth + 1);
    }
    double number;
    if (!gw_svg_scan_number(&c, &number) ||
        !gw_svg_scan_length(&reader->cursor, reader->units, &factor->length)) {
        return false;
    }
    factor->is_number = reader->cursor == c;
    return true;
}

static bool scan_product(calc_reader *reader, term *product, int depth)
{
    if (!scan_factor(reader, product, depth)) {
        return false;
    }
    for (;;) {
        const char *c = gw_skip_space(reader->cursor);
        if (*c != '*' && *c != '/') {
            return true;
        }
        reader->cursor = c + 1;
        term factor;
        if (!scan_factor(reader, &factor, depth)) {
            return false;
        }
        if (*c == '*' && product->is_number) {
            term number = *product;
            *product = factor;
            factor = number;
        }
        double by = factor.length.pixels;
        if (!factor.is_number || (*c == '/' && by == 0)) {
            return false;
        }
        gw_svg_length was = product->length;
        product->length = *c == '*' ? (gw_svg_length){was.pixels * by, was.percent * by}
                                    : (gw_svg_length){was.pixels / by, was.percent / by};
    }
}

// Reads a sum and the bracket that closes it. Plus and minus need white space on both sides.
static bool scan_bracketed(calc_reader *reader, term *sum, int depth)
{
    if (depth == MOST_DEPTH || !scan_product(reader, sum, depth)) {
        return false;
    }
    for (;;) {
        const char *c = gw_skip_space(reader->cursor);
        if (*c != '+' && *c != '-') {
            reader->cursor = c + (*c == ')');
            return *c == ')';
        }
        bool spaced = gw_is_space(c[-1]) && gw_is_space(c[1]);
        reader->cursor = c + 1;
        term next;
        if (!spaced || !scan_product(reader, &next, depth) || next.is_number != sum->is_number) {
            return false;
        }
        double sign = *c == '-' ? -1 : 1;
        sum->length.pixels += sign * next.length.pixels;
        sum->length.percent += sign * next.length.percent;
    }
}

bool gw_css_scan_calc(const char **cursor, const gw_svg_units *units, gw_svg_length *length)
{
    calc_reader reader = {*cursor, units};
    term sum;
    if (!gw_svg_scan_function(&reader.cursor, "calc") || !scan_bracketed(&reader, &sum, 0) ||
        !(fabs(sum.length.pixels) + fabs(sum.length.percent) <= FLT_MAX)) {
        return false;
    }
    *length = sum.length;
    *cursor = reader.cursor;
    return true;
}
