/* The five questions of Sara Billey's worksheet, answered from a class's own data. */
#include <string.h>

#include "commands/pigs/bout.h"
#include "commands/pigs/charts.h"
#include "commands/pigs/policy.h"
#include "commands/pigs/verbs.h"

#define MOST_STRATEGIES 20
#define USUAL_STRATEGY "hold:20"

static void add_final_scores(talus_report_table **table, talus_report *report,
                             const talus_pigs_bout *game)
{
    static const talus_column columns[] = {{"winner", "Winner"},
                                           {"scores", "Final scores"}};
    if (!*table) {
        *table = talus_report_add_table(report, "games", "Games played", columns,
                                        TALUS_COUNT(columns));
    }
    const char *scores = "";
    for (unsigned seat = 0; seat < game->setup.seats; seat++) {
        scores =
            talus_arena_printf(&report->arena, "%s%s%s %u", scores, seat > 0 ? ", " : "",
                               game->setup.players[seat], game->state.scores[seat]);
    }
    talus_add_row(*table, talus_text(game->setup.players[game->state.mover]),
                  talus_text(scores));
}

/* Only a log of `pigs play` knows the final scores; otherwise the class fills them in. */
static void show_games(talus_report *report, const talus_call *call,
                       const talus_pigs_rules *rules)
{
    talus_report_table *table = NULL;
    for (size_t i = 0; i < talus_arg_count(call, "file"); i++) {
        const talus_input *file = talus_arg_file(call, "file", i);
        talus_pigs_log *log = NULL;
        talus_ctx unused = {0};
        if (talus_pigs_log_parse(&log, rules, talus_pigs_rules_name(call), file->bytes,
                                 file->size, &unused) != TALUS_OK) {
            continue;
        }
        for (const talus_pigs_bout *game = NULL;
             (game = talus_pigs_log_next(log, game));) {
            if (game->state.is_over) {
                add_final_scores(&table, report, game);
            }
        }
        talus_pigs_log_free(log);
    }
    if (!table) {
        talus_report_note(report,
                          "Final scores of our game. Us: ________ Them: ________");
    }
}

static void show_strategy(talus_report *report, const talus_pigs_solution *solution)
{
    const talus_pigs_game *game = talus_pigs_solution_game(solution);
    const unsigned threshold = talus_pigs_best_threshold(game);
    const double wins = talus_pigs_solution_win(solution, 0, 0);
    talus_report_note(
        report,
        "For the most points a turn, hold at %u. But the aim is to reach %u first, so "
        "the "
        "best strategy looks at both scores: it risks more when behind, and less when "
        "ahead. If both play it, the first player wins %s.",
        threshold, game->goal, talus_pigs_chance_words(report, wins));
    talus_pigs_show_thresholds(report, talus_pigs_duel_thresholds(solution));
    talus_report_fact(report, "hold_at", NULL, talus_int(threshold));
    talus_report_fact(report, "first_player_wins", NULL, talus_real(wins));
}

static talus_status match(talus_pigs_comparison *result, const talus_pigs_game *game,
                          const char *text, const char *rival, talus_ctx *ctx)
{
    talus_pigs_strategy *sides[2] = {NULL, NULL};
    talus_status status = talus_pigs_strategy_new(&sides[0], game, text, rival, ctx);
    TALUS_THEN(status, talus_pigs_strategy_new(&sides[1], game, rival, text, ctx));
    TALUS_THEN(status, talus_pigs_compare(result, sides[0], sides[1], ctx));
    talus_pigs_strategy_free(sides[0]);
    talus_pigs_strategy_free(sides[1]);
    return status;
}

static talus_status add_strategy(talus_report_table *table, const talus_pigs_game *game,
                                 const char *text, talus_ctx *ctx)
{
    talus_pigs_comparison usual;
    talus_pigs_comparison best;
    talus_status status = match(&usual, game, text, USUAL_STRATEGY, ctx);
    TALUS_THEN(status, match(&best, game, text, "optimal", ctx));
    if (status == TALUS_OK) {
        talus_add_row(table, talus_text(text), talus_percent(best.wins, 1),
                      talus_percent(usual.wins, 1),
                      usual.games_to_tell < 1e15 ? talus_int((int64_t)usual.games_to_tell)
                                                 : talus_none());
    }
    return status;
}

