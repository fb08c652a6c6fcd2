/* What the searches for further rules, and the closed forms, share. */
#ifndef TALUS_SEQ_STUDY_H
#define TALUS_SEQ_STUDY_H

#include "engines/seq/guess.h"

/* The terms in two forms: as they were given, and as fractions with room for more. */
typedef struct {
    const talus_seq_terms *terms;
    mpz_srcptr scale;
    mpq_ptr values;
    size_t count; /* of `values` so far; a search that finds a rule adds the next terms */
    size_t room;
    size_t fitted_to_beat; /* a rule counts only if fewer terms determine it */
    size_t first_power;    /* of x, at which a rule's series has the first term */
} talus_seq_values;

/*
 * Whether the terms from place `fitted` to `end` are evidence enough. Small terms are
 * predicted by luck more easily than large ones, so their digits are counted too.
 */
bool talus_seq_is_confirmed(const talus_seq_values *sequence, size_t fitted, size_t end);

/* A long rule that only a few small terms confirm fits the partitions, for a while. */
bool talus_seq_is_weak(const talus_seq_guess *guess, const talus_seq_terms *terms,
                       mpz_srcptr scale);

/* Each sets the study's `kind` and `rule` if it finds one. */
TALUS_MUST_CHECK talus_status talus_seq_find_quadratic(talus_seq_study *study,
                                                       talus_seq_values *sequence,
                                                       talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_seq_find_composition(talus_seq_study *study,
                                                         talus_seq_values *sequence,
                                                         talus_ctx *ctx);

/* Adds "a(n) = 2^n - 1", or nothing if the recurrence is too large. */
TALUS_MUST_CHECK talus_status
talus_seq_closed_form(talus_buffer *text, const talus_seq_recurrence *recurrence,
                      const talus_seq_terms *terms, mpz_srcptr scale, talus_ctx *ctx);

/*
 * Adds the exponential generating function, such as "exp(x) - 1", of `constant` and then
 * terms from n = 1; or nothing if it is not as simple as that.
 */
TALUS_MUST_CHECK talus_status talus_seq_exponential_form(
    talus_buffer *text, const talus_seq_recurrence *recurrence,
    const talus_seq_terms *terms, mpz_srcptr scale, int constant, talus_ctx *ctx);

#endif
