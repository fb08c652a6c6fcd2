#include "commands/dice/contest.h"
#include "commands/dice/verbs.h"

static talus_status run_compare(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_dice_contest *contest = NULL;
    TALUS_TRY(talus_dice_contest_read(&contest, report, call, ctx));
    return talus_dice_contest_report(contest, false, ctx);
}

static const talus_param params[] = {
    TALUS_DICE_CONTEST_PARAMS("How many to play, where no exact answer can be had")};

const talus_command talus_command_dice_compare = {
    .name = "dice compare",
    .summary = "Which strategy is better: two in a match, or a whole class's rules",
    .details = TALUS_DICE_STRATEGY_HELP " A seat left empty is taken by optimal.",
    .example = "talus dice compare \"rolls >= 3 or turn >= 20\" hold:20 --goal 50",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_dice_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_compare,
};
