/*
 * Each series is the only root of an irreducible polynomial with its first few terms. So
 * two series are equal exactly when the polynomials are, and those terms.
 */
#include "engines/seq/series.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "math/integers.h"

typedef struct {
    talus_seq_proof proof;
    talus_buffer claim;
    talus_buffer formula;
    bool failed;
} writer;

static char *take(writer *out, talus_buffer *text)
{
    char *taken = talus_buffer_take(text);
    out->failed |= !taken;
    return taken;
}

static void end_step(writer *out)
{
    assert(out->proof.step_count < TALUS_COUNT(out->proof.steps));
    talus_seq_step *step = &out->proof.steps[out->proof.step_count++];
    step->claim = take(out, &out->claim);
    step->formula =
        out->formula.length || out->formula.failed ? take(out, &out->formula) : NULL;
}

static void add_equation(talus_buffer *text, const talus_curve *curve)
{
    talus_curve_format(text, curve);
    talus_buffer_add_text(text, " = 0");
}

/* "y = 1 + x + x^2*z" */
static void add_substitution(talus_buffer *text, mpz_srcptr terms, size_t start_length)
{
    mpz_t one;
    mpz_init_set_ui(one, 1);
    talus_buffer power = {0};
    talus_buffer_add_text(text, "y = ");
    bool is_empty = true;
    for (size_t i = 0; i <= start_length; i++) {
        talus_buffer_truncate(&power, 0);
        talus_buffer_add_text(&power, i > 0 ? "x" : "");
        if (i > 1) {
            talus_buffer_printf(&power, "^%zu", i);
        }
        talus_buffer_add_text(&power, i < start_length ? "" : i > 0 ? "*z" : "z");
        is_empty =
            talus_polynomial_format(text, is_empty, i < start_length ? terms + i : one, 1,
                                    "x", talus_buffer_text(&power));
    }
    text->failed |= power.failed;
    talus_buffer_clear(&power);
    mpz_clear(one);
}

static void add_lowest_term(writer *out, const talus_curve *curve,
                            const talus_seq_series *series)
{
    add_substitution(&out->claim, series->terms.values, series->branch.start_length);
    talus_curve_format_lowest(&out->formula, curve, series->terms.values,
                              series->branch.start_length);
}

/* From the equations given to the irreducible one. */
static void explain_series(writer *out, const talus_seq_series *series, char name,
                           const char *equation)
{
    talus_buffer_printf(&out->claim, "%c is a power series y that solves:", name);
    talus_buffer_add_text(&out->formula, talus_buffer_text(&series->given));
    end_step(out);
    talus_buffer whole = {0};
    add_equation(&whole, &series->curve);
    if (series->eliminations.length > 0) {
        talus_buffer_printf(&out->claim, "%s That leaves:", series->eliminations.bytes);
        talus_buffer_add_text(&out->formula, talus_buffer_text(&whole));
        end_step(out);
    }
    if (series->branch.cofactor.height > 1) {
        talus_buffer_add_text(&out->claim, "One factor of this is ");
        talus_curve_format(&out->claim, &series->branch.cofactor);
        talus_buffer_printf(&out->claim, ". By its first terms, %c has the form ", name);
        add_lowest_term(out, &series->branch.cofactor, series);
        talus_buffer_printf(
            &out->claim,
            ". Put into the factor, that gives a lowest term in x that is "
            "free of z, so %c is no root of it:",
            name);
        end_step(out);
    }
    if (series->eliminations.length == 0 ||
        strcmp(talus_buffer_text(&whole), equation) != 0) {
        talus_buffer_printf(
            &out->claim,
            "With %sany fractions, powers and factors in x alone cleared, %c "
            "solves the irreducible:",
            series->branch.cofactor.height > 1 ? "that factor and " : "", name);
        talus_buffer_add_text(&out->formula, equation);
        end_step(out);
    }
    out->failed |= whole.failed || series->eliminations.failed;
    talus_buffer_clear(&whole);
}

static void explain_equality(writer *out, const talus_seq_series *shorter)
{
    talus_buffer_add_text(&out->claim,
                          "So A and B solve the same equation, and both have "
                          "the form ");
    add_lowest_term(out, &shorter->branch.minimal, shorter);
    talus_buffer_add_text(&out->claim, " with z a power series. Put into the equation, "
                                       "that gives this lowest term in x:");
    end_step(out);
    talus_buffer_add_text(
        &out->claim, "It has degree 1 in z. So it fixes the first coefficient of z, and "
                     "each higher power of x fixes one more (Hensel's lemma). Only one "
                     "series of that form solves the equation, and A = B.");
    end_step(out);
}

