#include "trees/parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <talus/trees.h>

#include "math/integers.h"
#include "support/measure.h"

typedef struct {
    size_t size;
    unsigned level;
    talus_ctx ctx;
    uint64_t digest; /* of the zero, positive and fuzzy counts at every size */
} trial;

static void digest(trial *run, const mpz_t count)
{
    run->digest = run->digest * 1000003 + mpz_fdiv_ui(count, 4294967291);
}

static void count_with_talus(void *state)
{
    static const talus_trees_outcome outcomes[] = {TALUS_TREES_ZERO, TALUS_TREES_POSITIVE,
                                                   TALUS_TREES_FUZZY};
    trial *run = state;
    talus_ctx *ctx = &run->ctx;
    talus_trees_counts *counts = NULL;
    talus_bench_check(talus_trees_counts_new(&counts, run->size, run->level, ctx), ctx);
    mpz_t count;
    mpz_init(count);
    run->digest = 0;
    for (size_t n = 1; n <= run->size; n++) {
        for (size_t i = 0; i < TALUS_COUNT(outcomes); i++) {
            talus_bench_check(talus_trees_counts_get(count, counts, n, outcomes[i], ctx),
                              ctx);
            digest(run, count);
        }
    }
    mpz_clear(count);
    talus_trees_counts_free(counts);
}

/* Coefficient n of a product. A square takes half the multiplications. */
static void convolve(mpz_t sum, mpz_srcptr a, mpz_srcptr b, size_t n)
{
    mpz_set_ui(sum, 0);
    for (size_t i = 0; i < (a == b ? (n + 1) / 2 : n + 1); i++) {
        mpz_addmul(sum, a + i, b + n - i);
    }
    if (a == b) {
        mpz_mul_2exp(sum, sum, 1);
        if (n % 2 == 0) {
            mpz_addmul(sum, a + n / 2, a + n / 2);
        }
    }
}

/* Coefficient n of 1 + F + (F^2 - F(x^2)) / 2. */
static void count_sets(mpz_t sets, mpz_srcptr members, size_t n)
{
    convolve(sets, members, members, n);
    if (n % 2 == 0) {
        mpz_sub(sets, sets, members + n / 2);
    }
    mpz_tdiv_q_2exp(sets, sets, 1);
    mpz_add(sets, sets, members + n);
}

/* Level 2 by the direct method at its best: four squares and one product a size. */
static void count_by_convolution(void *state)
{
    trial *run = state;
    const size_t length = run->size + 1;
    mpz_ptr games = talus_integers_new(4 * length);
    if (!games) {
        abort();
    }
    mpz_ptr won = games + length; /* by Left going first */
    mpz_ptr losing_sets = won + length;
    mpz_ptr winning_sets = losing_sets + length;
    mpz_t zero;
    mpz_t positive;
    mpz_t fuzzy;
    mpz_inits(zero, positive, fuzzy, NULL);
    mpz_set_ui(losing_sets, 1);
    run->digest = 0;
    for (size_t n = 1; n < length; n++) {
        convolve(zero, losing_sets, losing_sets, n - 1);
        convolve(positive, winning_sets, losing_sets, n - 1);
        convolve(fuzzy, winning_sets, winning_sets, n - 1);
        mpz_add(won + n, positive, fuzzy);
        mpz_add(games + n, zero, positive);
        mpz_add(games + n, games + n, won + n);
        count_sets(losing_sets + n, won, n);
        count_sets(winning_sets + n, games, n);
        mpz_sub(winning_sets + n, winning_sets + n, losing_sets + n);
        digest(run, zero);
        digest(run, positive);
        digest(run, fuzzy);
    }
    mpz_clears(zero, positive, fuzzy, NULL);
    talus_integers_free(games, 4 * length);
}

static double measure(const char *label, void (*work)(void *state), trial *run,
                      unsigned repeats)
{
    const double seconds = talus_bench_best(work, run, repeats).cpu;
    talus_bench_line(label, "%.3f s of CPU; digest %08x", seconds, (unsigned)run->digest);
    return seconds;
}

void talus_bench_counting(void)
{
    talus_bench_heading("Game trees: counts by outcome, on one thread");
    trial direct = {.size = 2000};
    trial fast = {.size = 2000, .level = 2, .ctx.threads = 1};
    trial portable = fast;
    portable.ctx.portable = true;
    const double baseline = measure("level 2 to size 2,000: direct convolution on GMP",
                                    count_by_convolution, &direct, 2);
    const double own = measure("talus", count_with_talus, &fast, 5);
    measure("talus, without vector extensions", count_with_talus, &portable, 2);
    if (fast.digest != direct.digest || portable.digest != direct.digest) {
        fputs("bench: the counts differ\n", stderr);
        exit(EXIT_FAILURE);
    }
    talus_bench_at_least("times as fast as the direct convolution", baseline / own, 20);
    trial thinkless = {.size = 100000, .level = 1};
    measure("thinkless, every size to 100,000", count_with_talus, &thinkless, 1);
}
