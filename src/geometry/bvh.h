// A bounding volume hierarchy (BVH), which finds those of many boxes that overlap a given box. It
// is a complete binary tree over the boxes in Morton order.
#pragma once

#include "base/arena.h"
#include "math/vector.h"

typedef struct gw_bvh {
    gw_bounds *nodes; // the root is 1, the children of n are 2n and 2n + 1, and leaves come last
    int *boxes;       // the box that each leaf holds
    int leaf_count;   // a power of two
} gw_bvh;

// Boxes are finite or empty.
gw_bvh gw_make_bvh(gw_arena *arena, const gw_bounds *boxes, int count);

// A search in progress. Set `tree` and `within`, and leave `node` zero.
typedef struct gw_bvh_search {
    const gw_bvh *tree;
    gw_bounds within;
    int node; // the leaf that was found last
} gw_bvh_search;

// The index of another box that overlaps; or GW_NONE, which ends the search.
int gw_next_box(gw_bvh_search *search);
