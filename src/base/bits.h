/* Compiler builtins on words, each behind one name. */
#ifndef TALUS_BASE_BITS_H
#define TALUS_BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>

__extension__ typedef unsigned __int128 talus_uint128;
__extension__ typedef __int128 talus_int128;

static inline unsigned talus_bit_count(uint64_t word)
{
    return (unsigned)__builtin_popcountll(word);
}

/* The index of the lowest set bit. `word` must not be 0. */
static inline unsigned talus_lowest_bit(uint64_t word)
{
    return (unsigned)__builtin_ctzll(word);
}

/* The index of the highest set bit. `word` must not be 0. */
static inline unsigned talus_highest_bit(uint64_t word)
{
    return 63U - (unsigned)__builtin_clzll(word);
}

static inline uint64_t talus_reverse_bytes(uint64_t word)
{
    return __builtin_bswap64(word);
}

static inline uint64_t talus_reverse_bits(uint64_t word)
{
    const uint64_t nibbles = UINT64_C(0x0F0F0F0F0F0F0F0F);
    const uint64_t pairs = UINT64_C(0x3333333333333333);
    const uint64_t bits = UINT64_C(0x5555555555555555);
    word = (word >> 4 & nibbles) | (word & nibbles) << 4;
    word = (word >> 2 & pairs) | (word & pairs) << 2;
    return talus_reverse_bytes((word >> 1 & bits) | (word & bits) << 1);
}

/* Counting, finding and reversing on 128 bits. */

static inline unsigned talus_wide_bit_count(talus_uint128 bits)
{
    return talus_bit_count((uint64_t)bits) + talus_bit_count((uint64_t)(bits >> 64));
}

static inline unsigned talus_wide_lowest_bit(talus_uint128 bits)
{
    return (uint64_t)bits ? talus_lowest_bit((uint64_t)bits)
                          : 64 + talus_lowest_bit((uint64_t)(bits >> 64));
}

static inline talus_uint128 talus_wide_reverse_bits(talus_uint128 bits)
{
    return (talus_uint128)talus_reverse_bits((uint64_t)bits) << 64 |
           talus_reverse_bits((uint64_t)(bits >> 64));
}

/* A word whose lowest `count` bits are set, for 0 to 64. */
static inline uint64_t talus_low_bits(unsigned count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* Spreads every bit of `word` over the result, for hash tables (SplitMix64's mixer). */
static inline uint64_t talus_mix_bits(uint64_t word)
{
    word = (word ^ word >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    word = (word ^ word >> 27) * UINT64_C(0x94D049BB133111EB);
    return word ^ word >> 31;
}

static inline bool talus_add_overflows(int64_t *sum, int64_t a, int64_t b)
{
    return __builtin_add_overflow(a, b, sum);
}

static inline bool talus_multiply_overflows(int64_t *product, int64_t a, int64_t b)
{
    return __builtin_mul_overflow(a, b, product);
}

static inline void talus_prefetch(const void *address)
{
    __builtin_prefetch(address);
}

#endif
