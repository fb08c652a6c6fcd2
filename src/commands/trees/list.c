#include "commands/trees/trees.h"

#include "base/text.h"

static talus_status produce(void *family, talus_trees_visit visit, void *user,
                            talus_ctx *ctx)
{
    return talus_trees_list(*(const talus_trees_family *)family, visit, user, ctx);
}

static talus_status run_list(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const talus_trees_family family = talus_trees_arg_family(call);
    talus_trees_source source = {
        .produce = produce,
        .state = talus_arena_copy(&report->arena, &family, sizeof family),
        .size = family.size,
        .notation = talus_trees_arg_notation(call),
    };
    const talus_status status = talus_trees_list_length(&source.count, family, ctx);
    if (status != TALUS_OK) {
        return talus_blame(call, "size", status);
    }
    talus_report_answer(report, "There %s %s %s.", source.count == 1 ? "is" : "are",
                        talus_count_format(source.count).text,
                        talus_trees_family_name(report, family, source.count != 1));
    talus_report_fact(report, "count", NULL, talus_report_count(report, source.count));
    return talus_trees_report_games(report, source, ctx);
}

static const talus_param params[] = {
    TALUS_TREES_SIZE_PARAM("The number of nodes"),
    TALUS_TREES_LEVEL_PARAM,
    TALUS_TREES_OUTCOME_PARAM,
};

const talus_command talus_command_trees_list = {
    .name = "trees list",
    .summary = "Every game of one size, one to a line",
    .example = "talus trees list 4 --outcome zero",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_trees_notation_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_list,
};
