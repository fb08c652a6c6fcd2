/*
 * Dyadic rationals in fixed point, with 64 bits after the point. A number leaves the
 * lowest two clear, so that x + 1 can stand for "just above x". Sums of up to three
 * numbers in range cannot overflow.
 */
#ifndef TALUS_CGT_DYADIC_H
#define TALUS_CGT_DYADIC_H

#include <talus/cgt.h>

#include "base/bits.h"
#include "base/buffer.h"

typedef talus_int128 talus_cgt_dyadic;

#define TALUS_CGT_DYADIC_ONE ((talus_cgt_dyadic)1 << 64)
#define TALUS_CGT_DYADIC_STEP ((talus_cgt_dyadic)4)
#define TALUS_CGT_DYADIC_LIMIT (TALUS_CGT_DYADIC_ONE << TALUS_CGT_MAX_NUMBER_BITS)

/* The greatest multiple of `unit`, a power of two, that is at most x. */
static inline talus_cgt_dyadic talus_cgt_dyadic_floor(talus_cgt_dyadic x,
                                                      talus_cgt_dyadic unit)
{
    return x & -unit;
}

/* 1/2^k for m/2^k in lowest terms, and 1 for an integer. */
static inline talus_cgt_dyadic talus_cgt_dyadic_unit(talus_cgt_dyadic x)
{
    const uint64_t fraction = (uint64_t)x;
    return fraction ? (talus_cgt_dyadic)1 << talus_lowest_bit(fraction)
                    : TALUS_CGT_DYADIC_ONE;
}

/* The k of m/2^k in lowest terms. */
static inline unsigned talus_cgt_dyadic_exponent(talus_cgt_dyadic x)
{
    return (uint64_t)x ? 64 - talus_lowest_bit((uint64_t)x) : 0;
}

/* The simplest from `low` to `high` inclusive. It may be finer than a number can be. */
talus_cgt_dyadic talus_cgt_dyadic_simplest(talus_cgt_dyadic low, talus_cgt_dyadic high);

/* Errors: INPUT (not dyadic), LIMIT. */
TALUS_MUST_CHECK talus_status talus_cgt_dyadic_from_fraction(talus_cgt_dyadic *x,
                                                             const mpq_t fraction,
                                                             talus_ctx *ctx);
void talus_cgt_dyadic_to_fraction(mpq_t fraction, talus_cgt_dyadic x);

void talus_cgt_dyadic_write(talus_buffer *text, talus_cgt_dyadic x);

/* Always LIMIT. */
talus_status talus_cgt_dyadic_refuse(talus_ctx *ctx);

#endif
