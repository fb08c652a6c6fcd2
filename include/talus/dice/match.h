/*
 * Ways to play a dice game, and matches between them. A strategy is "optimal", "card",
 * "hold:K", "rolls:N", or a rule for when to hold over me, them, turn, goal, rolls, round
 * and dice. All but the first hold when that wins at once, and roll when it would lose.
 */
#ifndef TALUS_DICE_MATCH_H
#define TALUS_DICE_MATCH_H

#include <talus/dice/solve.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_DICE_MAX_BANDS 10
#define TALUS_DICE_MAX_GAMES 1000000
#define TALUS_DICE_MAX_CLASS 200
#define TALUS_DICE_LONG_RUN 100 /* turns that stand for a game which has no end */

typedef enum {
    TALUS_DICE_BY_NOTHING,
    TALUS_DICE_BY_MY_SCORE,
    TALUS_DICE_BY_THEIR_SCORE,
    TALUS_DICE_BY_LEAD,
    TALUS_DICE_BY_ROUND /* from 1 */
} talus_dice_measure;

/* The first band reaches down, and the last up, without end. */
typedef struct {
    talus_dice_measure measure;
    size_t count;
    int32_t starts[TALUS_DICE_MAX_BANDS];
} talus_dice_bands;

/* A strategy short enough for a person to play from (docs/dice.md). */
typedef struct {
    talus_dice_bands down;
    talus_dice_bands across;
    /* By dice to throw, from 1; by strikes, from 0; or with the other player in, then
     * out. */
    size_t moment_count;
    /* The turn total to hold at, or how many dice to throw. */
    int32_t cells[TALUS_DICE_MAX_BANDS][TALUS_DICE_MAX_BANDS][TALUS_DICE_MAX_HAND];
    int32_t dice_worth[TALUS_DICE_MAX_HAND]; /* in points, of having 1, 2, ... to throw */
    int32_t par[TALUS_DICE_MAX_BOXES];       /* what each box is worth while it is open */
    bool counts_double[TALUS_DICE_MAX_BOXES];
} talus_dice_card;

/* `solver` must be solved. Errors: MEMORY, CANCELLED. */
TALUS_API TALUS_MUST_CHECK talus_status talus_dice_card_init(
    talus_dice_card *card, const talus_dice_solver *solver, talus_ctx *ctx);

/* Borrows its solver. Never changes once made, so threads may share it. */
typedef struct talus_dice_strategy talus_dice_strategy;

/* Whether `text` names a strategy that needs the game solved first. */
TALUS_API bool talus_dice_strategy_needs_solving(const char *text);

/* Errors: INPUT (with the column), LIMIT, MEMORY, CANCELLED. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_dice_strategy_new(talus_dice_strategy **strategy, const talus_dice_solver *solver,
                        const char *text, talus_ctx *ctx);

TALUS_API void talus_dice_strategy_free(talus_dice_strategy *strategy);

/*
 * Its choice in a state that has one. Only "optimal" reads `advice`, which must be for
 * that state, and `rng`.
 */
TALUS_API talus_dice_choice talus_dice_strategy_choose(
    const talus_dice_strategy *strategy, const talus_dice_state *state,
    const talus_dice_advice *advice, talus_rng *rng);

/*
 * The value to `first` of a game that it begins at `start` against `second`, or plays
 * alone if that is NULL; within 1e-9. Errors: LIMIT (only sampling can tell, as with
 * boxes, tiles, shared dice for two, or too many positions), MEMORY, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_dice_evaluate(
    double *value, const talus_dice_strategy *first, const talus_dice_strategy *second,
    const talus_dice_standing *start, talus_ctx *ctx);

/* One sampled game. Index 0 is strategy A, whichever seat it had. */
typedef struct {
    int32_t scores[2];
    uint32_t rounds;
    bool a_starts;
    double result; /* for A: its share of the win, or alone what the rules aim at */
    double loss;   /* what A's choices gave up against the best ones, if that was asked */
} talus_dice_record;

typedef struct {
    const talus_dice_strategy *sides[2]; /* B is NULL for a game alone */
    talus_dice_standing start;           /* with A's score first */
    bool alternates;                     /* B begins every second game */
    bool counts_loss;                    /* the game must then be solved */
    size_t games;
    uint64_t seed;
} talus_dice_trial;

#define TALUS_DICE_LONGEST_WAIT 100

/*
 * Plays throw by throw, and sets a record for each game. One seed gives one result on any
 * number of threads. Where two pick how many dice to throw at an exact goal, a game in
 * which nobody has scored for TALUS_DICE_LONGEST_WAIT rounds is a tie.
 * Errors: LIMIT (a game all but never ends), MEMORY, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_dice_simulate(talus_dice_record *records,
                                                            const talus_dice_trial *trial,
                                                            talus_ctx *ctx);

/* A class that shares the dice. `them` is the best of the other scores. */
typedef struct {
    const talus_dice_strategy *const *strategies; /* each made for the game for one */
    size_t count;                                 /* 2 to TALUS_DICE_MAX_CLASS */
    size_t games;
    uint64_t seed;
} talus_dice_class;

/* Sets scores[game * count + member]. Errors: INPUT, LIMIT, MEMORY, CANCELLED. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_dice_play_class(int32_t *scores, const talus_dice_class *members, talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
