/* Exactly uniform games. An outcome is drawn by rejection: none is below 1 in 10. */
#include <stdlib.h>

#include "base/context.h"
#include "engines/trees/count.h"
#include "engines/trees/game.h"

/* Every outcome occurs from this size on. */
enum {
    SMALLEST_WITH_EVERY_OUTCOME = 3
};

struct talus_trees_sampler {
    talus_trees_family family;
    talus_trees_node *game;
    /* Level 1. */
    bool *word;
    uint32_t *waiting;
    /* Higher levels. */
    talus_trees_ranker *ranker;
    mpz_t rank;
};

/*
 * Shuffles n marks for a node and n + 1 for a missing option. By the cycle lemma exactly
 * one rotation spells a tree in preorder: the one that starts after the running sum first
 * reaches its least. Returns that start.
 */
static size_t shuffle_word(bool *word, size_t size, talus_rng *rng)
{
    const size_t length = 2 * size + 1;
    size_t nodes_left = size;
    int64_t sum = 0;
    int64_t least = 0;
    size_t start = 0;
    for (size_t i = 0; i < length; i++) {
        word[i] = talus_rng_below(rng, length - i) < nodes_left;
        nodes_left -= word[i];
        sum += word[i] ? 1 : -1;
        if (sum < least) {
            least = sum;
            start = i + 1;
        }
    }
    return start == length ? 0 : start;
}

static void draw_thinkless(talus_trees_sampler *sampler, talus_rng *rng)
{
    const size_t size = sampler->family.size;
    const size_t length = 2 * size + 1;
    talus_trees_node *game = sampler->game;
    size_t at = shuffle_word(sampler->word, size, rng);
    size_t waiting_count = 0; /* nodes whose Right option is still to come */
    uint16_t is_root = 0;
    uint16_t *slot = &is_root; /* the option that the next mark stands for */
    uint32_t node_count = 0;
    for (size_t i = 0; i < length; i++, at = at + 1 == length ? 0 : at + 1) {
        *slot = sampler->word[at];
        if (sampler->word[at]) {
            sampler->waiting[waiting_count++] = node_count;
            slot = &game[node_count++].left_count;
        } else if (waiting_count > 0) {
            slot = &game[sampler->waiting[--waiting_count]].right_count;
        }
    }
    talus_trees_solve(game, size);
}

static talus_status check_not_empty(talus_trees_family family, talus_ctx *ctx)
{
    talus_status status = talus_trees_check_family(family, ctx);
    if (status != TALUS_OK || family.size >= SMALLEST_WITH_EVERY_OUTCOME) {
        return status;
    }
    uint64_t count = 0;
    status = talus_trees_list_length(&count, family, ctx);
    if (status == TALUS_OK && count == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "no game of size %zu has that outcome; from size %d all occur",
                          family.size, SMALLEST_WITH_EVERY_OUTCOME);
    }
    return status;
}

talus_status talus_trees_sampler_new(talus_trees_sampler **sampler,
                                     talus_trees_family family, talus_ctx *ctx)
{
    TALUS_TRY(check_not_empty(family, ctx));
    if (family.level == 1 && family.size > TALUS_TREES_MAX_NODES) {
        return talus_trees_refuse(family, "pick among", TALUS_TREES_MAX_NODES, "nodes",
                                  ctx);
    }
    talus_trees_sampler *made = calloc(1, sizeof *made);
    if (!made) {
        return talus_fail_memory(ctx, "sampling");
    }
    made->family = family;
    mpz_init(made->rank);
    talus_status status = TALUS_OK;
    if (family.level > 1) {
        status = talus_trees_ranker_new(&made->ranker, family.size, family.level, ctx);
    }
    if (status == TALUS_OK) {
        made->game = calloc(family.size, sizeof *made->game);
        made->word = calloc(2 * family.size + 1, sizeof *made->word);
        made->waiting = calloc(family.size, sizeof *made->waiting);
        if (!made->game || !made->word || !made->waiting) {
            status = talus_fail_memory(ctx, "sampling");
        }
    }
    if (status != TALUS_OK) {
        talus_trees_sampler_free(made);
        return status;
    }
    *sampler = made;
    return TALUS_OK;
}

void talus_trees_sampler_free(talus_trees_sampler *sampler)
{
    if (sampler) {
        talus_trees_ranker_free(sampler->ranker);
        mpz_clear(sampler->rank);
        free(sampler->game);
        free(sampler->word);
        free(sampler->waiting);
        free(sampler);
    }
}

talus_status talus_trees_sample(const talus_trees_node **game,
                                talus_trees_sampler *sampler, talus_rng *rng,
                                talus_ctx *ctx)
{
    do {
        talus_status status = talus_poll(ctx);
        if (status == TALUS_OK && sampler->ranker) {
            talus_rng_below_big(sampler->rank, rng,
                                talus_trees_ranker_total(sampler->ranker));
            status =
                talus_trees_unrank(sampler->game, sampler->ranker, sampler->rank, ctx);
        } else if (status == TALUS_OK) {
            draw_thinkless(sampler, rng);
        }
        if (status != TALUS_OK) {
            return status;
        }
    } while (!talus_trees_has_outcome(sampler->game, sampler->family.outcome));
    *game = sampler->game;
    return TALUS_OK;
}
