/* A system of series expanded modulo eight primes. */
#ifndef TALUS_MATH_RELAXED_H
#define TALUS_MATH_RELAXED_H

#include "math/residues.h"
#include "math/system.h"

/* The working memory of one thread. */
typedef struct talus_relaxed talus_relaxed;

/* The longest transform that `length` coefficients need: a power of two. */
size_t talus_relaxed_span(size_t length);

double talus_relaxed_bytes(const talus_series_system *system, size_t length);

/* NULL without memory. */
talus_relaxed *talus_relaxed_new(const talus_series_system *system, size_t length);
void talus_relaxed_free(talus_relaxed *relaxed);

/* Each prime is 1 more than a multiple of the span. Stops early if cancelled. */
void talus_relaxed_expand(talus_relaxed *relaxed, const talus_residues *primes,
                          const talus_ctx *ctx);

/* The coefficients of `series` from the last expansion, as plain residues. */
void talus_relaxed_read(talus_residues *coefficients, const talus_relaxed *relaxed,
                        size_t series);

#endif
