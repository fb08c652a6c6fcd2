/* From a rank to its game, working down from the root. */
#include "engines/trees/rank.h"

#include "engines/trees/game.h"

/* The subgames that still have only a place, a size and a rank. */
typedef struct {
    talus_trees_ranked *top; /* the first free entry */
    size_t at;               /* where the next one goes in the game */
} pending_games;

static mpz_ptr push(pending_games *pending, size_t size)
{
    talus_trees_ranked *entry = pending->top++;
    entry->at = pending->at;
    entry->size = size;
    pending->at += size;
    return entry->rank;
}

/* Sets `member` to the largest g with C(g, copies) <= rank, and takes that off `rank`. */
static void take_member(mpz_t member, mpz_t rank, unsigned copies, mpz_t binomial)
{
    /* C(g, c) >= (g - c + 1)^c / c!, which bounds g from above to within c. */
    mpz_fac_ui(member, copies);
    mpz_mul(member, member, rank);
    mpz_root(member, member, copies);
    mpz_add_ui(member, member, copies);
    do {
        mpz_sub_ui(member, member, 1);
        mpz_bin_ui(binomial, member, copies);
    } while (mpz_cmp(binomial, rank) > 0);
    mpz_sub(rank, rank, binomial);
}

/* Pushes the members of a set and returns their number. Spoils `rank`. */
static uint16_t unrank_set(pending_games *pending, talus_trees_ranker *ranker,
                           size_t total, mpz_t rank)
{
    const talus_trees_ranked *first = pending->top;
    talus_trees_sets sets = {total, 1, ranker->level};
    while (sets.total > 0 && mpz_cmp(rank, ranker->games + sets.total) >= 0) {
        mpz_sub(rank, rank, ranker->games + sets.total);
        talus_trees_block block = {sets.smallest, 1};
        talus_trees_count_block(ranker, sets, block);
        while (mpz_cmp(rank, ranker->block) >= 0) {
            mpz_sub(rank, rank, ranker->block);
            block = talus_trees_next_block(sets, block);
            talus_trees_count_block(ranker, sets, block);
        }
        sets = talus_trees_rest(sets, block);
        mpz_tdiv_qr(ranker->part, rank, rank, talus_trees_count_sets(ranker, sets));
        for (unsigned copies = block.copies; copies > 0; copies--) {
            take_member(push(pending, block.size), ranker->part, copies, ranker->choices);
        }
    }
    if (sets.total > 0) {
        mpz_set(push(pending, sets.total), rank);
    }
    return (uint16_t)(pending->top - first);
}

/*
 * Returns the nodes on Left's side, and leaves the rank within that split. Lopsided
 * splits are the common ones, so the search starts from the nearer end.
 */
static size_t find_split(mpz_t rank, talus_trees_ranker *ranker, size_t size)
{
    mpz_ptr from_end = ranker->part;
    mpz_sub(from_end, ranker->games + size, rank);
    mpz_sub_ui(from_end, from_end, 1);
    mpz_ptr nearer = mpz_cmp(from_end, rank) < 0 ? from_end : rank;
    size_t skipped = 0;
    for (;; skipped++) {
        mpz_mul(ranker->block, ranker->option_sets + skipped,
                ranker->option_sets + size - 1 - skipped);
        if (mpz_cmp(nearer, ranker->block) < 0) {
            break;
        }
        mpz_sub(nearer, nearer, ranker->block);
    }
    if (nearer == rank) {
        return skipped;
    }
    mpz_sub(rank, ranker->block, from_end);
    mpz_sub_ui(rank, rank, 1);
    return size - 1 - skipped;
}

talus_status talus_trees_unrank(talus_trees_node *game, talus_trees_ranker *ranker,
                                const mpz_t rank, talus_ctx *ctx)
{
    mpz_srcptr total = talus_trees_ranker_total(ranker);
    if (mpz_sgn(rank) < 0 || mpz_cmp(rank, total) >= 0) {
        char last[64];
        mpz_sub_ui(ranker->part, total, 1);
        const int digits = gmp_snprintf(last, sizeof last, "%Zd", ranker->part);
        if (digits >= (int)sizeof last) {
            gmp_snprintf(last, sizeof last, "a number of %d digits", digits);
        }
        return talus_fail(ctx, TALUS_ERR_INPUT, "ranks at size %zu run from 0 to %s",
                          ranker->size, last);
    }
    pending_games pending = {.top = ranker->pending};
    mpz_set(push(&pending, ranker->size), rank);
    while (pending.top > ranker->pending) {
        talus_trees_ranked *entry = --pending.top;
        if (entry->size > 64 && talus_poll(ctx) != TALUS_OK) {
            return TALUS_ERR_CANCELLED;
        }
        talus_trees_node *node = &game[entry->at];
        const size_t left_total = find_split(entry->rank, ranker, entry->size);
        const size_t right_total = entry->size - 1 - left_total;
        mpz_tdiv_qr(ranker->sides[0], ranker->sides[1], entry->rank,
                    ranker->option_sets + right_total);
        pending.at = entry->at + 1;
        node->left_count = unrank_set(&pending, ranker, left_total, ranker->sides[0]);
        node->right_count = unrank_set(&pending, ranker, right_total, ranker->sides[1]);
    }
    talus_trees_solve(game, ranker->size);
    return TALUS_OK;
}
