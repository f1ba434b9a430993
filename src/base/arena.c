#include "base/arena.h"

#include "base/array.h"
#include "base/job_state.h"
#include "base/limits.h"

#include <stdint.h>
#include <string.h>

// An arena's first block is small, so that a small call or result holds little memory.
enum {
    ALIGNMENT = 16,
    FIRST_BLOCK_SIZE = 4 * 1024,
    BLOCK_SIZE = 64 * 1024,
};

// From this size on an allocation has a block to itself, and so can grow without leaving a copy.
// Under AddressSanitizer they all do, so that it sees an overrun.
#if defined(GW_SANITIZE)
enum {
    LARGE = 1
};
#else
enum {
    LARGE = BLOCK_SIZE / 4
};
#endif

// The header of what the allocator gave. The memory follows it.
typedef struct gw_block {
    _Alignas(ALIGNMENT) struct gw_block *next;
    struct gw_block **link; // the pointer that points to this block
    size_t size;            // header included
    _Atomic int users;      // of one on the heap
} gw_block;

typedef struct deferred {
    struct deferred *next;
    void (*cleanup)(void *resource);
    void *resource;
} deferred;

// An arena lies at the start of its own first block.
struct gw_arena {
    _Alignas(ALIGNMENT) char *cursor;
    char *end;
    gw_block *blocks;
    deferred *cleanups;
    gw_allocator allocator;
    gw_job *job; // NULL once detached
    gw_arena *next;
    gw_arena **link;
};

// What gw_free finds just before a result.
typedef struct result_header {
    _Alignas(ALIGNMENT) gw_arena *arena;
} result_header;

static size_t aligned(size_t size)
{
    return (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
}

// Shared data that every object gets a copy of multiplies in too many ways to count each one.
static void check_room(gw_arena *arena, size_t extra)
{
    gw_check_cancelled(arena);
    int most = arena->job->limits.megabytes;
    if (arena->job->held + extra > (uint64_t)most << 20) {
        gw_fail(arena, GW_OVER_LIMIT, GW_NOWHERE,
                "it needs over %d MB of memory; split or simplify it" GW_OR_RAISE(megabytes), most);
    }
}

// The job's list of spare blocks of that size, or GW_NONE if it keeps none.
static int spare_list(size_t size)
{
    return size == FIRST_BLOCK_SIZE ? 0 : size == BLOCK_SIZE ? 1 : GW_NONE;
}

static gw_block *take_block(gw_job *job, size_t size)
{
    int list = spare_list(size);
    if (list != GW_NONE) {
        job->in_use[list]++;
    }
    if (list != GW_NONE && job->spares[list]) {
        gw_block *spare = job->spares[list];
        job->spares[list] = spare->next;
        return spare;
    }
    job->taken += size;
    gw_block *block = job->host.allocator.resize(job->host.allocator.context, NULL, 0, size);
    if (!block) {
        gw_job_out_of_memory(job);
    }
    block->size = size;
    return block;
}

static void link_block(gw_arena *arena, gw_block *block)
{
    block->next = arena->blocks;
    block->link = &arena->blocks;
    if (block->next) {
        block->next->link = &block->next;
    }
    arena->blocks = block;
    arena->job->held += block->size;
}

gw_arena *gw_job_open_arena(gw_job *job)
{
    gw_block *block = take_block(job, FIRST_BLOCK_SIZE);
    gw_arena *arena = (gw_arena *)(block + 1);
    *arena = (gw_arena){
        .cursor = (char *)(arena + 1),
        .end = (char *)block + FIRST_BLOCK_SIZE,
        .allocator = job->host.allocator,
        .job = job,
        .next = job->arenas,
        .link = &job->arenas,
    };
    if (arena->next) {
        arena->next->link = &arena->next;
    }
    job->arenas = arena;
    link_block(arena, block);
    return arena;
}

gw_arena *gw_arena_open(gw_arena *peer)
{
    gw_check_cancelled(peer);
    return gw_job_open_arena(peer->job);
}

gw_job *gw_job_of(const gw_arena *arena)
{
    return arena->job;
}

void gw_arena_detach(gw_arena *arena)
{
    for (const gw_block *block = arena->blocks; block; block = block->next) {
        arena->job->held -= block->size;
    }
    *arena->link = arena->next;
    if (arena->next) {
        arena->next->link = arena->link;
    }
    arena->job = NULL;
}

bool gw_arena_is_unused(const gw_arena *arena)
{
    return arena->cursor == (const char *)(arena + 1) && !arena->blocks->next;
}

void gw_arena_absorb(gw_arena *arena, gw_arena *detached)
{
    for (gw_block *block = detached->blocks, *next; block; block = next) {
        next = block->next;
        link_block(arena, block);
    }
}

void gw_arena_close(gw_arena *arena)
{
    for (const deferred *entry = arena->cleanups; entry; entry = entry->next) {
        entry->cleanup(entry->resource);
    }
    gw_job *job = arena->job;
    gw_allocator allocator = arena->allocator;
    if (job) {
        gw_arena_detach(arena);
    }
    for (gw_block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        int list = spare_list(block->size);
        // A job keeps no more than it took. Its tasks' blocks would only pile up.
        if (job && list != GW_NONE && job->in_use[list] > 0) {
            job->in_use[list]--;
            block->next = job->spares[list];
            job->spares[list] = block;
        } else {
            allocator.resize(allocator.context, block, block->size, 0);
        }
    }
}

void gw_job_release(gw_job *job)
{
    for (gw_arena *arena = job->arenas, *next; arena; arena = next) {
        next = arena->next;
        gw_arena_close(arena);
    }
    for (int i = 0; i < GW_COUNT_OF(job->spares); i++) {
        for (gw_block *block = job->spares[i], *next; block; block = next) {
            next = block->next;
            job->host.allocator.resize(job->host.allocator.context, block, block->size, 0);
        }
    }
}

static void add_cleanup(gw_arena *arena, void *entry)
{
    arena->cleanups = GW_COPY(arena, deferred, entry, 1);
}

void gw_arena_defer(gw_arena *arena, void (*cleanup)(void *resource), void *resource)
{
    deferred entry = {arena->cleanups, cleanup, resource};
    if (!gw_try(arena, add_cleanup, &entry)) {
        cleanup(resource);
        gw_rethrow(arena);
    }
}

void *gw_alloc(gw_arena *arena, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        gw_job_out_of_memory(arena->job);
    }
    size *= count;
    if (size >= LARGE) {
        check_room(arena, size);
        gw_block *block = take_block(arena->job, sizeof(gw_block) + size);
        link_block(arena, block);
        return block + 1;
    }
    if (aligned(size) > (size_t)(arena->end - arena->cursor)) {
        check_room(arena, BLOCK_SIZE);
        gw_block *block = take_block(arena->job, BLOCK_SIZE);
        link_block(arena, block);
        arena->cursor = (char *)(block + 1);
        arena->end = (char *)block + BLOCK_SIZE;
    }
    void *memory = arena->cursor;
    arena->cursor += aligned(size);
    return memory;
}

