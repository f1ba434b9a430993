// Unpacking gzip and zlib data.
#pragma once

#include "base/job.h"

enum {
    GW_BEST_PACKING = 1032 // deflate shrinks nothing by more than this factor
};

// Whether the bytes begin as a gzip file does.
bool gw_is_gzip(gw_bytes bytes);

// Unpacks gzip, of one member or several, or zlib. A zero byte follows the result. Fails the job at
// `place` if the data is damaged or cut short, or unpacks to more than the limit.
gw_bytes gw_inflate(gw_arena *arena, gw_bytes packed, gw_place place);

// The same for zlib data that must give `size` bytes. Any more are passed over.
uint8_t *gw_inflate_exactly(gw_arena *arena, gw_bytes packed, uint64_t size, gw_place place);

// Unpacks up to `most` bytes, or as many as there are before any damage.
gw_bytes gw_inflate_start(gw_arena *arena, gw_bytes packed, size_t most);
