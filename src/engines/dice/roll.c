/* Rolling a die: draw an integer below the total weight, and see which face owns it. */
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/jobs.h"
#include "base/text.h"
#include "engines/dice/die.h"
#include "math/statistics.h"

#define ROLLS_IN_A_BLOCK 65536
#define LEAST_EXPECTED 5

static size_t roll_once(mpz_t draw, const talus_die *die, talus_rng *rng)
{
    size_t high = die->face_count - 1;
    uint64_t small_draw = 0;
    if (die->is_small) {
        small_draw = talus_rng_below(rng, die->small_ends[high]);
    } else {
        talus_rng_below_big(draw, rng, die->ends[high]);
    }
    size_t low = 0;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const bool is_past = die->is_small ? small_draw >= die->small_ends[middle]
                                           : mpz_cmp(draw, die->ends[middle]) >= 0;
        low = is_past ? middle + 1 : low;
        high = is_past ? high : middle;
    }
    return low;
}

/* Block i draws from stream i, whichever thread takes it. */
static void roll_block(uint64_t *counts, const talus_die *die, uint64_t times,
                       uint64_t seed, uint64_t block)
{
    talus_rng rng;
    talus_rng_init(&rng, seed, block);
    mpz_t draw;
    mpz_init(draw);
    const uint64_t left = times - block * ROLLS_IN_A_BLOCK;
    for (uint64_t i = 0; i < left && i < ROLLS_IN_A_BLOCK; i++) {
        counts[roll_once(draw, die, &rng)]++;
    }
    mpz_clear(draw);
}

typedef struct {
    uint64_t (*shares)[TALUS_DICE_MAX_FACES]; /* the counts of each thread */
    const talus_die *die;
    uint64_t times;
    uint64_t seed;
} rolling;

static talus_status roll_share(size_t block, void *state, talus_ctx *ctx)
{
    (void)ctx;
    const rolling *all = state;
    roll_block(all->shares[talus_job_thread()], all->die, all->times, all->seed, block);
    return TALUS_OK;
}

talus_status talus_die_roll(uint64_t *counts, const talus_die *die, uint64_t times,
                            uint64_t seed, talus_ctx *ctx)
{
    if (times < 1 || times > TALUS_DICE_MAX_ROLLS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a die may be rolled 1 to %s times",
                          talus_count_format(TALUS_DICE_MAX_ROLLS).text);
    }
    const size_t workers = (size_t)talus_thread_count(ctx);
    uint64_t(*shares)[TALUS_DICE_MAX_FACES] = calloc(workers, sizeof *shares);
    if (!shares) {
        return talus_fail_memory(ctx, "the counts");
    }
    const uint64_t blocks = (times + ROLLS_IN_A_BLOCK - 1) / ROLLS_IN_A_BLOCK;
    const talus_status status = talus_run_jobs(
        roll_share, &(rolling){shares, die, times, seed}, (size_t)blocks, "Rolling", ctx);
    memset(counts, 0, die->face_count * sizeof *counts);
    for (size_t worker = 0; worker < workers; worker++) {
        for (size_t face = 0; face < die->face_count; face++) {
            counts[face] += shares[worker][face];
        }
    }
    free(shares);
    return status;
}

/* The chance of the faces up to and including `face`. */
static double share_through(const talus_die *die, size_t face)
{
    mpq_t share;
    mpq_init(share);
    mpq_set_num(share, die->ends[face]);
    mpq_set_den(share, die->ends[die->face_count - 1]);
    const double rounded = mpq_get_d(share);
    mpq_clear(share);
    return rounded;
}

talus_die_fit talus_die_test(const talus_die *die, const uint64_t *counts)
{
    double rolls = 0;
    for (size_t face = 0; face < die->face_count; face++) {
        rolls += (double)counts[face];
    }
    talus_die_fit fit = {0};
    double observed = 0;
    double start = 0;
    const double least = LEAST_EXPECTED - 1e-6; /* shares are rounded down */
    for (size_t face = 0; face < die->face_count && rolls > 0; face++) {
        const double end = rolls * share_through(die, face);
        const bool is_last = face + 1 == die->face_count;
        observed += (double)counts[face];
        if (is_last || (end - start >= least && rolls - end >= least)) {
            const double excess = observed - (end - start);
            fit.statistic += excess * excess / (end - start);
            fit.degrees_of_freedom += !is_last;
            observed = 0;
            start = end;
        }
    }
    fit.p_value = talus_chi_square_p_value(fit.statistic, (double)fit.degrees_of_freedom);
    return fit;
}