void *gw_alloc_zeroed(gw_arena *arena, size_t count, size_t size)
{
    return memset(gw_alloc(arena, count, size), 0, count * size);
}

void *gw_alloc_copy(gw_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = gw_alloc(arena, count, size);
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

static void *resize_block(gw_arena *arena, gw_block *block, size_t size)
{
    check_room(arena, size - block->size);
    block = arena->allocator.resize(arena->allocator.context, block, block->size, size);
    if (!block) {
        gw_job_out_of_memory(arena->job);
    }
    arena->job->held += size - block->size;
    block->size = size;
    *block->link = block;
    if (block->next) {
        block->next->link = &block->next;
    }
    return block + 1;
}

void *gw_realloc(gw_arena *arena, void *memory, size_t old_size, size_t new_size)
{
    if (old_size >= LARGE) {
        return resize_block(arena, (gw_block *)memory - 1, sizeof(gw_block) + new_size);
    }
    char *start = memory;
    bool is_last = old_size > 0 && start + aligned(old_size) == arena->cursor;
    if (is_last && new_size < LARGE && aligned(new_size) <= (size_t)(arena->end - start)) {
        arena->cursor = start + aligned(new_size);
        return memory;
    }
    void *moved = gw_alloc(arena, new_size, 1);
    return old_size > 0 ? memcpy(moved, memory, old_size) : moved;
}

void *gw_alloc_result(gw_arena *arena, size_t size)
{
    result_header *header = gw_alloc_zeroed(arena, sizeof(result_header) + size, 1);
    header->arena = arena;
    return header + 1;
}

void *gw_publish_result(void *head)
{
    gw_arena_detach(((result_header *)head - 1)->arena);
    return head;
}

void *gw_publish(gw_arena *arena, const void *head, size_t size)
{
    return gw_publish_result(memcpy(gw_alloc_result(arena, size), head, size));
}

void gw_free(void *result)
{
    if (result) {
        gw_arena_close(((result_header *)result - 1)->arena);
    }
}

void *gw_heap_alloc(gw_arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2) {
        gw_job_out_of_memory(arena->job);
    }
    gw_block *block = take_block(arena->job, sizeof(gw_block) + size);
    block->users = 1;
    return block + 1;
}

void gw_heap_free(const gw_allocator *allocator, void *memory)
{
    gw_block *block = memory ? (gw_block *)memory - 1 : NULL;
    if (block && (block->users == 1 || --block->users == 0)) {
        allocator->resize(allocator->context, block, block->size, 0);
    }
}

void *gw_heap_share(void *memory)
{
    if (memory) {
        ((gw_block *)memory - 1)->users++;
    }
    return memory;
}

bool gw_heap_is_shared(const void *memory)
{
    return ((const gw_block *)memory - 1)->users > 1;
}
