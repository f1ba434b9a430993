// A copy-on-write page table, which remembers earlier versions of an array that lives elsewhere.
//
// The array's owner marks the slots that it changes. A version is a list of pages, and shares every
// page without a marked slot with the version before it. So making one, and finding how two differ,
// cost little more than what has changed.
#pragma once

#include "base/array.h"

#include <stdint.h>

enum {
    GW_PAGE_SLOTS = 64 // a word has a dirty bit for each
};

// What the array holds at one index. One that is zero is empty.
typedef struct gw_slot {
    void *block; // heap memory, which nobody changes while it is shared; or NULL
    uint64_t value;
} gw_slot;

// One version. A page that is NULL or beyond the count has only empty slots.
typedef struct gw_pages {
    struct gw_page **items;
    int count;
} gw_pages;

// A zeroed table has no version yet, and marking it does nothing.
typedef struct gw_page_table {
    gw_pages latest;
    uint64_t *dirty; // for each page, the slots that have changed since
} gw_page_table;

static inline void gw_mark_slot(gw_page_table *table, int index)
{
    if (index / GW_PAGE_SLOTS < table->latest.count) {
        table->dirty[index / GW_PAGE_SLOTS] |= UINT64_C(1) << index % GW_PAGE_SLOTS;
    }
}

// The slot as it is now. The caller becomes a user of its block.
typedef gw_slot gw_slot_reader(gw_arena *arena, const void *owner, int index);

// Makes the latest version equal to the array, which has `count` slots.
void gw_update_pages(gw_arena *arena, gw_page_table *table, int count, gw_slot_reader *read,
                     const void *owner);

// The latest version, kept until the arena closes.
gw_pages gw_keep_pages(gw_arena *arena, const gw_page_table *table);

// Notes that the array has been made equal to one of the table's versions. This cannot fail.
void gw_adopt_pages(const gw_allocator *allocator, gw_page_table *table, gw_pages version);

void gw_free_page_table(const gw_allocator *allocator, gw_page_table *table);

gw_slot gw_slot_at(gw_pages version, int index);

typedef struct gw_slot_change {
    int index;
    gw_slot from, to;
} gw_slot_change;

typedef GW_ARRAY(gw_slot_change) gw_slot_changes;

// The slots that differ, by rising index.
gw_slot_changes gw_compare_pages(gw_arena *arena, gw_pages from, gw_pages to);

// Snapshots know their owner by the address of a block, which is made at the first call. Keeping it
// until the arena closes means that no later owner can be given the same address.
const void *gw_keep_identity(gw_arena *arena, void **identity);
