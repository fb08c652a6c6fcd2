/*
 * A push-your-luck game as the chances of one roll. A turn begins with a compulsory roll,
 * and a player wins as soon as the banked score and the turn total reach the goal.
 */
#ifndef TALUS_PIGS_GAME_H
#define TALUS_PIGS_GAME_H

#include <talus/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_PIGS_MAX_SCORES 128
#define TALUS_PIGS_MAX_POINTS 10000
#define TALUS_PIGS_MAX_GOAL 2000
#define TALUS_PIGS_MAX_HOLD 100000

typedef struct {
    unsigned points; /* 1 to TALUS_PIGS_MAX_POINTS */
    double chance;
} talus_pigs_score;

/* Rerolls do not count, so the chances sum to 1. Points ascend. */
typedef struct {
    unsigned goal;
    double bust;            /* the turn total is lost */
    double lose_everything; /* the banked score is lost as well */
    size_t score_count;
    talus_pigs_score scores[TALUS_PIGS_MAX_SCORES];
} talus_pigs_game;

/*
 * Whether the game is as described above and can end. Every function that returns a
 * status checks its game; the others need one that has passed. Errors: INPUT, LIMIT.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_game_check(const talus_pigs_game *game,
                                                              talus_ctx *ctx);

/* The expected points of one roll, a bust counting 0. */
TALUS_API double talus_pigs_roll_mean(const talus_pigs_game *game);

/*
 * The turn total, with nothing banked, at which one more roll neither gains nor loses on
 * average. Infinite if no roll ends a turn.
 */
TALUS_API double talus_pigs_break_even(const talus_pigs_game *game);

/*
 * The smallest threshold that gives the most points a turn, whatever the goal. If the
 * break-even total is past TALUS_PIGS_MAX_HOLD, the goal: never stop short of it.
 */
TALUS_API unsigned talus_pigs_best_threshold(const talus_pigs_game *game);

/*
 * The expected score of a turn that holds on reaching `hold_at`, whatever the goal, exact
 * but for rounding. Errors: INPUT, LIMIT (hold_at outside 1..TALUS_PIGS_MAX_HOLD),
 * MEMORY. Cost: hold_at * score_count.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_turn_mean(double *mean,
                                                             const talus_pigs_game *game,
                                                             unsigned hold_at,
                                                             talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
