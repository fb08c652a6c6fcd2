#include <talus/random.h>

#include <Random123/philox.h>

#include "base/bits.h"

_Static_assert(64 % GMP_NUMB_BITS == 0, "a big draw fills whole limbs from each word");

void talus_rng_init(talus_rng *rng, uint64_t seed, uint64_t stream)
{
    *rng = (talus_rng){.seed = seed, .stream = stream};
}

uint64_t talus_rng_next(talus_rng *rng)
{
    if (rng->words_left == 0) {
        const philox4x64_ctr_t counter = {{rng->next_block++, 0, 0, 0}};
        const philox4x64_key_t key = {{rng->seed, rng->stream}};
        const philox4x64_ctr_t block = philox4x64(counter, key);
        for (size_t i = 0; i < TALUS_COUNT(rng->words); i++) {
            rng->words[i] = block.v[i];
        }
        rng->words_left = TALUS_COUNT(rng->words);
    }
    return rng->words[TALUS_COUNT(rng->words) - rng->words_left--];
}

/* Lemire (2019): scale a word, and reject the few that would favour some results. */
uint64_t talus_rng_below(talus_rng *rng, uint64_t bound)
{
    talus_uint128 scaled = (talus_uint128)talus_rng_next(rng) * bound;
    if ((uint64_t)scaled < bound) {
        const uint64_t surplus = (0 - bound) % bound;
        while ((uint64_t)scaled < surplus) {
            scaled = (talus_uint128)talus_rng_next(rng) * bound;
        }
    }
    return (uint64_t)(scaled >> 64);
}

void talus_rng_below_big(mpz_t draw, talus_rng *rng, const mpz_t bound)
{
    if (mpz_sgn(bound) <= 0) {
        mpz_set_ui(draw, 0);
        return;
    }
    const mp_size_t limb_count = (mp_size_t)mpz_size(bound);
    const uint64_t top_mask =
        talus_low_bits(talus_highest_bit(mpz_getlimbn(bound, limb_count - 1)) + 1);
    do {
        mp_limb_t *limbs = mpz_limbs_write(draw, limb_count);
        uint64_t word = 0;
        for (mp_size_t i = 0; i < limb_count; i++) {
            const int shift = (int)(i % (64 / GMP_NUMB_BITS)) * GMP_NUMB_BITS;
            word = shift == 0 ? talus_rng_next(rng) : word;
            limbs[i] = (mp_limb_t)(word >> shift);
        }
        limbs[limb_count - 1] &= (mp_limb_t)top_mask;
        mpz_limbs_finish(draw, limb_count);
    } while (mpz_cmp(draw, bound) >= 0);
}

double talus_rng_unit(talus_rng *rng)
{
    return (double)(talus_rng_next(rng) >> 11) * 0x1p-53;
}
