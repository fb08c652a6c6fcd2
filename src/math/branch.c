/*
 * Telling the roots of P(x, y) apart. Put y = s + x^k z, where s holds the first k terms,
 * and take the part that is lowest in x: a polynomial in z. By Newton's polygon its
 * degree is the number of roots that begin with s. If that is 1, Hensel's lemma makes
 * the root a power series with rational coefficients.
 */
#include "math/flint_curve.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include <flint/fmpq.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz_vec.h>

#include "base/context.h"
#include "math/integers.h"

enum {
    LONGEST_START = 200
};

/* P(x, s + x^k z) / x^order, as a polynomial in z. */
typedef struct {
    fmpz_poly_struct by_z[TALUS_CURVE_MAX_Y_DEGREE + 1];
    slong height;
    slong order;
} centred_curve;

static slong lowest_power(const fmpz_poly_t poly)
{
    for (slong i = 0; i < poly->length; i++) {
        if (!fmpz_is_zero(poly->coeffs + i)) {
            return i;
        }
    }
    return WORD_MAX;
}

/* `curve` is not 0. */
static void centred_init(centred_curve *centred, const talus_curve *curve,
                         mpz_srcptr terms, size_t start_length)
{
    assert(curve->height <= TALUS_CURVE_MAX_Y_DEGREE + 1);
    fmpz_poly_struct *by_z = centred->by_z;
    centred->height = (slong)curve->height;
    for (size_t j = 0; j < curve->height; j++) {
        fmpz_poly_init(by_z + j);
        talus_poly_set_integers(by_z + j, talus_curve_at(curve, 0, j), curve->width);
    }
    fmpz_poly_t start;
    fmpz_poly_t product;
    fmpz_poly_init(start);
    fmpz_poly_init(product);
    talus_poly_set_integers(start, terms, start_length);
    /* Taylor's shift, by Horner's rule. */
    for (slong i = 0; i < centred->height; i++) {
        for (slong j = centred->height - 2; j >= i; j--) {
            fmpz_poly_mul(product, by_z + j + 1, start);
            fmpz_poly_add(by_z + j, by_z + j, product);
        }
    }
    centred->order = WORD_MAX;
    for (slong j = 0; j < centred->height; j++) {
        if (!fmpz_poly_is_zero(by_z + j)) {
            fmpz_poly_shift_left(by_z + j, by_z + j, j * (slong)start_length);
            centred->order = FLINT_MIN(centred->order, lowest_power(by_z + j));
        }
    }
    for (slong j = 0; j < centred->height; j++) {
        fmpz_poly_shift_right(by_z + j, by_z + j, centred->order);
    }
    fmpz_poly_clear(start);
    fmpz_poly_clear(product);
}

static void centred_clear(centred_curve *centred)
{
    for (slong j = 0; j < centred->height; j++) {
        fmpz_poly_clear(centred->by_z + j);
    }
}

/* Sets `lowest` to the polynomial in z, and returns the power of x beside it. */
static slong lowest_part(fmpz_poly_t lowest, const talus_curve *curve, mpz_srcptr terms,
                         size_t start_length)
{
    centred_curve centred;
    centred_init(&centred, curve, terms, start_length);
    for (slong j = 0; j < centred.height; j++) {
        if (!fmpz_poly_is_zero(centred.by_z + j)) {
            fmpz_poly_set_coeff_fmpz(lowest, j, centred.by_z[j].coeffs);
        }
    }
    centred_clear(&centred);
    return centred.order;
}

void talus_curve_format_lowest(talus_buffer *text, const talus_curve *curve,
                               mpz_srcptr terms, size_t start_length)
{
    fmpz_poly_t lowest;
    fmpz_poly_init(lowest);
    const slong order = lowest_part(lowest, curve, terms, start_length);
    char power[32];
    snprintf(power, sizeof power, "x^%ld", (long)order);
    if (order < 2) {
        power[order] = '\0'; /* "" or "x" */
    }
    talus_poly_format(text, true, lowest, "z", power);
    fmpz_poly_clear(lowest);
}

static slong count_roots(const talus_curve *curve, mpz_srcptr terms, size_t start_length)
{
    fmpz_poly_t lowest;
    fmpz_poly_init(lowest);
    lowest_part(lowest, curve, terms, start_length);
    const slong count = fmpz_poly_degree(lowest);
    fmpz_poly_clear(lowest);
    return count;
}

