/* From a game to its rank, working up from the leaves. */
#include "engines/trees/rank.h"

#include <stdlib.h>

#include "base/context.h"

/* Smaller games first; among those of one size, higher ranks first. */
static int compare_members(const void *first, const void *second)
{
    const talus_trees_ranked *a = first;
    const talus_trees_ranked *b = second;
    if (a->size != b->size) {
        return a->size < b->size ? -1 : 1;
    }
    return mpz_cmp(b->rank, a->rank);
}

/* Adds the rank, among `sets`, of the first set that begins with the block's members. */
static void add_block_rank(mpz_t rank, talus_trees_ranker *ranker, talus_trees_sets sets,
                           const talus_trees_ranked *members, talus_trees_block block)
{
    mpz_add(rank, rank, ranker->games + sets.total);
    for (talus_trees_block earlier = {sets.smallest, 1};
         earlier.size != block.size || earlier.copies != block.copies;
         earlier = talus_trees_next_block(sets, earlier)) {
        talus_trees_count_block(ranker, sets, earlier);
        mpz_add(rank, rank, ranker->block);
    }
    mpz_srcptr rest = talus_trees_count_sets(ranker, talus_trees_rest(sets, block));
    for (unsigned i = 0; i < block.copies; i++) {
        mpz_bin_ui(ranker->choices, members[i].rank, block.copies - i);
        mpz_addmul(rank, ranker->choices, rest);
    }
}

/* Sorts the members. Sets `total` to their nodes. */
static talus_status rank_set(mpz_t rank, size_t *total, talus_trees_ranker *ranker,
                             talus_trees_ranked *members, size_t count, talus_ctx *ctx)
{
    if (count > 1) {
        qsort(members, count, sizeof *members, compare_members);
    }
    talus_trees_sets sets = {.smallest = 1, .room = ranker->level};
    for (size_t i = 0; i < count; i++) {
        sets.total += members[i].size;
        if (i > 0 && compare_members(&members[i - 1], &members[i]) == 0) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "nodes %zu and %zu of the game are the same option twice; "
                              "options form a set",
                              members[i].at + 1, members[i - 1].at + 1);
        }
    }
    if (count > ranker->level) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a side has %zu options, so the game needs at least that level",
                          count);
    }
    *total = sets.total;
    mpz_set_ui(rank, 0);
    size_t done = 0;
    while (done + 1 < count) {
        talus_trees_block block = {members[done].size, 1};
        while (done + block.copies < count &&
               members[done + block.copies].size == block.size) {
            block.copies++;
        }
        add_block_rank(rank, ranker, sets, &members[done], block);
        sets = talus_trees_rest(sets, block);
        done += block.copies;
    }
    if (done < count) {
        mpz_add(rank, rank, members[done].rank);
    }
    return TALUS_OK;
}

/* The games with fewer nodes on Left's side, summed from whichever end is nearer. */
static void count_earlier_splits(mpz_t count, const talus_trees_ranker *ranker,
                                 size_t left_total, size_t right_total)
{
    const size_t total = left_total + right_total;
    const bool from_end = right_total < left_total;
    mpz_set_ui(count, 0);
    for (size_t i = 0; i < (from_end ? right_total + 1 : left_total); i++) {
        mpz_addmul(count, ranker->option_sets + i, ranker->option_sets + total - i);
    }
    if (from_end) {
        mpz_sub(count, ranker->games + total + 1, count);
    }
}

talus_status talus_trees_rank(mpz_t rank, talus_trees_ranker *ranker,
                              const talus_trees_node *game, talus_ctx *ctx)
{
    if (game->size != ranker->size) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the game has size %zu, not %zu",
                          (size_t)game->size, ranker->size);
    }
    /* Read backwards, a node finds its options on top of the stack, Left's uppermost. */
    talus_trees_ranked *top = ranker->pending;
    for (size_t at = game->size; at-- > 0;) {
        const talus_trees_node *node = &game[at];
        top -= node->left_count + node->right_count;
        size_t left_total = 0;
        size_t right_total = 0;
        talus_status status =
            rank_set(ranker->sides[1], &right_total, ranker, top, node->right_count, ctx);
        TALUS_THEN(status, rank_set(ranker->sides[0], &left_total, ranker,
                                    top + node->right_count, node->left_count, ctx));
        if (status == TALUS_OK && node->size > 64) {
            status = talus_poll(ctx);
        }
        if (status != TALUS_OK) {
            return status;
        }
        top->at = at;
        top->size = node->size;
        count_earlier_splits(top->rank, ranker, left_total, right_total);
        mpz_addmul(top->rank, ranker->sides[0], ranker->option_sets + right_total);
        mpz_add(top->rank, top->rank, ranker->sides[1]);
        top++;
    }
    mpz_set(rank, ranker->pending->rank);
    return TALUS_OK;
}
