#include "commands/trees/trees.h"

#include "base/text.h"

enum {
    LARGEST_SHOWN = 200 /* a longer text is left to JSON */
};

static talus_status run_draw(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const talus_trees_node *game = NULL;
    const char *brackets = NULL;
    const char *braces = NULL;
    TALUS_TRY(talus_trees_arg_game(&game, report, call, ctx));
    TALUS_TRY(talus_trees_game_text(&brackets, report, game, TALUS_TREES_BRACKETS, ctx));
    TALUS_TRY(talus_trees_game_text(&braces, report, game, TALUS_TREES_BRACES, ctx));
    static const char *const winners[] = {
        "whoever moves second wins", "Left wins, whoever starts",
        "Right wins, whoever starts", "whoever moves first wins"};
    const char *outcome = talus_trees_outcome_names[game->outcome];
    const bool is_short = game->size <= LARGEST_SHOWN;
    talus_report_answer(report, "This game of size %s is %s: %s.",
                        talus_count_format(game->size).text, outcome,
                        winners[game->outcome]);
    talus_report_fact(report, "outcome", NULL, talus_text(outcome));
    talus_report_fact(report, "size", NULL, talus_int(game->size));
    talus_report_fact(report, "level", "Level", talus_int(talus_trees_level(game)));
    talus_report_fact(report, "game", is_short ? "Brackets" : NULL, talus_text(brackets));
    talus_report_fact(report, "braces", is_short ? "Braces" : NULL, talus_text(braces));
    talus_trees_plot_game(report, game);
    return TALUS_OK;
}

static const talus_param params[] = {TALUS_TREES_GAME_PARAM};

const talus_command talus_command_trees_draw = {
    .name = "trees draw",
    .summary = "A picture of a game, with the outcome at every node",
    .details =
        "The picture goes to standard output as SVG, or with --plot to a file. For "
        "the value of the game, give the same text to talus cgt eval.",
    .example = "talus trees draw '{{|},{{|}|}|{|{|}}}' --plot tree.svg",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .format = TALUS_FORMAT_SVG,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_draw,
};
