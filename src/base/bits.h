// Finding set bits in a word, which must not be zero.
#pragma once

#include <stdint.h>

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
    return gw_highest_bit(word & (0 - word));
}
