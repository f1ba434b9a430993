#include "base/text.h"

#include "base/array.h"

#include <stdio.h>
#include <string.h>

char *gw_buffer_reserve(gw_buffer *buffer, size_t extra)
{
    if (extra >= buffer->capacity - buffer->size) {
        size_t capacity = 2 * buffer->capacity + extra + 32;
        buffer->data = gw_realloc(buffer->arena, buffer->data, buffer->capacity, capacity);
        buffer->capacity = capacity;
    }
    return buffer->data + buffer->size;
}

void gw_append_bytes(gw_buffer *buffer, const void *bytes, size_t size)
{
    char *end = gw_buffer_reserve(buffer, size);
    if (size > 0) {
        memcpy(end, bytes, size);
    }
    end[size] = '\0';
    buffer->size += size;
}

void gw_append(gw_buffer *buffer, const char *text)
{
    gw_append_bytes(buffer, text, strlen(text));
}

void gw_append_char(gw_buffer *buffer, char c)
{
    char *end = gw_buffer_reserve(buffer, 1);
    end[0] = c;
    end[1] = '\0';
    buffer->size++;
}

void gw_append_utf8(gw_buffer *buffer, uint32_t code_point)
{
    static const unsigned char lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    if (code_point > 0x10FFFF || (code_point >= 0xD800 && code_point <= 0xDFFF)) {
        code_point = 0xFFFD;
    }
    int extra = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    unsigned char bytes[4];
    for (int i = extra; i > 0; i--, code_point >>= 6) {
        bytes[i] = (unsigned char)(0x80 | (code_point & 0x3F));
    }
    bytes[0] = (unsigned char)(lead[extra] | code_point);
    gw_append_bytes(buffer, bytes, (size_t)extra + 1);
}

static void append_list(gw_buffer *buffer, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    size_t length = (size_t)gw_max(vsnprintf(NULL, 0, format, measured), 0);
    va_end(measured);
    vsnprintf(gw_buffer_reserve(buffer, length), length + 1, format, arguments);
    buffer->size += length;
}

void gw_append_format(gw_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_list(buffer, format, arguments);
    va_end(arguments);
}

const char *gw_buffer_text(const gw_buffer *buffer)
{
    return buffer->size > 0 ? buffer->data : "";
}

char *gw_copy_text(gw_arena *arena, const char *text)
{
    return gw_copy_slice(arena, text, text ? strlen(text) : 0);
}

char *gw_copy_slice(gw_arena *arena, const char *start, size_t length)
{
    char *copy = gw_alloc(arena, length + 1, 1);
    if (length > 0) {
        memcpy(copy, start, length);
    }
    copy[length] = '\0';
    return copy;
}

char *gw_format_text_list(gw_arena *arena, const char *format, va_list arguments)
{
    gw_buffer buffer = {.arena = arena};
    append_list(&buffer, format, arguments);
    return buffer.data;
}

char *gw_format_text(gw_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = gw_format_text_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

bool gw_same_text(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool gw_same_text_any_case(const char *a, const char *b)
{
    while (*a && gw_lower(*a) == gw_lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

bool gw_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

uint32_t gw_next_utf8(const char **cursor)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*cursor)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return GW_BAD_CODE_POINT;
    }
    int extra = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code_point = bytes[0] & (0x3FU >> extra);
    for (int i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return GW_BAD_CODE_POINT;
        }
        code_point = code_point << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    if (code_point < least[extra] || code_point > 0x10FFFF || is_surrogate) {
        return GW_BAD_CODE_POINT;
    }
    *cursor += extra;
    return code_point;
}

void gw_make_printable(char *text)
{
    while (*text) {
        const char *next = text;
        uint32_t c = gw_next_utf8(&next);
        size_t length = (size_t)(next - text);
        if (c < 0x20 || (c >= 0x7F && c < 0xA0) || c == GW_BAD_CODE_POINT) {
            memset(text, '?', length);
        }
        text += length;
    }
}

// Whether at most `edits` insertions, deletions, changes or swaps of neighbours turn a into b.
static bool within_edits(const char *a, const char *b, int edits)
{
    while (*a && gw_lower(*a) == gw_lower(*b)) {
        a++;
        b++;
    }
    if (!*a || !*b) {
        return strlen(a) + strlen(b) <= (size_t)edits;
    }
    if (edits == 0) {
        return false;
    }
    bool swapped = gw_lower(a[0]) == gw_lower(b[1]) && gw_lower(a[1]) == gw_lower(b[0]);
    return within_edits(a + 1, b + 1, edits - 1) || within_edits(a + 1, b, edits - 1) ||
           within_edits(a, b + 1, edits - 1) || (swapped && within_edits(a + 2, b + 2, edits - 1));
}

int gw_nearest_word(const char *text, const char *const *words, int count)
{
    size_t length = strlen(text);
    int nearest = GW_NONE;
    int edits = length >= 9 ? 2 : 1; // the most that a word may need to become the nearest
    for (int i = 0; i < count; i++) {
        size_t other = strlen(words[i]);
        size_t gap = other > length ? other - length : length - other;
        while (edits >= 0 && gap <= (size_t)edits && within_edits(text, words[i], edits)) {
            nearest = i;
            edits--;
        }
    }
    return nearest;
}

const char *gw_advise_on_word(gw_arena *arena, const char *text, const char *const *words,
                              int count)
{
    int nearest = gw_nearest_word(text, words, count);
    if (nearest != GW_NONE) {
        return gw_format_text(arena, "did you mean \"%s\"?", words[nearest]);
    }
    gw_buffer advice = {.arena = arena};
    for (int i = 0; i < count; i++) {
        gw_append_format(&advice, "%s%s", i > 0 ? ", " : "use one of ", words[i]);
    }
    return gw_buffer_text(&advice);
}
