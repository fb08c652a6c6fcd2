#include "commands/trees/trees.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "report/chart.h"

enum {
    DEFAULT_DRAWS_EACH = 100
};

/* A uniform sampler fails at this threshold once in a thousand runs. */
static const double suspect_p_value = 0.001;

typedef struct {
    talus_trees_sampler *sampler;
    uint64_t seed;
    uint64_t times;
} drawing;

static void release_sampler(void *sampler)
{
    talus_trees_sampler_free(sampler);
}

static talus_status produce(void *state, talus_trees_visit visit, void *user,
                            talus_ctx *ctx)
{
    const drawing *draws = state;
    talus_status status = TALUS_OK;
    for (uint64_t i = 0; i < draws->times && status == TALUS_OK; i++) {
        talus_rng rng;
        talus_rng_init(&rng, draws->seed, i);
        const talus_trees_node *game = NULL;
        status = talus_trees_sample(&game, draws->sampler, &rng, ctx);
        status = status == TALUS_OK ? visit(game, user, ctx) : status;
    }
    return status;
}

/* The binomial chance of a tally, times the number of games. */
static double games_expected(double tally, double games, double draws_each)
{
    const double draws = games * draws_each;
    if (games == 1) {
        return tally == draws;
    }
    return games * exp(lgamma(draws + 1) - lgamma(tally + 1) - lgamma(draws - tally + 1) -
                       tally * log(games) + (draws - tally) * log1p(-1 / games));
}

static void report_tallies(talus_report *report, const talus_trees_uniformity *check,
                           unsigned draws_each)
{
    static const talus_column columns[] = {
        {"draws", "Times drawn"}, {"games", "Games"}, {"expected", "Expected"}};
    talus_report_table *table =
        talus_report_add_table(report, "tallies", NULL, columns, TALUS_COUNT(columns));
    const size_t count = check->most - check->fewest + 1;
    talus_xy *expected = talus_arena_allocate(&report->arena, count, sizeof *expected);
    if (!expected) {
        return;
    }
    double highest = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t games = check->games_drawn[check->fewest + i];
        expected[i].x = (double)(check->fewest + i);
        expected[i].y =
            games_expected(expected[i].x, (double)check->game_count, draws_each);
        highest = fmax(highest, fmax(expected[i].y, (double)games));
        talus_add_row(table, talus_int((int64_t)expected[i].x), talus_int((int64_t)games),
                      talus_real(expected[i].y));
    }
    talus_chart chart = talus_chart_begin(
        talus_report_plot(report, "tallies", "How often each game was drawn"),
        (talus_axis){"Times drawn", check->fewest - 1.0, check->most + 1.0,
                     .whole = true},
        (talus_axis){"Games", 0, highest * 1.08, .whole = true});
    for (uint32_t draws = check->fewest; draws <= check->most; draws++) {
        if (check->games_drawn[draws] > 0) {
            talus_chart_bar(&chart, draws, 0.8, (double)check->games_drawn[draws],
                            TALUS_SKY);
        }
    }
    talus_chart_line(&chart, expected, count, (talus_pen){.stroke = TALUS_ORANGE});
    talus_chart_legend(&chart, "observed", TALUS_SKY);
    talus_chart_legend(&chart, "expected of uniform draws", TALUS_ORANGE);
}

static talus_status run_check(talus_report *report, talus_call *call,
                              talus_trees_family family, talus_ctx *ctx)
{
    const unsigned draws_each = talus_arg_given(call, "times")
                                    ? (unsigned)talus_arg_int(call, "times")
                                    : DEFAULT_DRAWS_EACH;
    talus_trees_uniformity check;
    TALUS_TRY(
        talus_trees_check_uniform(&check, family, draws_each, talus_arg_seed(call), ctx));
    report->answers_no = check.p_value < suspect_p_value;
    talus_report_answer(report, "Draws of the %s %s %s uniform (p = %.3g).",
                        talus_count_format(check.game_count).text,
                        talus_trees_family_name(report, family, check.game_count != 1),
                        report->answers_no ? "do not look" : "look", check.p_value);
    talus_report_fact(report, "uniform", NULL, talus_bool(!report->answers_no));
    talus_report_fact(report, "count", "Games",
                      talus_report_count(report, check.game_count));
    talus_report_fact(report, "draws", "Draws",
                      talus_int((int64_t)check.game_count * draws_each));
    talus_report_fact(report, "expected", "Expected of each game", talus_int(draws_each));
    talus_report_fact(report, "fewest", "Fewest of one game", talus_int(check.fewest));
    talus_report_fact(report, "most", "Most of one game", talus_int(check.most));
    talus_report_fact(report, "chi_square", "Chi-square",
                      talus_fixed(check.chi_square, 1));
    talus_report_fact(report, "degrees_of_freedom", "Degrees of freedom",
                      talus_int((int64_t)check.game_count - 1));
    talus_report_fact(report, "p_value", "p-value", talus_fixed(check.p_value, 4));
    talus_report_note(report, "The p-value is the chance that uniform draws would be at "
                              "least this uneven. The check fails below 0.001.");
    report_tallies(report, &check, draws_each);
    free(check.games_drawn);
    return TALUS_OK;
}

static talus_status run_sample(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_trees_family family = talus_trees_arg_family(call);
    if (talus_arg_given(call, "check")) {
        return run_check(report, call, family, ctx);
    }
    drawing draws = {.times = talus_arg_given(call, "times")
                                  ? (uint64_t)talus_arg_int(call, "times")
                                  : 1};
    const talus_status status = talus_trees_sampler_new(&draws.sampler, family, ctx);
    if (status != TALUS_OK) {
        return talus_blame(call, "size", status);
    }
    talus_report_keep(report, draws.sampler, release_sampler);
    draws.seed = talus_arg_seed(call);
    talus_report_answer(report, "%s %s, drawn uniformly.",
                        talus_count_format(draws.times).text,
                        talus_trees_family_name(report, family, draws.times != 1));
    const talus_trees_source source = {
        .produce = produce,
        .state = talus_arena_copy(&report->arena, &draws, sizeof draws),
        .count = draws.times,
        .size = family.size,
        .notation = talus_trees_arg_notation(call),
    };
    return talus_trees_report_games(report, source, ctx);
}

static const talus_param params[] = {
    TALUS_TREES_SIZE_PARAM("The number of nodes"),
    TALUS_TREES_LEVEL_PARAM,
    TALUS_TREES_OUTCOME_PARAM,
    {
        .name = "times",
        .help = "Games to draw (1); in a check, draws for each game there is (100)",
        .type = TALUS_PARAM_INT,
        .value_name = "M",
        .min = 1,
        .max = 1000000000,
    },
    {.name = "check", .help = "Tally many draws, and test that they are uniform"},
    TALUS_SEED_PARAM,
    TALUS_THREADS_PARAM,
};

const talus_command talus_command_trees_sample = {
    .name = "trees sample",
    .summary = "Games of one size, drawn exactly uniformly",
    .example = "talus trees sample 6 --times 3 --seed 1",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_trees_notation_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_sample,
};
