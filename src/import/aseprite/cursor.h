// Reads the numbers, strings and user data of an Aseprite file, without passing the end.
#pragma once

#include "import/aseprite/sprite.h"

typedef struct gw_sprite_cursor {
    gw_arena *arena;
    const char *file;
    const uint8_t *bytes; // of the whole file
    size_t offset, end;
    const char *part; // what is being read, such as "a layer"
    int value_count;  // of user data so far
} gw_sprite_cursor;

// Fails, naming the part and the byte. The fault reads on from the part's name.
_Noreturn void gw_refuse_sprite(const gw_sprite_cursor *in, const char *fault);

const uint8_t *gw_take_sprite_bytes(gw_sprite_cursor *in, uint64_t count);

// Little-endian numbers of 1 to 8 bytes.
uint64_t gw_take_unsigned(gw_sprite_cursor *in, int size);
int64_t gw_take_signed(gw_sprite_cursor *in, int size);

static inline int gw_take_byte(gw_sprite_cursor *in)
{
    return (int)gw_take_unsigned(in, 1);
}

static inline int gw_take_word(gw_sprite_cursor *in)
{
    return (int)gw_take_unsigned(in, 2);
}

static inline uint32_t gw_take_dword(gw_sprite_cursor *in)
{
    return (uint32_t)gw_take_unsigned(in, 4);
}

// Valid UTF-8, in the cursor's arena.
const char *gw_take_sprite_string(gw_sprite_cursor *in);

// The rest of a user data chunk.
gw_user_data gw_take_user_data(gw_sprite_cursor *in);
