/* One game in progress, as a state and the moves that change it. */
#ifndef TALUS_PIGS_PLAY_H
#define TALUS_PIGS_PLAY_H

#include <talus/pigs/estimate.h>
#include <talus/pigs/solve.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_PIGS_MAX_SEATS 8

typedef struct {
    bool holds;
    size_t faces[TALUS_PIGS_MAX_DICE]; /* of a roll: the index of a face for each die */
} talus_pigs_move;

/* Plain data that borrows its rules. Set the first three fields and leave the rest 0. */
typedef struct {
    const talus_pigs_rules *rules;
    unsigned goal;
    unsigned seats; /* 1 to TALUS_PIGS_MAX_SEATS */
    unsigned scores[TALUS_PIGS_MAX_SEATS];
    unsigned mover; /* once the game is over, the winner */
    unsigned turn;  /* points at stake */
    unsigned rolls; /* that scored in this turn */
    bool is_over;
} talus_pigs_state;

/* Errors: INPUT (the game is over, or a hold comes before the turn's first roll). */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_state_apply(
    talus_pigs_state *state, const talus_pigs_move *move, talus_ctx *ctx);

/* As the mover sees it; `them` is the highest of the other scores. */
TALUS_API talus_pigs_position talus_pigs_state_position(const talus_pigs_state *state);

/*
 * Reads "hold", or a face for each die: "dot+razorback", "no dot, snouter" or "d r". Also
 * "double trotter", "touching", and "pig out" where only one roll is a bust.
 * Errors: INPUT (with the nearest name).
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_move_parse(talus_pigs_move *move, const talus_pigs_rules *rules,
                      const char *text, talus_ctx *ctx);

/* A roll whose outcome has the estimate's chances, rerolls included. */
TALUS_API talus_pigs_move talus_pigs_draw_roll(const talus_pigs_estimate *estimate,
                                               talus_rng *rng);

#ifdef __cplusplus
}
#endif
#endif