/* The distinct irreducible factors that involve y. */
typedef struct {
    fmpz_mpoly_ctx_t ring;
    fmpz_mpoly_factor_t all;
    talus_curve curves[TALUS_CURVE_MAX_Y_DEGREE];
    slong places[TALUS_CURVE_MAX_Y_DEGREE]; /* in `all` */
    size_t count;
} factor_list;

static talus_status find_factors(factor_list *factors, const talus_curve *curve,
                                 talus_ctx *ctx)
{
    fmpz_mpoly_t poly;
    fmpz_mpoly_init(poly, factors->ring);
    talus_curve_to_flint(poly, curve, factors->ring);
    talus_status status = TALUS_OK;
    if (!fmpz_mpoly_factor(factors->all, poly, factors->ring)) {
        status = talus_fail(ctx, TALUS_ERR_LIMIT, "the equation is too large to factor");
    }
    fmpz_mpoly_clear(poly, factors->ring);
    for (slong i = 0; status == TALUS_OK && i < factors->all->num; i++) {
        fmpz_mpoly_struct *factor = factors->all->poly + i;
        if (fmpz_mpoly_degree_si(factor, TALUS_VARIABLE_Y, factors->ring) > 0) {
            if (fmpz_sgn(factor->coeffs) < 0) {
                fmpz_mpoly_neg(factor, factor, factors->ring);
            }
            factors->places[factors->count] = i;
            status = talus_curve_from_flint(&factors->curves[factors->count++], factor,
                                            factors->ring, ctx);
        }
    }
    return status;
}

/* Lengthens the start until exactly one root of one factor begins with it. */
static talus_status single_out(size_t *chosen, size_t *start_length,
                               const factor_list *factors, mpz_srcptr terms,
                               size_t term_count, talus_ctx *ctx)
{
    for (size_t length = 0;; length++) {
        slong root_count = 0;
        for (size_t i = 0; i < factors->count; i++) {
            const slong count = count_roots(&factors->curves[i], terms, length);
            root_count += count;
            *chosen = count > 0 ? i : *chosen;
        }
        *start_length = length;
        if (root_count == 0 && length == 0) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "no power series solves the equation");
        }
        if (root_count == 0) {
            return talus_fail(
                ctx, TALUS_ERR_INPUT,
                "no solution of the equation has the given terms up to x^%zu; "
                "the terms start at x^0",
                length - 1);
        }
        if (root_count > 1 && term_count == 0) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "the equation has %ld solutions; choose one by its first "
                              "terms, as in \"y^2 = 1 + 4x; 1, 2\"",
                              (long)root_count);
        }
        if (root_count > 1 && (length == term_count || length == LONGEST_START)) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "%ld solutions of the equation agree up to x^%zu; "
                              "give more terms, up to %d",
                              (long)root_count, length - 1, LONGEST_START);
        }
        const talus_status status = talus_poll(ctx);
        if (root_count == 1 || status != TALUS_OK) {
            return status;
        }
    }
}

static talus_status multiply_others(talus_curve *cofactor, const factor_list *factors,
                                    size_t chosen, talus_ctx *ctx)
{
    fmpz_mpoly_t product;
    fmpz_mpoly_init(product, factors->ring);
    fmpz_mpoly_one(product, factors->ring);
    for (size_t i = 0; i < factors->count; i++) {
        if (i != chosen) {
            fmpz_mpoly_mul(product, product, factors->all->poly + factors->places[i],
                           factors->ring);
        }
    }
    const talus_status status =
        talus_curve_from_flint(cofactor, product, factors->ring, ctx);
    fmpz_mpoly_clear(product, factors->ring);
    return status;
}

talus_status talus_branch_find(talus_branch *branch, const talus_curve *curve,
                               mpz_srcptr terms, size_t term_count, talus_ctx *ctx)
{
    factor_list factors = {0};
    fmpz_mpoly_ctx_init(factors.ring, 2, ORD_LEX);
    fmpz_mpoly_factor_init(factors.all, factors.ring);
    talus_branch found = {0};
    size_t chosen = 0;
    talus_status status = find_factors(&factors, curve, ctx);
    TALUS_THEN(status, single_out(&chosen, &found.start_length, &factors, terms,
                                  term_count, ctx));
    TALUS_THEN(status, multiply_others(&found.cofactor, &factors, chosen, ctx));
    if (status == TALUS_OK) {
        found.minimal = factors.curves[chosen];
        factors.curves[chosen] = (talus_curve){0};
        *branch = found;
    }
    for (size_t i = 0; i < factors.count; i++) {
        talus_curve_clear(&factors.curves[i]);
    }
    fmpz_mpoly_factor_clear(factors.all, factors.ring);
    fmpz_mpoly_ctx_clear(factors.ring);
    return status;
}

