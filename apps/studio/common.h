// Small things that every part of the studio uses.
#pragma once

#include <groundwork/groundwork.h>

#include <math.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

#define STEP_SECONDS (1.0 / 60)
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Like calloc and realloc, but they end the program when memory runs out.
void *new_zeroed(int count, size_t size);
void *resized(void *memory, int count, size_t size);

// Ends the program with the error if there is no result.
void *required(void *result, const gw_error *error);

// Prints a line on standard output at once, so that a script can follow what happens.
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

double now_ms(void);

#ifdef __cplusplus
}
#else

#define APPEND(items, count, ...)                                                                  \
    ((items) = resized(items, (count) + 1, sizeof *(items)), (items)[(count)++] = (__VA_ARGS__))

static inline gw_vec2 plus(gw_vec2 a, double factor, gw_vec2 b)
{
    return (gw_vec2){a.x + factor * b.x, a.y + factor * b.y};
}

static inline gw_vec2 minus(gw_vec2 a, gw_vec2 b)
{
    return plus(a, -1, b);
}

static inline gw_vec2 times(gw_vec2 v, double factor)
{
    return (gw_vec2){factor * v.x, factor * v.y};
}

static inline double length_of(gw_vec2 v)
{
    return hypot(v.x, v.y);
}

// Of unit length, on the side that a link from a to b blocks.
static inline gw_vec2 normal_of(gw_vec2 a, gw_vec2 b)
{
    return times((gw_vec2){b.y - a.y, a.x - b.x}, 1 / fmax(length_of(minus(b, a)), 1e-12));
}

static inline double clamped(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

static inline gw_color rgba(uint32_t hex)
{
    return (gw_color){(uint8_t)(hex >> 24), (uint8_t)(hex >> 16), (uint8_t)(hex >> 8),
                      (uint8_t)hex};
}

static inline gw_color mixed(gw_color a, gw_color b, double share)
{
    return (gw_color){(uint8_t)(a.r + (b.r - a.r) * share), (uint8_t)(a.g + (b.g - a.g) * share),
                      (uint8_t)(a.b + (b.b - a.b) * share), (uint8_t)(a.a + (b.a - a.a) * share)};
}

#define WHITE rgba(0xFFFFFFFF)
#define INK rgba(0x1B1B28FF)

#endif
