/* The tables that ranking and unranking share. */
#include "engines/trees/rank.h"

#include <stdlib.h>

#include "base/context.h"
#include "engines/trees/count.h"
#include "math/integers.h"

static size_t largest_ranked(unsigned level)
{
    return level == 1 ? 100000 : level == 2 ? 10000 : 1000;
}

/* A row for each room and total; an entry for each smallest that can fill the room. */
static size_t *table_start(const talus_trees_ranker *ranker, unsigned room, size_t total)
{
    return &ranker->table_starts[(room - 2) * ranker->size + total];
}

static mpz_ptr table_entry(const talus_trees_ranker *ranker, talus_trees_sets sets)
{
    return ranker->table + *table_start(ranker, sets.room, sets.total) + sets.smallest -
           1;
}

mpz_srcptr talus_trees_count_sets(const talus_trees_ranker *ranker, talus_trees_sets sets)
{
    if (sets.total == 0) {
        return ranker->one;
    }
    if (sets.room == ranker->level) {
        return ranker->option_sets + sets.total;
    }
    if (sets.room * sets.smallest > sets.total) {
        sets.room = (unsigned)(sets.total / sets.smallest);
    }
    if (sets.room < 2) {
        return sets.room == 0 ? ranker->zero : ranker->games + sets.total;
    }
    return table_entry(ranker, sets);
}

void talus_trees_count_block(talus_trees_ranker *ranker, talus_trees_sets sets,
                             talus_trees_block block)
{
    mpz_srcptr rest = talus_trees_count_sets(ranker, talus_trees_rest(sets, block));
    mpz_srcptr choices = ranker->games + block.size;
    if (block.copies > 1 && mpz_sgn(rest) > 0) {
        mpz_bin_ui(ranker->choices, choices, block.copies);
        choices = ranker->choices;
    }
    mpz_mul(ranker->block, choices, rest);
}

/* Sets with no member of the smallest size, then those with one, two, ... */
static void fill_entry(talus_trees_ranker *ranker, talus_trees_sets sets)
{
    mpz_ptr entry = table_entry(ranker, sets);
    talus_trees_block block = {sets.smallest, 0};
    mpz_set(entry, talus_trees_count_sets(ranker, talus_trees_rest(sets, block)));
    for (block.copies = 1; block.copies <= sets.room &&
                           mpz_cmp_ui(ranker->games + block.size, block.copies) >= 0;
         block.copies++) {
        talus_trees_count_block(ranker, sets, block);
        mpz_add(entry, entry, ranker->block);
    }
}

static talus_status fill_table(talus_trees_ranker *ranker, talus_ctx *ctx)
{
    ranker->table_starts = calloc((ranker->level - 2) * ranker->size, sizeof(size_t));
    if (!ranker->table_starts) {
        return talus_fail_memory(ctx, "ranking");
    }
    for (unsigned room = 2; room < ranker->level; room++) {
        for (size_t total = 0; total < ranker->size; total++) {
            *table_start(ranker, room, total) = ranker->table_length;
            ranker->table_length += total / room;
        }
    }
    const double bytes_each = 48 + (double)ranker->size / 4;
    TALUS_TRY(
        talus_check_memory((double)ranker->table_length * bytes_each, "ranking", ctx));
    ranker->table = talus_integers_new(ranker->table_length);
    if (!ranker->table) {
        return talus_fail_memory(ctx, "ranking");
    }
    talus_status status = TALUS_OK;
    for (size_t total = 2; total < ranker->size && status == TALUS_OK; total++) {
        for (unsigned room = 2; room < ranker->level; room++) {
            for (size_t smallest = total / room; smallest > 0; smallest--) {
                fill_entry(ranker, (talus_trees_sets){total, smallest, room});
            }
        }
        talus_progress(ctx, "counting sets", (double)total / (double)ranker->size);
        status = talus_poll(ctx);
    }
    return status;
}

