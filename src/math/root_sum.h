/* The solution of a linear recurrence with constant coefficients, by its roots. Exact. */
#ifndef TALUS_MATH_ROOT_SUM_H
#define TALUS_MATH_ROOT_SUM_H

#include <gmp.h>
#include <talus/base.h>

#define TALUS_ROOT_SUM_MAX_ORDER 24
#define TALUS_ROOT_SUM_MAX_START 1000

/* The sum, over the roots r of an irreducible polynomial, of c(k, j) n^k r^(n + j). */
typedef struct {
    mpz_ptr polynomial; /* from the constant up; the last is positive */
    size_t degree;
    size_t multiplicity;  /* k is below this, and j below the degree */
    mpq_ptr coefficients; /* c(k, j) is at j * multiplicity + k */
} talus_root_part;

/* Start at {0}. */
typedef struct {
    talus_root_part parts[TALUS_ROOT_SUM_MAX_ORDER];
    size_t count;
} talus_root_sum;

/*
 * `polynomial` is the recurrence's, of degree `order` and with a constant that is not 0.
 * `terms` holds `order` of them, from n = `start`. Clear the sum whatever the status.
 */
TALUS_MUST_CHECK talus_status talus_root_sum_solve(talus_root_sum *sum,
                                                   mpz_srcptr polynomial, size_t order,
                                                   mpq_srcptr terms, unsigned start,
                                                   talus_ctx *ctx);
void talus_root_sum_clear(talus_root_sum *sum);

#endif
