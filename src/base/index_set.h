// A set of indices that can be walked from the top down in a few steps, however sparse it is.
//
// It is a tree of bit sets: a bit of each level says whether a word of the level below has any.
#pragma once

#include "base/array.h"
#include "base/bits.h"

#include <stdbool.h>

typedef struct gw_index_set {
    uint64_t *levels[6];
    int level_count;
} gw_index_set;

// An empty set for the indices below `count`.
static inline gw_index_set gw_make_index_set(gw_arena *arena, int count)
{
    gw_index_set set = {0};
    do {
        count = count / 64 + 1;
        set.levels[set.level_count++] = GW_ZEROED(arena, uint64_t, count);
    } while (count > 1);
    return set;
}

static inline void gw_index_set_put(gw_index_set *set, int index, bool present)
{
    for (int level = 0; level < set->level_count; level++, index >>= 6) {
        uint64_t *word = &set->levels[level][index >> 6];
        *word = (*word & ~(UINT64_C(1) << (index & 63))) | (uint64_t)present << (index & 63);
        present = *word != 0;
    }
}

// The highest member below `limit`, which may be as high as the set's count; or GW_NONE.
static inline int gw_index_set_below(const gw_index_set *set, int limit)
{
    for (int level = 0; level < set->level_count; level++, limit >>= 6) {
        uint64_t lower = set->levels[level][limit >> 6] & ((UINT64_C(1) << (limit & 63)) - 1);
        if (lower != 0) {
            int index = (limit & ~63) | gw_highest_bit(lower);
            while (level-- > 0) {
                index = index << 6 | gw_highest_bit(set->levels[level][index]);
            }
            return index;
        }
    }
    return GW_NONE;
}
