#include <math.h>

#include "commands/pigs/charts.h"
#include "commands/pigs/solving.h"
#include "commands/pigs/verbs.h"

static void give_answer(talus_report *report, const talus_call *call,
                        const talus_pigs_charts *charts)
{
    const talus_pigs_game *game = &charts->estimate->game;
    const talus_pigs_range range = charts->intervals.break_even;
    const unsigned banked = (unsigned)talus_arg_int(call, "me");
    const double turn = talus_arg_real(call, "turn");
    const double expected = talus_pigs_expected_after_roll(game, turn, banked);
    const double even = talus_pigs_break_even_with(game, banked);
    if (talus_arg_given(call, "turn") || !isfinite(even) || even <= 0) {
        talus_report_answer(
            report, "With %g in hand, one more roll leaves %.*f points on average: %s.",
            turn, range.high - range.low > 1 && fabs(expected - turn) > 0.1 ? 1 : 2,
            expected,
            fabs(expected - turn) < 1e-9 ? "it breaks even"
            : expected > turn            ? "it pays to roll"
                                         : "it pays to hold");
    } else {
        talus_report_answer(
            report,
            "On average, one more roll pays while you have under %s points in hand.",
            talus_pigs_break_even_words(report, charts, banked));
    }
    talus_report_fact(report, "turn", NULL, talus_real(turn));
    talus_report_fact(report, "expected", NULL, talus_real(expected));
}

static talus_status run_expect(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_pigs_input input;
    talus_pigs_charts charts;
    talus_status status = talus_pigs_input_read(&input, report, call, ctx);
    TALUS_THEN(status, talus_pigs_charts_init(&charts, &input, ctx));
    if (status == TALUS_OK) {
        give_answer(report, call, &charts);
        talus_pigs_show_formula(report, &charts, (unsigned)talus_arg_int(call, "me"));
        talus_pigs_input_describe(report, &input);
    }
    return status;
}

static const talus_param params[] = {
    {
        .name = "turn",
        .help = "The points in hand",
        .type = TALUS_PARAM_REAL,
        .default_text = "0",
        .max = TALUS_PIGS_MAX_HOLD,
    },
    TALUS_PIGS_SCORE_PARAM("me",
                           "My banked score, for rules in which a roll can lose it"),
};

const talus_command talus_command_pigs_expect = {
    .name = "pigs expect",
    .summary = "The expected points after one more roll, and the break-even total",
    .details =
        "This counts points. To win the game, see \"pigs solve\" and \"pigs advise\".",
    .example = "talus pigs expect examples/class-tally.csv --turn 15",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_pigs_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_expect,
};
