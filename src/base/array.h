// Arrays that grow within an arena, and the small things that go with counting.
//
// A zeroed array is empty. Grow it always in the same arena; growing may move its items. The macros
// evaluate the array more than once.
#pragma once

#include "base/arena.h"

// In place of an index: there is no such thing.
#define GW_NONE (-1)

#define GW_COUNT_OF(fixed_array) ((int)(sizeof(fixed_array) / sizeof((fixed_array)[0])))

// NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot stand in parentheses
#define GW_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, capacity;                                                                       \
    }

// Makes room for `extra` more items.
#define GW_RESERVE(arena, array, extra)                                                            \
    ((extra) > (array).capacity - (array).count                                                    \
         ? (void)((array).items = gw_array_grow(arena, (array).items, &(array).capacity,           \
                                                (size_t)(array).count + (size_t)(extra),           \
                                                sizeof *(array).items))                            \
         : (void)0)

// Appends the value that follows the array, which may be a compound literal.
#define GW_PUSH(arena, array, ...)                                                                 \
    (GW_RESERVE(arena, array, 1), (array).items[(array).count] = (__VA_ARGS__),                    \
     (void)(array).count++)

// Consecutive items of some other array.
typedef struct gw_span {
    int first, count;
} gw_span;

typedef GW_ARRAY(int) gw_int_array;
typedef GW_ARRAY(gw_span) gw_span_array;
typedef GW_ARRAY(const char *) gw_string_array;

void *gw_array_grow(gw_arena *arena, void *items, int *capacity, size_t wanted, size_t item_size);

// `count` ints, each of them `value`.
int *gw_filled_ints(gw_arena *arena, int count, int value);

static inline int gw_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int gw_max(int a, int b)
{
    return a > b ? a : b;
}

// The neighbours of an index in a cycle of `count`.
static inline int gw_after(int index, int count)
{
    return index + 1 < count ? index + 1 : 0;
}

static inline int gw_before(int index, int count)
{
    return (index > 0 ? index : count) - 1;
}
