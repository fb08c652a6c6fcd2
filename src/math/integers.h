/* Arrays of big integers. Element i of `values` is `values + i`. */
#ifndef TALUS_MATH_INTEGERS_H
#define TALUS_MATH_INTEGERS_H

#include <gmp.h>
#include <stddef.h>

#include "base/buffer.h"

/* `count` zeros; NULL without memory. */
mpz_ptr talus_integers_new(size_t count);

void talus_integers_free(mpz_ptr values, size_t count);

/* The natural logarithm of the absolute value, at any size; minus infinity for 0. */
double talus_integer_log(mpz_srcptr value);

/* Adds the value in decimal. */
void talus_integer_format(talus_buffer *text, mpz_srcptr value);

#endif
