/* Strategies set against each other, for `dice compare` and `dice simulate`. */
#ifndef TALUS_COMMANDS_DICE_CONTEST_H
#define TALUS_COMMANDS_DICE_CONTEST_H

#include "commands/dice/values.h"
#include "commands/pigs/review.h"

#define TALUS_DICE_CONTEST_PARAMS(games_help)                                            \
    {.name = "strategy",                                                                 \
     .help = "Two to meet; or any number, to play alone or to share the dice",           \
     .type = TALUS_PARAM_TEXT,                                                           \
     .max = 1000,                                                                        \
     .positional = true,                                                                 \
     .repeated = true},                                                                  \
        {.name = "games",                                                                \
         .help = (games_help),                                                           \
         .type = TALUS_PARAM_INT,                                                        \
         .default_text = "10000",                                                        \
         .min = 1,                                                                       \
         .max = TALUS_DICE_MAX_GAMES},                                                   \
        TALUS_DICE_START_PARAMS, TALUS_SEED_PARAM

typedef enum {
    TALUS_DICE_DUEL,
    TALUS_DICE_ALONE, /* each on its own */
    TALUS_DICE_CLASS
} talus_dice_meeting;

/* It lasts as long as the report. */
typedef struct {
    talus_report *report;
    talus_call *call;
    talus_dice_input input;
    talus_dice_meeting meeting;
    talus_dice_state start;
    bool samples;
    size_t games;
    size_t count;
    const char *names[TALUS_DICE_MAX_CLASS];
    const talus_dice_strategy *strategies[TALUS_DICE_MAX_CLASS];
    talus_dice_record
        *records;    /* `games` of them for a duel, or for each strategy alone */
    int32_t *scores; /* of a class */
} talus_dice_contest;

TALUS_MUST_CHECK talus_status talus_dice_contest_read(talus_dice_contest **contest,
                                                      talus_report *report,
                                                      talus_call *call, talus_ctx *ctx);

/*
 * Adds the answer, a table and a plot. Figures are sampled if `samples` is set or no
 * exact ones can be had, and then the games are in the contest.
 */
TALUS_MUST_CHECK talus_status talus_dice_contest_report(talus_dice_contest *contest,
                                                        bool samples, talus_ctx *ctx);

#endif
