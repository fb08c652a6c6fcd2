/* One game between people and strategies, for `pigs play` and `pigs replay`. */
#ifndef TALUS_COMMANDS_PIGS_BOUT_H
#define TALUS_COMMANDS_PIGS_BOUT_H

#include "commands/pigs/input.h"

#define TALUS_PIGS_MOST_MOVES 20000
#define TALUS_PIGS_LONGEST_PLAYER 60

#define TALUS_PIGS_BOUT_PARAMS                                                           \
    {                                                                                    \
        .name = "player",                                                                \
        .help = "A person's name or a strategy, once for each seat; by default You "     \
                "and optimal",                                                           \
        .type = TALUS_PARAM_TEXT,                                                        \
        .value_name = "WHO",                                                             \
        .max = TALUS_PIGS_MAX_STRATEGY_LENGTH,                                           \
        .repeated = true,                                                                \
    },                                                                                   \
        {                                                                                \
            .name = "simulated",                                                         \
            .help = "Let the computer roll; --seed implies it",                          \
            .type = TALUS_PARAM_FLAG,                                                    \
        },                                                                               \
        TALUS_SEED_PARAM

/* All that a game needs besides its rules and its moves. */
typedef struct {
    const char *players[TALUS_PIGS_MAX_SEATS]; /* each a name or a strategy */
    unsigned seats;
    unsigned goal;
    bool is_simulated;
    uint64_t seed;
} talus_pigs_setup;

typedef struct {
    talus_pigs_state before;
    talus_pigs_move move;
} talus_pigs_step;

/* It lasts as long as the report. */
typedef struct {
    talus_pigs_input input;
    talus_pigs_setup setup;
    const char *names[TALUS_PIGS_MAX_SEATS];               /* all different */
    talus_pigs_strategy *strategies[TALUS_PIGS_MAX_SEATS]; /* NULL for a person */
    talus_pigs_solution *solution;
    talus_pigs_state state;
    talus_pigs_step *steps;
    size_t step_count;
} talus_pigs_bout;

/* From the parameters above. The seed is left 0, so that none is announced too soon. */
TALUS_MUST_CHECK talus_status talus_pigs_setup_read(talus_pigs_setup *setup,
                                                    talus_call *call, unsigned goal,
                                                    talus_ctx *ctx);

/* Seats the players of `bout->setup`, once that and `bout->input` are set. */
TALUS_MUST_CHECK talus_status talus_pigs_bout_begin(talus_pigs_bout *bout,
                                                    talus_report *report, talus_ctx *ctx);

TALUS_MUST_CHECK talus_status talus_pigs_bout_move(talus_pigs_bout *bout,
                                                   const talus_pigs_move *move,
                                                   talus_ctx *ctx);

/* Reads what a person typed: a move, or "roll" where the rolls are simulated. */
TALUS_MUST_CHECK talus_status talus_pigs_bout_parse(talus_pigs_move *move,
                                                    const talus_pigs_bout *bout,
                                                    const char *text, talus_ctx *ctx);

/* Makes the strategies' moves, until the game is over or something has to be typed. */
TALUS_MUST_CHECK talus_status talus_pigs_bout_advance(talus_pigs_bout *bout,
                                                      talus_ctx *ctx);

/* Takes back the last move that was typed, and all since. False if there is none. */
bool talus_pigs_bout_undo(talus_pigs_bout *bout);

/* The state that step `index` led to. */
const talus_pigs_state *talus_pigs_bout_after(const talus_pigs_bout *bout, size_t index);

/* "Ann: Dot and Razorback, +5; 12 in hand." */
const char *talus_pigs_step_words(talus_report *report, const talus_pigs_bout *bout,
                                  size_t index);

/* "Ann 41, optimal 38" */
const char *talus_pigs_score_words(talus_report *report, const talus_pigs_bout *bout);

/* The scores, the advice, the moves, each decision's cost, and both charts. */
TALUS_MUST_CHECK talus_status talus_pigs_report_bout(talus_report *report,
                                                     const talus_pigs_bout *bout,
                                                     talus_ctx *ctx);

#endif
