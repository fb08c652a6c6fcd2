/* Checking, writing and running a linear recurrence. */
#include "engines/seq/guess.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/text.h"
#include "math/integers.h"

static const double most_bytes_wanted = 2e8;
static const double most_bytes_unasked = 2e6;

talus_status talus_seq_recurrence_init(talus_seq_recurrence *recurrence, size_t order,
                                       size_t degree, talus_ctx *ctx)
{
    mpz_ptr weights = talus_integers_new((order + 1) * (degree + 1));
    if (!weights) {
        return talus_fail_memory(ctx, "a recurrence");
    }
    *recurrence = (talus_seq_recurrence){weights, order, degree};
    return TALUS_OK;
}

void talus_seq_recurrence_clear(talus_seq_recurrence *recurrence)
{
    talus_integers_free(recurrence->weights,
                        (recurrence->order + 1) * (recurrence->degree + 1));
    *recurrence = (talus_seq_recurrence){0};
}

static mpz_srcptr weight(const talus_seq_recurrence *recurrence, size_t j, size_t power)
{
    return recurrence->weights + power * (recurrence->order + 1) + j;
}

void talus_seq_recurrence_at(mpz_t value, const talus_seq_recurrence *recurrence,
                             size_t j, int64_t n)
{
    mpz_set_ui(value, 0);
    for (size_t power = recurrence->degree + 1; power-- > 0;) {
        mpz_mul_si(value, value, (int32_t)n);
        mpz_add(value, value, weight(recurrence, j, power));
    }
}

bool talus_seq_recurrence_holds(const talus_seq_recurrence *recurrence,
                                const talus_seq_terms *terms, size_t start)
{
    mpz_t sum;
    mpz_t factor;
    mpz_inits(sum, factor, NULL);
    for (size_t i = start + recurrence->order; i < terms->count && mpz_sgn(sum) == 0;
         i++) {
        for (size_t j = 0; j <= recurrence->order; j++) {
            talus_seq_recurrence_at(factor, recurrence, j,
                                    terms->first_index + (int64_t)i);
            mpz_addmul(sum, factor, terms->values + i - recurrence->order + j);
        }
    }
    const bool holds = mpz_sgn(sum) == 0;
    mpz_clears(sum, factor, NULL);
    return holds;
}

void talus_seq_recurrence_format(talus_buffer *text,
                                 const talus_seq_recurrence *recurrence, int64_t from)
{
    const size_t count = recurrence->degree + 1;
    mpz_ptr coefficients = talus_integers_new(count);
    if (!coefficients) {
        text->failed = true;
        return;
    }
    int sign = 0; /* of the leading coefficient beside a(n) */
    for (size_t power = count; sign == 0 && power-- > 0;) {
        sign = mpz_sgn(weight(recurrence, recurrence->order, power));
    }
    bool is_empty = true;
    for (size_t back = 0; back <= recurrence->order; back++) {
        for (size_t power = 0; power < count; power++) {
            mpz_mul_si(coefficients + power,
                       weight(recurrence, recurrence->order - back, power),
                       back == 0 ? sign : -sign);
        }
        if (back == 0) {
            talus_polynomial_format(text, true, coefficients, count, "n", "a(n)");
            talus_buffer_add_text(text, " = ");
        } else {
            char term[32];
            snprintf(term, sizeof term, "a(n-%zu)", back);
            is_empty =
                talus_polynomial_format(text, is_empty, coefficients, count, "n", term);
        }
    }
    talus_buffer_printf(text, "%s for n >= %" PRId64, is_empty ? "0" : "", from);
    talus_integers_free(coefficients, count);
}

static void load_term(mpq_t term, const talus_seq_guess *guess,
                      const talus_seq_terms *terms, size_t place)
{
    if (place < terms->count) {
        mpq_set_z(term, terms->values + place);
    } else {
        mpq_set_num(term, guess->next_numerators + place - terms->count);
        mpq_set_den(term, guess->next_denominators + place - terms->count);
    }
}

/* False if the coefficient of that term is 0. */
static bool add_next_term(talus_seq_guess *guess, const talus_seq_recurrence *recurrence,
                          const talus_seq_terms *terms)
{
    const size_t place = terms->count + guess->next_count;
    const int64_t n = terms->first_index + (int64_t)place;
    mpq_t sum;
    mpq_t term;
    mpq_t factor;
    mpq_inits(sum, term, factor, NULL);
    for (size_t j = 0; j < recurrence->order; j++) {
        talus_seq_recurrence_at(mpq_numref(factor), recurrence, j, n);
        load_term(term, guess, terms, place - recurrence->order + j);
        mpq_mul(term, term, factor);
        mpq_sub(sum, sum, term);
    }
    talus_seq_recurrence_at(mpq_numref(factor), recurrence, recurrence->order, n);
    const bool is_determined = mpq_sgn(factor) != 0;
    if (is_determined) {
        mpq_div(sum, sum, factor);
        mpq_get_num(guess->next_numerators + guess->next_count, sum);
        mpq_get_den(guess->next_denominators + guess->next_count++, sum);
    }
    mpq_clears(sum, term, factor, NULL);
    return is_determined;
}

talus_status talus_seq_recurrence_extend(talus_seq_guess *guess,
                                         const talus_seq_recurrence *recurrence,
                                         const talus_seq_terms *terms, size_t wanted,
                                         talus_ctx *ctx)
{
    double bytes = 0;
    talus_status status = TALUS_OK;
    while (status == TALUS_OK && guess->next_count < guess->next_room &&
           (guess->next_count < wanted || bytes < most_bytes_unasked) &&
           add_next_term(guess, recurrence, terms)) {
        const size_t last = guess->next_count - 1;
        bytes +=
            (double)(sizeof(mp_limb_t) * (mpz_size(guess->next_numerators + last) +
                                          mpz_size(guess->next_denominators + last)));
        if (bytes > most_bytes_wanted) {
            return talus_fail(ctx, TALUS_ERR_LIMIT,
                              "the next terms pass the limit of %s; ask for at most %zu",
                              talus_bytes_format(most_bytes_wanted).text, last);
        }
        /* Their digits take more room again. */
        status = talus_check_memory(6 * bytes, "the next terms", ctx);
        status = status == TALUS_OK ? talus_poll(ctx) : status;
    }
    return status;
}
