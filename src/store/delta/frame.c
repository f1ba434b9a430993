#include "store/delta/frame.h"

#include "base/bits.h"
#include "base/limits.h"
#include "base/table.h"

#define SIGNATURE "\x89GWD\r\n\x1A\n"

enum {
    DELTA_VERSION = 1,
    SIGNATURE_SIZE = sizeof SIGNATURE - 1,
    HASH_SIZE = 8,
};

gw_buffer gw_begin_delta(gw_arena *arena, gw_delta_kind kind, uint64_t checksum)
{
    gw_buffer buffer = {.arena = arena};
    gw_append(&buffer, SIGNATURE);
    gw_put_number(&buffer, DELTA_VERSION);
    gw_put_number(&buffer, kind);
    gw_put_number(&buffer, checksum);
    return buffer;
}

gw_bytes gw_finish_delta(gw_buffer *buffer)
{
    uint64_t hash = gw_hash_bytes(GW_HASH_START, buffer->data, buffer->size);
    for (int i = 0; i < HASH_SIZE; i++) {
        gw_append_bytes(buffer, &(uint8_t){(uint8_t)(hash >> 8 * i)}, 1);
    }
    return (gw_bytes){buffer->data, buffer->size};
}

gw_binary_reader gw_open_delta(gw_arena *scratch, gw_bytes delta, gw_delta_kind kind,
                               uint64_t checksum)
{
    if (!delta.data || delta.size < SIGNATURE_SIZE + HASH_SIZE ||
        memcmp(delta.data, SIGNATURE, SIGNATURE_SIZE) != 0) {
        gw_fail(scratch, GW_BAD_INPUT, GW_NOWHERE,
                "these bytes are not a delta; pass all that was written, unchanged");
    }
    if (delta.size > (size_t)gw_limits_of(scratch)->file_bytes) {
        gw_fail(
            scratch, GW_OVER_LIMIT, GW_NOWHERE,
            "the delta is over the limit of %d bytes; send less at once" GW_OR_RAISE(file_bytes),
            gw_limits_of(scratch)->file_bytes);
    }
    delta.size -= HASH_SIZE;
    gw_binary_reader reader = {scratch, GW_NOWHERE, "the delta", delta, SIGNATURE_SIZE};
    gw_take_version(&reader, DELTA_VERSION);
    if (gw_hash_bytes(GW_HASH_START, delta.data, delta.size) !=
        gw_little_endian_word((const uint8_t *)delta.data + delta.size)) {
        gw_fail(scratch, GW_BAD_INPUT, GW_NOWHERE,
                "the delta is damaged or cut short; fetch it again");
    }
    if (gw_take_number(&reader) != (uint64_t)kind) {
        gw_fail(scratch, GW_BAD_INPUT, GW_NOWHERE, "the delta is not a %s's; apply it to its own",
                kind == GW_VOLUME_DELTA ? "volume" : "terrain");
    }
    if (gw_take_number(&reader) != checksum) {
        gw_fail(scratch, GW_BAD_INPUT, GW_NOWHERE,
                "the delta starts from another state; load the same level with the same options, "
                "and bring it to that state first");
    }
    return reader;
}

void gw_close_delta(const gw_binary_reader *reader)
{
    gw_expect(reader, reader->offset == reader->content.size, "goes on past its end");
}

void gw_put_next_index(gw_buffer *buffer, int *last, int index)
{
    gw_put_number(buffer, (uint64_t)(index - *last - 1));
    *last = index;
}

int gw_take_next_index(gw_binary_reader *reader, int *last, int count)
{
    int first = *last + 1;
    return *last = first + gw_take_index(reader, count - first);
}
