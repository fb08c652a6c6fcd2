/* `judge show` and `judge export`. */
#include "commands/judge/verbs.h"
#include "commands/olympiad/solver.h"

uint64_t talus_judge_fixed_seed(talus_report *report, talus_call *call)
{
    if (talus_arg_given(call, "seed")) {
        return talus_arg_seed(call);
    }
    talus_report_fact(report, "seed", NULL, talus_int(TALUS_JUDGE_USUAL_SEED));
    return TALUS_JUDGE_USUAL_SEED;
}

static void list_problems(talus_report *report)
{
    static const talus_column columns[] = {
        {"name", "Name"}, {"title", "Title"}, {"many_answers", "Many right answers"}};
    talus_report_answer(report, "Five problems are built in; name one to read it.");
    talus_report_table *table = talus_report_add_table(report, "problems", "Problems",
                                                       columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < TALUS_COUNT(talus_built_ins); i++) {
        const talus_built_in *problem = &talus_built_ins[i];
        talus_add_row(table, talus_text(problem->name),
                      talus_text(talus_olympiad_title(problem->id)),
                      talus_bool(problem->has_many_answers));
    }
}

static talus_status run_show(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    if (!talus_arg_given(call, "problem")) {
        list_problems(report);
        return TALUS_OK;
    }
    const talus_built_in *problem = talus_built_in_find(talus_arg_text(call, "problem"));
    talus_report_answer(report, "%s: %g s and %g MiB for each case.",
                        talus_olympiad_title(problem->id),
                        talus_judge_usual_limits.seconds,
                        (double)talus_judge_usual_limits.memory / TALUS_MEGABYTE);
    return talus_olympiad_add_statement(report, problem->id, ctx);
}

static const talus_param show_params[] = {
    {
        .name = "problem",
        .help = "The problem to read; without one they are listed",
        .type = TALUS_PARAM_CHOICE,
        .choices = talus_olympiad_names,
        .positional = true,
    },
};

const talus_command talus_command_judge_show = {
    .name = "judge show",
    .summary = "Read a built-in problem's statement, or list the problems",
    .example = "talus judge show river",
    .params = show_params,
    .param_count = TALUS_COUNT(show_params),
    .offered_on = TALUS_ON_CLI,
    .run = run_show,
};

static talus_status run_export(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const talus_built_in *built_in = talus_built_in_find(talus_arg_text(call, "problem"));
    const char *folder =
        talus_arg_given(call, "folder") ? talus_arg_text(call, "folder") : built_in->name;
    talus_judge_problem problem;
    talus_status status = talus_judge_problem_generate(
        &problem, &report->arena, built_in, talus_judge_fixed_seed(report, call), ctx);
    TALUS_THEN(status, talus_judge_export(&problem, folder, ctx));
    talus_report_answer(report, "%s is now a problem package in %s, with %zu cases.",
                        talus_olympiad_title(built_in->id), folder, problem.case_count);
    talus_report_fact(report, "folder", NULL, talus_text(folder));
    return status;
}

static const talus_param export_params[] = {
    {
        .name = "problem",
        .help = "The problem to write",
        .type = TALUS_PARAM_CHOICE,
        .choices = talus_olympiad_names,
        .positional = true,
        .required = true,
    },
    {
        .name = "folder",
        .help = "A new or empty folder; by default the problem's name",
        .type = TALUS_PARAM_PATH,
        .positional = true,
    },
    {
        .name = "seed",
        .help = "Draw other cases than the usual ones",
        .type = TALUS_PARAM_SEED,
        .max = (INT64_C(1) << 53) - 1,
    },
};

const talus_command talus_command_judge_export = {
    .name = "judge export",
    .summary = "Write a built-in problem as a Kattis/ICPC problem package",
    .example = "talus judge export blocks blocks-package",
    .params = export_params,
    .param_count = TALUS_COUNT(export_params),
    .offered_on = TALUS_ON_CLI,
    .run = run_export,
};
