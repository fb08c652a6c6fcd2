/* What the commands that show game values share. */
#ifndef TALUS_COMMANDS_CGT_H
#define TALUS_COMMANDS_CGT_H

#include <talus/cgt.h>

#include "commands/command.h"

extern const talus_command talus_command_cgt_eval;
extern const talus_command talus_command_cgt_prompt;
extern const talus_command talus_command_cgt_period;

#define TALUS_CGT_EFFORT_PARAM                                                           \
    {                                                                                    \
        .name = "effort", .help = "Give up after this many million steps; 0 never does", \
        .type = TALUS_PARAM_INT, .default_text = "500", .value_name = "N",               \
        .max = 1000000000                                                                \
    }

#define TALUS_CGT_LANGUAGE                                                               \
    "Write games as 3/4, *2, ^, v3, +-1, Tiny(1) or {2||1|0}, and positions as "         \
    "toads(\"TT.FF\"), domineering(4x4), clobber(\"xoxo\"), hackenbush(\"BRR\"), "       \
    "nim(1,2,3), kayles(7), octal(0.07, 9) or subtraction([1,3,4], 10). Join them with " \
    "+ and -, ask G > H, G == H or compare(G,H), and set a variable with G := {1|0}. "   \
    "The functions are mean, temperature, left_stop, right_stop, birthday, "             \
    "atomic_weight, cool(G,t), heat(G,t) and times(n,G)."

/* --outcome-only, --full and --effort. */
extern const talus_param_list talus_cgt_value_params;

/* A calculator, and the report that its answers go to. */
typedef struct {
    talus_cgt *cgt;
    talus_report *report;
    uint64_t effort;
    bool outcome_only;
    bool in_full;
} talus_cgt_desk;

/* Makes a calculator that the report owns, for a command with TALUS_CGT_EFFORT_PARAM. */
TALUS_MUST_CHECK talus_status talus_cgt_desk_open(talus_cgt_desk *desk,
                                                  talus_report *report,
                                                  const talus_call *call, talus_ctx *ctx);

/* The same for a command with talus_cgt_value_params. */
TALUS_MUST_CHECK talus_status talus_cgt_desk_open_for_values(talus_cgt_desk *desk,
                                                             talus_report *report,
                                                             const talus_call *call,
                                                             talus_ctx *ctx);

/* values.c. The report owns each text. */

/* A game in at most `length` bytes, or whole if it is a number, ups and a nimber. */
TALUS_MUST_CHECK talus_status talus_cgt_desk_summary(const char **text,
                                                     const talus_cgt_desk *desk,
                                                     talus_cgt_game game, size_t length,
                                                     talus_ctx *ctx);

/* A game as it is shown: summarised if it is long, unless --full was given. */
TALUS_MUST_CHECK talus_status talus_cgt_desk_text(const char **text,
                                                  const talus_cgt_desk *desk,
                                                  talus_cgt_game game, talus_ctx *ctx);

bool talus_cgt_is_summary(const char *text);

/* Adds the stops, mean, temperature, birthday and atomic weight. */
TALUS_MUST_CHECK talus_status talus_cgt_report_properties(const talus_cgt_desk *desk,
                                                          talus_cgt_game game,
                                                          talus_ctx *ctx);

/* Adds the fact `summarised`, with advice if it is true. */
void talus_cgt_report_summarised(talus_report *report, bool is_summarised);

/* Pictures. */

typedef struct {
    talus_cgt_desk desk;
    talus_cgt_game game;
} talus_cgt_subject;

/* Adds the plots `thermograph` and `tree`, and the table `walls`. */
TALUS_MUST_CHECK talus_status talus_cgt_report_plots(const talus_cgt_desk *desk,
                                                     talus_cgt_game game, talus_ctx *ctx);

/* The state of each is a talus_cgt_subject. */
talus_status talus_cgt_draw_thermograph(talus_scene *scene, void *state, talus_ctx *ctx);
talus_status talus_cgt_stream_walls(talus_row_sink *sink, void *state, talus_ctx *ctx);
talus_status talus_cgt_draw_tree(talus_scene *scene, void *state, talus_ctx *ctx);

/* prompt.c */

talus_status talus_cgt_converse(talus_report *report, talus_call *call, talus_ctx *ctx);

/* "Left wins, whoever starts", and so on. */
const char *talus_cgt_outcome_meaning(talus_cgt_outcome outcome);

#endif
