#include "math/integers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

mpz_ptr talus_integers_new(size_t count)
{
    mpz_ptr values = calloc(count > 0 ? count : 1, sizeof *values);
    for (size_t i = 0; values && i < count; i++) {
        mpz_init(values + i);
    }
    return values;
}

void talus_integers_free(mpz_ptr values, size_t count)
{
    for (size_t i = 0; values && i < count; i++) {
        mpz_clear(values + i);
    }
    free(values);
}

double talus_integer_log(mpz_srcptr value)
{
    long exponent = 0;
    const double mantissa = mpz_get_d_2exp(&exponent, value);
    return log(fabs(mantissa)) + (double)exponent * M_LN2;
}

void talus_integer_format(talus_buffer *text, mpz_srcptr value)
{
    const size_t start = text->length;
    talus_buffer_repeat(text, ' ', mpz_sizeinbase(value, 10) + 1);
    if (!text->failed) {
        talus_buffer_truncate(
            text, start + strlen(mpz_get_str(text->bytes + start, 10, value)));
    }
}
