/* Optimal play between two players: the choice that wins most often in every position. */
#ifndef TALUS_PIGS_SOLVE_H
#define TALUS_PIGS_SOLVE_H

#include <talus/pigs/game.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Seen by the player whose turn it is. */
typedef struct {
    unsigned me; /* banked scores, below the goal */
    unsigned them;
    unsigned turn;  /* points at stake in this turn */
    unsigned rolls; /* made in this turn; only the strategy rolls:N looks at it */
} talus_pigs_position;

/*
 * The mover's chances if both play their best afterwards. With a turn total of 0 the
 * roll is compulsory, and `win_if_hold` is what passing would be worth.
 */
typedef struct {
    bool roll;
    double win_if_roll;
    double win_if_hold;
} talus_pigs_advice;

/* Never changes once made, so threads may share one. */
typedef struct talus_pigs_solution talus_pigs_solution;

/*
 * Solves the game; free the result with talus_pigs_solution_free. Chances are exact but
 * for rounding, or with lose-everything rolls converged; either way the error is under
 * 1e-12. Errors: INPUT, LIMIT, MEMORY, CANCELLED. Cost: about goal^2 times the highest
 * score, on one thread, and some 20 times that with lose-everything rolls.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_solve(talus_pigs_solution **solution,
                                                         const talus_pigs_game *game,
                                                         talus_ctx *ctx);

TALUS_API void talus_pigs_solution_free(talus_pigs_solution *solution);

/* The game that was solved; it lasts as long as the solution. */
TALUS_API const talus_pigs_game *
talus_pigs_solution_game(const talus_pigs_solution *solution);

/* The mover's chance as a turn begins; 1 or 0 once a score has reached the goal. */
TALUS_API double talus_pigs_solution_win(const talus_pigs_solution *solution, unsigned me,
                                         unsigned them);

/* Whether to roll, in constant time. False once a score has reached the goal. */
TALUS_API bool talus_pigs_solution_rolls(const talus_pigs_solution *solution,
                                         talus_pigs_position position);

/*
 * The lowest turn total at which to hold; goal - me means rolling until the game is won.
 * Some higher totals may call for a roll again.
 */
TALUS_API unsigned talus_pigs_solution_hold_at(const talus_pigs_solution *solution,
                                               unsigned me, unsigned them);

/* Errors: INPUT (a banked score has reached the goal). Cost: goal * score_count. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_advise(talus_pigs_advice *advice, const talus_pigs_solution *solution,
                  talus_pigs_position position, talus_ctx *ctx);

/*
 * The same for every turn total from 0 to goal - me - 1 at once, at the same cost.
 * `advice` must have room for them.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_advise_turn(talus_pigs_advice *advice, const talus_pigs_solution *solution,
                       unsigned me, unsigned them, talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
