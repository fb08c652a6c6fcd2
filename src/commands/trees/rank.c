#include "commands/trees/trees.h"

static talus_status run_rank(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const talus_trees_node *game = NULL;
    TALUS_TRY(talus_trees_arg_game(&game, report, call, ctx));
    const unsigned level = talus_arg_given(call, "level")
                               ? (unsigned)talus_arg_int(call, "level")
                               : talus_trees_level(game);
    talus_trees_ranker *ranker = NULL;
    mpz_t rank;
    mpz_init(rank);
    talus_status status = talus_trees_ranker_new(&ranker, game->size, level, ctx);
    TALUS_THEN(status, talus_trees_rank(rank, ranker, game, ctx));
    if (status == TALUS_OK) {
        const talus_value shown = talus_report_big(report, rank);
        const talus_trees_family family = {game->size, level, TALUS_TREES_ANY};
        talus_report_answer(report, "Its rank is %s among the %s, counting from 0.",
                            shown.text, talus_trees_family_name(report, family, true));
        talus_report_fact(report, "rank", NULL, shown);
        talus_report_fact(report, "size", NULL, talus_int(game->size));
        talus_report_fact(report, "level", NULL, talus_int(level));
        talus_report_fact(report, "count", "Games",
                          talus_report_big(report, talus_trees_ranker_total(ranker)));
        talus_report_fact(report, "outcome", "Outcome",
                          talus_text(talus_trees_outcome_names[game->outcome]));
        talus_trees_plot_game(report, game);
    }
    mpz_clear(rank);
    talus_trees_ranker_free(ranker);
    return talus_blame(call, "game", status);
}

static const talus_param params[] = {
    TALUS_TREES_GAME_PARAM,
    {
        .name = "level",
        .help = "Rank among the games of this level, not the lowest that has it",
        .type = TALUS_PARAM_INT,
        .value_name = "K",
        .min = 1,
        .max = TALUS_TREES_MAX_LEVEL,
    },
    TALUS_THREADS_PARAM,
};

const talus_command talus_command_trees_rank = {
    .name = "trees rank",
    .summary = "The place of a game in the list of its size",
    .example = "talus trees rank '[{[{},{}]},{[{},{}]}]'",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_rank,
};
