/* What the commands that show game values share. */
#ifndef TALUS_COMMANDS_CGT_H
#define TALUS_COMMANDS_CGT_H

#include <talus/cgt.h>

#include "commands/command.h"

extern const talus_command talus_command_cgt_eval;
extern const talus_command talus_command_cgt_prompt;
extern const talus_command talus_command_cgt_moves;
extern const talus_command talus_command_cgt_play;
extern const talus_command talus_command_cgt_census;
extern const talus_command talus_command_cgt_period;

#define TALUS_CGT_MISERE_PARAM                                                           \
    {                                                                                    \
        .name = "misere", .help = "Whoever cannot move wins"                             \
    }

#define TALUS_CGT_EFFORT_PARAM                                                           \
    {                                                                                    \
        .name = "effort", .help = "Give up after this many million steps; 0 never does", \
        .type = TALUS_PARAM_INT, .default_text = "500", .value_name = "N",               \
        .max = 1000000000                                                                \
    }

#define TALUS_CGT_LANGUAGE                                                               \
    "Write games as 3/4, *2, ^, v3, +-1, Tiny(1), {2||1|0}, over or dud, and positions " \
    "as toads(\"TT.FF\"), domineering(4x4), clobber(\"xoxo\"), amazons(\"x..|..o\"), "   \
    "hackenbush(\"BRR\"), nim(1,2,3) or rewrite(\"T. -> .T\", \".F -> F.\", \"T..F\"). " \
    "Join them with + and -, ask G > H or G == H, and set a variable with G := {1|0}. "  \
    "Methods have CGSuite's names, such as G.Mean, G.Cool(1), G.LeftOptions and "        \
    "G.MisereOutcomeClass. Tabulate with [toads(T^n B F) for n from 1 to 9], and "       \
    "search "                                                                            \
    "with first(g for g in boards(toads, 7) if g == 1/4)."

/* --outcome-only, --misere, --full, --effort and --threads. */
extern const talus_param_list talus_cgt_value_params;

/* A calculator, and the report that its answers go to. */
typedef struct {
    talus_cgt *cgt;
    talus_report *report;
    uint64_t effort;
    bool is_misere;
    bool outcome_only; /* always, under misere play */
    bool in_full;
} talus_cgt_desk;

/* Makes a calculator that the report owns, for a command with the effort and misere
 * parameters. */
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

/* ask.c */

/* Runs a script, without seeking values. The report owns the last statement's details. */
TALUS_MUST_CHECK talus_status talus_cgt_desk_ask(talus_cgt_details *details,
                                                 const talus_cgt_desk *desk,
                                                 talus_ctx *ctx, const char *format, ...)
    TALUS_PRINTF(4, 5);

/* Sets the variable TALUS_CGT_SUBJECT to an expression of the user's. */
#define TALUS_CGT_SUBJECT "subject"
TALUS_MUST_CHECK talus_status talus_cgt_desk_read(const talus_cgt_desk *desk,
                                                  const char *text, bool wants_ruleset,
                                                  talus_ctx *ctx);

/* Takes the column out of a message about a script that the user did not write. */
void talus_cgt_drop_place(talus_ctx *ctx);

typedef enum {
    TALUS_CGT_LOSES,
    TALUS_CGT_DRAWS,
    TALUS_CGT_WINS
} talus_cgt_result_of_move;

/* "Left wins, whoever starts", and so on. */
const char *talus_cgt_outcome_meaning(talus_cgt_outcome outcome);
const char *talus_cgt_class_meaning(const char *outcome_class);

/* What `first` gets by moving first in a game of that class. */
talus_cgt_result_of_move talus_cgt_class_result(const char *outcome_class,
                                                talus_cgt_side first);

#endif
