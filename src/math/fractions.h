/* Arrays of big fractions. Element i of `values` is `values + i`. */
#ifndef TALUS_MATH_FRACTIONS_H
#define TALUS_MATH_FRACTIONS_H

#include <gmp.h>
#include <stddef.h>

/* `count` zeros; NULL without memory. */
mpq_ptr talus_fractions_new(size_t count);

void talus_fractions_free(mpq_ptr values, size_t count);

/* Sets `common` to their least common denominator, and `numerators` to those over it. */
void talus_fractions_clear_denominators(mpz_ptr numerators, mpz_t common,
                                        mpq_srcptr values, size_t count);

#endif
