/*
 * Where each board's two bits are kept.
 *
 * A board is a left half and a right half. Each left half has a row, with one column for
 * each right half that completes the class. A row is two planes of bits, one for Toads
 * moving first and one for Frogs. Columns are in order of index, in nine segments by
 * their first two squares, and each segment starts on a byte.
 */
#ifndef TALUS_TOADS_CENSUS_LAYOUT_H
#define TALUS_TOADS_CENSUS_LAYOUT_H

#include "engines/toads/census/classes.h"
#include "engines/toads/census/halves.h"

enum {
    TALUS_TOADS_CENSUS_VECTOR_BYTES = 32,
    TALUS_TOADS_CENSUS_BATCH = 64, /* rows decided together: one for each bit of a word */
    TALUS_TOADS_CENSUS_SEGMENTS = 9,
    TALUS_TOADS_CENSUS_LEVELS_KEPT = 3 /* a level, and the two that its moves reach */
};

/* A move inside the right half, as two words of a transposed batch. */
typedef struct {
    uint32_t from; /* in the mover's plane */
    uint32_t to;   /* in the opponent's */
} talus_toads_census_step;

/* The columns of one class of right halves. */
typedef struct {
    talus_toads_census_class pieces;
    uint32_t count;
    uint32_t segment_starts[TALUS_TOADS_CENSUS_SEGMENTS + 1]; /* in bytes */
    size_t plane_bytes;  /* a whole number of vectors */
    unsigned char *used; /* a plane with a 1 for each column, and 0 for padding */
    talus_toads_census_step *steps; /* lowest level first */
    uint64_t step_count;
} talus_toads_census_columns;

typedef struct {
    talus_toads_census_halves left;
    talus_toads_census_halves right;
    talus_toads_census_columns columns[TALUS_TOADS_CENSUS_MAX_HALF + 1]
                                      [TALUS_TOADS_CENSUS_MAX_HALF + 1];
    talus_toads_census_class classes[TALUS_TOADS_CENSUS_MAX_CLASSES];
    size_t class_count;
    uint64_t table_bytes; /* what talus_toads_census_layout_fill adds */
    uint64_t batch_bytes; /* of the widest batch */
    uint64_t level_bytes; /* of the largest level of any class */
} talus_toads_census_layout;

/* Works out the sizes, which is quick at any length. NULL without memory. */
talus_toads_census_layout *talus_toads_census_layout_new(unsigned length);

/* Builds the tables that a sweep reads. Errors: MEMORY, CANCELLED. */
TALUS_MUST_CHECK talus_status
talus_toads_census_layout_fill(talus_toads_census_layout *layout, talus_ctx *ctx);

void talus_toads_census_layout_free(talus_toads_census_layout *layout);

/* The columns beside a left half with so many toads and frogs; NULL if there are none. */
const talus_toads_census_columns *
talus_toads_census_columns_for(const talus_toads_census_layout *layout,
                               talus_toads_census_class whole, int toads, int frogs);

#endif
