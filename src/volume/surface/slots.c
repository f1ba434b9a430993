// Closes the holes in an array of slots, and turns the written slots into ranges to upload.
#include "volume/surface/slots.h"

#include "base/bits.h"

enum {
    WIDEST_BRIDGE = 8 // slots; to send them again costs less than another call to a driver
};

typedef GW_ARRAY(gw_range) range_array;

bool gw_close_hole(gw_slots *slots, int *from, int *to)
{
    while (slots->holes_taken < slots->holes.count) {
        *from = --slots->count;
        if (slots->holes.items[slots->holes.count - 1] != *from) {
            *to = gw_take_slot(slots);
            return true;
        }
        slots->holes.count--;
    }
    return false;
}

static void add_range(gw_arena *arena, range_array *ranges, int first, int end)
{
    gw_range *last = ranges->count > 0 ? &ranges->items[ranges->count - 1] : NULL;
    if (last && first <= last->first + last->count + WIDEST_BRIDGE) {
        last->count = end - last->first;
    } else {
        GW_PUSH(arena, *ranges, (gw_range){first, end - first});
    }
}

const gw_range *gw_touched_ranges(gw_arena *arena, const gw_slots *slots, int width, int *count)
{
    range_array ranges = {0};
    int end = gw_min(slots->untouched, slots->count);
    for (int first = 0; first < end; first += 64) {
        for (uint64_t bits = slots->touched[first >> 6]; bits; bits &= bits - 1) {
            int slot = first + gw_lowest_bit(bits);
            if (slot < end) {
                add_range(arena, &ranges, slot, slot + 1);
            }
        }
    }
    if (end < slots->count) {
        add_range(arena, &ranges, end, slots->count);
    }
    for (int i = 0; i < ranges.count; i++) {
        ranges.items[i] = (gw_range){ranges.items[i].first * width, ranges.items[i].count * width};
    }
    *count = ranges.count;
    return ranges.items;
}
