/* What lies behind talus_die. */
#ifndef TALUS_DICE_DIE_H
#define TALUS_DICE_DIE_H

#include <talus/dice.h>

/*
 * Face i owns the integers from ends[i - 1] up to but not including ends[i]. The weights
 * are in lowest terms, so 2,4,6 rolls as 1,2,3 does.
 */
struct talus_die {
    size_t face_count;
    mpz_t ends[TALUS_DICE_MAX_FACES];
    bool is_small; /* the total fits 64 bits, and `small_ends` repeats `ends` */
    uint64_t small_ends[TALUS_DICE_MAX_FACES];
};

#endif
