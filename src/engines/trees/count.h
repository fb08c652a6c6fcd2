/* The series behind the counts, and the refusals that quote them. */
#ifndef TALUS_TREES_COUNT_H
#define TALUS_TREES_COUNT_H

#include <talus/trees.h>

/* Coefficients 0 to `size` of whichever are not NULL. */
typedef struct {
    mpz_ptr games;
    mpz_ptr option_sets;
    mpz_ptr left_loses; /* games that Left loses going first: zero and negative */
    mpz_ptr zero;
} talus_trees_series;

/* No set in a game of `size` nodes can use a level above this. */
unsigned talus_trees_useful_level(size_t size, unsigned level);

TALUS_MUST_CHECK talus_status talus_trees_expand(const talus_trees_series *series,
                                                 size_t size, unsigned level,
                                                 talus_ctx *ctx);

/* INPUT for a size, level or outcome that names no family. */
TALUS_MUST_CHECK talus_status talus_trees_check_family(talus_trees_family family,
                                                       talus_ctx *ctx);

/* Sets `count` for a single family. */
TALUS_MUST_CHECK talus_status talus_trees_count_family(mpz_t count,
                                                       talus_trees_family family,
                                                       talus_ctx *ctx);

/* Sets the message "cannot VERB ...: there are N games, and the limit is LIMIT UNIT". */
void talus_trees_explain_limit(talus_trees_family family, const char *verb,
                               uint64_t limit, const char *unit, talus_ctx *ctx);

#define talus_trees_refuse(family, verb, limit, unit, ctx)                               \
    (talus_trees_explain_limit((family), (verb), (limit), (unit), (ctx)), TALUS_ERR_LIMIT)

#endif
