/*
 * The classes that a census sweeps. Mirroring a board swaps toads with frogs and
 * positive with negative, so only classes with no more toads than frogs are swept. A frog
 * at the left end can neither move nor be jumped, so the boards that start with j frogs
 * are the boards j squares shorter: one sweep counts every length.
 */
#ifndef TALUS_TOADS_CENSUS_CLASSES_H
#define TALUS_TOADS_CENSUS_CLASSES_H

#include <talus/toads/census.h>

/* Signed, so that taking too many pieces away gives a class with no boards. */
typedef struct {
    int toads;
    int frogs;
    int blanks;
} talus_toads_census_class;

/* The length that is swept: each half of a board needs two squares. */
static inline unsigned talus_toads_census_swept_length(unsigned length)
{
    return length < 4 ? 4 : length;
}

/* The number of boards: a multinomial coefficient. */
uint64_t talus_toads_census_class_size(talus_toads_census_class pieces);

/* Lists the classes, largest first, and returns their number. */
size_t talus_toads_census_list_classes(talus_toads_census_class *classes,
                                       unsigned length);

/* The boards of `length` squares that a class accounts for, mirror images included. */
uint64_t talus_toads_census_class_share(talus_toads_census_class pieces, unsigned length);

static inline uint64_t talus_toads_census_tally_total(const talus_toads_tally *tally)
{
    return tally->zero + tally->positive + tally->negative + tally->fuzzy;
}

static inline void talus_toads_census_tally_add(talus_toads_tally *sum,
                                                talus_toads_tally more)
{
    sum->zero += more.zero;
    sum->positive += more.positive;
    sum->negative += more.negative;
    sum->fuzzy += more.fuzzy;
}

TALUS_MUST_CHECK talus_status talus_toads_census_check_length(unsigned length,
                                                              talus_ctx *ctx);

#endif