static talus_status fill_counts(talus_trees_ranker *ranker, talus_ctx *ctx)
{
    if (ranker->level > 1) {
        const talus_trees_series series = {.games = ranker->games,
                                           .option_sets = ranker->option_sets};
        return talus_trees_expand(&series, ranker->size, ranker->level, ctx);
    }
    talus_trees_counts *counts = NULL;
    talus_status status = talus_trees_counts_new(&counts, ranker->size, 1, ctx);
    mpz_set_ui(ranker->option_sets, 1);
    for (size_t n = 1; n <= ranker->size && status == TALUS_OK; n++) {
        status =
            talus_trees_counts_get(ranker->games + n, counts, n, TALUS_TREES_ANY, ctx);
    }
    talus_trees_counts_free(counts);
    return status;
}

static talus_trees_ranker *allocate_ranker(size_t size, unsigned level)
{
    talus_trees_ranker *ranker = calloc(1, sizeof *ranker);
    if (!ranker) {
        return NULL;
    }
    ranker->size = size;
    ranker->level = level;
    ranker->games = talus_integers_new(size + 1);
    /* At level 1 a set is empty or one game, and entry 0 of `games` is never read. */
    ranker->option_sets = level == 1 ? ranker->games : talus_integers_new(size + 1);
    ranker->pending = calloc(size, sizeof *ranker->pending);
    for (size_t i = 0; ranker->pending && i < size; i++) {
        mpz_init(ranker->pending[i].rank);
    }
    mpz_inits(ranker->zero, ranker->block, ranker->choices, ranker->part,
              ranker->sides[0], ranker->sides[1], NULL);
    mpz_init_set_ui(ranker->one, 1);
    if (!ranker->games || !ranker->option_sets || !ranker->pending) {
        talus_trees_ranker_free(ranker);
        return NULL;
    }
    return ranker;
}

talus_status talus_trees_ranker_new(talus_trees_ranker **ranker, size_t size,
                                    unsigned level, talus_ctx *ctx)
{
    const talus_trees_family family = {size, level, TALUS_TREES_ANY};
    TALUS_TRY(talus_trees_check_family(family, ctx));
    if (size > largest_ranked(level)) {
        return talus_trees_refuse(family, "pick among", largest_ranked(level), "nodes",
                                  ctx);
    }
    const double bytes = (level == 1 ? 0.13 : 0.3) * (double)size * (double)size;
    TALUS_TRY(talus_check_memory(bytes, "ranking", ctx));
    talus_trees_ranker *made =
        allocate_ranker(size, talus_trees_useful_level(size, level));
    if (!made) {
        return talus_fail_memory(ctx, "ranking");
    }
    talus_status status = fill_counts(made, ctx);
    if (status == TALUS_OK && made->level > 2) {
        status = fill_table(made, ctx);
    }
    if (status != TALUS_OK) {
        talus_trees_ranker_free(made);
        return status;
    }
    *ranker = made;
    return TALUS_OK;
}

void talus_trees_ranker_free(talus_trees_ranker *ranker)
{
    if (!ranker) {
        return;
    }
    if (ranker->option_sets != ranker->games) {
        talus_integers_free(ranker->option_sets, ranker->size + 1);
    }
    talus_integers_free(ranker->games, ranker->size + 1);
    talus_integers_free(ranker->table, ranker->table_length);
    for (size_t i = 0; ranker->pending && i < ranker->size; i++) {
        mpz_clear(ranker->pending[i].rank);
    }
    mpz_clears(ranker->zero, ranker->one, ranker->block, ranker->choices, ranker->part,
               ranker->sides[0], ranker->sides[1], NULL);
    free(ranker->pending);
    free(ranker->table_starts);
    free(ranker);
}

mpz_srcptr talus_trees_ranker_total(const talus_trees_ranker *ranker)
{
    return ranker->games + ranker->size;
}
