#include "commands/pigs/policy.h"
#include "commands/pigs/verbs.h"

static talus_status check_options(talus_call *call, talus_ctx *ctx)
{
    const bool is_uncertain = talus_arg_given(call, "uncertainty");
    if (is_uncertain && talus_arg_int(call, "players") != 2) {
        return talus_blame(call, "uncertainty",
                           talus_fail(ctx, TALUS_ERR_INPUT, "%s is for two players",
                                      talus_arg_title(call, "uncertainty").text));
    }
    if (!is_uncertain && talus_arg_given(call, "draws")) {
        return talus_blame(call, "draws",
                           talus_fail(ctx, TALUS_ERR_USAGE, "%s needs %s",
                                      talus_arg_title(call, "draws").text,
                                      talus_arg_title(call, "uncertainty").text));
    }
    return TALUS_OK;
}

static talus_status run_solve(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const int64_t players = talus_arg_int(call, "players");
    talus_pigs_input input;
    talus_status status = check_options(call, ctx);
    TALUS_THEN(status, talus_pigs_input_read(&input, report, call, ctx));
    TALUS_THEN(status,
               players == 1   ? talus_pigs_report_solitaire(report, call, &input, ctx)
               : players == 2 ? talus_pigs_report_duel(report, call, &input, ctx)
                              : talus_pigs_report_party(report, call, &input, ctx));
    if (status == TALUS_OK) {
        talus_report_fact(report, "players", NULL, talus_int(players));
        talus_report_fact(report, "hold_at", NULL,
                          talus_int(talus_pigs_best_threshold(&input.game)));
        talus_report_fact(report, "break_even", NULL,
                          talus_real(talus_pigs_break_even(&input.game)));
        if (players != 2 && talus_arg_int(call, "them") > 0) {
            talus_pigs_remark_idle(report, call, "them", "unless two play");
        }
        if (!talus_arg_given(call, "uncertainty")) {
            talus_pigs_remark_idle_seed(report, call);
        }
        talus_pigs_input_describe(report, &input);
    }
    return status;
}

static const talus_param params[] = {
    {
        .name = "players",
        .help = "1 for the fewest turns, 2 for optimal play, 3 or 4 for an equilibrium",
        .type = TALUS_PARAM_INT,
        .default_text = "2",
        .min = 1,
        .max = TALUS_PIGS_MAX_PLAYERS,
    },
    {
        .name = "policy",
        .help = "Write the choice in every position to this file, as CSV",
        .type = TALUS_PARAM_OUTPUT,
        .writes.format = TALUS_FORMAT_CSV,
    },
    TALUS_PIGS_SCORE_PARAM("them", "The opponent's score in the figure \"section\""),
    {
        .name = "uncertainty",
        .help = "Say how much the answer could change with more data",
        .type = TALUS_PARAM_FLAG,
    },
    TALUS_PIGS_DRAWS_PARAM,
    TALUS_SEED_PARAM,
    TALUS_THREADS_PARAM,
};

const talus_command talus_command_pigs_solve = {
    .name = "pigs solve",
    .summary = "When to stop rolling: the strategy that wins most often",
    .details =
        "With two players the figures are policy, section, thresholds and, with "
        "--uncertainty, doubt. --table turns gives the whole policy in brief, with "
        "one row for each pair of scores.",
    .example = "talus pigs solve examples/class-tally.csv",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_pigs_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_solve,
};
