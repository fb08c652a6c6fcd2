/* The first linear relation among an integer matrix's columns, found modulo primes. */
#ifndef TALUS_MATH_RELATION_H
#define TALUS_MATH_RELATION_H

#include <gmp.h>
#include <talus/base.h>

typedef struct {
    size_t row_count;
    size_t column_count;
    /* Writes the entries modulo a prime below 2^32, row by row, over zeros. */
    void (*fill)(uint64_t *entries, size_t row_count, size_t column_count, uint64_t prime,
                 void *user);
    void *user;
} talus_modular_matrix;

/*
 * Sets `length` to the number of columns up to the first that depends on those before
 * it. A length of 0 is a proof that the columns are independent over the rationals.
 */
TALUS_MUST_CHECK talus_status talus_relation_locate(size_t *length,
                                                    const talus_modular_matrix *matrix,
                                                    talus_ctx *ctx);

typedef struct {
    bool found;
    size_t fitted_rows;  /* the first rows, which alone determine the relation */
    size_t testing_rows; /* later rows in which it has an entry that is not 0 */
} talus_relation;

/*
 * Looks for coprime integer `weights`, one for each column and the last positive, where
 * only the last column depends on the others. They are lifted from residues, so the
 * caller checks them exactly.
 */
TALUS_MUST_CHECK talus_status talus_relation_solve(talus_relation *relation,
                                                   mpz_ptr weights,
                                                   const talus_modular_matrix *matrix,
                                                   talus_ctx *ctx);

#endif
