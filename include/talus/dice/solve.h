/*
 * Best play in a dice game. A value is what the rules aim at: a chance, the final points,
 * the turns still needed, or what is left of the tiles. Values are converged to 1e-8.
 */
#ifndef TALUS_DICE_SOLVE_H
#define TALUS_DICE_SOLVE_H

#include <talus/dice/play.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Borrows its rules. Once solved it never changes, so threads may share it. */
typedef struct talus_dice_solver talus_dice_solver;

/* Compiles a turn and sizes the game, without solving it. Errors: INPUT, LIMIT, MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_dice_solver_new(
    talus_dice_solver **solver, const talus_dice_rules *rules, talus_ctx *ctx);

TALUS_API void talus_dice_solver_free(talus_dice_solver *solver);

typedef struct {
    double positions;     /* between turns */
    double steps;         /* of arithmetic, roughly */
    double bytes;         /* of the values */
    int32_t score_limit;  /* higher scores, or leads, count as this; 0 for no limit */
    uint64_t fingerprint; /* of the rules, their chances and the layout of the values */
} talus_dice_size;

TALUS_API talus_dice_size talus_dice_solver_size(const talus_dice_solver *solver);

/* Errors: LIMIT (at once, with the game's size), MEMORY, CANCELLED. */
TALUS_API TALUS_MUST_CHECK talus_status talus_dice_solve(talus_dice_solver *solver,
                                                         talus_ctx *ctx);

/* The values of a solved game as bytes, to keep. They last as long as the solver. */
TALUS_API const void *talus_dice_solver_bytes(size_t *size,
                                              const talus_dice_solver *solver);

/*
 * Takes such bytes, from a solver with the same fingerprint, in place of solving.
 * Errors: INPUT (the wrong size), LIMIT, MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_dice_solver_restore(
    talus_dice_solver *solver, const void *bytes, size_t size, talus_ctx *ctx);

/* The value to `seat` between turns; with boxes or tiles, before any is used. */
TALUS_API double talus_dice_value(const talus_dice_solver *solver,
                                  const talus_dice_standing *standing, unsigned seat);

/* Whether no player can hit an exact goal any more, which ends a game as a tie. */
TALUS_API bool talus_dice_is_stuck(const talus_dice_solver *solver,
                                   const talus_dice_standing *standing);

/* Whether throwing too many dice for an exact goal lets a player wait for a long shot. */
TALUS_API bool talus_dice_may_wait(const talus_dice_rules *rules);

/* Whether a lower value is the better one. */
TALUS_API bool talus_dice_aims_low(const talus_dice_rules *rules);

/* Room to work out single turns of a solved game. One thread at a time may use it. */
typedef struct talus_dice_adviser talus_dice_adviser;

TALUS_API TALUS_MUST_CHECK talus_status talus_dice_adviser_new(
    talus_dice_adviser **adviser, const talus_dice_solver *solver, talus_ctx *ctx);

TALUS_API void talus_dice_adviser_free(talus_dice_adviser *adviser);

typedef struct {
    double value; /* to the mover, with best play from here */
    size_t count; /* 0 if a throw is due, or the game is over */
    size_t best;
    /* Above 0 where best play is to toss for it: hold with this chance, and else roll. */
    double hold_share;
    talus_dice_choice choices[TALUS_DICE_MAX_CHOICES];
    double values[TALUS_DICE_MAX_CHOICES];
} talus_dice_advice;

/* Errors: INPUT (no game reaches the state), LIMIT, MEMORY. Cost: one turn, at most. */
TALUS_API TALUS_MUST_CHECK talus_status talus_dice_advise(talus_dice_advice *advice,
                                                          talus_dice_adviser *adviser,
                                                          const talus_dice_state *state,
                                                          talus_ctx *ctx);

/* The chance that the throw now due loses the turn; NaN if none is due, or none can. */
TALUS_API double talus_dice_risk(const talus_dice_solver *solver,
                                 const talus_dice_state *state);

#define TALUS_DICE_NEVER INT32_MAX

/*
 * For each kind of moment in the turn that begins at `standing`, the least turn total at
 * which best play holds, or TALUS_DICE_NEVER. The kinds are those of a card's columns;
 * there are at most TALUS_DICE_MAX_HAND. Errors: MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_dice_thresholds(int32_t *thresholds, talus_dice_adviser *adviser,
                      const talus_dice_standing *standing, talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
