/*
 * Random streams on Philox4x64-10 (Salmon, Moraes, Dror and Shaw, 2011). A seed and a
 * stream number give the same draws on every machine. Give work item i stream i, and
 * the number of threads cannot change an answer.
 */
#ifndef TALUS_RANDOM_H
#define TALUS_RANDOM_H

#include <gmp.h>
#include <talus/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Plain data: copying one replays its draws. The fields are private. */
typedef struct {
    uint64_t seed;
    uint64_t stream;
    uint64_t next_block;
    uint64_t words[4];
    unsigned words_left;
} talus_rng;

TALUS_API void talus_rng_init(talus_rng *rng, uint64_t seed, uint64_t stream);

/* 64 uniform bits. */
TALUS_API uint64_t talus_rng_next(talus_rng *rng);

/* Exactly uniform on 0 .. bound - 1, with no modulo bias. A bound of 0 gives 0. */
TALUS_API uint64_t talus_rng_below(talus_rng *rng, uint64_t bound);

/* The same at any size. `draw` must not be `bound`; a bound below 1 gives 0. */
TALUS_API void talus_rng_below_big(mpz_t draw, talus_rng *rng, const mpz_t bound);

/* Uniform on [0, 1), in steps of 2^-53. */
TALUS_API double talus_rng_unit(talus_rng *rng);

#ifdef __cplusplus
}
#endif
#endif
