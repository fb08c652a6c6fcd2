/* A polynomial of degree d is a sequence whose differences of order d + 1 vanish. */
#include "engines/seq/guess.h"

#include "base/context.h"
#include "math/integers.h"

enum {
    HIGHEST_DEGREE = 100
};

static talus_status set_differences(talus_seq_recurrence *recurrence, size_t order,
                                    talus_ctx *ctx)
{
    const talus_status status = talus_seq_recurrence_init(recurrence, order, 0, ctx);
    for (size_t j = 0; status == TALUS_OK && j <= order; j++) {
        mpz_bin_uiui(recurrence->weights + j, order, j);
        mpz_mul_si(recurrence->weights + j, recurrence->weights + j, j % 2 ? -1 : 1);
    }
    return status;
}

/* Newton's formula from the first differences of each order, by Horner's rule. */
static void format_polynomial(talus_buffer *text, mpz_srcptr differences, size_t degree,
                              int64_t first_index, mpz_srcptr scale)
{
    mpz_ptr coefficients = talus_integers_new(degree + 1);
    if (!coefficients) {
        text->failed = true;
        return;
    }
    mpz_t denominator;
    mpz_t common;
    mpz_init_set_ui(denominator, 1);
    mpz_set(coefficients, differences + degree);
    for (size_t k = degree; k-- > 0;) {
        for (size_t i = degree + 1; i-- > 0;) {
            mpz_mul_si(coefficients + i, coefficients + i,
                       (int32_t)(-first_index - (int64_t)k));
            if (i > 0) {
                mpz_add(coefficients + i, coefficients + i, coefficients + i - 1);
            }
        }
        mpz_mul_ui(denominator, denominator, k + 1);
        mpz_addmul(coefficients, differences + k, denominator);
    }
    mpz_mul(denominator, denominator, scale);
    mpz_init_set(common, denominator);
    for (size_t i = 0; i <= degree; i++) {
        mpz_gcd(common, common, coefficients + i);
    }
    for (size_t i = 0; i <= degree; i++) {
        mpz_divexact(coefficients + i, coefficients + i, common);
    }
    mpz_divexact(denominator, denominator, common);

    talus_buffer above = {0};
    if (talus_polynomial_format(&above, true, coefficients, degree + 1, "n", "")) {
        talus_buffer_add_text(&above, "0");
    }
    const bool divides = mpz_cmp_ui(denominator, 1) != 0;
    const bool needs_brackets =
        divides && talus_formula_is_sum(talus_buffer_text(&above));
    talus_buffer_printf(text, "a(n) = %s%s%s%s", needs_brackets ? "(" : "",
                        talus_buffer_text(&above), needs_brackets ? ")" : "",
                        divides ? "/" : "");
    if (divides) {
        talus_integer_format(text, denominator);
    }
    text->failed |= above.failed;
    talus_buffer_clear(&above);
    mpz_clears(denominator, common, NULL);
    talus_integers_free(coefficients, degree + 1);
}

/* Leaves the first difference of order k at k. Returns the degree, or `tried` if none. */
static size_t take_differences(mpz_ptr values, size_t count, size_t tried)
{
    for (size_t degree = 0; degree < tried; degree++) {
        bool all_vanish = true;
        for (size_t i = count - 1; i > degree; i--) {
            mpz_sub(values + i, values + i, values + i - 1);
            all_vanish &= mpz_sgn(values + i) == 0;
        }
        if (all_vanish) {
            return degree;
        }
    }
    return tried;
}

talus_status talus_seq_find_polynomial(talus_seq_rule *rule,
                                       talus_seq_recurrence *recurrence,
                                       const talus_seq_terms *terms, mpz_srcptr scale,
                                       talus_ctx *ctx)
{
    const size_t count =
        talus_seq_least(terms->count, HIGHEST_DEGREE + 1 + TALUS_SEQ_SPARE_FOR_SIMPLE);
    if (count <= TALUS_SEQ_SPARE_FOR_SIMPLE) {
        return TALUS_OK;
    }
    mpz_ptr values = talus_integers_new(count);
    if (!values) {
        return talus_fail_memory(ctx, "the differences");
    }
    for (size_t i = 0; i < count; i++) {
        mpz_set(values + i, terms->values + i);
    }
    rule->ruled_out[0] = count - TALUS_SEQ_SPARE_FOR_SIMPLE;
    const size_t degree = take_differences(values, count, rule->ruled_out[0]);
    talus_status status = TALUS_OK;
    if (degree < rule->ruled_out[0]) {
        status = set_differences(recurrence, degree + 1, ctx);
        if (status == TALUS_OK && talus_seq_recurrence_holds(recurrence, terms, 0)) {
            talus_buffer text = {0};
            format_polynomial(&text, values, degree, terms->first_index, scale);
            rule->degree = rule->ruled_out[0] = degree;
            rule->fitted = degree + 1;
            status = talus_seq_rule_name(rule, &text, ctx);
        }
    }
    talus_integers_free(values, count);
    return status;
}
