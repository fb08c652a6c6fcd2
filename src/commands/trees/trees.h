/* What the `trees` commands share. */
#ifndef TALUS_COMMANDS_TREES_H
#define TALUS_COMMANDS_TREES_H

#include <talus/trees.h>

#include "commands/command.h"

extern const talus_command talus_command_trees_count;
extern const talus_command talus_command_trees_list;
extern const talus_command talus_command_trees_sample;
extern const talus_command talus_command_trees_rank;
extern const talus_command talus_command_trees_unrank;
extern const talus_command talus_command_trees_draw;
extern const talus_command talus_command_trees_equation;

/* In the order of the enumerations. */
extern const char *const talus_trees_outcome_names[];
extern const char *const talus_trees_notation_names[];

/* The range is wide so that the engine can refuse a size with its count. */
#define TALUS_TREES_SIZE_PARAM(words)                                                    \
    {                                                                                    \
        .name = "size", .help = (words), .type = TALUS_PARAM_INT, .value_name = "N",     \
        .min = 1, .max = INT64_C(1000000000000), .positional = true, .required = true    \
    }

#define TALUS_TREES_LEVEL_PARAM                                                          \
    {                                                                                    \
        .name = "level",                                                                 \
        .help = "The most options that a side may have; 1 is thinkless",                 \
        .type = TALUS_PARAM_INT, .default_text = "1", .value_name = "K", .min = 1,       \
        .max = TALUS_TREES_MAX_LEVEL                                                     \
    }

#define TALUS_TREES_OUTCOME_PARAM                                                        \
    {                                                                                    \
        .name = "outcome", .help = "Only games with this outcome",                       \
        .type = TALUS_PARAM_CHOICE, .default_text = "all",                               \
        .choices = talus_trees_outcome_names                                             \
    }

#define TALUS_TREES_GAME_PARAM                                                           \
    {                                                                                    \
        .name = "game", .help = "A game in brackets or braces, a file, or a pipe",       \
        .type = TALUS_PARAM_TEXT, .value_name = "GAME",                                  \
        .max = TALUS_TREES_TEXT_SIZE(TALUS_TREES_MAX_NODES) - 1, .positional = true,     \
        .required = true, .joined = true, .or_file = true                                \
    }

/* --notation and --braces. */
extern const talus_param_list talus_trees_notation_params;

talus_trees_notation talus_trees_arg_notation(const talus_call *call);
talus_trees_family talus_trees_arg_family(const talus_call *call);

/* The report owns the game. */
TALUS_MUST_CHECK talus_status talus_trees_arg_game(const talus_trees_node **game,
                                                   talus_report *report, talus_call *call,
                                                   talus_ctx *ctx);

/* Such as "zero thinkless games" or "level-2 game". The report owns the text. */
const char *talus_trees_family_name(talus_report *report, talus_trees_family family,
                                    bool is_plural);

/* The game as text, which the report owns. */
TALUS_MUST_CHECK talus_status talus_trees_game_text(const char **text,
                                                    talus_report *report,
                                                    const talus_trees_node *game,
                                                    talus_trees_notation notation,
                                                    talus_ctx *ctx);

/* Games that can be produced repeatedly: for a table, and for a plot of the first. */
typedef struct {
    talus_status (*produce)(void *state, talus_trees_visit visit, void *user,
                            talus_ctx *ctx);
    void *state;
    uint64_t count;
    size_t size;
    talus_trees_notation notation;
} talus_trees_source;

TALUS_MUST_CHECK talus_status talus_trees_report_games(talus_report *report,
                                                       talus_trees_source source,
                                                       talus_ctx *ctx);

/* Pictures. */

talus_colour talus_trees_outcome_colour(talus_trees_outcome outcome);

/* Draws the title and the legend, and returns the height that they take. */
double talus_trees_draw_heading(talus_scene *scene);

/* Draws a game of any size inside a box. */
TALUS_MUST_CHECK talus_status talus_trees_draw_game(talus_scene *scene,
                                                    const talus_trees_node *game,
                                                    talus_xy corner, talus_xy opposite,
                                                    talus_ctx *ctx);

/* Adds the plot `tree`. The game must last as long as the report. */
void talus_trees_plot_game(talus_report *report, const talus_trees_node *game);

#endif
