// Disjoint sets of indices, as an array in which each index leads towards the least of its set.
#pragma once

#include "base/array.h"

// `count` sets of one.
static inline int *gw_make_sets(gw_arena *arena, int count)
{
    int *leaders = GW_ALLOC(arena, int, count);
    for (int i = 0; i < count; i++) {
        leaders[i] = i;
    }
    return leaders;
}

static inline int gw_set_of(int *leaders, int index)
{
    while (leaders[index] != index) {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    return index;
}

static inline void gw_join_sets(int *leaders, int a, int b)
{
    a = gw_set_of(leaders, a);
    b = gw_set_of(leaders, b);
    leaders[gw_max(a, b)] = gw_min(a, b);
}
