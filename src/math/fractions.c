#include "math/fractions.h"

#include <stdlib.h>

mpq_ptr talus_fractions_new(size_t count)
{
    mpq_ptr values = calloc(count + 1, sizeof *values);
    for (size_t i = 0; values && i < count; i++) {
        mpq_init(values + i);
    }
    return values;
}

void talus_fractions_free(mpq_ptr values, size_t count)
{
    for (size_t i = 0; values && i < count; i++) {
        mpq_clear(values + i);
    }
    free(values);
}

void talus_fractions_clear_denominators(mpz_ptr numerators, mpz_t common,
                                        mpq_srcptr values, size_t count)
{
    mpz_set_ui(common, 1);
    for (size_t i = 0; i < count; i++) {
        mpz_lcm(common, common, mpq_denref(values + i));
    }
    for (size_t i = 0; i < count; i++) {
        mpz_divexact(numerators + i, common, mpq_denref(values + i));
        mpz_mul(numerators + i, numerators + i, mpq_numref(values + i));
    }
}
