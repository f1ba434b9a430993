#include "terrain/chunks/chunk_table.h"

#include "base/job.h"

void *gw_reserve_squares(gw_arena *arena, gw_cell_map *ids, void *chunks, int *capacity, int extra)
{
    const gw_allocator *allocator = &gw_host_of(arena)->allocator;
    int wanted = gw_cell_map_capacity(ids, extra);
    if (wanted > ids->capacity) {
        gw_cell_entry *old = ids->entries;
        gw_cell_map_move(ids, gw_heap_alloc(arena, (size_t)wanted * sizeof *old), wanted);
        gw_heap_free(allocator, old);
    }
    if (wanted / 2 <= *capacity) {
        return chunks;
    }
    void *grown = gw_heap_alloc(arena, (size_t)wanted / 2 * sizeof(void *));
    if (chunks) {
        memcpy(grown, chunks, (size_t)ids->count * sizeof(void *));
    }
    gw_heap_free(allocator, chunks);
    *capacity = wanted / 2;
    return grown;
}

typedef struct held_chunks {
    gw_allocator allocator;
    void **chunks;
    int count;
} held_chunks;

static void free_chunks(void *resource)
{
    const held_chunks *held = resource;
    for (int i = 0; i < held->count; i++) {
        gw_heap_free(&held->allocator, held->chunks[i]);
    }
}

void **gw_hold_chunks(gw_arena *arena, int count)
{
    held_chunks *held = GW_ALLOC(arena, held_chunks, 1);
    *held = (held_chunks){gw_host_of(arena)->allocator, GW_ZEROED(arena, void *, count), count};
    gw_arena_defer(arena, free_chunks, held);
    return held->chunks;
}
