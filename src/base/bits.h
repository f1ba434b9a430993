// Bits and bytes of a word.
#pragma once

#include <stdint.h>

// These two take a word that is not zero.
static inline int gw_highest_bit(uint64_t word)
{
#if defined(__GNUC__)
    return 63 - __builtin_clzll(word);
#else
    int bit = 0;
    while (word >>= 1) {
        bit++;
    }
    return bit;
#endif
}

static inline int gw_lowest_bit(uint64_t word)
{
#if defined(__GNUC__)
    return __builtin_ctzll(word);
#else
    return gw_highest_bit(word & (0 - word));
#endif
}

static inline int gw_count_bits(uint64_t word)
{
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    word = (word + (word >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (int)(word * UINT64_C(0x0101010101010101) >> 56);
}

// Compilers make one load of this.
static inline uint64_t gw_little_endian_word(const uint8_t *bytes)
{
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

// One product gathers them.
static inline uint64_t gw_top_bits_of_eight(const uint8_t *bytes)
{
    uint64_t tops = gw_little_endian_word(bytes) & UINT64_C(0x8080808080808080);
    return tops * UINT64_C(0x0002040810204081) >> 56;
}
