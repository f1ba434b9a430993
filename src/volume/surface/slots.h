// Keeps the books while some items of an array are replaced: which slots are holes, and which have
// been written.
#pragma once

#include "base/array.h"

#include <groundwork/volume.h>

typedef struct gw_slots {
    int count;          // in use, with the holes among them
    gw_int_array holes; // rising
    int holes_taken;
    int untouched;     // all from this slot on count as written
    uint64_t *touched; // a bit for each slot before that
} gw_slots;

// Starts to note what is written. Nothing after this allocates, until the ranges are asked for.
static inline void gw_watch_slots(gw_arena *arena, gw_slots *slots)
{
    slots->untouched = slots->count;
    slots->touched = GW_ZEROED(arena, uint64_t, slots->count / 64 + 1);
}

static inline void gw_touch_slot(gw_slots *slots, int slot)
{
    slots->touched[slot >> 6] |= UINT64_C(1) << (slot & 63);
}

// The lowest hole, or else a slot at the end.
static inline int gw_take_slot(gw_slots *slots)
{
    if (slots->holes_taken == slots->holes.count) {
        return slots->count++;
    }
    int slot = slots->holes.items[slots->holes_taken++];
    gw_touch_slot(slots, slot);
    return slot;
}

// Shortens the array. Returns false when no hole is left, and else the caller moves an item.
bool gw_close_hole(gw_slots *slots, int *from, int *to);

// What was written, in units of which each slot has `width`. Small gaps are bridged.
const gw_range *gw_touched_ranges(gw_arena *arena, const gw_slots *slots, int width, int *count);
