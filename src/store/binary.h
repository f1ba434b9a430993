// What our binary formats are made of: numbers in LEB128, and run-length coded bytes.
#pragma once

#include "base/text.h"

void gw_put_number(gw_buffer *buffer, uint64_t number);
void gw_put_zigzag(gw_buffer *buffer, int64_t number); // 0, -1, 1, -2 and so on
void gw_put_double(gw_buffer *buffer, double number);  // its bits, as a number
void gw_put_text(gw_buffer *buffer, const char *text); // its length, and then its bytes
void gw_put_runs(gw_buffer *buffer, const uint8_t *bytes, int count);

// Each function that takes something fails the job, with the offset, if that is not there.
typedef struct gw_binary_reader {
    gw_arena *scratch;
    gw_place place;
    const char *format; // what messages call it, such as "the saved volume"
    gw_bytes content;
    size_t offset;
} gw_binary_reader;

// `fault` goes on from the format's name, as in "is cut short".
_Noreturn void gw_refuse_binary(const gw_binary_reader *reader, const char *fault);

static inline void gw_expect(const gw_binary_reader *reader, bool holds, const char *fault)
{
    if (!holds) {
        gw_refuse_binary(reader, fault);
    }
}

const uint8_t *gw_take_bytes(gw_binary_reader *reader, uint64_t count);
uint64_t gw_take_number(gw_binary_reader *reader);
int gw_take_index(gw_binary_reader *reader, int count); // from 0 up, and below the count
int gw_take_count(gw_binary_reader *reader);            // of things that take at least a byte each
int gw_take_zigzag(gw_binary_reader *reader, int largest); // no further than that from 0
double gw_take_double(gw_binary_reader *reader);           // a finite one
const char *
gw_take_string(gw_binary_reader *reader); // UTF-8 that is not blank, in the scratch arena
void gw_take_runs(gw_binary_reader *reader, uint8_t *bytes, size_t count);

// Fails, with advice, unless the next number is that version.
void gw_take_version(gw_binary_reader *reader, int version);
