// Arenas: memory that is taken a little at a time and given back all at once.
//
// Every arena belongs to a job (see job.h), so allocation never returns NULL: when memory runs out
// the job fails, and closes all its arenas. A function that returns data takes the arena to put it
// in, and opens another for its own scratch work.
#pragma once

#include <groundwork/base.h>

typedef struct gw_arena gw_arena;

// Opens an empty arena in the same job as `peer`.
gw_arena *gw_arena_open(gw_arena *peer);
void gw_arena_close(gw_arena *arena);

// Has `cleanup(resource)` called when the arena closes, or at once if that cannot be arranged. This
// is how a file or another library's object survives a failure. The last deferred runs first.
void gw_arena_defer(gw_arena *arena, void (*cleanup)(void *resource), void *resource);

// Room for `count` things of `size` bytes, aligned for any type. Never NULL, even for none.
void *gw_alloc(gw_arena *arena, size_t count, size_t size);
void *gw_alloc_zeroed(gw_arena *arena, size_t count, size_t size);
void *gw_alloc_copy(gw_arena *arena, const void *items, size_t count, size_t size);

// Enlarges what the same arena gave before, in place if it can. The old address becomes invalid.
void *gw_realloc(gw_arena *arena, void *memory, size_t old_size, size_t new_size);

#define GW_ALLOC(arena, type, count) ((type *)gw_alloc(arena, (size_t)(count), sizeof(type)))
#define GW_ZEROED(arena, type, count)                                                              \
    ((type *)gw_alloc_zeroed(arena, (size_t)(count), sizeof(type)))
#define GW_COPY(arena, type, items, count)                                                         \
    ((type *)gw_alloc_copy(arena, items, (size_t)(count), sizeof(type)))

// Copies `head` into the arena as the result of a public call. The arena now outlives its job,
// until the caller passes the copy to gw_free. This must be the last thing that the job does.
void *gw_publish(gw_arena *arena, const void *head, size_t size);

// The same in two steps, for a job that must not fail once it has changed something: a zeroed head
// to fill in, and then its publication, which cannot fail.
void *gw_alloc_result(gw_arena *arena, size_t size);
void *gw_publish_result(void *head);

// Memory of the job's allocator that belongs to no arena, for the parts of things that change. The
// job does not free it if it fails. Freeing NULL does nothing.
void *gw_heap_alloc(gw_arena *arena, size_t size);
void gw_heap_free(const gw_allocator *allocator, void *memory);

// Counts one more user of such memory, which may be NULL, and returns it. It goes only when each
// has freed it. The users may be on different threads.
void *gw_heap_share(void *memory);
bool gw_heap_is_shared(const void *memory);
