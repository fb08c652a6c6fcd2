/* The baseline: the best method in the textbooks, compiled as the solver is. */
#ifndef TALUS_BENCH_PIGS_TEXTBOOK_H
#define TALUS_BENCH_PIGS_TEXTBOOK_H

#include <talus/pigs/game.h>

/*
 * The first player's chance, by value iteration to 1e-9 on one pair of scores at a time,
 * from the goal backwards, with turn totals descending. No lose-everything rolls.
 */
double talus_bench_textbook(const talus_pigs_game *game, uint64_t *updates);

#endif
