/*
 * Every filling of half a board, grouped by its toads, its frogs and its level.
 *
 * Square 0 is the rightmost. With the digits T = 2, blank = 1 and F = 0, the index is the
 * sum of digit * 3^square and the level is the sum of digit * (square + 1). A slide
 * lowers the level by 1 and a jump by 2, so the fillings of a level are independent.
 */
#ifndef TALUS_TOADS_CENSUS_HALVES_H
#define TALUS_TOADS_CENSUS_HALVES_H

#include "base/bits.h"
#include "base/cpu.h"

enum {
    TALUS_TOADS_CENSUS_MAX_HALF = 18,
    TALUS_TOADS_CENSUS_MAX_LEVELS =
        TALUS_TOADS_CENSUS_MAX_HALF * (TALUS_TOADS_CENSUS_MAX_HALF + 1) + 1,
    TALUS_TOADS_CENSUS_JUMP = 32 /* see talus_toads_census_half_moves */
};

typedef struct {
    uint32_t index;
    uint32_t toads; /* one bit for each square */
    uint32_t frogs;
} talus_toads_census_half;

typedef struct {
    int squares;
    int level_count;
    uint32_t count; /* 3^squares */
    uint32_t
        drops[2 * TALUS_TOADS_CENSUS_JUMP]; /* by move: what it takes off the index */
    uint32_t *starts;                       /* by group: its first member */
    talus_toads_census_half *members;
    uint32_t *places; /* by index: its place in its group */
} talus_toads_census_halves;

/* Sizes the groups, which is quick. These two return false without memory. */
TALUS_MUST_CHECK bool talus_toads_census_halves_init(talus_toads_census_halves *halves,
                                                     int squares);

/* Fills in `members` and `places`. Stops early, returning true, if cancelled. */
TALUS_MUST_CHECK bool talus_toads_census_halves_list(talus_toads_census_halves *halves,
                                                     const talus_ctx *ctx);

void talus_toads_census_halves_clear(talus_toads_census_halves *halves);

/* Level i of these pieces has the members from element i up to element i + 1. */
static inline uint32_t *talus_toads_census_levels(const talus_toads_census_halves *halves,
                                                  int toads, int frogs)
{
    return halves->starts + (toads * (halves->squares + 1) + frogs) * halves->level_count;
}

/*
 * The moves of both sides inside a half. Bit i is a slide between squares i + 1 and i,
 * and bit TALUS_TOADS_CENSUS_JUMP + i a jump between i + 2 and i.
 */
TALUS_ALWAYS_INLINE uint64_t talus_toads_census_half_moves(talus_toads_census_half half,
                                                           int squares)
{
    const uint64_t toads = half.toads;
    const uint64_t frogs = half.frogs;
    const uint64_t blanks = talus_low_bits((unsigned)squares) & ~(toads | frogs);
    const uint64_t slides = (toads >> 1 & blanks) | (blanks >> 1 & frogs);
    const uint64_t jumps =
        (toads >> 2 & frogs >> 1 & blanks) | (blanks >> 2 & toads >> 1 & frogs);
    return slides | jumps << TALUS_TOADS_CENSUS_JUMP;
}

/* 0 for a toad's move, whose rightmost square is blank, and 1 for a frog's. */
TALUS_ALWAYS_INLINE unsigned talus_toads_census_mover(talus_toads_census_half half,
                                                      unsigned move)
{
    return half.frogs >> move % TALUS_TOADS_CENSUS_JUMP & 1;
}

#endif
