/* One game between people and strategies, for `pigs play` and `pigs replay`. */
#ifndef TALUS_COMMANDS_PIGS_BOUT_H
#define TALUS_COMMANDS_PIGS_BOUT_H

#include "commands/pigs/input.h"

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
            .help = "Let the computer roll; a seed implies it",                          \
            .type = TALUS_PARAM_FLAG,                                                    \
        },                                                                               \
        TALUS_SEED_PARAM

/* It lasts as long as the report. */
typedef struct {
    talus_pigs_input input;
    talus_pigs_solution *solution;
    talus_pigs_bout *bout;
} talus_pigs_sitting;

/* From the parameters above. The seed is left 0, so that none is announced too soon. */
TALUS_MUST_CHECK talus_status talus_pigs_setup_read(talus_pigs_setup *setup,
                                                    talus_report *report,
                                                    talus_call *call, unsigned goal,
                                                    talus_ctx *ctx);

/* Solves the game of `sitting->input` at the setup's goal, and seats the players. */
TALUS_MUST_CHECK talus_status talus_pigs_sit_down(talus_pigs_sitting *sitting,
                                                  const talus_pigs_setup *setup,
                                                  talus_report *report, talus_ctx *ctx);

/* What a log calls the rules: a built-in name, or a file's without its folder. */
const char *talus_pigs_rules_name(const talus_call *call);

/* "Ann: Dot and Razorback, +5; 12 in hand." */
const char *talus_pigs_step_words(talus_report *report, const talus_pigs_bout *bout,
                                  size_t index);

/* "Ann 41, optimal 38" */
const char *talus_pigs_score_words(talus_report *report, const talus_pigs_bout *bout);

/* The scores, the advice, the moves, each decision's cost, and both charts. */
TALUS_MUST_CHECK talus_status talus_pigs_report_bout(talus_report *report,
                                                     const talus_pigs_sitting *sitting,
                                                     talus_ctx *ctx);

#endif
