#include "commands/trees/trees.h"

#include <string.h>

#include "base/big.h"
#include "commands/numbers.h"

/* GMP passes over spaces, so those stand in for the commas between thousands. */
static const char *without_commas(talus_report *report, const char *text)
{
    const size_t length = strlen(text);
    char *plain = talus_arena_copy(&report->arena, text, length + 1);
    for (size_t at = length; plain && at > 4 && plain[at - 4] == ','; at -= 4) {
        plain[at - 4] = ' ';
    }
    return plain ? plain : text;
}

static talus_status read_rank(mpz_t rank, talus_report *report, const talus_call *call,
                              talus_ctx *ctx)
{
    const char *text = talus_arg_text(call, "rank");
    int64_t small = 0;
    if (talus_read_integer(&small, text) == TALUS_NUMBER_READ) {
        talus_big_set_i64(rank, small);
    } else if (mpz_set_str(rank, without_commas(report, text), 10) != 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "RANK needs a whole number in digits, not \"%.80s\"", text);
    }
    return TALUS_OK;
}

static talus_status report_game(talus_report *report, talus_call *call,
                                talus_trees_ranker *ranker, const mpz_t rank,
                                talus_ctx *ctx)
{
    const talus_trees_family family = {(size_t)talus_arg_int(call, "size"),
                                       (unsigned)talus_arg_int(call, "level"),
                                       TALUS_TREES_ANY};
    talus_trees_node *game =
        talus_arena_allocate(&report->arena, family.size, sizeof *game);
    if (!game) {
        return talus_fail_memory(ctx, "the game");
    }
    const char *text = NULL;
    TALUS_TRY(talus_blame(call, "rank", talus_trees_unrank(game, ranker, rank, ctx)));
    TALUS_TRY(
        talus_trees_game_text(&text, report, game, talus_trees_arg_notation(call), ctx));
    const talus_value outcome = talus_text(talus_trees_outcome_names[game->outcome]);
    talus_report_answer(report, "The %s with that rank is %s.",
                        talus_trees_family_name(report, family, false), outcome.text);
    talus_report_fact(report, "game", NULL, talus_text(text));
    talus_report_fact(report, "outcome", NULL, outcome);
    talus_report_fact(report, "rank", NULL, talus_report_big(report, rank));
    talus_report_fact(report, "count", NULL,
                      talus_report_big(report, talus_trees_ranker_total(ranker)));
    static const talus_column columns[] = {{"game", "Game"}, {"outcome", NULL}};
    talus_report_table *table =
        talus_report_add_table(report, "games", "Game", columns, TALUS_COUNT(columns));
    table->is_whole_text = true;
    talus_add_row(table, talus_text(text), outcome);
    talus_trees_plot_game(report, game);
    return TALUS_OK;
}

static talus_status run_unrank(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_trees_ranker *ranker = NULL;
    mpz_t rank;
    mpz_init(rank);
    talus_status status = talus_blame(call, "rank", read_rank(rank, report, call, ctx));
    TALUS_THEN(status,
               talus_trees_ranker_new(&ranker, (size_t)talus_arg_int(call, "size"),
                                      (unsigned)talus_arg_int(call, "level"), ctx));
    TALUS_THEN(status, report_game(report, call, ranker, rank, ctx));
    mpz_clear(rank);
    talus_trees_ranker_free(ranker);
    return talus_blame(call, "size", status);
}

static const talus_param params[] = {
    TALUS_TREES_SIZE_PARAM("The number of nodes"),
    {
        .name = "rank",
        .help = "The place in the list, from 0",
        .type = TALUS_PARAM_TEXT,
        .value_name = "RANK",
        .positional = true,
        .required = true,
    },
    TALUS_TREES_LEVEL_PARAM,
    TALUS_THREADS_PARAM,
};

const talus_command talus_command_trees_unrank = {
    .name = "trees unrank",
    .summary = "The game at one place in the list of its size",
    .example = "talus trees unrank 10 12345 --level 2",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_trees_notation_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_unrank,
};
