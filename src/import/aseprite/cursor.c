#include "import/aseprite/cursor.h"

#include "base/encoding.h"
#include "base/text.h"

void gw_refuse_sprite(const gw_sprite_cursor *in, const char *fault)
{
    gw_fail(in->arena, GW_BAD_INPUT, (gw_place){.file = in->file},
            "%s %s, at byte %llu; save or copy the file again", in->part, fault,
            (unsigned long long)in->offset);
}

const uint8_t *gw_take_sprite_bytes(gw_sprite_cursor *in, uint64_t count)
{
    if (count > in->end - in->offset) {
        gw_refuse_sprite(in, "is cut short");
    }
    in->offset += (size_t)count;
    return in->bytes + in->offset - count;
}

uint64_t gw_take_unsigned(gw_sprite_cursor *in, int size)
{
    const uint8_t *bytes = gw_take_sprite_bytes(in, (uint64_t)size);
    uint64_t number = 0;
    for (int i = size - 1; i >= 0; i--) {
        number = number << 8 | bytes[i];
    }
    return number;
}

int64_t gw_take_signed(gw_sprite_cursor *in, int size)
{
    uint64_t number = gw_take_unsigned(in, size);
    uint64_t sign = UINT64_C(1) << (8 * size - 1);
    return number & sign ? -(int64_t)(~number & (sign - 1)) - 1 : (int64_t)number;
}

const char *gw_take_sprite_string(gw_sprite_cursor *in)
{
    size_t length = (size_t)gw_take_word(in);
    const char *bytes = (const char *)gw_take_sprite_bytes(in, length);
    return gw_decode_option(in->arena, gw_copy_slice(in->arena, bytes, length));
}
