// The status structure of a plane sweep: the edges that the sweep line cuts, from the bottom up.
//
// It is a doubly linked list of slots, with a treap over it for searching. The caller says where
// each slot goes, so edges are compared only in a search, and most vertices of a sweep only put a
// new edge in an existing slot.
#pragma once

#include "geometry/grid.h"

// The slot below the lowest and above the highest. It is also the treap's nil.
#define GW_SWEEP_END 0

typedef struct gw_sweep_slot {
    gw_point from, to; // the edge by which it is ordered, in sweep order
    int item;          // the caller's
    int below, above;
    int parent, child[2];
} gw_sweep_slot;

typedef struct gw_sweep_line {
    gw_arena *arena;
    GW_ARRAY(gw_sweep_slot) slots;
    int root;
    int unused; // a list of removed slots, linked by `above`
} gw_sweep_line;

// The end slot's item is GW_NONE.
gw_sweep_line gw_make_sweep_line(gw_arena *arena);

// Returns a new slot just above another. Assign to it before the next search.
int gw_sweep_insert(gw_sweep_line *line, int below);
void gw_sweep_remove(gw_sweep_line *line, int slot);

// The highest slot whose edge is below the edge that starts at `from` and heads for `to`.
int gw_sweep_find(const gw_sweep_line *line, gw_point from, gw_point to);

static inline void gw_sweep_assign(gw_sweep_line *line, int slot, gw_point from, gw_point to,
                                   int item)
{
    gw_sweep_slot *here = &line->slots.items[slot];
    here->from = from;
    here->to = to;
    here->item = item;
}
