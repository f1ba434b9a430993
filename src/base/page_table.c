// A page is a block of the heap. Each version that lists it is one of its users, and it is a user
// of the blocks in its slots.
#include "base/page_table.h"

#include "base/bits.h"
#include "base/job.h"

typedef struct gw_page {
    gw_slot slots[GW_PAGE_SLOTS];
} gw_page;

static gw_page *page_at(gw_pages version, int page)
{
    return page < version.count ? version.items[page] : NULL;
}

gw_slot gw_slot_at(gw_pages version, int index)
{
    const gw_page *page = page_at(version, index / GW_PAGE_SLOTS);
    return page ? page->slots[index % GW_PAGE_SLOTS] : (gw_slot){0};
}

static void release_page(const gw_allocator *allocator, gw_page *page)
{
    if (page && !gw_heap_is_shared(page)) {
        for (int i = 0; i < GW_PAGE_SLOTS; i++) {
            gw_heap_free(allocator, page->slots[i].block);
        }
    }
    gw_heap_free(allocator, page);
}

static void release_pages(const gw_allocator *allocator, gw_pages version)
{
    for (int i = 0; i < version.count; i++) {
        release_page(allocator, version.items[i]);
    }
}

// The dirty words and the list are one allocation. New pages are dirty throughout.
static void grow(gw_arena *arena, gw_page_table *table, int count)
{
    uint64_t *dirty = gw_heap_alloc(arena, (size_t)count * (sizeof *dirty + sizeof(gw_page *)));
    gw_pages latest = {(gw_page **)(dirty + count), count};
    for (int i = 0; i < count; i++) {
        dirty[i] = i < table->latest.count ? table->dirty[i] : UINT64_MAX;
        latest.items[i] = page_at(table->latest, i);
    }
    gw_heap_free(&gw_host_of(arena)->allocator, table->dirty);
    *table = (gw_page_table){latest, dirty};
}

static gw_page *writable_page(gw_arena *arena, gw_page **page)
{
    if (!*page || gw_heap_is_shared(*page)) {
        gw_page *copy = gw_heap_alloc(arena, sizeof *copy);
        *copy = *page ? **page : (gw_page){0};
        for (int i = 0; i < GW_PAGE_SLOTS; i++) {
            gw_heap_share(copy->slots[i].block);
        }
        release_page(&gw_host_of(arena)->allocator, *page);
        *page = copy;
    }
    return *page;
}

// A slot stays dirty until it has been read, so a failure half way loses nothing.
void gw_update_pages(gw_arena *arena, gw_page_table *table, int count, gw_slot_reader *read,
                     const void *owner)
{
    int page_count = (count + GW_PAGE_SLOTS - 1) / GW_PAGE_SLOTS;
    if (page_count > table->latest.count) {
        grow(arena, table, page_count);
    }
    for (int p = 0; p < table->latest.count; p++) {
        for (uint64_t *dirty = &table->dirty[p]; *dirty; *dirty &= *dirty - 1) {
            int bit = gw_lowest_bit(*dirty);
            int index = p * GW_PAGE_SLOTS + bit;
            gw_slot *slot = &writable_page(arena, &table->latest.items[p])->slots[bit];
            gw_slot present = index < count ? read(arena, owner, index) : (gw_slot){0};
            gw_heap_free(&gw_host_of(arena)->allocator, slot->block);
            *slot = present;
        }
    }
}

typedef struct kept_pages {
    gw_allocator allocator;
    gw_pages version;
} kept_pages;

static void release_kept(void *resource)
{
    const kept_pages *kept = resource;
    release_pages(&kept->allocator, kept->version);
}

gw_pages gw_keep_pages(gw_arena *arena, const gw_page_table *table)
{
    kept_pages *kept = GW_ALLOC(arena, kept_pages, 1);
    gw_pages version = {GW_ALLOC(arena, gw_page *, table->latest.count), table->latest.count};
    for (int i = 0; i < version.count; i++) {
        version.items[i] = gw_heap_share(table->latest.items[i]);
    }
    *kept = (kept_pages){gw_host_of(arena)->allocator, version};
    gw_arena_defer(arena, release_kept, kept);
    return version;
}

void gw_adopt_pages(const gw_allocator *allocator, gw_page_table *table, gw_pages version)
{
    for (int i = 0; i < table->latest.count; i++) {
        if (table->latest.items[i] != page_at(version, i)) {
            release_page(allocator, table->latest.items[i]);
            table->latest.items[i] = gw_heap_share(page_at(version, i));
        }
        table->dirty[i] = 0;
    }
}

void gw_free_page_table(const gw_allocator *allocator, gw_page_table *table)
{
    release_pages(allocator, table->latest);
    gw_heap_free(allocator, table->dirty);
}

gw_slot_changes gw_compare_pages(gw_arena *arena, gw_pages from, gw_pages to)
{
    gw_slot_changes changes = {0};
    for (int p = 0; p < gw_max(from.count, to.count); p++) {
        if (page_at(from, p) == page_at(to, p)) {
            continue;
        }
        for (int index = p * GW_PAGE_SLOTS; index < (p + 1) * GW_PAGE_SLOTS; index++) {
            gw_slot_change change = {index, gw_slot_at(from, index), gw_slot_at(to, index)};
            if (change.from.block != change.to.block || change.from.value != change.to.value) {
                GW_PUSH(arena, changes, change);
            }
        }
    }
    return changes;
}

// The block holds the allocator that frees it.
static void release_identity(void *identity)
{
    gw_allocator allocator = *(const gw_allocator *)identity;
    gw_heap_free(&allocator, identity);
}

const void *gw_keep_identity(gw_arena *arena, void **identity)
{
    if (!*identity) {
        *identity = gw_heap_alloc(arena, sizeof(gw_allocator));
        *(gw_allocator *)*identity = gw_host_of(arena)->allocator;
    }
    gw_arena_defer(arena, release_identity, gw_heap_share(*identity));
    return *identity;
}
