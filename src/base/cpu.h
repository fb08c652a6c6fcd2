/*
 * Vector instructions chosen at run time. Write a kernel once as TALUS_ALWAYS_INLINE,
 * call it from a plain function and from one marked TALUS_TARGET_AVX2, and pick between
 * the two with talus_use_avx2.
 */
#ifndef TALUS_BASE_CPU_H
#define TALUS_BASE_CPU_H

#include <talus/base.h>

#define TALUS_ALWAYS_INLINE static inline __attribute__((always_inline))

/* A type of `bytes` bytes whose operators work on every lane, on any processor. */
#define TALUS_VECTOR(bytes) __attribute__((vector_size(bytes)))

/* Before a loop whose rounds are independent, so that they may share a vector. */
#if defined(_OPENMP) || defined(TALUS_OPENMP_SIMD)
#define TALUS_SIMD _Pragma("omp simd")
#else
#define TALUS_SIMD
#endif

#if defined(__x86_64__)
#define TALUS_HAS_AVX2_PATH 1
/* Without FMA, which would round differently from the portable path. */
#define TALUS_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define TALUS_HAS_AVX2_PATH 0
#define TALUS_TARGET_AVX2
#endif

static inline bool talus_use_avx2(const talus_ctx *ctx)
{
#if TALUS_HAS_AVX2_PATH
    return !ctx->portable && __builtin_cpu_supports("avx2") &&
           __builtin_cpu_supports("bmi2");
#else
    (void)ctx;
    return false;
#endif
}

#endif
