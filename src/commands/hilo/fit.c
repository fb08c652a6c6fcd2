#include "base/text.h"
#include "commands/hilo/hilo.h"
#include "commands/hilo/plots.h"
#include "math/statistics.h"

static void add_cards(talus_report *report, const talus_hilo_crowd *crowd,
                      const talus_hilo_rules *rules)
{
    static const talus_column columns[] = {
        {"card", "Card"},   {"level", NULL},          {"higher", "Higher"},
        {"lower", "Lower"}, {"observed", "Observed"}, {"low", "Low"},
        {"high", "High"},   {"mix", "The mix"},       {"call_higher", "Fitted"},
    };
    talus_report_table *table =
        talus_report_add_table(report, "cards", "The share of calls that are higher",
                               columns, TALUS_COUNT(columns));
    talus_chart chart = talus_hilo_chart_by_card(
        talus_report_plot(report, "crowd", "How the crowd calls"), "Calls higher", rules);
    talus_xy mix[TALUS_HILO_MAX_LEVELS];
    for (unsigned card = 1; card <= rules->levels; card++) {
        const double higher = crowd->higher[card - 1];
        const double calls = higher + crowd->lower[card - 1];
        const talus_interval range = talus_proportion_interval(higher, calls);
        mix[card - 1] = (talus_xy){card, talus_hilo_mix_calls_higher(crowd, card, rules)};
        talus_add_row(
            table, talus_text(talus_hilo_card_name(report, card, rules)), talus_int(card),
            talus_int((int64_t)higher), talus_int((int64_t)(calls - higher)),
            calls > 0 ? talus_percent(higher / calls, 1) : talus_none(),
            talus_percent(range.low, 1), talus_percent(range.high, 1),
            talus_percent(mix[card - 1].y, 1),
            talus_percent(talus_hilo_crowd_calls_higher(crowd, card, rules), 1));
        if (calls > 0) {
            talus_chart_interval(&chart, card, range.low, range.high);
            talus_chart_dot(&chart, card, higher / calls, TALUS_BLUE);
        }
    }
    talus_chart_legend(&chart, "Observed, with 95% intervals", TALUS_BLUE);
    talus_hilo_draw_series(&chart, "The mix", mix, rules->levels,
                           (talus_pen){.stroke = TALUS_ORANGE, .dashed = true});
}

static talus_status run_fit(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    static const char *const styles[] = {"likelier", "matching", "random"};
    const talus_hilo_rules rules = talus_hilo_arg_card_rules(call);
    const talus_input *file = talus_arg_file(call, "file", 0);
    talus_hilo_crowd crowd;
    const talus_status status =
        talus_hilo_crowd_fit(&crowd, file->bytes, file->size, &rules, ctx);
    if (status != TALUS_OK) {
        talus_place_message(ctx, "%s", file->name);
        return talus_blame(call, "file", status);
    }
    const uint64_t calls = talus_hilo_observed_calls(&crowd);
    talus_report_answer(
        report,
        "The best fit to %s call%s is a crowd that calls the likelier side "
        "%.1f%% of the time, matches the odds %.1f%% and is random %.1f%%.",
        talus_count_format(calls).text, talus_plural(calls),
        100 * crowd.shares[TALUS_HILO_LIKELIER], 100 * crowd.shares[TALUS_HILO_MATCHING],
        100 * crowd.shares[TALUS_HILO_RANDOM]);
    talus_report_fact(report, "calls", NULL, talus_int((int64_t)calls));
    for (size_t style = 0; style < TALUS_COUNT(styles); style++) {
        talus_report_fact(report, styles[style], NULL, talus_real(crowd.shares[style]));
    }
    add_cards(report, &crowd, &rules);
    talus_report_note(
        report,
        "Low and High bound a 95%% interval. The fitted share adds %d calls "
        "of the mix to those observed on each card.",
        TALUS_HILO_PRIOR_CALLS);
    talus_report_hint(
        report,
        "For the best reply, give this file as --crowd to hilo solve, advise or table.");
    return TALUS_OK;
}

static const talus_param params[] = {
    {
        .name = "file",
        .help = "Observed rounds in CSV or XLSX: columns card, higher and lower, or card "
                "and call",
        .type = TALUS_PARAM_FILE,
        .positional = true,
        .required = true,
    },
};

const talus_command talus_command_hilo_fit = {
    .name = "hilo fit",
    .summary = "Fit a crowd to observed rounds",
    .example = "talus hilo fit examples/hilo-rounds.csv",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hilo_card_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_fit,
};
