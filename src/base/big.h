/* 64-bit numbers to and from GMP, whose own functions take a `long` of perhaps 32 bits.
 */
#ifndef TALUS_BASE_BIG_H
#define TALUS_BASE_BIG_H

#include <gmp.h>
#include <talus/base.h>

static inline void talus_big_set_u64(mpz_t big, uint64_t number)
{
    mpz_import(big, 1, -1, sizeof number, 0, 0, &number);
}

static inline void talus_big_set_i64(mpz_t big, int64_t number)
{
    talus_big_set_u64(big, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
    if (number < 0) {
        mpz_neg(big, big);
    }
}

static inline bool talus_big_fits_u64(const mpz_t big)
{
    return mpz_sgn(big) >= 0 && mpz_sizeinbase(big, 2) <= 64;
}

/* The low 64 bits of its size. */
static inline uint64_t talus_big_get_u64(const mpz_t big)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += GMP_NUMB_BITS) {
        number |= (uint64_t)mpz_getlimbn(big, shift / GMP_NUMB_BITS) << shift;
    }
    return number;
}

/* For a number below 2^63 in size. */
static inline int64_t talus_big_get_i64(const mpz_t big)
{
    return mpz_sgn(big) * (int64_t)talus_big_get_u64(big);
}

#endif
