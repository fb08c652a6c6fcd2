/* Storing, converting and writing polynomials. */
#include "math/flint_curve.h"

#include <stdio.h>

#include <flint/fmpz_poly_factor.h>

#include "base/context.h"
#include "math/integers.h"

/* Past this degree, factors are seldom easier to read than terms. */
enum {
    HIGHEST_FACTORED_DEGREE = 16
};

talus_status talus_curve_init(talus_curve *curve, size_t width, size_t height,
                              talus_ctx *ctx)
{
    mpz_ptr coefficients = talus_integers_new(width * height);
    if (!coefficients) {
        return talus_fail_memory(ctx, "a polynomial");
    }
    *curve = (talus_curve){coefficients, width, height};
    return TALUS_OK;
}

void talus_curve_clear(talus_curve *curve)
{
    talus_integers_free(curve->coefficients, curve->width * curve->height);
    *curve = (talus_curve){0};
}

void talus_poly_set_integers(fmpz_poly_t poly, mpz_srcptr coefficients, size_t count)
{
    fmpz_t value;
    fmpz_init(value);
    fmpz_poly_zero(poly);
    for (size_t i = count; i-- > 0;) {
        fmpz_set_mpz(value, coefficients + i);
        fmpz_poly_set_coeff_fmpz(poly, (slong)i, value);
    }
    fmpz_clear(value);
}

talus_status talus_curve_from_flint(talus_curve *curve, const fmpz_mpoly_t poly,
                                    const fmpz_mpoly_ctx_t ring, talus_ctx *ctx)
{
    const talus_status status = talus_curve_init(
        curve, (size_t)(fmpz_mpoly_degree_si(poly, TALUS_VARIABLE_X, ring) + 1),
        (size_t)(fmpz_mpoly_degree_si(poly, TALUS_VARIABLE_Y, ring) + 1), ctx);
    for (slong i = 0; status == TALUS_OK && i < fmpz_mpoly_length(poly, ring); i++) {
        ulong powers[TALUS_MOST_VARIABLES];
        fmpz_mpoly_get_term_exp_ui(powers, poly, i, ring);
        fmpz_get_mpz(
            talus_curve_at(curve, powers[TALUS_VARIABLE_X], powers[TALUS_VARIABLE_Y]),
            poly->coeffs + i);
    }
    return status;
}

void talus_curve_to_flint(fmpz_mpoly_t poly, const talus_curve *curve,
                          const fmpz_mpoly_ctx_t ring)
{
    fmpz_t value;
    fmpz_init(value);
    fmpz_mpoly_zero(poly, ring);
    for (size_t j = curve->height; j-- > 0;) {
        for (size_t i = curve->width; i-- > 0;) {
            const ulong powers[TALUS_MOST_VARIABLES] = {
                [TALUS_VARIABLE_Y] = j, [TALUS_VARIABLE_X] = i};
            fmpz_set_mpz(value, talus_curve_at(curve, i, j));
            fmpz_mpoly_set_coeff_fmpz_ui(poly, value, powers, ring);
        }
    }
    fmpz_clear(value);
}

static void add_sign(talus_buffer *text, bool is_first, const fmpz_t value)
{
    const bool is_negative = fmpz_sgn(value) < 0;
    if (is_first) {
        talus_buffer_add_text(text, is_negative ? "-" : "");
    } else {
        talus_buffer_add_text(text, is_negative ? " - " : " + ");
    }
}

static void add_magnitude(talus_buffer *text, const fmpz_t value)
{
    char *digits = fmpz_get_str(NULL, 10, value);
    talus_buffer_add_text(text, digits + (digits[0] == '-'));
    flint_free(digits);
}

static void add_exponent(talus_buffer *text, slong exponent)
{
    if (exponent > 1) {
        talus_buffer_printf(text, "^%ld", (long)exponent);
    }
}

static void add_terms(talus_buffer *text, const fmpz_poly_t poly, const char *variable)
{
    for (slong i = fmpz_poly_degree(poly); i >= 0; i--) {
        const fmpz *value = poly->coeffs + i;
        if (fmpz_is_zero(value)) {
            continue;
        }
        add_sign(text, i == fmpz_poly_degree(poly), value);
        if (i == 0 || !fmpz_is_pm1(value)) {
            add_magnitude(text, value);
            talus_buffer_add_text(text, i > 0 ? "*" : "");
        }
        talus_buffer_add_text(text, i > 0 ? variable : "");
        add_exponent(text, i);
    }
}

