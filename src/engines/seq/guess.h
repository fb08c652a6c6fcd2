/* What the searches for each kind of rule share. */
#ifndef TALUS_SEQ_GUESS_H
#define TALUS_SEQ_GUESS_H

#include <talus/seq.h>

#include "math/curve.h"

enum {
    TALUS_SEQ_MOST_FITTED = 500,
    /* Spare terms that must confirm a rule. A wider search is fooled more easily. */
    TALUS_SEQ_SPARE_FOR_SIMPLE = 2,
    TALUS_SEQ_SPARE = 3
};

/* The sum over j of p_j(n) a(n - order + j) is 0. Start at {0}. */
typedef struct {
    mpz_ptr weights; /* that of n^d in p_j is at d * (order + 1) + j */
    size_t order;
    size_t degree;
} talus_seq_recurrence;

TALUS_MUST_CHECK talus_status talus_seq_recurrence_init(talus_seq_recurrence *recurrence,
                                                        size_t order, size_t degree,
                                                        talus_ctx *ctx);
void talus_seq_recurrence_clear(talus_seq_recurrence *recurrence);

/* Sets `value` to p_j(n). */
void talus_seq_recurrence_at(mpz_t value, const talus_seq_recurrence *recurrence,
                             size_t j, int64_t n);

/* Whether it holds wherever it involves only terms from place `start` on. */
bool talus_seq_recurrence_holds(const talus_seq_recurrence *recurrence,
                                const talus_seq_terms *terms, size_t start);

/* Adds "n*a(n) = 2*a(n-1) for n >= 3". */
void talus_seq_recurrence_format(talus_buffer *text,
                                 const talus_seq_recurrence *recurrence, int64_t from);

/* Fills the guess's next terms: `wanted` of them, and more while they stay cheap. */
TALUS_MUST_CHECK talus_status talus_seq_recurrence_extend(
    talus_seq_guess *guess, const talus_seq_recurrence *recurrence,
    const talus_seq_terms *terms, size_t wanted, talus_ctx *ctx);

/* The terms after their leading zeros, behind `zeros` zeros, as a root of a curve. */
typedef struct {
    talus_branch branch;
    mpz_ptr terms;
    size_t count;
    size_t zeros;
} talus_seq_root;

void talus_seq_root_clear(talus_seq_root *root);
TALUS_MUST_CHECK talus_status talus_seq_root_extend(talus_seq_guess *guess,
                                                    const talus_seq_root *root,
                                                    talus_ctx *ctx);

/*
 * Each search fills `rule`, and its second output if the rule gets a formula. The formula
 * is of the terms divided by `scale`, which a recurrence does not feel.
 */
TALUS_MUST_CHECK talus_status talus_seq_find_polynomial(talus_seq_rule *rule,
                                                        talus_seq_recurrence *recurrence,
                                                        const talus_seq_terms *terms,
                                                        mpz_srcptr scale, talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_seq_find_recurrence(talus_seq_rule *rule,
                                                        talus_seq_recurrence *recurrence,
                                                        const talus_seq_terms *terms,
                                                        talus_seq_kind kind,
                                                        talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_seq_find_equation(
    talus_seq_rule *rule, talus_seq_root *root, const talus_seq_terms *terms,
    mpz_srcptr scale, size_t series_zeros, talus_ctx *ctx);

/* talus_seq_guess_init of terms over `scale`. The caller clears `best`, a recurrence or
 * {0}. */
TALUS_MUST_CHECK talus_status talus_seq_guess_scaled(talus_seq_guess *guess,
                                                     talus_seq_recurrence *best,
                                                     const talus_seq_terms *terms,
                                                     mpz_srcptr scale, size_t extension,
                                                     talus_ctx *ctx);

/* Sets the guess's growth from the terms and its next ones. */
TALUS_MUST_CHECK talus_status talus_seq_guess_growth(talus_seq_guess *guess,
                                                     const talus_seq_terms *terms,
                                                     mpz_srcptr scale, talus_ctx *ctx);

/* Replaces the rule's formula by the contents of `text`. */
TALUS_MUST_CHECK talus_status talus_seq_rule_name(talus_seq_rule *rule,
                                                  talus_buffer *text, talus_ctx *ctx);

size_t talus_seq_leading_zeros(const talus_seq_terms *terms);

/* `logs` holds log |a(n)| from n = `first_index`, with minus infinity for 0. */
talus_seq_growth talus_seq_estimate_growth(const double *logs, size_t count,
                                           int64_t first_index);

static inline size_t talus_seq_least(size_t a, size_t b)
{
    return a < b ? a : b;
}

#endif
