/* What every verb on a dice game starts from: the rules, the chances and the solver. */
#ifndef TALUS_COMMANDS_DICE_INPUT_H
#define TALUS_COMMANDS_DICE_INPUT_H

#include <talus/dice/match.h>

#include "commands/pigs/input.h"

#define TALUS_DICE_STRATEGY_HELP                                                         \
    "A strategy is optimal, card, hold:K, rolls:N, dice:N (how many to throw), or a "    \
    "rule for when to hold over me, them, turn, goal, rolls, round and dice, such as "   \
    "\"rolls >= 3 or turn >= 20\"."

#define TALUS_DICE_SCORE_PARAM(key, words)                                               \
    {                                                                                    \
        .name = (key), .help = (words), .type = TALUS_PARAM_INT, .default_text = "0",    \
        .min = -TALUS_DICE_MAX_SCORE, .max = TALUS_DICE_MAX_SCORE                        \
    }

#define TALUS_DICE_START_PARAMS                                                          \
    TALUS_DICE_SCORE_PARAM("me", "The first player's score at the start"),               \
        TALUS_DICE_SCORE_PARAM("them", "The second player's")

/* For `.shared`: tallies, the rules, and the changes to them. */
extern const talus_param_list talus_dice_input_params;
extern const char *const talus_dice_rule_names[];

typedef struct {
    talus_dice_rules *rules;
    talus_dice_solver *solver;
    talus_pigs_input chances;
    bool is_solved;
} talus_dice_input;

/*
 * `seats` is how many will play, 0 to go by the rules, or TALUS_DICE_TWO_IF_FIT.
 * What `input` points to lasts as long as the report.
 */
TALUS_MUST_CHECK talus_status talus_dice_input_read(talus_dice_input *input,
                                                    unsigned seats, talus_report *report,
                                                    talus_call *call, talus_ctx *ctx);

/* For `seats`: two, unless the game or the user asks for one. */
#define TALUS_DICE_TWO_IF_FIT 1000U

/* Solves the game, or takes up the solve that was kept. */
TALUS_MUST_CHECK talus_status talus_dice_input_solve(talus_dice_input *input,
                                                     talus_call *call, talus_ctx *ctx);

/* Solves the game first if the strategy needs that. It lasts as long as the report. */
TALUS_MUST_CHECK talus_status talus_dice_read_strategy(
    const talus_dice_strategy **strategy, talus_dice_input *input, const char *text,
    talus_report *report, talus_call *call, talus_ctx *ctx);

/* From TALUS_DICE_START_PARAMS. */
TALUS_MUST_CHECK talus_status talus_dice_read_start(talus_dice_state *state,
                                                    const talus_dice_input *input,
                                                    talus_call *call, talus_ctx *ctx);

/* Warns of a score that does not count, or is near where the solver cuts them off. */
void talus_dice_check_reach(talus_report *report, const talus_dice_input *input,
                            const talus_dice_state *state);

/* The rules in force, where the chances came from, and the facts about both. Call it
 * last. */
void talus_dice_input_describe(talus_report *report, const talus_dice_input *input);

/* "roll-or-hold", "boxes" and so on. */
const char *talus_dice_choice_name(const talus_dice_rules *rules);

#endif
