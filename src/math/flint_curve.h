/* Curves in FLINT's terms, for the files that compute with them. */
#ifndef TALUS_MATH_FLINT_CURVE_H
#define TALUS_MATH_FLINT_CURVE_H

#include "math/curve.h"

#include <flint/fmpz.h>
#include <flint/fmpz_mpoly.h>
#include <flint/fmpz_mpoly_factor.h>
#include <flint/fmpz_poly.h>

/* The variables of every ring here. With y first, leading terms are highest in y. */
enum {
    TALUS_VARIABLE_Y,
    TALUS_VARIABLE_X,
    TALUS_MOST_VARIABLES = 12
};

void talus_poly_set_integers(fmpz_poly_t poly, mpz_srcptr coefficients, size_t count);

/* `poly` has no variable but x and y. */
TALUS_MUST_CHECK talus_status talus_curve_from_flint(talus_curve *curve,
                                                     const fmpz_mpoly_t poly,
                                                     const fmpz_mpoly_ctx_t ring,
                                                     talus_ctx *ctx);
void talus_curve_to_flint(fmpz_mpoly_t poly, const talus_curve *curve,
                          const fmpz_mpoly_ctx_t ring);

/* As talus_polynomial_format. */
bool talus_poly_format(talus_buffer *text, bool is_empty, const fmpz_poly_t poly,
                       const char *variable, const char *times);

/* Polynomials that are all 0. */
typedef struct {
    fmpz_mpoly_ctx_t ring;
    fmpz_mpoly_struct equations[TALUS_MOST_VARIABLES];
    fmpz_mpoly_struct denominators[TALUS_MOST_VARIABLES]; /* cleared from each, as read */
    size_t count;
    char letters[TALUS_MOST_VARIABLES + 1]; /* the names of the variables in use */
} talus_equations;

void talus_equations_init(talus_equations *equations);
void talus_equations_clear(talus_equations *equations);

/* Adds the equations in `text`, with their denominators cleared. */
TALUS_MUST_CHECK talus_status talus_equations_read(talus_equations *equations,
                                                   const char *text, size_t length,
                                                   talus_ctx *ctx);

/* LIMIT unless a polynomial of these degrees, one for each variable, is small enough. */
TALUS_MUST_CHECK talus_status talus_check_degrees(const slong *degrees, talus_ctx *ctx);

#endif