/* By degree, then by coefficients, so that every version of FLINT prints alike. */
static bool comes_before(const fmpz_poly_t a, const fmpz_poly_t b)
{
    if (a->length != b->length) {
        return a->length < b->length;
    }
    for (slong i = a->length - 1; i >= 0; i--) {
        if (!fmpz_equal(a->coeffs + i, b->coeffs + i)) {
            const int larger = fmpz_cmpabs(a->coeffs + i, b->coeffs + i);
            return larger != 0 ? larger < 0 : fmpz_sgn(a->coeffs + i) < 0;
        }
    }
    return false;
}

static void find_factors(fmpz_poly_factor_t factors, const fmpz_poly_t poly)
{
    if (fmpz_poly_degree(poly) > HIGHEST_FACTORED_DEGREE) {
        fmpz_poly_t primitive;
        fmpz_poly_init(primitive);
        fmpz_poly_primitive_part(primitive, poly);
        fmpz_divexact(&factors->c, fmpz_poly_lead(poly), fmpz_poly_lead(primitive));
        fmpz_poly_factor_insert(factors, primitive, 1);
        fmpz_poly_clear(primitive);
        return;
    }
    fmpz_poly_factor(factors, poly);
    for (slong i = 1; i < factors->num; i++) {
        for (slong j = i; j > 0 && comes_before(factors->p + j, factors->p + j - 1);
             j--) {
            const slong exponent = factors->exp[j];
            factors->exp[j] = factors->exp[j - 1];
            factors->exp[j - 1] = exponent;
            fmpz_poly_swap(factors->p + j, factors->p + j - 1);
        }
    }
}

bool talus_poly_format(talus_buffer *text, bool is_empty, const fmpz_poly_t poly,
                       const char *variable, const char *times)
{
    if (fmpz_poly_is_zero(poly)) {
        return is_empty;
    }
    fmpz_poly_factor_t factors;
    fmpz_poly_factor_init(factors);
    find_factors(factors, poly);
    add_sign(text, is_empty, &factors->c);
    const char *joint = "";
    if (!fmpz_is_pm1(&factors->c) || (factors->num == 0 && !*times)) {
        add_magnitude(text, &factors->c);
        joint = "*";
    }
    const bool stands_alone =
        fmpz_is_one(&factors->c) && factors->num == 1 && factors->exp[0] == 1 && !*times;
    for (slong i = 0; i < factors->num; i++) {
        const fmpz_poly_struct *factor = factors->p + i;
        const bool is_bare =
            stands_alone || (factor->length == 2 && fmpz_is_zero(factor->coeffs));
        talus_buffer_printf(text, "%s%s", joint, is_bare ? "" : "(");
        add_terms(text, factor, variable);
        talus_buffer_add_text(text, is_bare ? "" : ")");
        add_exponent(text, factors->exp[i]);
        joint = "*";
    }
    talus_buffer_printf(text, "%s%s", *times ? joint : "", times);
    fmpz_poly_factor_clear(factors);
    return false;
}

bool talus_polynomial_format(talus_buffer *text, bool is_empty, mpz_srcptr coefficients,
                             size_t count, const char *variable, const char *times)
{
    fmpz_poly_t poly;
    fmpz_poly_init(poly);
    talus_poly_set_integers(poly, coefficients, count);
    is_empty = talus_poly_format(text, is_empty, poly, variable, times);
    fmpz_poly_clear(poly);
    return is_empty;
}

bool talus_formula_is_sum(const char *formula)
{
    int depth = 0;
    for (; *formula && (*formula != ' ' || depth > 0); formula++) {
        depth += (*formula == '(') - (*formula == ')');
    }
    return *formula == ' ';
}

void talus_curve_format(talus_buffer *text, const talus_curve *curve)
{
    bool is_empty = true;
    for (size_t j = curve->height; j-- > 0;) {
        char power[24];
        snprintf(power, sizeof power, "y^%zu", j);
        if (j < 2) {
            power[j] = '\0'; /* "" or "y" */
        }
        is_empty = talus_polynomial_format(text, is_empty, talus_curve_at(curve, 0, j),
                                           curve->width, "x", power);
    }
    talus_buffer_add_text(text, is_empty ? "0" : "");
}
