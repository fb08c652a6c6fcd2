/* `pigs turn` and `pigs length`: the exact chance of each score and each length. */
#include <math.h>

#include "commands/pigs/solving.h"
#include "commands/pigs/verbs.h"
#include "report/chart.h"

/* The chance that a plot may leave off its right edge. */
static const double tail = 0.0005;

enum {
    MOST_ROWS_SHOWN = 80
};

typedef struct {
    const char *table;
    const char *key;
    const char *label;
    const char *title;
} wording;

/* The lowest value that, with those below it, has at least this share of the chance. */
static size_t quantile(const talus_pigs_distribution *found, double share)
{
    size_t value = 0;
    for (double below = found->chances[0]; below < share && value + 1 < found->count;) {
        below += found->chances[++value];
    }
    return value;
}

static void draw_bars(talus_scene *scene, const talus_pigs_distribution *found,
                      const char *label)
{
    const size_t last = quantile(found, 1 - tail);
    double highest = 0;
    for (size_t value = 0; value <= last; value++) {
        highest = fmax(highest, found->chances[value]);
    }
    talus_chart chart =
        talus_chart_begin(scene, (talus_axis){label, -1, (double)last + 1, .whole = true},
                          (talus_axis){"Chance", 0, highest * 1.05, .percent = true});
    for (size_t value = 0; value <= last; value++) {
        if (found->chances[value] > 0) {
            talus_chart_bar(&chart, (double)value, 0.8, found->chances[value],
                            TALUS_BLUE);
        }
    }
    const talus_xy mean[] = {{found->mean, 0}, {found->mean, chart.y.max}};
    talus_chart_line(&chart, mean, TALUS_COUNT(mean),
                     (talus_pen){.stroke = TALUS_RED, .dashed = true});
    talus_chart_legend(&chart, talus_arena_printf(scene->arena, "Mean %.2f", found->mean),
                       TALUS_RED);
}

static void add_distribution(talus_report *report, const talus_pigs_distribution *found,
                             wording words, bool is_listed)
{
    size_t rows = 0;
    double variance = 0;
    for (size_t value = 0; value < found->count; value++) {
        rows += found->chances[value] > 0;
        variance += found->chances[value] * pow((double)value - found->mean, 2);
    }
    talus_report_fact(report, "mean", "Mean", talus_fixed(found->mean, 4));
    talus_report_fact(report, "standard_deviation", "Standard deviation",
                      talus_fixed(sqrt(variance), 4));
    talus_report_fact(report, "median", "Median",
                      talus_int((int64_t)quantile(found, 0.5)));
    const talus_column columns[] = {
        {words.key, words.label}, {"probability", "Chance"}, {"at_most", "This or less"}};
    is_listed = is_listed && rows <= MOST_ROWS_SHOWN;
    talus_report_table *table =
        talus_report_add_table(report, words.table, is_listed ? words.title : NULL,
                               columns, TALUS_COUNT(columns));
    double at_most = 0;
    for (size_t value = 0; value < found->count; value++) {
        at_most = value + 1 < found->count ? fmin(1, at_most + found->chances[value])
                                           : 1 - found->beyond;
        if (found->chances[value] > 0) {
            talus_add_row(table, talus_int((int64_t)value),
                          talus_percent(found->chances[value], 4),
                          talus_percent(at_most, 4));
        }
    }
    if (!is_listed) {
        talus_report_hint(report, "--table %s lists every chance, and --plot draws them.",
                          words.table);
    }
    draw_bars(talus_report_plot(report, words.table, words.title), found, words.label);
}

static talus_status run_turn(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_pigs_input input;
    talus_pigs_position at = {0};
    talus_pigs_strategy *strategy = NULL;
    talus_pigs_distribution points = {0};
    TALUS_TRY(talus_pigs_input_read(&input, report, call, ctx));
    TALUS_TRY(talus_pigs_read_scores(&at, call, &input.game, ctx));
    TALUS_TRY(talus_pigs_read_strategy(&strategy, call, "strategy", NULL, report,
                                       &input.game, ctx));
    TALUS_TRY(
        talus_pigs_turn_scores(&points, &input.game, strategy, at.me, at.them, ctx));
    talus_report_answer(
        report, "The turn banks %.2f points on average, and nothing %s of the time.",
        points.mean, talus_pigs_chance_words(report, points.chances[0]));
    add_distribution(report, &points,
                     (wording){"scores", "points", "Points", "The score of one turn"},
                     true);
    if (input.game.lose_everything > 0 && at.me > 0) {
        talus_report_note(report, "A turn that loses everything counts as 0 here.");
    }
    talus_pigs_input_describe(report, &input);
    talus_pigs_distribution_clear(&points);
    return TALUS_OK;
}

static talus_status run_length(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_pigs_contest contest;
    talus_pigs_distribution turns = {0};
    TALUS_TRY(talus_pigs_contest_read(&contest, report, call, ctx));
    TALUS_TRY(talus_pigs_game_length(&turns, contest.sides[0], contest.sides[1], ctx));
    talus_report_answer(
        report, "A game lasts %.2f turns on average, and 95%% of games last %zu to %zu.",
        turns.mean, quantile(&turns, 0.025), quantile(&turns, 0.975));
    add_distribution(report, &turns,
                     (wording){"lengths", "turns", "Turns", "The length of a game"},
                     false);
    talus_report_fact(report, "beyond", NULL, talus_real(turns.beyond));
    talus_report_note(
        report,
        "Both players' turns count, and %s goes first, so it wins the games "
        "of odd length. The chances are exact; games of over %zu turns, with "
        "a chance below 1e-9, are left out.",
        contest.names[0], turns.count - 1);
    talus_pigs_input_describe(report, &contest.input);
    talus_pigs_distribution_clear(&turns);
    return TALUS_OK;
}

static const talus_param turn_params[] = {
    TALUS_PIGS_STRATEGY_PARAM("strategy", "How the turn is played"),
    TALUS_PIGS_SCORE_PARAM("me", "My banked score as the turn begins"),
    TALUS_PIGS_SCORE_PARAM("them", "My opponent's score"),
};

const talus_command talus_command_pigs_turn = {
    .name = "pigs turn",
    .summary = "The exact distribution of one turn's score",
    .details = TALUS_PIGS_STRATEGY_HELP,
    .example = "talus pigs turn hold:20 --rules pig",
    .params = turn_params,
    .param_count = TALUS_COUNT(turn_params),
    .shared = &talus_pigs_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_turn,
};

static const talus_param length_params[] = {
    TALUS_PIGS_STRATEGY_PARAM("a", "The strategy that goes first"),
    TALUS_PIGS_STRATEGY_PARAM("b", "Its opponent"),
};

const talus_command talus_command_pigs_length = {
    .name = "pigs length",
    .summary = "The exact distribution of a game's length",
    .details = TALUS_PIGS_STRATEGY_HELP,
    .example = "talus pigs length optimal hold:20",
    .params = length_params,
    .param_count = TALUS_COUNT(length_params),
    .shared = &talus_pigs_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_length,
};
