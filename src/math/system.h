/*
 * Power series that define one another, such as G = x S^2 and S = 1 + G, expanded
 * exactly in quasi-linear time. A series is known by its index. Start at {0}.
 */
#ifndef TALUS_MATH_SYSTEM_H
#define TALUS_MATH_SYSTEM_H

#include <gmp.h>
#include <talus/base.h>

/* The series 1, which every system has. */
#define TALUS_SERIES_ONE ((size_t)0)

#define TALUS_SYSTEM_MAX_LENGTH 16384

/* weight * x^delay * first(x^stretch) * second(x) */
typedef struct {
    int weight;
    size_t first;
    size_t second;    /* TALUS_SERIES_ONE unless this is a product */
    unsigned delay;   /* not in a product */
    unsigned stretch; /* not in a product; 0 means 1 */
} talus_series_term;

typedef struct {
    size_t first_term;
    size_t term_count;
    unsigned divisor;
} talus_series_rule;

typedef struct {
    talus_series_term *terms;
    size_t term_count;
    size_t term_capacity;
    talus_series_rule *rules; /* of series 1, 2, ... */
    size_t rule_count;
    size_t rule_capacity;
    bool failed; /* out of memory; expanding reports it */
} talus_series_system;

/*
 * Begins the next series: the sum of the terms added after this call, over `divisor`.
 * A term without a delay may name earlier series only.
 */
size_t talus_system_define(talus_series_system *system, unsigned divisor);
void talus_system_add(talus_series_system *system, talus_series_term term);

void talus_system_clear(talus_series_system *system);

typedef struct {
    size_t series;
    mpz_ptr coefficients; /* `length` of them, initialised by the caller */
} talus_series_output;

/*
 * Expands the outputs to `length` coefficients. The caller vouches that coefficient n of
 * each is an integer from 0 to 2^(bits_per_term * (n + 1)).
 */
TALUS_MUST_CHECK talus_status talus_system_expand(const talus_series_output *outputs,
                                                  size_t output_count,
                                                  const talus_series_system *system,
                                                  size_t length, double bits_per_term,
                                                  talus_ctx *ctx);

#endif
