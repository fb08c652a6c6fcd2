/* Runs the searches, picks the best rule, and follows it on. */
#include "engines/seq/guess.h"

#include <stdlib.h>

#include "base/context.h"
#include "base/text.h"
#include "math/integers.h"

enum {
    TERMS_FOR_GROWTH = 400,
    LATEST_SERIES_START = 20 /* past it, y starts at x^0 whatever the first index */
};

typedef struct {
    talus_seq_recurrence recurrences[TALUS_SEQ_ALGEBRAIC];
    talus_seq_root root;
    mpz_srcptr scale;
} models;

talus_status talus_seq_rule_name(talus_seq_rule *rule, talus_buffer *text, talus_ctx *ctx)
{
    free(rule->formula);
    rule->formula = talus_buffer_take(text);
    return rule->formula ? TALUS_OK : talus_fail_memory(ctx, "a formula");
}

size_t talus_seq_leading_zeros(const talus_seq_terms *terms)
{
    size_t count = 0;
    while (count < terms->count && mpz_sgn(terms->values + count) == 0) {
        count++;
    }
    return count;
}

static talus_status search(talus_seq_guess *guess, models *found,
                           const talus_seq_terms *terms, talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    for (talus_seq_kind kind = 0; kind < TALUS_SEQ_KIND_COUNT && status == TALUS_OK;
         kind++) {
        talus_seq_rule *rule = &guess->rules[kind];
        talus_progress(ctx, "guessing", (double)kind / TALUS_SEQ_KIND_COUNT);
        if (kind == TALUS_SEQ_POLYNOMIAL) {
            status = talus_seq_find_polynomial(rule, &found->recurrences[kind], terms,
                                               found->scale, ctx);
        } else if (kind == TALUS_SEQ_ALGEBRAIC) {
            status = talus_seq_find_equation(rule, &found->root, terms, found->scale,
                                             guess->series_zeros, ctx);
        } else if (!guess->found) { /* else it could only restate the simpler rule */
            status = talus_seq_find_recurrence(rule, &found->recurrences[kind], terms,
                                               kind, ctx);
        }
        if (rule->formula) {
            rule->confirmed = terms->count - rule->fitted;
            if (!guess->found || (guess->best == TALUS_SEQ_POLYNOMIAL_RECURRENCE &&
                                  rule->fitted < guess->rules[guess->best].fitted)) {
                guess->best = kind;
            }
            guess->found = true;
        }
    }
    return status;
}

/* A recurrence gets past a mistyped term by multiplying it by 0. */
static void find_exception(talus_seq_guess *guess, const talus_seq_recurrence *recurrence,
                           const talus_seq_terms *terms)
{
    mpz_t factor;
    mpz_init(factor);
    for (size_t i = talus_seq_leading_zeros(terms) + recurrence->order;
         i < terms->count && !guess->has_exception; i++) {
        guess->exception = terms->first_index + (int64_t)i;
        talus_seq_recurrence_at(factor, recurrence, recurrence->order, guess->exception);
        guess->has_exception = mpz_sgn(factor) == 0;
    }
    mpz_clear(factor);
}

static talus_status extend(talus_seq_guess *guess, const models *found,
                           const talus_seq_terms *terms, size_t wanted, talus_ctx *ctx)
{
    const size_t for_growth =
        TERMS_FOR_GROWTH - talus_seq_least(TERMS_FOR_GROWTH, terms->count);
    guess->next_room = wanted > for_growth ? wanted : for_growth;
    guess->next_numerators = talus_integers_new(guess->next_room);
    guess->next_denominators = talus_integers_new(guess->next_room);
    if (!guess->next_numerators || !guess->next_denominators) {
        return talus_fail_memory(ctx, "the next terms");
    }
    if (guess->best == TALUS_SEQ_ALGEBRAIC) {
        return talus_seq_root_extend(guess, &found->root, ctx);
    }
    const talus_seq_recurrence *recurrence = &found->recurrences[guess->best];
    find_exception(guess, recurrence, terms);
    return talus_seq_recurrence_extend(guess, recurrence, terms, wanted, ctx);
}

static void divide_next(talus_seq_guess *guess, mpz_srcptr scale)
{
    mpz_t common;
    mpz_init(common);
    for (size_t i = 0; i < guess->next_count && mpz_cmp_ui(scale, 1) != 0; i++) {
        mpz_gcd(common, guess->next_numerators + i, scale);
        mpz_divexact(guess->next_numerators + i, guess->next_numerators + i, common);
        mpz_divexact(common, scale, common);
        mpz_mul(guess->next_denominators + i, guess->next_denominators + i, common);
    }
    mpz_clear(common);
}

