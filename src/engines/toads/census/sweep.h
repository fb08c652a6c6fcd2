/* Decides one class of boards, level by level of the left half, on one thread. */
#ifndef TALUS_TOADS_CENSUS_SWEEP_H
#define TALUS_TOADS_CENSUS_SWEEP_H

#include "engines/toads/census/layout.h"

typedef struct {
    const talus_toads_census_layout *layout;
    unsigned char *memory; /* talus_toads_census_sweep_bytes of it, aligned for vectors */
    bool uses_avx2;
    /* Told now and then how many boards of the class are decided; false stops it. */
    bool (*carry_on)(void *user, uint64_t boards);
    void *user;
} talus_toads_census_sweeper;

/* A multiple of the size of a vector. */
uint64_t talus_toads_census_sweep_bytes(const talus_toads_census_layout *layout);

/* Counts class `number` of the layout. False if it was stopped. */
TALUS_MUST_CHECK bool talus_toads_census_sweep(talus_toads_census_part *part,
                                               size_t number,
                                               const talus_toads_census_sweeper *sweeper);

#endif
