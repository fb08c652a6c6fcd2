/* One game between people and strategies, with what each choice gave up. */
#ifndef TALUS_DICE_BOUT_H
#define TALUS_DICE_BOUT_H

#include <talus/dice/match.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_DICE_MOST_STEPS 20000

typedef struct {
    talus_dice_state before;
    double value; /* to its mover, with best play */
    bool was_typed;
    bool is_throw;
    talus_dice_throw thrown;
    talus_dice_choice choice;
    talus_dice_choice best;
    size_t choice_count;
    double loss;
} talus_dice_move;

/* Set the first fields, and leave the rest 0. It borrows the solver and the strategies.
 */
typedef struct {
    const talus_dice_solver *solver;          /* solved */
    const talus_dice_strategy *strategies[2]; /* NULL for a person */
    bool is_simulated;
    uint64_t seed;
    talus_dice_state state;

    talus_dice_move *moves;
    size_t move_count;
    size_t capacity;
    talus_dice_adviser *adviser;
    talus_dice_advice advice; /* for `state` */
} talus_dice_bout;

/*
 * Makes the moves that need no person, and sets the advice. Call it first, and after an
 * undo. Errors: LIMIT, MEMORY, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_dice_bout_advance(talus_dice_bout *bout,
                                                                talus_ctx *ctx);

/*
 * Takes a choice, a throw of real dice, or "roll" for simulated ones; then advances.
 * Errors: those above, and INPUT, which leaves the game as it was.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_dice_bout_type(talus_dice_bout *bout,
                                                             const char *text,
                                                             talus_ctx *ctx);

/* Takes back the last move that was typed, and all since. False if there is none. */
TALUS_API bool talus_dice_bout_undo(talus_dice_bout *bout);

TALUS_API void talus_dice_bout_clear(talus_dice_bout *bout);

#ifdef __cplusplus
}
#endif
#endif
