// Stable sorting. qsort is of no use here: how it orders equal items differs between C libraries.
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct gw_keyed {
    uint64_t key;
    int index;
} gw_keyed;

// Sorts by rising key, in close to linear time. The arena gives scratch memory only.
void gw_sort_keyed(gw_arena *arena, gw_keyed *items, int count);

// The first of the sorted items whose key is not below `key`; or `count`.
int gw_find_keyed(const gw_keyed *items, int count, uint64_t key);

// Sorts indices by a comparison, in O(n log n). The arena gives scratch memory only.
typedef bool gw_precedes(const void *context, int a, int b);
void gw_sort_indices(gw_arena *arena, int *indices, int count, gw_precedes *precedes,
                     const void *context);

// A key that sorts as the number does.
uint64_t gw_key_of_double(double value);
