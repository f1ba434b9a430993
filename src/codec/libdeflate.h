// libdeflate, which unpacks several times as fast as zlib, but only all at once.
#pragma once

#include "base/job.h"

// Whether it is worth trying for so many bytes.
bool gw_suits_libdeflate(const gw_arena *arena, uint64_t size);

// Unpacks zlib data of just `size` bytes, with `padding` zeros after them. Returns NULL if that
// cannot be done. The caller then uses zlib, which also words any error.
uint8_t *gw_inflate_with_libdeflate(gw_arena *arena, gw_bytes packed, uint64_t size,
                                    size_t padding);