static talus_status show_matches(talus_report *report, talus_call *call,
                                 const talus_pigs_game *game, talus_ctx *ctx)
{
    static const talus_column columns[] = {
        {"strategy", "Strategy"},
        {"wins_against_optimal", "Against optimal"},
        {"wins_against_hold_20", "Against hold:20"},
        {"games_to_tell", "Games to tell it from hold:20"}};
    static const char *const standards[] = {"optimal",      "keep-pace", "hold:25",
                                            USUAL_STRATEGY, "hold:10",   "rolls:3"};
    talus_report_note(
        report,
        "A game or two cannot say, because luck swamps a small edge. These chances "
        "are computed, with a coin to decide who starts. The last column is how "
        "many games would show a difference four times in five.");
    talus_report_table *table =
        talus_report_add_table(report, "strategies", "How often each strategy wins",
                               columns, TALUS_COUNT(columns));
    const size_t count = talus_arg_count(call, "strategy");
    const size_t total = count + TALUS_COUNT(standards);
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < total && status == TALUS_OK; i++) {
        const char *text =
            i < count ? talus_arg_text_at(call, "strategy", i) : standards[i - count];
        bool is_listed = false;
        for (size_t earlier = 0; earlier < i && earlier < count; earlier++) {
            is_listed = is_listed ||
                        strcmp(text, talus_arg_text_at(call, "strategy", earlier)) == 0;
        }
        talus_progress(ctx, "Matching strategies", (double)i / (double)total);
        status = is_listed ? TALUS_OK : add_strategy(table, game, text, ctx);
    }
    talus_report_note(
        report,
        "hold:K stops once the turn is worth K, and rolls:N after N rolls. keep-pace "
        "is Neller and Presser's rule, which goes for the goal when it is near.");
    return status;
}

static talus_status check_strategies(talus_call *call, talus_ctx *ctx)
{
    const size_t count = talus_arg_count(call, "strategy");
    talus_status status =
        count <= MOST_STRATEGIES
            ? TALUS_OK
            : talus_fail(ctx, TALUS_ERR_LIMIT,
                         "a handout may judge at most %d strategies", MOST_STRATEGIES);
    for (size_t i = 0; i < count && status == TALUS_OK; i++) {
        status = talus_pigs_strategy_check(talus_arg_text_at(call, "strategy", i), ctx);
    }
    return talus_blame(call, "strategy", status);
}

static talus_status run_worksheet(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_pigs_input input;
    talus_pigs_charts charts;
    talus_pigs_solution *solution = NULL;
    talus_status status = check_strategies(call, ctx);
    status =
        status == TALUS_OK ? talus_pigs_input_read(&input, report, call, ctx) : status;
    status = status == TALUS_OK ? talus_pigs_solve_input(&solution, report, &input, ctx)
                                : status;
    status = status == TALUS_OK ? talus_pigs_charts_init(&charts, &input, ctx) : status;
    if (status != TALUS_OK) {
        return status;
    }
    const char *title = talus_arg_text(call, "title");
    talus_report_answer(report, "%s%s", title ? title : input.rules->title,
                        title ? "" : ": what our rolls tell us");
    talus_report_heading(report, "1. Collect data: how did the %s land?",
                         input.rules->pieces);
    talus_pigs_input_describe(report, &input);
    talus_pigs_show_positions(report, &charts);
    talus_pigs_show_teams(report, input.tally);
    show_games(report, call, input.rules);
    talus_report_heading(report, "2. Strategy: when should you stop rolling?");
    show_strategy(report, solution);
    talus_report_heading(report, "3. Was your strategy effective?");
    status = show_matches(report, call, &input.game, ctx);
    talus_report_heading(report, "4. Probabilities: how likely is each score?");
    talus_pigs_show_scores(report, &charts);
    talus_pigs_show_independence(report, &input);
    talus_report_heading(report, "5. Expected values: what is one more roll worth?");
    talus_pigs_show_formula(report, &charts, 0);
    talus_report_note(report, "The questions are from Sara Billey's worksheet \"Modeling "
                              "the game: Pass the Pigs\" (2019).");
    return status;
}

static const talus_param params[] = {
    {
        .name = "strategy",
        .help = "One of the class's own strategies, to be judged with the usual ones",
        .type = TALUS_PARAM_TEXT,
        .max = TALUS_PIGS_MAX_STRATEGY_LENGTH,
        .repeated = true,
    },
    {
        .name = "title",
        .help = "The heading of the page",
        .type = TALUS_PARAM_TEXT,
        .max = 200,
    },
};

const talus_command talus_command_pigs_worksheet = {
    .name = "pigs worksheet",
    .summary = "A printable page that answers the worksheet's five questions",
    .details = TALUS_PIGS_STRATEGY_HELP,
    .example = "talus pigs worksheet examples/class-tally.csv --output handout.html",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_pigs_input_params,
    .format = TALUS_FORMAT_HTML,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_worksheet,
};
