/* Sweeps of one board at a time in order of base-3 index, with two bits for each board.
 */
#ifndef TALUS_BENCH_CENSUS_BASELINES_H
#define TALUS_BENCH_CENSUS_BASELINES_H

#include <talus/toads/census.h>

enum {
    TALUS_BENCH_LENGTH = 18
};

/* Keeps the board as an array of squares, and looks beside each blank for moves. */
talus_toads_tally talus_bench_plain_sweep(void);

/* Keeps the board as bit masks, which find all its moves without a branch. */
talus_toads_tally talus_bench_masked_sweep(void);

#endif