talus_status talus_seq_guess_growth(talus_seq_guess *guess, const talus_seq_terms *terms,
                                    mpz_srcptr scale, talus_ctx *ctx)
{
    if (guess->found && guess->best == TALUS_SEQ_POLYNOMIAL) {
        guess->growth = (talus_seq_growth){
            .is_known = talus_seq_leading_zeros(terms) < terms->count,
            .base = 1,
            .exponent = (double)guess->rules[TALUS_SEQ_POLYNOMIAL].degree,
        };
        return TALUS_OK;
    }
    const size_t count = terms->count + guess->next_count;
    double *logs = calloc(count + 1, sizeof *logs);
    if (!logs) {
        return talus_fail_memory(ctx, "the growth");
    }
    for (size_t i = 0; i < terms->count; i++) {
        logs[i] = talus_integer_log(terms->values + i) - talus_integer_log(scale);
    }
    for (size_t i = 0; i < guess->next_count; i++) {
        logs[terms->count + i] = talus_integer_log(guess->next_numerators + i) -
                                 talus_integer_log(guess->next_denominators + i);
    }
    guess->growth = talus_seq_estimate_growth(logs, count, terms->first_index);
    free(logs);
    return TALUS_OK;
}

talus_status talus_seq_guess_scaled(talus_seq_guess *guess, talus_seq_recurrence *best,
                                    const talus_seq_terms *terms, mpz_srcptr scale,
                                    size_t extension, talus_ctx *ctx)
{
    if (extension > TALUS_SEQ_MAX_EXTENSION || terms->count > TALUS_SEQ_MAX_TERMS ||
        terms->first_index > TALUS_SEQ_MAX_INDEX ||
        terms->first_index < -TALUS_SEQ_MAX_INDEX) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "a guess takes at most %s terms, numbered from at most %s, and "
                          "adds at most %s",
                          talus_count_format(TALUS_SEQ_MAX_TERMS).text,
                          talus_count_format(TALUS_SEQ_MAX_INDEX).text,
                          talus_count_format(TALUS_SEQ_MAX_EXTENSION).text);
    }
    const bool starts_early =
        terms->first_index >= 0 && terms->first_index <= LATEST_SERIES_START;
    talus_seq_guess made = {.series_zeros =
                                starts_early ? (size_t)terms->first_index : 0};
    models found = {.scale = scale};
    talus_status status = search(&made, &found, terms, ctx);
    if (status == TALUS_OK && made.found) {
        status = extend(&made, &found, terms, extension, ctx);
    }
    divide_next(&made, scale);
    TALUS_THEN(status, talus_seq_guess_growth(&made, terms, scale, ctx));
    if (status == TALUS_OK && made.found && made.best != TALUS_SEQ_ALGEBRAIC) {
        *best = found.recurrences[made.best];
        found.recurrences[made.best] = (talus_seq_recurrence){0};
    }
    made.next_count = talus_seq_least(made.next_count, extension);
    for (size_t i = 0; i < TALUS_COUNT(found.recurrences); i++) {
        talus_seq_recurrence_clear(&found.recurrences[i]);
    }
    talus_seq_root_clear(&found.root);
    if (status == TALUS_OK) {
        *guess = made;
    } else {
        talus_seq_guess_clear(&made);
    }
    return status;
}

talus_status talus_seq_guess_init(talus_seq_guess *guess, const talus_seq_terms *terms,
                                  size_t extension, talus_ctx *ctx)
{
    talus_seq_recurrence best = {0};
    mpz_t one;
    mpz_init_set_ui(one, 1);
    const talus_status status =
        talus_seq_guess_scaled(guess, &best, terms, one, extension, ctx);
    mpz_clear(one);
    talus_seq_recurrence_clear(&best);
    return status;
}

void talus_seq_guess_clear(talus_seq_guess *guess)
{
    for (size_t kind = 0; kind < TALUS_SEQ_KIND_COUNT; kind++) {
        free(guess->rules[kind].formula);
    }
    talus_integers_free(guess->next_numerators, guess->next_room);
    talus_integers_free(guess->next_denominators, guess->next_room);
    *guess = (talus_seq_guess){0};
}
