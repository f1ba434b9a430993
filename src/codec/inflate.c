// Runs zlib on arena memory.
#include "codec/inflate.h"

#include "base/limits.h"
#include "codec/libdeflate.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    GZIP_OR_ZLIB = MAX_WBITS + 32, // has zlib tell them apart by their headers
    STATE_BYTES = 1 << 16,         // zlib documents 32 KB for its window and about 7 KB beside it
};

// zlib's memory is set aside beforehand, so that no failure of ours jumps through its frames.
typedef struct state_memory {
    char *next;
    size_t left;
} state_memory;

static voidpf take_state(voidpf context, uInt count, uInt size)
{
    state_memory *memory = context;
    size_t alignment = 16; // as an arena's own
    size_t bytes = ((size_t)count * size + alignment - 1) / alignment * alignment;
    if (bytes > memory->left) {
        return Z_NULL;
    }
    memory->left -= bytes;
    memory->next += bytes;
    return memory->next - bytes;
}

static void leave_state(voidpf context, voidpf block)
{
    (void)context;
    (void)block;
}

bool gw_is_gzip(gw_bytes bytes)
{
    const unsigned char *start = bytes.data;
    return bytes.size >= 2 && start[0] == 0x1F && start[1] == 0x8B;
}

static _Noreturn void fail_too_large(gw_arena *arena, gw_place place)
{
    gw_fail(arena, GW_OVER_LIMIT, place,
            "the compressed data unpacks to over %d bytes; split the level into smaller "
            "ones" GW_OR_RAISE(unpacked_bytes),
            gw_limits_of(arena)->unpacked_bytes);
}

static void check_status(gw_arena *arena, const z_stream *stream, int status, gw_place place)
{
    if (status == Z_MEM_ERROR) {
        gw_fail(arena, GW_OUT_OF_MEMORY, place, "zlib is out of memory; save without compression");
    }
    if (status == Z_BUF_ERROR) {
        gw_fail(arena, GW_BAD_INPUT, place,
                "the compressed data is cut short; save or copy the file again");
    }
    if (status != Z_OK && status != Z_STREAM_END) {
        gw_fail(arena, GW_BAD_INPUT, place,
                "the compressed data is damaged (%s); save or copy the file again",
                stream->msg ? stream->msg : "it is neither gzip nor plain zlib");
    }
}

static z_stream *open_stream(gw_arena *scratch, gw_bytes packed, gw_place place)
{
    state_memory *memory = GW_ALLOC(scratch, state_memory, 1);
    *memory = (state_memory){gw_alloc(scratch, STATE_BYTES, 1), STATE_BYTES};
    z_stream *stream = GW_ALLOC(scratch, z_stream, 1);
    *stream = (z_stream){.next_in = packed.data,
                         .avail_in = (uInt)packed.size,
                         .zalloc = take_state,
                         .zfree = leave_state,
                         .opaque = memory};
    check_status(scratch, stream, inflateInit2(stream, GZIP_OR_ZLIB), place);
    return stream;
}

gw_bytes gw_inflate(gw_arena *arena, gw_bytes packed, gw_place place)
{
    const size_t most = (size_t)gw_limits_of(arena)->unpacked_bytes;
    gw_arena *scratch = gw_arena_open(arena);
    z_stream *stream = open_stream(scratch, packed, place);

    size_t capacity = packed.size < most / 8 ? 4 * packed.size + 1024 : most / 2 + 1;
    unsigned char *bytes = gw_alloc(arena, capacity + 1, 1);
    size_t size = 0;
    for (;;) {
        if (size == capacity) {
            size_t larger = capacity < most / 2 ? 2 * capacity : most + 1;
            bytes = gw_realloc(arena, bytes, capacity + 1, larger + 1);
            capacity = larger;
        }
        stream->next_out = bytes + size;
        stream->avail_out = (uInt)(capacity - size);
        int status = inflate(stream, Z_NO_FLUSH);
        check_status(arena, stream, status, place);
        size = capacity - stream->avail_out;
        if (size > most) {
            fail_too_large(arena, place);
        }
        if (status == Z_STREAM_END) {
            if (!gw_is_gzip((gw_bytes){stream->next_in, stream->avail_in})) {
                break;
            }
            check_status(arena, stream, inflateReset(stream), place);
        }
    }
    gw_arena_close(scratch);
    bytes[size] = 0;
    return (gw_bytes){bytes, size};
}

uint8_t *gw_inflate_exactly(gw_arena *arena, gw_bytes packed, uint64_t size, gw_place place)
{
    if (size > (uint64_t)gw_limits_of(arena)->unpacked_bytes) {
        fail_too_large(arena, place);
    }
    gw_arena *scratch = gw_arena_open(arena);
    z_stream *stream = open_stream(scratch, packed, place);
    if (size / GW_BEST_PACKING > packed.size) {
        check_status(arena, stream, Z_BUF_ERROR, place);
    }
    uint8_t *bytes = gw_inflate_with_libdeflate(arena, packed, size, 0);
    if (!bytes) {
        stream->next_out = bytes = gw_alloc(arena, (size_t)size, 1);
        stream->avail_out = (uInt)size;
        check_status(arena, stream, inflate(stream, Z_NO_FLUSH), place);
        check_status(arena, stream, stream->avail_out > 0 ? Z_BUF_ERROR : Z_OK, place);
    }
    gw_arena_close(scratch);
    return bytes;
}

gw_bytes gw_inflate_start(gw_arena *arena, gw_bytes packed, size_t most)
{
    gw_arena *scratch = gw_arena_open(arena);
    z_stream *stream = open_stream(scratch, packed, GW_NOWHERE);
    uint8_t *bytes = gw_alloc(arena, most, 1);
    stream->next_out = bytes;
    stream->avail_out = (uInt)most;
    inflate(stream, Z_NO_FLUSH);
    size_t size = most - stream->avail_out;
    gw_arena_close(scratch);
    return (gw_bytes){bytes, size};
}
