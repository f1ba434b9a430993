// A PNG's chunks and filters, for what libpng cannot be asked to do.
#pragma once

#include "base/job.h"

enum {
    GW_PNG_FILTER_COUNT = 5
};

typedef struct gw_png_chunk {
    const char *type; // four letters; NULL before the first chunk
    gw_bytes content; // its checksum follows
} gw_png_chunk;

// Goes on to the file's next chunk. Returns false if no whole one follows.
bool gw_next_png_chunk(gw_bytes file, gw_png_chunk *chunk);

// The big-endian number of four bytes at that place; 0 if it passes the end.
uint32_t gw_big_endian_at(gw_bytes bytes, uint64_t at);

// The packed rows of a file whose header libpng has read. They have no size if there is anything
// about them, or after them, that libpng might object to.
gw_bytes gw_gather_png_data(gw_arena *arena, gw_bytes file);

// Undoes a row's filter in place. `above` is the row before it, or zeros, and `step` is the bytes
// in a pixel, or 1.
void gw_unfilter_png_row(int filter, uint8_t *restrict row, const uint8_t *restrict above,
                         size_t size, size_t step);
