#include <math.h>

#include "base/text.h"
#include "commands/pigs/review.h"
#include "commands/pigs/solving.h"
#include "commands/pigs/verbs.h"

enum {
    SEATS = 3
};

static const char *const seat_names[SEATS] = {"Going first", "Going second", "Overall"};

typedef struct {
    talus_pigs_record records[SEATS];
    double exact[SEATS];
} results;

static double share_won(const talus_pigs_record *record)
{
    return record->games > 0 ? (double)record->wins / (double)record->games : NAN;
}

static void draw_results(talus_scene *scene, const results *found)
{
    talus_pigs_finding findings[SEATS];
    for (size_t i = 0; i < SEATS; i++) {
        const talus_pigs_record *record = &found->records[i];
        findings[i] = (talus_pigs_finding){
            seat_names[i], share_won(record), record->games > 0 ? record->low : NAN,
            record->games > 0 ? record->high : NAN, found->exact[i]};
    }
    talus_pigs_plot_findings(scene, "Games won", true, findings, SEATS);
}

static void add_results(talus_report *report, const results *found)
{
    static const talus_column columns[] = {
        {"seat", ""},   {"games", "Games"}, {"won", "Won"},    {"share", "Share"},
        {"low", "Low"}, {"high", "High"},   {"exact", "Exact"}};
    static const char *const keys[SEATS] = {"wins_going_first", "wins_going_second",
                                            "wins"};
    talus_report_table *table =
        talus_report_add_table(report, "seats", "Sampled wins, with 95% intervals",
                               columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < SEATS; i++) {
        const talus_pigs_record *record = &found->records[i];
        if (record->games > 0) {
            talus_add_row(
                table, talus_text(seat_names[i]), talus_int((int64_t)record->games),
                talus_int((int64_t)record->wins), talus_percent(share_won(record), 2),
                talus_percent(record->low, 2), talus_percent(record->high, 2),
                talus_percent(found->exact[i], 2));
        }
        talus_report_fact(report, keys[i], NULL, talus_real(share_won(record)));
    }
    draw_results(talus_report_plot(report, "wins", "Simulated and exact winning chances"),
                 found);
}

static void give_answer(talus_report *report, const talus_pigs_contest *contest,
                        const talus_pigs_simulation *run,
                        const talus_pigs_comparison *match)
{
    const talus_pigs_record *all = &run->overall;
    /* With an odd number of games, A starts once more than B. */
    const double exact = (match->wins_going_first * (double)run->going_first.games +
                          match->wins_going_second * (double)run->going_second.games) /
                         (double)all->games;
    talus_report_answer(report, "%s won %s of %s game%s against %s, or %s.",
                        contest->names[0], talus_count_format(all->wins).text,
                        talus_count_format(all->games).text, talus_plural(all->games),
                        contest->names[1],
                        talus_pigs_chance_words(report, share_won(all)));
    add_results(report,
                &(results){{run->going_first, run->going_second, *all},
                           {match->wins_going_first, match->wins_going_second, exact}});
    const bool agrees = all->low <= exact && exact <= all->high;
    const double turns = (double)run->turns / (double)all->games;
    talus_report_note(
        report,
        "The exact chance, %s, lies %s. A game lasted %.2f turns on average, "
        "counting both players.",
        talus_pigs_chance_words(report, exact),
        agrees ? "within the interval"
               : "outside the interval, as it does in one run of twenty",
        turns);
    talus_report_fact(report, "games", NULL, talus_int((int64_t)all->games));
    talus_report_fact(report, "low", NULL, talus_real(all->low));
    talus_report_fact(report, "high", NULL, talus_real(all->high));
    talus_report_fact(report, "exact", NULL, talus_real(exact));
    talus_report_fact(report, "mean_turns", NULL, talus_real(turns));
}

static talus_status run_simulate(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_pigs_contest contest;
    talus_pigs_comparison match;
    talus_pigs_simulation run;
    talus_status status = talus_pigs_contest_read(&contest, report, call, ctx);
    TALUS_THEN(status,
               talus_pigs_compare(&match, contest.sides[0], contest.sides[1], ctx));
    TALUS_THEN(status, talus_pigs_simulate(&run, contest.sides[0], contest.sides[1],
                                           (uint64_t)talus_arg_int(call, "games"),
                                           talus_arg_seed(call), ctx));
    if (status == TALUS_OK) {
        give_answer(report, &contest, &run, &match);
        talus_pigs_input_describe(report, &contest.input);
    }
    return status;
}

static const talus_param params[] = {
    TALUS_PIGS_STRATEGY_PARAM("a", "The strategy whose wins are counted"),
    TALUS_PIGS_STRATEGY_PARAM("b", "Its opponent"),
    {
        .name = "games",
        .help = "How many to play; the two take turns at starting",
        .type = TALUS_PARAM_INT,
        .default_text = "100000",
        .min = 1,
        .max = (int64_t)TALUS_PIGS_MAX_GAMES,
    },
    TALUS_SEED_PARAM,
    TALUS_THREADS_PARAM,
};

const talus_command talus_command_pigs_simulate = {
    .name = "pigs simulate",
    .summary = "Play many games between two strategies, roll by roll",
    .details = TALUS_PIGS_STRATEGY_HELP,
    .example = "talus pigs simulate optimal hold:20 --games 10000 --seed 1",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_pigs_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_simulate,
};
