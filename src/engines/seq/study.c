/* A guess, and then either its closed form or the search for further rules. */
#include "engines/seq/study.h"

#include <stdlib.h>

#include "base/context.h"
#include "math/fractions.h"
#include "math/integers.h"

enum {
    CONFIRMING_BITS = 20
};

bool talus_seq_is_confirmed(const talus_seq_values *sequence, size_t fitted, size_t end)
{
    size_t bits = 0;
    for (size_t i = fitted; i < end; i++) {
        mpq_srcptr value = sequence->values + i;
        bits += mpz_sizeinbase(mpq_numref(value), 2) +
                mpz_sizeinbase(mpq_denref(value), 2) - 1;
    }
    return fitted + TALUS_SEQ_SPARE <= end && bits >= CONFIRMING_BITS;
}

static talus_status take_next(talus_seq_guess *guess, const talus_seq_values *sequence,
                              talus_ctx *ctx)
{
    const size_t given = sequence->terms->count;
    guess->next_room = sequence->count - given;
    guess->next_numerators = talus_integers_new(guess->next_room);
    guess->next_denominators = talus_integers_new(guess->next_room);
    if (!guess->next_numerators || !guess->next_denominators) {
        return talus_fail_memory(ctx, "the next terms");
    }
    for (; guess->next_count < guess->next_room; guess->next_count++) {
        mpq_srcptr value = sequence->values + given + guess->next_count;
        mpq_get_num(guess->next_numerators + guess->next_count, value);
        mpq_get_den(guess->next_denominators + guess->next_count, value);
    }
    return talus_seq_guess_growth(guess, sequence->terms, sequence->scale, ctx);
}

static talus_status search_further(talus_seq_study *study, const talus_seq_terms *terms,
                                   mpz_srcptr scale, size_t extension, talus_ctx *ctx)
{
    const size_t room = terms->count + extension;
    talus_seq_values sequence = {terms, scale, talus_fractions_new(room), terms->count,
                                 room};
    if (!sequence.values) {
        return talus_fail_memory(ctx, "the terms");
    }
    for (size_t i = 0; i < terms->count; i++) {
        mpq_set_num(sequence.values + i, terms->values + i);
        mpq_set_den(sequence.values + i, scale);
        mpq_canonicalize(sequence.values + i);
    }
    talus_status status = talus_seq_find_quadratic(study, &sequence, ctx);
    if (!study->kind) {
        TALUS_THEN(status, talus_seq_find_composition(study, &sequence, ctx));
    }
    if (study->kind) {
        study->rule.confirmed = terms->count - study->unchecked - study->rule.fitted;
        TALUS_THEN(status, take_next(&study->guess, &sequence, ctx));
    }
    talus_fractions_free(sequence.values, room);
    return status;
}

static talus_status add_closed_form(talus_seq_study *study,
                                    const talus_seq_recurrence *recurrence,
                                    const talus_seq_terms *terms, mpz_srcptr scale,
                                    talus_ctx *ctx)
{
    talus_buffer text = {0};
    const talus_status status =
        talus_seq_closed_form(&text, recurrence, terms, scale, ctx);
    if (text.length > 0) {
        study->closed_form = talus_buffer_take(&text);
    }
    talus_buffer_clear(&text);
    return status;
}

talus_status talus_seq_study_init(talus_seq_study *study, const talus_seq_terms *terms,
                                  const mpz_t denominator, size_t extension,
                                  talus_ctx *ctx)
{
    if (mpz_sgn(denominator) <= 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the denominator must be positive");
    }
    talus_seq_study made = {0};
    talus_seq_recurrence best = {0};
    talus_status status =
        talus_seq_guess_scaled(&made.guess, &best, terms, denominator, extension, ctx);
    if (!made.guess.found) {
        TALUS_THEN(status, search_further(&made, terms, denominator, extension, ctx));
    } else if (made.guess.best == TALUS_SEQ_CONSTANT_RECURRENCE) {
        TALUS_THEN(status, add_closed_form(&made, &best, terms, denominator, ctx));
    }
    talus_seq_recurrence_clear(&best);
    if (status == TALUS_OK) {
        *study = made;
    } else {
        talus_seq_study_clear(&made);
    }
    return status;
}

void talus_seq_study_clear(talus_seq_study *study)
{
    talus_seq_guess_clear(&study->guess);
    free(study->rule.formula);
    free(study->closed_form);
    *study = (talus_seq_study){0};
}
