/* Numbers as people type them in an argument. */
#ifndef TALUS_COMMANDS_NUMBERS_H
#define TALUS_COMMANDS_NUMBERS_H

#include <stdint.h>

typedef enum {
    TALUS_NUMBER_READ,
    TALUS_NOT_A_NUMBER,
    TALUS_NUMBER_TOO_LARGE
} talus_number_reading;

/* 1000, 1,000, 1_000, 1e3 or 10^3, with a sign. */
talus_number_reading talus_read_integer(int64_t *integer, const char *text);

/* 0.25, 2.5e-1, 1/4 or 25%. Never NaN or infinite. */
talus_number_reading talus_read_real(double *real, const char *text);

#endif
