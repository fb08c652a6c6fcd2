/* Slow, obvious value iteration over whole positions, and small games to try it on. */
#ifndef TALUS_TESTS_PIGS_BRUTE_FORCE_H
#define TALUS_TESTS_PIGS_BRUTE_FORCE_H

#include <talus/pigs.h>

enum {
    BRUTE_GOAL = 14,
    BRUTE_ROLLS = 3 /* a turn's rolls are counted up to this */
};

/* Whether to roll. NULL stands for the best choice. */
typedef bool (*brute_policy)(talus_pigs_position position);

/* The mover's chance, as [side][me][them][turn][rolls]. */
typedef struct {
    double wins[2][BRUTE_GOAL][BRUTE_GOAL][BRUTE_GOAL][BRUTE_ROLLS + 1];
} brute_table;

/* The result lasts until the next call. */
const brute_table *brute_solve(const talus_pigs_game *game, brute_policy a,
                               brute_policy b);

talus_pigs_game pig_to(unsigned goal);
talus_pigs_game piglet_to(unsigned goal);

/* Game `number` of a fixed series, with scores to `widest`. Every third can wipe out. */
talus_pigs_game random_game(unsigned number, unsigned goal, unsigned widest);

/* Fails the test unless `text` is a strategy. */
talus_pigs_strategy *strategy_for(const talus_pigs_game *game, const char *text,
                                  const char *opponent);

#endif
