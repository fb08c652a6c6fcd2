/* One game between people and strategies, for `dice play` and `dice replay`. */
#ifndef TALUS_COMMANDS_DICE_SITTING_H
#define TALUS_COMMANDS_DICE_SITTING_H

#include <talus/dice/bout.h>

#include "commands/dice/values.h"

#define TALUS_DICE_SITTING_PARAMS                                                        \
    {.name = "player",                                                                   \
     .help = "A person's name or a strategy, once for each seat; by default You and "    \
             "optimal",                                                                  \
     .type = TALUS_PARAM_TEXT,                                                           \
     .value_name = "WHO",                                                                \
     .max = 1000,                                                                        \
     .repeated = true},                                                                  \
        {.name = "simulated",                                                            \
         .help = "Let the computer roll; --seed implies it",                             \
         .type = TALUS_PARAM_FLAG},                                                      \
        TALUS_SEED_PARAM

/* It lasts as long as the report. */
typedef struct {
    talus_report *report;
    talus_call *call;
    talus_dice_input input;
    const char *names[2];
    talus_dice_bout bout;
} talus_dice_sitting;

/* Seats the players and solves the game; no move is made yet. */
TALUS_MUST_CHECK talus_status talus_dice_sit_down(talus_dice_sitting **sitting,
                                                  talus_report *report, talus_call *call,
                                                  talus_ctx *ctx);

/* All the moves but a choice that the other player may not know yet. */
size_t talus_dice_moves_shown(const talus_dice_sitting *sitting);

/* "Ann: 1 5 5 2 3 4." */
const char *talus_dice_move_words(const talus_dice_sitting *sitting, size_t index);

/* "Ann 410, optimal 380" */
const char *talus_dice_score_words(const talus_dice_sitting *sitting);

/* "Ann to throw 3 dice, with 200 in hand" */
const char *talus_dice_turn_words(const talus_dice_sitting *sitting);

/* Where the game stands, the choices, the moves, and what each decision gave up. */
TALUS_MUST_CHECK talus_status talus_dice_report_sitting(const talus_dice_sitting *sitting,
                                                        talus_ctx *ctx);

#endif
