/* Polynomials P(x, y) with integer coefficients, and the power series y with P = 0. */
#ifndef TALUS_MATH_CURVE_H
#define TALUS_MATH_CURVE_H

#include <gmp.h>

#include "base/buffer.h"

#define TALUS_CURVE_MAX_X_DEGREE 200
#define TALUS_CURVE_MAX_Y_DEGREE 24

/* Start at {0}. */
typedef struct {
    mpz_ptr coefficients; /* that of x^i y^j is at j * width + i */
    size_t width;         /* more than the degree in x */
    size_t height;        /* more than the degree in y */
} talus_curve;

/* The zero polynomial, with room for those degrees. */
TALUS_MUST_CHECK talus_status talus_curve_init(talus_curve *curve, size_t width,
                                               size_t height, talus_ctx *ctx);
void talus_curve_clear(talus_curve *curve);

static inline mpz_ptr talus_curve_at(const talus_curve *curve, size_t x_power,
                                     size_t y_power)
{
    return curve->coefficients + y_power * curve->width + x_power;
}

/* Adds "x*(x + 2)^2*y^2 - y + 1", which talus_curve_parse reads back. */
void talus_curve_format(talus_buffer *text, const talus_curve *curve);

/*
 * Adds the next term of a sum: its sign, the polynomial in `variable` whose `count`
 * coefficients are given, factored, and then `times` unless that is "". A polynomial of 0
 * adds nothing. Returns whether the sum is still empty.
 */
bool talus_polynomial_format(talus_buffer *text, bool is_empty, mpz_srcptr coefficients,
                             size_t count, const char *variable, const char *times);

/* Whether a formula written here has a sign between terms, outside all brackets. */
bool talus_formula_is_sum(const char *formula);

/*
 * Reads equations, separated by commas or line ends, in x, y and other single letters.
 * Resultants eliminate the others, so every solution y is a root of `curve`. Each
 * elimination adds a line to `steps`.
 */
TALUS_MUST_CHECK talus_status talus_curve_parse(talus_curve *curve, talus_buffer *steps,
                                                const char *text, size_t length,
                                                talus_ctx *ctx);

/*
 * Whether a factor of that curve was found to hold at no solution of the equations. The
 * search is modular and bounded, so it serves to refuse input and is no step of a proof.
 */
TALUS_MUST_CHECK talus_status talus_curve_contradicts(bool *contradicts,
                                                      const talus_curve *factor,
                                                      const char *text, size_t length,
                                                      talus_ctx *ctx);

/* One power series, as the only root of an irreducible polynomial that starts so. */
typedef struct {
    talus_curve minimal;  /* primitive, with its leading coefficient positive */
    talus_curve cofactor; /* the other factors, each once: none has such a root */
    size_t start_length;  /* the fewest terms that single the root out */
} talus_branch;

/*
 * Finds the root of `curve` that begins with `terms`, using as few as will do; the rest
 * are not looked at. INPUT if no root begins so, or several do.
 */
TALUS_MUST_CHECK talus_status talus_branch_find(talus_branch *branch,
                                                const talus_curve *curve,
                                                mpz_srcptr terms, size_t term_count,
                                                talus_ctx *ctx);
void talus_branch_clear(talus_branch *branch);

/*
 * With s the polynomial of the first `start_length` terms, adds the term of
 * P(x, s + x^start_length z) that is lowest in x, such as "(z - 2)*x^3". Its degree in z
 * is the number of roots of P that begin with those terms.
 */
void talus_curve_format_lowest(talus_buffer *text, const talus_curve *curve,
                               mpz_srcptr terms, size_t start_length);

/* Sets the first `count` coefficients of the root, by Newton's method. */
TALUS_MUST_CHECK talus_status talus_branch_expand(mpz_ptr numerators,
                                                  mpz_ptr denominators, size_t count,
                                                  const talus_branch *branch,
                                                  mpz_srcptr terms, talus_ctx *ctx);

/* Sets `agreeing` to the number of terms before the first that is not the root's. */
TALUS_MUST_CHECK talus_status talus_branch_count_agreeing(size_t *agreeing,
                                                          const talus_branch *branch,
                                                          mpz_srcptr terms, size_t count,
                                                          talus_ctx *ctx);

#endif