void talus_branch_clear(talus_branch *branch)
{
    talus_curve_clear(&branch->minimal);
    talus_curve_clear(&branch->cofactor);
}

/* Takes z from half of `precision` right terms to all. The slope is not 0 at x = 0. */
static void newton_step(fmpq_poly_t z, const centred_curve *centred, slong precision)
{
    fmpq_poly_t value;
    fmpq_poly_t slope;
    fmpq_poly_t coefficient;
    fmpq_poly_init(value);
    fmpq_poly_init(slope);
    fmpq_poly_init(coefficient);
    for (slong j = centred->height - 1; j >= 0; j--) {
        fmpq_poly_mullow(slope, slope, z, precision);
        fmpq_poly_add(slope, slope, value);
        fmpq_poly_mullow(value, value, z, precision);
        fmpq_poly_set_fmpz_poly(coefficient, centred->by_z + j);
        fmpq_poly_add_series(value, value, coefficient, precision);
    }
    const slong known = precision / 2;
    fmpq_poly_shift_right(value, value, known);
    fmpq_poly_div_series(coefficient, value, slope, precision - known);
    fmpq_poly_shift_left(coefficient, coefficient, known);
    fmpq_poly_sub(z, z, coefficient);
    fmpq_poly_clear(value);
    fmpq_poly_clear(slope);
    fmpq_poly_clear(coefficient);
}

/* A step doubles both the length and the digits, and multiplying needs room besides. */
static double bytes_for_step(const fmpq_poly_t z, slong precision)
{
    const double bits = (double)fmpz_bits(fmpq_poly_denref(z)) +
                        (double)llabs(_fmpz_vec_max_bits(z->coeffs, z->length));
    return 8 * bits * (double)precision;
}

talus_status talus_branch_expand(mpz_ptr numerators, mpz_ptr denominators, size_t count,
                                 const talus_branch *branch, mpz_srcptr terms,
                                 talus_ctx *ctx)
{
    const size_t start_length = FLINT_MIN(branch->start_length, count);
    const slong wanted = (slong)(count - start_length);
    centred_curve centred;
    centred_init(&centred, &branch->minimal, terms, branch->start_length);
    fmpq_poly_t z;
    fmpq_poly_init(z);
    talus_status status = TALUS_OK;
    /* The precisions are `wanted` halved again and again, rounded up: 1, 2, ... */
    for (int halvings = wanted > 0 ? (int)FLINT_BIT_COUNT((ulong)wanted - 1) : -1;
         halvings >= 0 && status == TALUS_OK; halvings--) {
        const slong precision = ((wanted - 1) >> halvings) + 1;
        status = talus_check_memory(bytes_for_step(z, precision), "the series", ctx);
        if (status == TALUS_OK) {
            newton_step(z, &centred, precision);
            status = talus_poll(ctx);
        }
    }
    fmpq_t value;
    fmpq_init(value);
    for (size_t n = 0; n < count && status == TALUS_OK; n++) {
        if (n < start_length) {
            mpz_set(numerators + n, terms + n);
            mpz_set_ui(denominators + n, 1);
        } else {
            fmpq_poly_get_coeff_fmpq(value, z, (slong)(n - start_length));
            fmpz_get_mpz(numerators + n, fmpq_numref(value));
            fmpz_get_mpz(denominators + n, fmpq_denref(value));
        }
    }
    fmpq_clear(value);
    fmpq_poly_clear(z);
    centred_clear(&centred);
    return status;
}

talus_status talus_branch_count_agreeing(size_t *agreeing, const talus_branch *branch,
                                         mpz_srcptr terms, size_t count, talus_ctx *ctx)
{
    /* In stages, as a wrong root can have far longer coefficients than the terms. */
    talus_status status = TALUS_OK;
    size_t place = 0;
    for (size_t length = 0; status == TALUS_OK && place == length && length < count;) {
        length = FLINT_MIN(count, 2 * length + 64);
        mpz_ptr values = talus_integers_new(2 * length);
        status = values ? talus_branch_expand(values, values + length, length, branch,
                                              terms, ctx)
                        : talus_fail_memory(ctx, "the series");
        while (status == TALUS_OK && place < length &&
               mpz_cmp(values + place, terms + place) == 0 &&
               mpz_cmp_ui(values + length + place, 1) == 0) {
            place++;
        }
        talus_integers_free(values, 2 * length);
    }
    *agreeing = place;
    return status;
}
