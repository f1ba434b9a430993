// The library is looked for at run time, so that no build or program depends on it. A build that
// has to bring its own, as WebAssembly does, defines GW_LINK_LIBDEFLATE.
#include "codec/libdeflate.h"

#include "base/limits.h"
#include "base/system/heap.h"
#include "base/system/library.h"

#include <string.h>

enum {
    LEAST_BYTES = 1 << 19,  // under this, opening the library costs more than it saves
    MOST_BYTES = 272 << 20, // which holds 8192 x 8192 pixels of RGBA
    MEMORY_SHARE = 16,      // of the limit `megabytes`, so that this is never what passes it
    LARGEST_WINDOW = 0x78,  // as a first byte; zlib holds data to a smaller one, and libdeflate not
};

// As libdeflate.h declares them. A result of 0 is success.
typedef void *alloc_function(void);
typedef void free_function(void *decompressor);
typedef int decompress_function(void *decompressor, const void *in, size_t in_size, void *out,
                                size_t out_size, size_t *actual_size);

typedef struct functions {
    alloc_function *alloc;
    decompress_function *decompress;
    free_function *free;
} functions;

#ifdef GW_LINK_LIBDEFLATE

alloc_function libdeflate_alloc_decompressor;
decompress_function libdeflate_zlib_decompress;
free_function libdeflate_free_decompressor;

static functions find_functions(gw_arena *arena)
{
    (void)arena;
    return (functions){libdeflate_alloc_decompressor, libdeflate_zlib_decompress,
                       libdeflate_free_decompressor};
}

#else

static functions find_functions(gw_arena *arena)
{
    void *library = gw_system_open_library("deflate");
    if (!library) {
        return (functions){0};
    }
    gw_arena_defer(arena, gw_system_close_library, library);
    return (functions){
        (alloc_function *)gw_system_function(library, "libdeflate_alloc_decompressor"),
        (decompress_function *)gw_system_function(library, "libdeflate_zlib_decompress"),
        (free_function *)gw_system_function(library, "libdeflate_free_decompressor")};
}

#endif

// It takes its own state from malloc, which a caller's allocator rules out.
bool gw_suits_libdeflate(const gw_arena *arena, uint64_t size)
{
    uint64_t room = ((uint64_t)gw_limits_of(arena)->megabytes << 20) / MEMORY_SHARE;
    return size >= LEAST_BYTES && size <= MOST_BYTES && size <= room &&
           gw_host_of(arena)->allocator.resize == gw_system_resize;
}

uint8_t *gw_inflate_with_libdeflate(gw_arena *arena, gw_bytes packed, uint64_t size, size_t padding)
{
    if (!gw_suits_libdeflate(arena, size) || packed.size == 0 ||
        *(const uint8_t *)packed.data != LARGEST_WINDOW) {
        return NULL;
    }
    functions library = find_functions(arena);
    if (!library.alloc || !library.decompress || !library.free) {
        return NULL;
    }
    uint8_t *bytes = gw_alloc(arena, (size_t)size + padding, 1);
    memset(bytes + size, 0, padding);
    void *state = library.alloc();
    if (!state) {
        return NULL;
    }
    int result = library.decompress(state, packed.data, packed.size, bytes, (size_t)size, NULL);
    library.free(state);
    return result == 0 ? bytes : NULL;
}
