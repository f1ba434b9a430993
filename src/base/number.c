#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Every power of ten that a double holds exactly.
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

enum {
    LARGEST_EXACT_POWER = 22,
    MOST_DIGITS = 780, // no later digit can change how a double rounds, but for not being 0
    MOST_EXPONENT = 1000000,
    FRACTION_BITS = 20, // binary fractions up to this length are written in full
};

#define LARGEST_EXACT_WHOLE (UINT64_C(1) << 53)

// The digits from `start` to `end`, times ten to the `exponent`. strtod is given no decimal point,
// which is all that the locale could change.
static double convert_slowly(const char *start, const char *end, long exponent)
{
    char text[MOST_DIGITS + 32] = "0";
    int count = 1;
    for (const char *c = start; c < end; c++) {
        if (*c == '.' || (*c == '0' && count == 1)) {
            continue;
        }
        if (count < MOST_DIGITS) {
            text[count++] = *c;
        } else {
            text[count - 1] = (char)(*c == '0' ? text[count - 1] : '1');
            exponent++;
        }
    }
    snprintf(text + count, sizeof text - (size_t)count, "e%ld", exponent);
    return strtod(text, NULL);
}

static long scan_exponent(const char **cursor)
{
    const char *c = *cursor;
    if (gw_lower(*c) != 'e') {
        return 0;
    }
    bool negative = c[1] == '-';
    c += c[1] == '-' || c[1] == '+' ? 2 : 1;
    long exponent = 0;
    for (; gw_is_digit(*c); *cursor = ++c) {
        exponent = exponent < MOST_EXPONENT ? exponent * 10 + (*c - '0') : exponent;
    }
    return negative ? -exponent : exponent;
}

bool gw_scan_number(const char **cursor, double *value)
{
    bool negative = **cursor == '-';
    const char *start = *cursor + (negative || **cursor == '+');
    const char *point = NULL;
    const char *c = start;
    uint64_t whole = 0;
    for (; gw_is_digit(*c) || (*c == '.' && !point); c++) {
        if (*c == '.') {
            point = c;
        } else if (whole <= LARGEST_EXACT_WHOLE) {
            whole = whole * 10 + (uint64_t)(*c - '0');
        }
    }
    const char *end = c;
    if (end - start == (point ? 1 : 0)) {
        return false;
    }
    long exponent = scan_exponent(&c) - (point ? (long)(end - point - 1) : 0);

    // Clinger's fast path: one operation on two exact doubles rounds correctly.
    double magnitude;
    if (whole > LARGEST_EXACT_WHOLE || exponent < -LARGEST_EXACT_POWER ||
        exponent > LARGEST_EXACT_POWER) {
        magnitude = convert_slowly(start, end, exponent);
    } else if (exponent < 0) {
        magnitude = (double)whole / powers_of_ten[-exponent];
    } else {
        magnitude = (double)whole * powers_of_ten[exponent];
    }
    if (!isfinite(magnitude)) {
        return false;
    }
    *value = negative ? -magnitude : magnitude;
    *cursor = c;
    return true;
}

bool gw_parse_number(const char *text, double *value)
{
    text = gw_skip_space(text);
    return gw_scan_number(&text, value) && !*gw_skip_space(text);
}

// Appends count / unit in full. The unit is a power of two or of ten, so the digits come to an end.
static inline void append_fraction(gw_buffer *buffer, bool negative, uint64_t count, uint64_t unit)
{
    char text[64];
    char *start = text + 24;
    char *end = start;
    uint64_t whole = count / unit;
    do {
        *--start = (char)('0' + whole % 10);
        whole /= 10;
    } while (whole > 0);
    if (negative && count > 0) {
        *--start = '-';
    }
    if (count % unit > 0) {
        *end++ = '.';
    }
    for (uint64_t rest = count % unit; rest > 0; rest = rest * 10 % unit) {
        *end++ = (char)('0' + rest * 10 / unit);
    }
    gw_append_bytes(buffer, start, (size_t)(end - start));
}

// printf's digits, with a point for whatever the locale put between them.
static void print_digits(char text[40], double value, int digits)
{
    char printed[40];
    snprintf(printed, sizeof printed, "%.*g", digits, value);
    char *end = text;
    for (const char *c = printed; *c; c++) {
        if (gw_is_digit(*c) || gw_is_letter(*c) || *c == '-' || *c == '+') {
            *end++ = *c;
        } else if (end > text && end[-1] != '.') {
            *end++ = '.';
        }
    }
    *end = '\0';
}

// What the loop over printf below gives, in whole numbers, for a magnitude from 0.1 up to 2^42 that
// has more than FRACTION_BITS after its point. It is then never just between two doubles' decimals.
static void append_fewest_digits(gw_buffer *buffer, double value)
{
    int exponent = 0;
    uint64_t mantissa = (uint64_t)(frexp(fabs(value), &exponent) * 0x1p53);
    int shift = 53 - exponent;
    uint64_t unit = UINT64_C(1) << shift;
    uint64_t count = mantissa >> shift; // the magnitude is (count + rest / unit) / scale
    uint64_t rest = mantissa & (unit - 1);
    uint64_t scale = 1;
    for (uint64_t least = UINT64_C(100000000000000);; least *= 10) { // 15 digits, then 16 and 17
        for (; count < least; scale *= 10) {
            count = count * 10 + (rest * 10 >> shift);
            rest = rest * 10 & (unit - 1);
        }
        bool rounds_up = 2 * rest + (count & 1) > unit;
        if (2 * (rounds_up ? unit - rest : rest) < scale) { // within half a last place
            append_fraction(buffer, value < 0, count + rounds_up, scale);
            return;
        }
    }
}

void gw_append_number(gw_buffer *buffer, double value)
{
    const uint64_t unit = UINT64_C(1) << FRACTION_BITS;
    double count = fabs(value) * (double)unit;
    if (count < 0x1p62 && count == (double)(int64_t)count) {
        append_fraction(buffer, value < 0, (uint64_t)count, unit);
        return;
    }
    if (count < 0x1p62 && fabs(value) >= 0.1) {
        append_fewest_digits(buffer, value);
        return;
    }
    char text[40] = "";
    double read_back = 0;
    for (int digits = 15; digits <= 17 && read_back != value; digits++) {
        print_digits(text, value, digits);
        gw_parse_number(text, &read_back);
    }
    gw_append(buffer, text);
}

void gw_append_rounded(gw_buffer *buffer, double value, int decimals)
{
    double count = fabs(value) * powers_of_ten[decimals] + 0.5;
    if (count < 0x1p62) {
        append_fraction(buffer, value < 0, (uint64_t)count, (uint64_t)powers_of_ten[decimals]);
    } else {
        gw_append_number(buffer, value);
    }
}

const char *gw_number_text(gw_arena *arena, double value)
{
    gw_buffer buffer = {.arena = arena};
    gw_append_rounded(&buffer, value, 3);
    return buffer.data;
}
