/* What the verbs that solve a game or match strategies have in common. */
#ifndef TALUS_COMMANDS_PIGS_SOLVING_H
#define TALUS_COMMANDS_PIGS_SOLVING_H

#include "commands/pigs/input.h"

#define TALUS_PIGS_STRATEGY_HELP                                                         \
    "A strategy is optimal, best-response (made for its opponent), hold:K, rolls:N, "    \
    "keep-pace, or a rule for when to hold over me, them, turn, goal and rolls, "        \
    "such as \"turn >= 20 + (them - me) / 8\"."

#define TALUS_PIGS_STRATEGY_PARAM(key, words)                                            \
    {                                                                                    \
        .name = (key), .help = (words), .type = TALUS_PARAM_TEXT,                        \
        .max = TALUS_PIGS_MAX_STRATEGY_LENGTH, .or_table = true, .positional = true,     \
        .required = true                                                                 \
    }

#define TALUS_PIGS_SCORE_PARAM(key, words)                                               \
    {                                                                                    \
        .name = (key), .help = (words), .type = TALUS_PARAM_INT, .default_text = "0",    \
        .max = TALUS_PIGS_MAX_HOLD                                                       \
    }

#define TALUS_PIGS_DRAWS_PARAM                                                           \
    {                                                                                    \
        .name = "draws",                                                                 \
        .help = "Sets of likely chances to try, to see how sure the advice is",          \
        .type = TALUS_PARAM_INT, .default_text = "1000", .min = 2,                       \
        .max = TALUS_PIGS_MAX_DRAWS                                                      \
    }

/* "53.06%", and never "100.00%" or "0.00%" for what is not certain. */
const char *talus_pigs_chance_words(talus_report *report, double chance);

/* Cautions that the parameter `name`, if it was given, "makes no difference `when`". */
void talus_pigs_remark_idle(talus_report *report, const talus_call *call,
                            const char *name, const char *when);

/* The same for a seed, at a terminal alone: the page always sends one. */
void talus_pigs_remark_idle_seed(talus_report *report, const talus_call *call);

/* What these make lasts as long as the report. */

TALUS_MUST_CHECK talus_status talus_pigs_solve_input(talus_pigs_solution **solution,
                                                     talus_report *report,
                                                     const talus_pigs_input *input,
                                                     talus_ctx *ctx);

/* From the parameters `draws` and `seed`. */
TALUS_MUST_CHECK talus_status talus_pigs_read_uncertainty(
    talus_pigs_uncertainty **uncertainty, talus_pigs_draws *draws, talus_call *call,
    talus_report *report, const talus_pigs_solution *solution, talus_ctx *ctx);

/* The strategy in the parameter `name`. */
TALUS_MUST_CHECK talus_status talus_pigs_read_strategy(talus_pigs_strategy **strategy,
                                                       talus_call *call, const char *name,
                                                       const char *opponent,
                                                       talus_report *report,
                                                       const talus_pigs_game *game,
                                                       talus_ctx *ctx);

/* The banked score in the parameter `name`. Errors: INPUT (it has already won). */
TALUS_MUST_CHECK talus_status talus_pigs_read_score(unsigned *score, talus_call *call,
                                                    const char *name,
                                                    const talus_pigs_game *game,
                                                    talus_ctx *ctx);

/* The same for `me` and `them`. */
TALUS_MUST_CHECK talus_status talus_pigs_read_scores(talus_pigs_position *position,
                                                     talus_call *call,
                                                     const talus_pigs_game *game,
                                                     talus_ctx *ctx);

/* The parameters `a` and `b`, with the shared ones. */
typedef struct {
    talus_pigs_input input;
    const char *names[2]; /* in quotes, or "A" and "B" where they are long or alike */
    talus_pigs_strategy *sides[2];
} talus_pigs_contest;

TALUS_MUST_CHECK talus_status talus_pigs_contest_read(talus_pigs_contest *contest,
                                                      talus_report *report,
                                                      talus_call *call, talus_ctx *ctx);

#endif
