// Random numbers that are the same on every machine: Steele, Lea and Flood's SplitMix64.
#pragma once

#include <stdint.h>

// Any seed will do.
typedef struct gw_random {
    uint64_t state;
} gw_random;

// Scrambles a word, so that neighbouring inputs give unrelated outputs.
static inline uint64_t gw_mix_bits(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static inline uint64_t gw_random_bits(gw_random *random)
{
    random->state += UINT64_C(0x9E3779B97F4A7C15);
    return gw_mix_bits(random->state);
}

// From 0 up to, but not including, `count`.
static inline int gw_random_below(gw_random *random, int count)
{
    return (int)((gw_random_bits(random) >> 32) * (uint64_t)count >> 32);
}

static inline double gw_random_between(gw_random *random, double low, double high)
{
    return low + (high - low) * ((double)(gw_random_bits(random) >> 11) * 0x1p-53);
}
