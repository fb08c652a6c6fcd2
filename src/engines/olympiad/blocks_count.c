/*
 * With blocks up to L, the count a(n) is the sum of the L counts before it, and its
 * series is (1 - x) / (1 - 2x + x^(L+1)). Short blocks use the first fact, and long
 * blocks the second.
 */
#include <talus/olympiad.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/text.h"

enum {
    LONGEST_FOR_POWERS = 48
};

/* Reduces `terms` modulo x^L = x^(L-1) + ... + 1; they have degree below 2L. */
static void reduce(mpz_t *terms, uint32_t largest)
{
    for (uint32_t high = 2 * largest - 1; high >= largest; high--) {
        for (uint32_t low = high - largest; low < high; low++) {
            mpz_add(terms[low], terms[low], terms[high]);
        }
        mpz_set_ui(terms[high], 0);
    }
}

/* Adds power^2 * x^shift to `square`, which starts as zero. */
static talus_status square_and_shift(mpz_t *square, mpz_t *power, uint32_t largest,
                                     unsigned shift, talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    for (uint32_t i = 0; i < largest && status == TALUS_OK; i++) {
        mpz_addmul(square[2 * i + shift], power[i], power[i]);
        mpz_mul_2exp(power[i], power[i], 1);
        for (uint32_t j = i + 1; j < largest; j++) {
            mpz_addmul(square[i + j + shift], power[i], power[j]);
        }
        status = talus_poll(ctx);
    }
    return status;
}

/* Fiduccia's method: if x^n reduces to the sum of c_i x^i, a(n) is that of c_i a(i). */
static talus_status count_by_powers(mpz_t count, uint32_t total, uint32_t largest,
                                    talus_ctx *ctx)
{
    mpz_t power[2 * LONGEST_FOR_POWERS];
    mpz_t square[2 * LONGEST_FOR_POWERS];
    for (size_t i = 0; i < TALUS_COUNT(power); i++) {
        mpz_init_set_ui(power[i], i == 0);
        mpz_init(square[i]);
    }
    talus_status status = TALUS_OK;
    for (unsigned bit = talus_highest_bit(total) + 1; bit-- > 0 && status == TALUS_OK;) {
        status = square_and_shift(square, power, largest, total >> bit & 1, ctx);
        reduce(square, largest);
        for (uint32_t i = 0; i < largest; i++) {
            mpz_swap(power[i], square[i]);
            mpz_set_ui(square[i], 0);
        }
        talus_progress(ctx, "counting", (double)(total >> bit) / total);
    }
    /* a(0) = 1, and a(i) = 2^(i-1) while no block can be too long. */
    for (uint32_t i = 0; i < largest; i++) {
        mpz_mul_2exp(power[i], power[i], i > 0 ? i - 1 : 0);
        mpz_add(count, count, power[i]);
    }
    for (size_t i = 0; i < TALUS_COUNT(power); i++) {
        mpz_clears(power[i], square[i], NULL);
    }
    return status;
}

/*
 * Turns C(m, j) into C(m - L, j + 1). A step multiplies by L + 1 factors and divides by
 * as many, so while j is smaller than that it is cheaper to start afresh.
 */
static void step_binomial(mpz_t binomial, uint32_t m, uint32_t j, uint32_t largest)
{
    if (j < largest) {
        mpz_bin_uiui(binomial, m - largest, j + 1);
        return;
    }
    mpz_t above;
    mpz_t below;
    mpz_init_set_ui(above, m - j - largest);
    mpz_init_set_ui(below, j + 1);
    for (uint32_t i = 0; i < largest; i++) {
        mpz_mul_ui(above, above, m - j - i);
        mpz_mul_ui(below, below, m - i);
    }
    mpz_mul(binomial, binomial, above);
    mpz_divexact(binomial, binomial, below);
    mpz_clears(above, below, NULL);
}

/* [x^n] 1 / (1 - 2x + x^(L+1)) is the sum of (-1)^j C(n - jL, j) 2^(n - j(L+1)). */
static talus_status coefficient(mpz_t sum, uint32_t n, uint32_t largest, talus_ctx *ctx)
{
    const uint32_t last = n / (largest + 1);
    mpz_t binomial;
    mpz_init_set_ui(binomial, 1);
    mpz_set_ui(sum, 1);
    talus_status status = TALUS_OK;
    for (uint32_t j = 0; j < last && status == TALUS_OK; j++) {
        step_binomial(binomial, n - j * largest, j, largest);
        mpz_mul_2exp(sum, sum, largest + 1);
        (j % 2 == 0 ? mpz_sub : mpz_add)(sum, sum, binomial);
        talus_progress(ctx, "counting", (double)j / last);
        status = talus_poll(ctx);
    }
    mpz_mul_2exp(sum, sum, n % (largest + 1));
    mpz_clear(binomial);
    return status;
}

static talus_status count_by_series(mpz_t count, uint32_t total, uint32_t largest,
                                    talus_ctx *ctx)
{
    mpz_t before;
    mpz_init(before);
    talus_status status = coefficient(count, total, largest, ctx);
    TALUS_THEN(status, coefficient(before, total - 1, largest, ctx));
    mpz_sub(count, count, before);
    mpz_clear(before);
    return status;
}

talus_status talus_olympiad_blocks_count(mpz_t count, uint32_t total, uint32_t largest,
                                         talus_ctx *ctx)
{
    if (total == 0 || largest == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the total and the largest block must be at least 1");
    }
    if (total > TALUS_OLYMPIAD_MAX_COUNTED) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "the total may be at most %s",
                          talus_count_format(TALUS_OLYMPIAD_MAX_COUNTED).text);
    }
    largest = largest < total ? largest : total;
    const bool uses_powers = largest <= LONGEST_FOR_POWERS;
    talus_status status = talus_check_memory(
        total / 8.0 * (uses_powers ? 3 * largest + 16 : 16), "the count", ctx);
    mpz_t result;
    mpz_init(result);
    TALUS_THEN(status, uses_powers ? count_by_powers(result, total, largest, ctx)
                                   : count_by_series(result, total, largest, ctx));
    if (status == TALUS_OK) {
        mpz_swap(count, result);
    }
    mpz_clear(result);
    return status;
}
