/*
 * One integer modulo eight primes below 2^31 at once, a prime in each vector lane.
 * Products are Montgomery's: they divide by 2^32, so values are held times 2^32.
 */
#ifndef TALUS_MATH_RESIDUES_H
#define TALUS_MATH_RESIDUES_H

#include "base/cpu.h"

#if TALUS_HAS_AVX2_PATH
#include <immintrin.h>
#endif

enum {
    TALUS_LANES = 8
};

typedef struct {
    uint32_t lane[TALUS_LANES]; /* each below its prime */
} talus_residues;

typedef struct {
    talus_residues prime;
    talus_residues prime_inverse; /* modulo 2^32 */
    bool use_avx2;                /* a constant wherever speed matters */
} talus_moduli;

#if TALUS_HAS_AVX2_PATH
TALUS_TARGET_AVX2 static inline __m256i talus_lanes_load(const talus_residues *a)
{
    return _mm256_loadu_si256((const __m256i *)a->lane);
}

/* Stores a value between -prime and prime. A negative one wraps round to the larger. */
TALUS_TARGET_AVX2 static inline void talus_lanes_store(talus_residues *out, __m256i value,
                                                       const talus_moduli *moduli)
{
    const __m256i raised = _mm256_add_epi32(value, talus_lanes_load(&moduli->prime));
    _mm256_storeu_si256((__m256i *)out->lane, _mm256_min_epu32(value, raised));
}

TALUS_TARGET_AVX2 static inline void talus_lanes_add(talus_residues *out,
                                                     const talus_residues *a,
                                                     const talus_residues *b,
                                                     const talus_moduli *moduli)
{
    const __m256i sum = _mm256_add_epi32(talus_lanes_load(a), talus_lanes_load(b));
    const __m256i lowered = _mm256_sub_epi32(sum, talus_lanes_load(&moduli->prime));
    _mm256_storeu_si256((__m256i *)out->lane, _mm256_min_epu32(sum, lowered));
}

TALUS_TARGET_AVX2 static inline void talus_lanes_subtract(talus_residues *out,
                                                          const talus_residues *a,
                                                          const talus_residues *b,
                                                          const talus_moduli *moduli)
{
    talus_lanes_store(out, _mm256_sub_epi32(talus_lanes_load(a), talus_lanes_load(b)),
                      moduli);
}

/* The products of the even lanes, each in the high half of its 64 bits. */
TALUS_TARGET_AVX2 static inline __m256i
talus_lanes_multiply_even(__m256i a, __m256i b, __m256i prime, __m256i prime_inverse)
{
    const __m256i product = _mm256_mul_epu32(a, b);
    const __m256i quotient = _mm256_mul_epu32(product, prime_inverse);
    return _mm256_sub_epi64(product, _mm256_mul_epu32(quotient, prime));
}

TALUS_TARGET_AVX2 static inline __m256i talus_lanes_odd(__m256i lanes)
{
    return _mm256_shuffle_epi32(lanes, 0xF5);
}

TALUS_TARGET_AVX2 static inline void talus_lanes_multiply(talus_residues *out,
                                                          const talus_residues *a,
                                                          const talus_residues *b,
                                                          const talus_moduli *moduli)
{
    const __m256i left = talus_lanes_load(a);
    const __m256i right = talus_lanes_load(b);
    const __m256i prime = talus_lanes_load(&moduli->prime);
    const __m256i inverse = talus_lanes_load(&moduli->prime_inverse);
    const __m256i even = talus_lanes_multiply_even(left, right, prime, inverse);
    const __m256i odd =
        talus_lanes_multiply_even(talus_lanes_odd(left), talus_lanes_odd(right),
                                  talus_lanes_odd(prime), talus_lanes_odd(inverse));
    talus_lanes_store(out, _mm256_blend_epi32(talus_lanes_odd(even), odd, 0xAA), moduli);
}
#endif

/* In these three, `out` may be `a` or `b`. */

TALUS_ALWAYS_INLINE void talus_residues_add(talus_residues *out, const talus_residues *a,
                                            const talus_residues *b,
                                            const talus_moduli *moduli)
{
#if TALUS_HAS_AVX2_PATH
    if (moduli->use_avx2) {
        talus_lanes_add(out, a, b, moduli);
        return;
    }
#endif
    TALUS_SIMD
    for (int i = 0; i < TALUS_LANES; i++) {
        const uint32_t prime = moduli->prime.lane[i];
        const uint32_t sum = a->lane[i] + b->lane[i];
        out->lane[i] = sum - (sum >= prime ? prime : 0);
    }
}

TALUS_ALWAYS_INLINE void talus_residues_subtract(talus_residues *out,
                                                 const talus_residues *a,
                                                 const talus_residues *b,
                                                 const talus_moduli *moduli)
{
#if TALUS_HAS_AVX2_PATH
    if (moduli->use_avx2) {
        talus_lanes_subtract(out, a, b, moduli);
        return;
    }
#endif
    TALUS_SIMD
    for (int i = 0; i < TALUS_LANES; i++) {
        const uint32_t prime = moduli->prime.lane[i];
        out->lane[i] = a->lane[i] - b->lane[i] + (a->lane[i] < b->lane[i] ? prime : 0);
    }
}

TALUS_ALWAYS_INLINE void talus_residues_multiply(talus_residues *out,
                                                 const talus_residues *a,
                                                 const talus_residues *b,
                                                 const talus_moduli *moduli)
{
#if TALUS_HAS_AVX2_PATH
    if (moduli->use_avx2) {
        talus_lanes_multiply(out, a, b, moduli);
        return;
    }
#endif
    TALUS_SIMD
    for (int i = 0; i < TALUS_LANES; i++) {
        const uint32_t prime = moduli->prime.lane[i];
        const uint64_t product = (uint64_t)a->lane[i] * b->lane[i];
        const uint32_t quotient = (uint32_t)product * moduli->prime_inverse.lane[i];
        const uint32_t high = (uint32_t)(product >> 32);
        const uint32_t excess = (uint32_t)((uint64_t)quotient * prime >> 32);
        out->lane[i] = high - excess + (high < excess ? prime : 0);
    }
}

#endif
