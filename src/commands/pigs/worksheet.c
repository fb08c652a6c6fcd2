/* The five questions of Sara Billey's worksheet, answered from a class's own data. */
#include <string.h>

#include "commands/pigs/bout.h"
#include "commands/pigs/charts.h"
#include "commands/pigs/policy.h"
#include "commands/pigs/verbs.h"

#define MOST_STRATEGIES 40
#define MOST_LISTED 400 /* teams, and games */
#define MOST_STEPS 12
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
    if (talus_arg_count(call, "game") > 0) {
        table = talus_report_add_table(report, "final_scores", "Our games",
                                       &(talus_column){"text", "Final scores"}, 1);
    }
    for (size_t i = 0; i < talus_arg_count(call, "game"); i++) {
        talus_add_row(table, talus_text(talus_arg_text_at(call, "game", i)));
    }
    if (!table) {
        talus_report_note(report,
                          "Final scores of our game. Us: ________ Them: ________");
    }
}

/* The table lies as the picture does: my score grows to the right, and theirs upward. */
static void show_thresholds(talus_report *report, talus_pigs_grid grid)
{
    const unsigned step = talus_pigs_grid_step(grid.goal);
    talus_column columns[MOST_STEPS + 1] = {{"them", "Their score"}};
    size_t count = 1;
    for (unsigned me = 0; me < grid.goal; me += step) {
        columns[count++] = (talus_column){talus_arena_printf(&report->arena, "me_%u", me),
                                          talus_arena_printf(&report->arena, "%u", me)};
    }
    talus_report_table *table = talus_report_add_table(
        report, "thresholds",
        "Hold at this turn total (across: my score; \"win\": roll until you win)",
        columns, count);
    for (unsigned row = (unsigned)count - 1; row-- > 0;) {
        talus_value cells[MOST_STEPS + 1] = {talus_int((int64_t)row * step)};
        for (unsigned i = 1, me = 0; i < count; i++, me += step) {
            const unsigned hold_at = grid.at(grid.source, me, row * step);
            cells[i] = me + hold_at < grid.goal ? talus_int(hold_at) : talus_text("win");
        }
        talus_add_cells(table, cells, count);
    }
    talus_pigs_show_thresholds(report, grid);
    /* Its own table lies the other way, and stays only for programs. */
    for (talus_item *item = report->first; item; item = item->next) {
        item->text = item->kind == TALUS_ITEM_TABLE && strcmp(item->key, "crib") == 0
                         ? NULL
                         : item->text;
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
    show_thresholds(report, talus_pigs_duel_thresholds(solution));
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

/* A strategy, with how it fares. */
typedef struct {
    const char *text;
    talus_pigs_comparison usual;
    talus_pigs_comparison best;
    bool is_shown;
} entrant;

static const char *const standards[] = {"optimal",      "keep-pace", "hold:25",
                                        USUAL_STRATEGY, "hold:10",   "rolls:3"};

typedef struct {
    entrant entrants[MOST_STRATEGIES + TALUS_COUNT(standards)];
    size_t count;
} field;

/* The entrant with that text, added if it is new; NULL if there is no room. */
static entrant *enter(field *all, const char *text, size_t room)
{
    size_t at = 0;
    while (at < all->count && strcmp(all->entrants[at].text, text) != 0) {
        at++;
    }
    if (at == all->count && at < room) {
        all->entrants[all->count++].text = text;
    }
    return at < all->count ? &all->entrants[at] : NULL;
}

static bool is_rule(const char *text)
{
    return *text && strcmp(text, "-") != 0;
}

static talus_status enter_strategies(field *all, talus_call *call, const char *name,
                                     talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < talus_arg_count(call, name) && status == TALUS_OK; i++) {
        const char *text = talus_arg_text_at(call, name, i);
        if (is_rule(text) || strcmp(name, "strategy") == 0) {
            status = enter(all, text, MOST_STRATEGIES)
                         ? talus_pigs_strategy_check(text, ctx)
                         : talus_fail(ctx, TALUS_ERR_LIMIT,
                                      "a handout may judge at most %d strategies",
                                      MOST_STRATEGIES);
        }
    }
    return talus_blame(call, name, status);
}

static talus_status check_arguments(field *all, talus_call *call, talus_ctx *ctx)
{
    static const char *const lists[] = {"team", "game"};
    for (size_t i = 0; i < TALUS_COUNT(lists); i++) {
        if (talus_arg_count(call, lists[i]) > MOST_LISTED) {
            return talus_blame(call, lists[i],
                               talus_fail(ctx, TALUS_ERR_LIMIT,
                                          "a handout may list at most %d %ss",
                                          MOST_LISTED, lists[i]));
        }
    }
    if (talus_arg_count(call, "team-strategy") > talus_arg_count(call, "team")) {
        return talus_blame(call, "team-strategy",
                           talus_fail(ctx, TALUS_ERR_USAGE, "give a %s for each %s",
                                      talus_arg_title(call, "team").text,
                                      talus_arg_title(call, "team-strategy").text));
    }
    TALUS_TRY(enter_strategies(all, call, "team-strategy", ctx));
    return enter_strategies(all, call, "strategy", ctx);
}

static void add_strategy(talus_report_table *table, const char *team, entrant *own)
{
    own->is_shown = true;
    talus_add_row(table, talus_text(team), talus_text(own->text),
                  talus_percent(own->best.wins, 1), talus_percent(own->usual.wins, 1),
                  own->usual.games_to_tell < 1e15
                      ? talus_int((int64_t)own->usual.games_to_tell)
                      : talus_none());
}

static void explain_matches(talus_report *report, field *all)
{
    const entrant *optimal = enter(all, "optimal", 0);
    const entrant *top = optimal;
    for (const entrant *other = all->entrants; other < all->entrants + all->count;
         other++) {
        top = other->usual.wins > top->usual.wins + 0.0005 ? other : top;
    }
    talus_report_note(
        report,
        "hold:K stops once the turn is worth K, and rolls:N after N rolls. keep-pace "
        "is Neller and Presser's rule, which goes for the goal when it is near.");
    talus_report_note(
        report,
        "%s \"Optimal\" is the best play against an opponent who also plays best, so "
        "nothing wins more than half its games "
        "against it. But it does not look for a weak opponent's mistakes. hold:20 stops "
        "at 20 even when it is far behind or about to lose, and "
        "a rule that happens to suit that habit can gain more from it.",
        top == optimal
            ? "Could a rule such as keep-pace beat hold:20 by more than optimal does? It "
              "could."
            : talus_arena_printf(&report->arena,
                                 "Why does %.60s beat hold:20 by more than optimal does?",
                                 top->text));
}

static talus_status show_matches(talus_report *report, const talus_call *call, field *all,
                                 const talus_pigs_game *game, talus_ctx *ctx)
{
    const talus_column columns[] = {
        {"team",
         all->count > 0 && talus_arg_given(call, "team-strategy") ? "Team" : NULL},
        {"strategy", "Strategy"},
        {"wins_against_optimal", "Against optimal"},
        {"wins_against_hold_20", "Against hold:20"},
        {"games_to_tell", "Games to tell it from hold:20"}};
    for (size_t i = 0; i < TALUS_COUNT(standards); i++) {
        enter(all, standards[i], TALUS_COUNT(all->entrants));
    }
    for (size_t i = 0; i < all->count; i++) {
        entrant *own = &all->entrants[i];
        talus_progress(ctx, "Matching strategies", (double)i / (double)all->count);
        TALUS_TRY(match(&own->usual, game, own->text, USUAL_STRATEGY, ctx));
        TALUS_TRY(match(&own->best, game, own->text, "optimal", ctx));
    }
    talus_report_note(
        report,
        "A game or two cannot say, because luck swamps a small edge. These chances "
        "are computed, with a coin to decide who starts. The last column is how "
        "many games would show a difference four times in five.");
    talus_report_table *table =
        talus_report_add_table(report, "strategies", "How often each strategy wins",
                               columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < talus_arg_count(call, "team-strategy"); i++) {
        const char *text = talus_arg_text_at(call, "team-strategy", i);
        if (is_rule(text)) {
            add_strategy(table, talus_arg_text_at(call, "team", i), enter(all, text, 0));
        }
    }
    for (size_t i = 0; i < all->count; i++) {
        if (!all->entrants[i].is_shown) {
            add_strategy(table, NULL, &all->entrants[i]);
        }
    }
    explain_matches(report, all);
    return TALUS_OK;
}

static talus_status run_worksheet(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_pigs_input input;
    talus_pigs_charts charts;
    talus_pigs_solution *solution = NULL;
    field *all = talus_arena_allocate(&report->arena, 1, sizeof *all);
    TALUS_TRY(all ? check_arguments(all, call, ctx)
                  : talus_fail_memory(ctx, "the strategies"));
    TALUS_TRY(talus_pigs_input_read(&input, report, call, ctx));
    TALUS_TRY(talus_pigs_solve_input(&solution, report, &input, ctx));
    TALUS_TRY(talus_pigs_charts_init(&charts, &input, ctx));
    input.hides_files = true;
    const char *title = talus_arg_text(call, "title");
    talus_report_answer(report, "%s%s", title ? title : input.rules->title,
                        title ? "" : ": what our rolls tell us");
    if (talus_arg_given(call, "class")) {
        talus_report_fact(report, "class", "Class",
                          talus_text(talus_arg_text(call, "class")));
    }
    talus_report_heading(report, "1. Collect data: how did the %s land?",
                         input.rules->pieces);
    talus_pigs_input_describe(report, &input);
    talus_pigs_show_positions(report, &charts);
    talus_pigs_show_teams_of(report, input.tally, call);
    show_games(report, call, input.rules);
    talus_report_heading(report, "2. Strategy: when should you stop rolling?");
    show_strategy(report, solution);
    talus_report_heading(report, "3. Was your strategy effective?");
    TALUS_TRY(show_matches(report, call, all, &input.game, ctx));
    talus_report_heading(report, "4. Probabilities: how likely is each score?");
    talus_pigs_show_scores(report, &charts);
    talus_pigs_show_independence(report, &input);
    talus_report_heading(report, "5. Expected values: what is one more roll worth?");
    talus_pigs_show_formula(report, &charts, 0);
    talus_report_note(report, "The questions are from Sara Billey's worksheet \"Modeling "
                              "the game: Pass the Pigs\" (2019).");
    return TALUS_OK;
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
    {
        .name = "class",
        .help = "The class's name, shown under the heading",
        .type = TALUS_PARAM_TEXT,
        .value_name = "NAME",
        .max = 300,
    },
    {
        .name = "team",
        .help = "One of today's teams; the rolls of any others are listed together",
        .type = TALUS_PARAM_TEXT,
        .value_name = "NAME",
        .max = 300,
        .repeated = true,
    },
    {
        .name = "team-strategy",
        .help = "The strategy of each team in turn, or - for none",
        .type = TALUS_PARAM_TEXT,
        .value_name = "STRATEGY",
        .max = TALUS_PIGS_MAX_STRATEGY_LENGTH,
        .repeated = true,
    },
    {
        .name = "game",
        .help = "The final scores of a game, such as \"Red 104, Blue 61\"",
        .type = TALUS_PARAM_TEXT,
        .max = 1000,
        .repeated = true,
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
