// What lies round every delta: a signature, a version, its kind and the checksum of the state that
// it starts from; and at the end, a hash of its bytes. docs/formats.md has the layout.
#pragma once

#include "store/binary.h"

typedef enum gw_delta_kind {
    GW_TERRAIN_DELTA,
    GW_VOLUME_DELTA,
} gw_delta_kind;

gw_buffer gw_begin_delta(gw_arena *arena, gw_delta_kind kind, uint64_t checksum);

// Appends the hash, and gives the whole delta.
gw_bytes gw_finish_delta(gw_buffer *buffer);

// A reader of the content. Fails unless the delta is whole, of that kind, and starts from there.
gw_binary_reader gw_open_delta(gw_arena *scratch, gw_bytes delta, gw_delta_kind kind,
                               uint64_t checksum);

// Fails unless all the content has been read.
void gw_close_delta(const gw_binary_reader *reader);

// Lists of things by index rise, and each gives its distance from the one before, less 1. Start
// `last` at -1.
void gw_put_next_index(gw_buffer *buffer, int *last, int index);
int gw_take_next_index(gw_binary_reader *reader, int *last, int count);
