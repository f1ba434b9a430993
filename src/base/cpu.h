// Which vector instructions the processor has. Every vector path gives the bits of a portable one.
// Every 64-bit ARM processor has NEON, so there the portable path is itself compiled to vectors.
#pragma once

#include <stdbool.h>

// Define GW_PORTABLE to build without vector paths.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(GW_PORTABLE)
#define GW_HAS_AVX2_PATHS 1
#define GW_AVX2 __attribute__((target("avx2")))
#if defined(__clang__)
#define GW_AVX512 __attribute__((target("avx512f"), min_vector_width(512)))
#else
#define GW_AVX512 __attribute__((target("avx512f,prefer-vector-width=512")))
#endif
#else
#define GW_HAS_AVX2_PATHS 0
#define GW_AVX2
#define GW_AVX512
#endif

#if defined(__GNUC__)
#define GW_INLINE __attribute__((always_inline)) inline
#else
#define GW_INLINE inline
#endif

// Stands before a short loop that should become vector code. GCC would otherwise unroll it first.
#if defined(__GNUC__) && !defined(__clang__)
#define GW_VECTOR_LOOP _Pragma("GCC unroll 1")
#else
#define GW_VECTOR_LOOP
#endif

// Asks for memory that will soon be read.
#if defined(__GNUC__)
#define GW_PREFETCH(address) __builtin_prefetch(address)
#else
#define GW_PREFETCH(address) ((void)(address))
#endif

// A GW_AVX2 function may be called only if this holds. One that wraps a GW_INLINE function has the
// compiler make the vector path from the portable one.
static inline bool gw_cpu_has_avx2(void)
{
#if GW_HAS_AVX2_PATHS
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

// Likewise for a GW_AVX512 function.
static inline bool gw_cpu_has_avx512(void)
{
#if GW_HAS_AVX2_PATHS
    return __builtin_cpu_supports("avx512f");
#else
    return false;
#endif
}
