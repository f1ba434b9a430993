#include "base/array.h"

#include "base/job.h"

#include <stdint.h>

// Low enough that a count can be tripled within an int.
enum {
    MOST_ITEMS = 1 << 29
};

void *gw_array_grow(gw_arena *arena, void *items, int *capacity, size_t wanted, size_t item_size)
{
    if (wanted > MOST_ITEMS || wanted > SIZE_MAX / 4 / item_size) {
        gw_fail(arena, GW_OVER_LIMIT, GW_NOWHERE,
                "the input needs an array of over %d items; split or simplify it", MOST_ITEMS);
    }
    int grown = gw_max((int)wanted, gw_min(gw_max(2 * *capacity, 8), MOST_ITEMS));
    items = gw_realloc(arena, items, (size_t)*capacity * item_size, (size_t)grown * item_size);
    *capacity = grown;
    return items;
}

int *gw_filled_ints(gw_arena *arena, int count, int value)
{
    int *items = GW_ALLOC(arena, int, count);
    for (int i = 0; i < count; i++) {
        items[i] = value;
    }
    return items;
}
