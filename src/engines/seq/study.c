/* A guess, and then either its closed form or the search for further rules. */
#include "engines/seq/study.h"

#include <stdlib.h>

#include "base/context.h"
#include "math/fractions.h"
#include "math/integers.h"

enum {
    CONFIRMING_BITS = 20,
    FEWEST_IN_A_LONG_RULE = 6
};

/* The binary digits of the terms from `first` to `end`, as far as they matter. */
static size_t count_bits(const talus_seq_terms *terms, mpz_srcptr scale, size_t first,
                         size_t end)
{
    size_t bits = 0;
    mpq_t value;
    mpq_init(value);
    for (size_t i = first; i < end && bits < CONFIRMING_BITS; i++) {
        mpq_set_num(value, terms->values + i);
        mpq_set_den(value, scale);
        mpq_canonicalize(value);
        bits += mpz_sizeinbase(mpq_numref(value), 2) +
                mpz_sizeinbase(mpq_denref(value), 2) - 1;
    }
    mpq_clear(value);
    return bits;
}

bool talus_seq_is_confirmed(const talus_seq_values *sequence, size_t fitted, size_t end)
{
    return fitted + TALUS_SEQ_SPARE <= end && fitted < sequence->fitted_to_beat &&
           count_bits(sequence->terms, sequence->scale, fitted, end) >= CONFIRMING_BITS;
}

bool talus_seq_is_weak(const talus_seq_guess *guess, const talus_seq_terms *terms,
                       mpz_srcptr scale)
{
    const talus_seq_rule *rule = &guess->rules[guess->best];
    return guess->found && rule->fitted >= FEWEST_IN_A_LONG_RULE &&
           rule->confirmed < rule->fitted &&
           count_bits(terms, scale, rule->fitted, terms->count) < CONFIRMING_BITS;
}

static talus_status take_next(talus_seq_guess *guess, const talus_seq_values *sequence,
                              talus_ctx *ctx)
{
    const size_t given = sequence->terms->count;
    talus_seq_guess_clear(guess);
    guess->series_zeros = sequence->first_power;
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
    talus_seq_values sequence = {
        terms,
        scale,
        talus_fractions_new(room),
        terms->count,
        room,
        .fitted_to_beat =
            study->guess.found ? study->guess.rules[study->guess.best].fitted : SIZE_MAX};
    if (!sequence.values) {
        return talus_fail_memory(ctx, "the terms");
    }
    for (size_t i = 0; i < terms->count; i++) {
        mpq_set_num(sequence.values + i, terms->values + i);
        mpq_set_den(sequence.values + i, scale);
        mpq_canonicalize(sequence.values + i);
    }
    talus_status status = talus_seq_find_quadratic(study, &sequence, ctx);
    if (study->kind) {
        study->is_weak = false;
    } else {
        TALUS_THEN(status, talus_seq_find_composition(study, &sequence, ctx));
    }
    if (study->kind) {
        study->rule.confirmed = terms->count - study->unchecked - study->rule.fitted;
        TALUS_THEN(status, take_next(&study->guess, &sequence, ctx));
        if (study->kind == TALUS_SEQ_PRODUCT) {
            study->guess.growth =
                (talus_seq_growth){0}; /* a product's has another form */
        }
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
    made.is_weak = talus_seq_is_weak(&made.guess, terms, denominator);
    if (!made.guess.found || made.is_weak) {
        TALUS_THEN(status, search_further(&made, terms, denominator, extension, ctx));
    }
    if (made.guess.found && made.guess.best == TALUS_SEQ_CONSTANT_RECURRENCE) {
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
