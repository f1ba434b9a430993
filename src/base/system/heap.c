// NOLINTNEXTLINE(bugprone-reserved-identifier): strict C11 hides madvise
#define _DEFAULT_SOURCE

#include "base/system/heap.h"

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

enum {
    LEAST_HUGE_BLOCK = 4 << 20,
    LEAST_KEPT = 128 << 10, // glibc keeps this much unasked
    MOST_KEPT = 2 << 20,
};

// Linux can back a large block with 2 MB pages, which takes one fault in place of 512.
static void prefer_huge_pages(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    size_t offset = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - offset, size + offset, MADV_HUGEPAGE);
#else
    (void)block;
    (void)size;
#endif
}

void *gw_system_resize(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context;
    (void)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    block = realloc(block, new_size);
    if (block && new_size >= LEAST_HUGE_BLOCK) {
        prefer_huge_pages(block, new_size);
    }
    return block;
}

// glibc gives freed pages back to the system, so a call that is made every frame would fault them
// all in again. But it keeps twice as much as the largest block that has been freed. So this takes
// one block of that size, and frees it untouched.
void gw_system_keep_pages(uint64_t size)
{
#ifdef __GLIBC__
    if (size > LEAST_KEPT) {
        void *volatile block = malloc((size_t)(size < MOST_KEPT ? size : MOST_KEPT));
        free(block);
    }
#else
    (void)size;
#endif
}
