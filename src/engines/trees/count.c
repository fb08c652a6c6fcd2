#include "engines/trees/count.h"

#include <stdlib.h>

#include "base/context.h"
#include "math/integers.h"

enum {
    LARGEST_THINKLESS = 1000000,
    LARGEST_EXPANDED = 10000,
    MOST_SIZE_TIMES_LEVEL = 200000
};

struct talus_trees_counts {
    size_t size;
    talus_trees_series series; /* at level 1, each holds only the row below */
    size_t row_count;
    bool is_thinkless;
    size_t row;
    mpz_t losing_sets; /* coefficient `row` of A */
    mpz_t next_losing_sets;
};

/* The largest size that can be counted at a level. */
static size_t largest_counted(unsigned level)
{
    if (level == 1) {
        return LARGEST_THINKLESS;
    }
    size_t size = LARGEST_EXPANDED;
    while (size * talus_trees_useful_level(size, level) > MOST_SIZE_TIMES_LEVEL) {
        size -= 100;
    }
    return size;
}

talus_status talus_trees_check_family(talus_trees_family family, talus_ctx *ctx)
{
    if (family.size < 1 || family.level < 1 || family.level > TALUS_TREES_MAX_LEVEL ||
        family.outcome > TALUS_TREES_ANY) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "games have a size from 1, a level from 1 to %d, and one of "
                          "four outcomes",
                          TALUS_TREES_MAX_LEVEL);
    }
    return TALUS_OK;
}

static void start_thinkless(talus_trees_counts *counts)
{
    counts->row = 0;
    mpz_set_ui(counts->series.games, 1); /* Catalan(0), though no game has size 0 */
    mpz_set_ui(counts->series.zero, 0);
    mpz_set_ui(counts->losing_sets, 1);
}

/*
 * At level 1, S is Catalan's series C, and the grammar gives (2 + x) A = 1 + C,
 * L = C - A and (2 + x) Z = (1 + 2x) A - 1: see docs/proofs.md.
 */
static void step_thinkless(talus_trees_counts *counts)
{
    const unsigned long n = ++counts->row;
    mpz_ptr catalan = counts->series.games;
    mpz_ptr zero = counts->series.zero;
    mpz_mul_ui(catalan, catalan, 4 * n - 2);
    mpz_divexact_ui(catalan, catalan, n + 1);
    mpz_sub(counts->next_losing_sets, catalan, counts->losing_sets);
    mpz_tdiv_q_2exp(counts->next_losing_sets, counts->next_losing_sets, 1);
    mpz_sub(zero, counts->next_losing_sets, zero);
    mpz_tdiv_q_2exp(zero, zero, 1);
    mpz_add(zero, zero, counts->losing_sets);
    mpz_swap(counts->losing_sets, counts->next_losing_sets);
}

static talus_status seek_thinkless(talus_trees_counts *counts, size_t size,
                                   talus_ctx *ctx)
{
    if (size == counts->row) {
        return TALUS_OK;
    }
    if (size < counts->row) {
        start_thinkless(counts);
    }
    talus_status status = TALUS_OK;
    while (counts->row < size && status == TALUS_OK) {
        step_thinkless(counts);
        if (counts->row % 1024 == 0) {
            const double share = (double)counts->row / (double)counts->size;
            talus_progress(ctx, "counting", share * share);
            status = talus_poll(ctx);
        }
    }
    mpz_sub(counts->series.left_loses, counts->series.games, counts->losing_sets);
    return status;
}

talus_status talus_trees_counts_new(talus_trees_counts **counts, size_t size,
                                    unsigned level, talus_ctx *ctx)
{
    const talus_trees_family family = {size, level, TALUS_TREES_ANY};
    TALUS_TRY(talus_trees_check_family(family, ctx));
    if (size > largest_counted(level)) {
        return talus_trees_refuse(family, "count", largest_counted(level), "nodes", ctx);
    }
    talus_trees_counts *made = calloc(1, sizeof *made);
    if (!made) {
        return talus_fail_memory(ctx, "the counts");
    }
    made->size = size;
    made->is_thinkless = level == 1;
    made->row_count = made->is_thinkless ? 1 : size + 1;
    made->series.games = talus_integers_new(made->row_count);
    made->series.left_loses = talus_integers_new(made->row_count);
    made->series.zero = talus_integers_new(made->row_count);
    mpz_inits(made->losing_sets, made->next_losing_sets, NULL);
    talus_status status = TALUS_OK;
    if (!made->series.games || !made->series.left_loses || !made->series.zero) {
        status = talus_fail_memory(ctx, "the counts");
    } else if (made->is_thinkless) {
        start_thinkless(made);
    } else {
        status = talus_trees_expand(&made->series, size, level, ctx);
    }
    if (status != TALUS_OK) {
        talus_trees_counts_free(made);
        return status;
    }
    *counts = made;
    return TALUS_OK;
}

void talus_trees_counts_free(talus_trees_counts *counts)
{
    if (counts) {
        talus_integers_free(counts->series.games, counts->row_count);
        talus_integers_free(counts->series.left_loses, counts->row_count);
        talus_integers_free(counts->series.zero, counts->row_count);
        mpz_clears(counts->losing_sets, counts->next_losing_sets, NULL);
        free(counts);
    }
}

talus_status talus_trees_counts_get(mpz_t count, talus_trees_counts *counts, size_t size,
                                    talus_trees_outcome outcome, talus_ctx *ctx)
{
    if (size < 1 || size > counts->size) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "the counts cover sizes 1 to %zu, not %zu", counts->size, size);
    }
    TALUS_TRY(counts->is_thinkless ? seek_thinkless(counts, size, ctx) : TALUS_OK);
    const size_t row = counts->is_thinkless ? 0 : size;
    mpz_srcptr games = counts->series.games + row;
    mpz_srcptr left_loses = counts->series.left_loses + row;
    mpz_srcptr zero = counts->series.zero + row;
    if (outcome == TALUS_TREES_POSITIVE || outcome == TALUS_TREES_NEGATIVE) {
        mpz_sub(count, left_loses, zero);
    } else if (outcome == TALUS_TREES_FUZZY) {
        mpz_add(count, games, zero);
        mpz_submul_ui(count, left_loses, 2);
    } else {
        mpz_set(count, outcome == TALUS_TREES_ZERO ? zero : games);
    }
    return TALUS_OK;
}

talus_status talus_trees_count_family(mpz_t count, talus_trees_family family,
                                      talus_ctx *ctx)
{
    talus_trees_counts *counts = NULL;
    talus_status status = talus_trees_counts_new(&counts, family.size, family.level, ctx);
    TALUS_THEN(status,
               talus_trees_counts_get(count, counts, family.size, family.outcome, ctx));
    talus_trees_counts_free(counts);
    return status;
}
