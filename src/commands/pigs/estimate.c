#include "commands/pigs/charts.h"
#include "commands/pigs/solving.h"
#include "commands/pigs/verbs.h"

static void give_answer(talus_report *report, const talus_pigs_charts *charts)
{
    const talus_pigs_estimate *estimate = charts->estimate;
    const talus_pigs_rules *rules = estimate->rules;
    const size_t bust =
        talus_pigs_outcome_index(rules, (talus_pigs_outcome){TALUS_PIGS_BUST, 0});
    const char *chance = talus_pigs_chance_words(report, estimate->game.bust);
    int decimals = 2;
    if (estimate->has_posterior && bust < rules->outcome_count) {
        const talus_pigs_range range = charts->intervals.outcomes[bust];
        decimals = talus_pigs_decimals(100 * range.low, 100 * range.high, 2);
        chance = talus_arena_printf(&report->arena, "%.*f%% (%.*f%% to %.*f%%)", decimals,
                                    100 * estimate->game.bust, decimals, 100 * range.low,
                                    decimals, 100 * range.high);
    }
    talus_report_answer(
        report, "A roll scores %.*f points on average, and the chance of a %s is %s.",
        decimals > 0 ? 2 : 1, talus_pigs_roll_mean(&estimate->game), rules->bust_title,
        chance);
}

static talus_status run_estimate(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_pigs_input input;
    talus_pigs_charts charts;
    TALUS_TRY(talus_pigs_input_read(&input, report, call, ctx));
    TALUS_TRY(talus_pigs_charts_init(&charts, &input, ctx));
    const talus_pigs_estimate *estimate = &input.estimate;
    give_answer(report, &charts);
    talus_pigs_show_positions(report, &charts);
    talus_pigs_show_scores(report, &charts);
    talus_pigs_show_teams(report, input.tally);
    talus_pigs_show_independence(report, &input);
    if (estimate->has_posterior) {
        talus_report_note(
            report,
            "Each chance is its count's share, after a prior of %g imaginary "
            "observation%s is spread evenly over all that can happen. "
            "The true chance is 95%% sure to lie in its interval.",
            talus_arg_real(call, "prior"), talus_arg_real(call, "prior") == 1 ? "" : "s");
    }
    const bool is_counted = estimate->has_posterior;
    talus_report_fact(report, "pigs", NULL,
                      is_counted ? talus_int((int64_t)estimate->pigs) : talus_none());
    talus_report_fact(report, "rolls", NULL,
                      is_counted ? talus_int((int64_t)estimate->rolls) : talus_none());
    talus_report_fact(report, "roll_mean", NULL,
                      talus_real(talus_pigs_roll_mean(&input.game)));
    talus_pigs_input_describe(report, &input);
    return TALUS_OK;
}

const talus_command talus_command_pigs_estimate = {
    .name = "pigs estimate",
    .summary = "How the pigs land and what they score, and how sure that is",
    .details = "A file may be a chart of counts or a log of rolls, in CSV, TSV, aligned "
               "text, JSON, ODS or XLSX. The figures are positions and scores.",
    .example = "talus pigs estimate examples/class-tally.csv",
    .shared = &talus_pigs_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_estimate,
};