/* Expands both to `count` terms. Leaves `equal` set unless one differs. */
static talus_status compare(writer *out, const talus_seq_series *const series[2],
                            size_t count, talus_ctx *ctx)
{
    mpz_ptr values = talus_integers_new(4 * count);
    talus_status status = values ? TALUS_OK : talus_fail_memory(ctx, "the series");
    for (size_t i = 0; i < 2 && status == TALUS_OK; i++) {
        status =
            talus_branch_expand(values + 2 * i * count, values + (2 * i + 1) * count,
                                count, &series[i]->branch, series[i]->terms.values, ctx);
    }
    talus_seq_proof *proof = &out->proof;
    for (size_t n = 0; n < count && status == TALUS_OK && proof->equal; n++) {
        proof->equal = mpz_cmp(values + n, values + 2 * count + n) == 0 &&
                       mpz_cmp(values + count + n, values + 3 * count + n) == 0;
        for (size_t i = 0; i < 2 && !proof->equal; i++) {
            mpz_srcptr denominator = values + (2 * i + 1) * count + n;
            talus_buffer text = {0};
            talus_integer_format(&text, values + 2 * i * count + n);
            if (mpz_cmp_ui(denominator, 1) != 0) {
                talus_buffer_add_char(&text, '/');
                talus_integer_format(&text, denominator);
            }
            proof->coefficients[i] = take(out, &text);
            proof->first_difference = n;
        }
    }
    talus_integers_free(values, 4 * count);
    return status;
}

static talus_status decide(writer *out, const talus_seq_series *const series[2],
                           talus_ctx *ctx)
{
    talus_seq_proof *proof = &out->proof;
    const bool first_is_shorter =
        series[0]->branch.start_length <= series[1]->branch.start_length;
    const bool share_equation = strcmp(proof->equations[0], proof->equations[1]) == 0;
    size_t count = series[first_is_shorter]->branch.start_length + 1;
    proof->equal = true;
    talus_status status = compare(out, series, count, ctx);
    /* Roots of different irreducible polynomials part by their resultant's degree. */
    while (status == TALUS_OK && proof->equal && !share_equation) {
        count *= 2;
        status = compare(out, series, count, ctx);
    }
    if (status != TALUS_OK || out->failed) {
        return status;
    }
    if (proof->equal) {
        explain_equality(out, series[!first_is_shorter]);
    } else {
        talus_buffer_printf(&out->claim,
                            "Each is the only root of its equation with the terms given. "
                            "Solved term by term, they first differ at x^%zu:",
                            proof->first_difference);
        talus_buffer_printf(&out->formula, "A has %s\nB has %s", proof->coefficients[0],
                            proof->coefficients[1]);
        end_step(out);
    }
    return TALUS_OK;
}

talus_status talus_seq_proof_init(talus_seq_proof *proof, const talus_seq_series *a,
                                  const talus_seq_series *b, talus_ctx *ctx)
{
    const talus_seq_series *const series[2] = {a, b};
    writer out = {0};
    for (size_t i = 0; i < 2 && !out.failed; i++) {
        talus_buffer text = {0};
        add_equation(&text, &series[i]->branch.minimal);
        out.proof.equations[i] = take(&out, &text);
        if (out.proof.equations[i]) {
            explain_series(&out, series[i], "AB"[i], out.proof.equations[i]);
        }
    }
    talus_status status = out.failed ? TALUS_OK : decide(&out, series, ctx);
    if (status == TALUS_OK && out.failed) {
        status = talus_fail_memory(ctx, "the proof");
    }
    if (status == TALUS_OK) {
        *proof = out.proof;
    } else {
        talus_seq_proof_clear(&out.proof);
    }
    return status;
}

void talus_seq_proof_clear(talus_seq_proof *proof)
{
    for (size_t i = 0; i < 2; i++) {
        free(proof->coefficients[i]);
        free(proof->equations[i]);
    }
    for (size_t i = 0; i < proof->step_count; i++) {
        free(proof->steps[i].claim);
        free(proof->steps[i].formula);
    }
    *proof = (talus_seq_proof){0};
}
