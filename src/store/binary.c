#include "store/binary.h"

#include "base/array.h"

#include <limits.h>
#include <math.h>

enum {
    SHORTEST_REPEAT = 4
};

void gw_put_number(gw_buffer *buffer, uint64_t number)
{
    for (; number >= 0x80; number >>= 7) {
        gw_append_bytes(buffer, &(uint8_t){(uint8_t)(number | 0x80)}, 1);
    }
    gw_append_char(buffer, (char)number);
}

static void put_literal(gw_buffer *buffer, const uint8_t *bytes, int count)
{
    if (count > 0) {
        gw_put_number(buffer, 2 * (uint64_t)count + 1);
        gw_append_bytes(buffer, bytes, (size_t)count);
    }
}

void gw_put_runs(gw_buffer *buffer, const uint8_t *bytes, int count)
{
    int written = 0;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && bytes[end] == bytes[first]) {
            end++;
        }
        if (end - first >= SHORTEST_REPEAT) {
            put_literal(buffer, bytes + written, first - written);
            gw_put_number(buffer, 2 * (uint64_t)(end - first));
            gw_append_bytes(buffer, bytes + first, 1);
            written = end;
        }
    }
    put_literal(buffer, bytes + written, count - written);
}

void gw_put_zigzag(gw_buffer *buffer, int64_t number)
{
    gw_put_number(buffer, number < 0 ? 2 * (uint64_t) - (number + 1) + 1 : 2 * (uint64_t)number);
}

void gw_put_double(gw_buffer *buffer, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    gw_put_number(buffer, bits);
}

void gw_put_text(gw_buffer *buffer, const char *text)
{
    gw_put_number(buffer, strlen(text));
    gw_append(buffer, text);
}

_Noreturn void gw_refuse_binary(const gw_binary_reader *reader, const char *fault)
{
    gw_fail(reader->scratch, GW_BAD_INPUT, reader->place,
            "%s %s, at byte %llu; save or fetch it again", reader->format, fault,
            (unsigned long long)reader->offset);
}

const uint8_t *gw_take_bytes(gw_binary_reader *reader, uint64_t count)
{
    gw_expect(reader, count <= reader->content.size - reader->offset, "is cut short");
    reader->offset += (size_t)count;
    return (const uint8_t *)reader->content.data + reader->offset - count;
}

uint64_t gw_take_number(gw_binary_reader *reader)
{
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        gw_expect(reader, shift < 64, "has an endless number");
        uint8_t byte = *gw_take_bytes(reader, 1);
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
}

void gw_take_runs(gw_binary_reader *reader, uint8_t *bytes, size_t count)
{
    while (count > 0) {
        uint64_t code = gw_take_number(reader);
        gw_expect(reader, code / 2 > 0 && code / 2 <= count, "has a run of a wrong length");
        size_t length = (size_t)(code / 2);
        if (code % 2) {
            memcpy(bytes, gw_take_bytes(reader, length), length);
        } else {
            memset(bytes, *gw_take_bytes(reader, 1), length);
        }
        bytes += length;
        count -= length;
    }
}

int gw_take_index(gw_binary_reader *reader, int count)
{
    uint64_t number = gw_take_number(reader);
    gw_expect(reader, count > 0 && number < (uint64_t)count, "has a number that is out of range");
    return (int)number;
}

int gw_take_count(gw_binary_reader *reader)
{
    int count = gw_take_index(reader, INT_MAX);
    gw_expect(reader, (size_t)count <= reader->content.size - reader->offset, "is cut short");
    return count;
}

int gw_take_zigzag(gw_binary_reader *reader, int largest)
{
    uint64_t code = gw_take_number(reader);
    gw_expect(reader, code <= 2 * (uint64_t)largest, "has a number that is out of range");
    return code % 2 ? -(int)(code / 2) - 1 : (int)(code / 2);
}

double gw_take_double(gw_binary_reader *reader)
{
    uint64_t bits = gw_take_number(reader);
    double number;
    memcpy(&number, &bits, sizeof number);
    gw_expect(reader, isfinite(number), "has a number that is not finite");
    return number;
}

const char *gw_take_string(gw_binary_reader *reader)
{
    size_t length = (size_t)gw_take_count(reader);
    const char *text =
        gw_copy_slice(reader->scratch, (const char *)gw_take_bytes(reader, length), length);
    for (const char *cursor = text; *cursor;) {
        gw_expect(reader, gw_next_utf8(&cursor) != GW_BAD_CODE_POINT, "has text that is not UTF-8");
    }
    gw_expect(reader, !gw_is_blank(text), "has a name that is blank");
    return text;
}

void gw_take_version(gw_binary_reader *reader, int version)
{
    uint64_t found = gw_take_number(reader);
    if (found != (uint64_t)version) {
        gw_fail(reader->scratch, GW_BAD_INPUT, reader->place,
                "%s is of version %llu, and Groundwork " GW_VERSION
                " reads version %d; update Groundwork",
                reader->format, (unsigned long long)found, version);
    }
}
