/* One player, who wants to reach the goal in the fewest turns on average. */
#ifndef TALUS_PIGS_SOLITAIRE_H
#define TALUS_PIGS_SOLITAIRE_H

#include <talus/pigs/game.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Both arrays are indexed by the banked score, below the goal. */
typedef struct {
    double turns[TALUS_PIGS_MAX_GOAL];     /* still to come, on average */
    unsigned hold_at[TALUS_PIGS_MAX_GOAL]; /* the lowest turn total that holds */
} talus_pigs_solitaire;

/*
 * The best play if `hold_at` is 0, else that fixed threshold. Exact but for rounding.
 * Errors: INPUT, LIMIT (the game all but never ends), CANCELLED. Cost: goal^2 times
 * score_count.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_solitaire_solve(talus_pigs_solitaire *solitaire, const talus_pigs_game *game,
                           unsigned hold_at, talus_ctx *ctx);

/*
 * Sets `rolls[total]`, for totals below goal - me, to whether the best play rolls.
 * `best` must be the best play for `game`, and `me` below the goal.
 */
TALUS_API void talus_pigs_solitaire_rolls(bool *rolls, const talus_pigs_solitaire *best,
                                          const talus_pigs_game *game, unsigned me);

#ifdef __cplusplus
}
#endif
#endif
