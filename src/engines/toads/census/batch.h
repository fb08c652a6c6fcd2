/* Decides up to 64 rows whose left halves have the same pieces and the same level. */
#ifndef TALUS_TOADS_CENSUS_BATCH_H
#define TALUS_TOADS_CENSUS_BATCH_H

#include "engines/toads/census/layout.h"

enum {
    TALUS_TOADS_CENSUS_CROSSINGS = 6
};

/* A kind of move across the middle, which pairs a run of columns with one elsewhere. */
typedef struct {
    uint32_t endings;          /* bit i: it needs a left half whose index is i modulo 9 */
    uint32_t drop;             /* what it takes off that index */
    const unsigned char *runs; /* the run that it leads to, in the first row there */
    size_t row_bytes;          /* of the rows there */
    size_t run_start;          /* in the mover's row */
    size_t run_bytes;
} talus_toads_census_crossing;

/* In a finished row, a 1 means that the side moving first loses. */
typedef struct {
    const talus_toads_census_halves *left;
    const talus_toads_census_columns *columns;
    const unsigned char
        *lower[2]; /* finished rows of the same pieces: 1 and 2 levels down */
    talus_toads_census_crossing crossings[TALUS_TOADS_CENSUS_CROSSINGS];
    size_t crossing_count;
    const talus_toads_census_half *halves;
    size_t row_count;
    unsigned char *rows; /* the result */
    unsigned char
        *scratch; /* for 64 rows. It and all rows are followed by a spare vector. */
    talus_toads_tally *by_leading_frogs; /* added to */
} talus_toads_census_batch;

void talus_toads_census_decide_portably(const talus_toads_census_batch *batch);
void talus_toads_census_decide_with_avx2(const talus_toads_census_batch *batch);

#endif
