/* `talus judge PROBLEM SOLUTION`. */
#include <string.h>

#include "base/text.h"
#include "commands/judge/verbs.h"
#include "judge/archive.h"
#include "system/file.h"

static talus_status refuse_problem(const char *name, talus_ctx *ctx)
{
    if (talus_path_is_file(name)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%.200s is a file; name a built-in problem, a folder or a "
                          "ZIP file first, and the solution second",
                          name);
    }
    talus_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < TALUS_COUNT(talus_built_ins); i++) {
        talus_suggestion_offer(&suggestion, talus_built_ins[i].name);
    }
    const bool is_close = talus_suggestion_is_close(&suggestion);
    return talus_fail(ctx, TALUS_ERR_INPUT,
                      "\"%.200s\" is neither a built-in problem nor a folder; %s%s%s",
                      name,
                      is_close ? "did you mean " : "talus judge show lists the problems",
                      is_close ? suggestion.nearest : "", is_close ? "?" : "");
}

static talus_status refuse_options(const talus_call *call, const char *const *names,
                                   const char *need, talus_ctx *ctx)
{
    for (; *names; names++) {
        if (talus_arg_given(call, *names)) {
            return talus_fail(ctx, TALUS_ERR_USAGE, "--%s needs %s", *names, need);
        }
    }
    return TALUS_OK;
}

static talus_status open_problem(talus_judge *judge, talus_report *report,
                                 talus_call *call, talus_ctx *ctx)
{
    static const char *const for_folders[] = {"tolerance", "flags", "validator", NULL};
    static const char *const for_built_ins[] = {"stress", "seed", NULL};
    const char *name = talus_arg_text(call, "problem");
    const talus_built_in *built_in = talus_built_in_find(name);
    const bool is_archive = talus_archive_is_named(name) && talus_path_is_file(name);
    if (!built_in && !is_archive && !talus_path_is_folder(name)) {
        return refuse_problem(name, ctx);
    }
    talus_status status =
        built_in
            ? refuse_options(call, for_folders,
                             "a folder of cases; a built-in problem has its own checker",
                             ctx)
            : refuse_options(call, for_built_ins,
                             "a built-in problem, which can make new cases", ctx);
    if (status == TALUS_OK && !talus_arg_given(call, "stress")) {
        status = refuse_options(call, (const char *[]){"cases", NULL}, "--stress", ctx);
    }
    if (status != TALUS_OK) {
        return status;
    }
    if (is_archive) {
        TALUS_TRY(
            talus_archive_unpack(&name, name, judge->warden.scratch, &judge->arena, ctx));
    }
    if (!built_in) {
        return talus_judge_problem_open(&judge->problem, &judge->arena, name, ctx);
    }
    if (talus_path_is_folder(name)) {
        talus_notice(call, "using the built-in problem; for the folder, write ./%s",
                     name);
    }
    const uint64_t seed = talus_arg_given(call, "stress")
                              ? talus_arg_seed(call)
                              : talus_judge_fixed_seed(report, call);
    return talus_judge_problem_generate(&judge->problem, &judge->arena, built_in, seed,
                                        ctx);
}

static talus_status apply_options(talus_judge *judge, const talus_call *call,
                                  talus_ctx *ctx)
{
    talus_run_limits *limits = &judge->problem.limits;
    if (talus_arg_given(call, "time-limit")) {
        limits->seconds = talus_arg_real(call, "time-limit");
        judge->problem.time_source = "the option";
    }
    if (talus_arg_given(call, "memory-limit")) {
        limits->memory = (uint64_t)talus_arg_int(call, "memory-limit") * TALUS_MEGABYTE;
    }
    if (talus_arg_given(call, "output-limit")) {
        limits->output = (uint64_t)talus_arg_int(call, "output-limit") * TALUS_MEGABYTE;
    }
    if (talus_arg_given(call, "validator")) {
        const char *path = talus_arg_text(call, "validator");
        judge->problem.validators = (talus_folder_list){
            talus_arena_copy(&judge->arena, (const void *)&path, sizeof path), 1};
    }
    judge->runs_all = talus_arg_given(call, "all");
    judge->task = talus_arg_text(call, "files");
    if (judge->task && !talus_program_is_task_name(judge->task)) {
        return talus_fail(ctx, TALUS_ERR_USAGE,
                          "--files takes the task's name alone, such as ride for "
                          "ride.in, or input.txt");
    }
    const char *flags =
        talus_arg_given(call, "flags") ? talus_arg_text(call, "flags") : "";
    if (talus_arg_given(call, "tolerance")) {
        flags = talus_arena_printf(&judge->arena, "%s float_tolerance %.15g", flags,
                                   talus_arg_real(call, "tolerance"));
    }
    if (!talus_flags_add(&judge->flags, &judge->arena, flags)) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "there may be at most %d flags",
                          TALUS_MOST_FLAGS);
    }
    return judge->arena.failed ? talus_fail_memory(ctx, "the options") : TALUS_OK;
}

/* A file from an archive is named as the user knows it, not by where it was unpacked. */
static void hide_scratch(talus_ctx *ctx, const char *scratch)
{
    char *found = scratch ? strstr(ctx->message, scratch) : NULL;
    if (found && found[strlen(scratch)] == '/') {
        const char *rest = found + strlen(scratch) + 1;
        memmove(found, rest, strlen(rest) + 1);
    }
}

static talus_status run_judge(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const bool is_stress = talus_arg_given(call, "stress");
    talus_judge judge = {0};
    talus_status status = talus_warden_init(&judge.warden, &judge.arena, ctx);
    TALUS_THEN(status, open_problem(&judge, report, call, ctx));
    TALUS_THEN(status, apply_options(&judge, call, ctx));
    TALUS_THEN(status,
               talus_judge_prepare(&judge, talus_arg_text(call, "solution"), ctx));
    if (status == TALUS_OK && judge.verdict != TALUS_COMPILE_ERROR) {
        status = is_stress ? talus_judge_stress(&judge,
                                                (size_t)talus_arg_int(call, "cases"), ctx)
                           : talus_judge_run(&judge, ctx);
    }
    if (status == TALUS_OK && judge.failure.mark.name && talus_arg_given(call, "save")) {
        status = talus_file_replace(talus_arg_text(call, "save"),
                                    talus_buffer_text(&judge.failure.input),
                                    judge.failure.input.length, ctx);
    }
    if (status == TALUS_OK) {
        talus_judge_report(report, &judge, is_stress);
    } else if (status == TALUS_ERR_INPUT) {
        hide_scratch(ctx, judge.warden.scratch);
    }
    talus_judge_clear(&judge);
    return status;
}

static const talus_param judge_params[] = {
    {
        .name = "problem",
        .help = "squares, blocks, river, spies or cave; or a folder or ZIP file: cases "
                "or a package",
        .type = TALUS_PARAM_PATH,
        .positional = true,
        .required = true,
    },
    {
        .name = "solution",
        .help = "C, C++, Python or Java, or an executable",
        .type = TALUS_PARAM_PATH,
        .positional = true,
        .required = true,
    },
    {
        .name = "time-limit",
        .help = "Processor seconds for a case; 2 unless it is a package",
        .type = TALUS_PARAM_REAL,
        .value_name = "SECONDS",
        .max = TALUS_MOST_SECONDS,
    },
    {
        .name = "memory-limit",
        .help = "Memory for a case; 256 unless it is a package",
        .type = TALUS_PARAM_INT,
        .value_name = "MIB",
        .min = 1,
        .max = TALUS_MOST_MEMORY,
    },
    {
        .name = "output-limit",
        .help = "All that a case may write; 64 unless the package says",
        .type = TALUS_PARAM_INT,
        .value_name = "MIB",
        .min = 1,
        .max = TALUS_MOST_OUTPUT,
    },
    {
        .name = "files",
        .help = "The solution reads TASK.in and writes TASK.out, as at USACO; or give "
                "input.txt",
        .type = TALUS_PARAM_TEXT,
        .value_name = "TASK",
    },
    {
        .name = "tolerance",
        .help = "Accept numbers within this absolute or relative error",
        .type = TALUS_PARAM_REAL,
        .max = 1000000,
    },
    {
        .name = "flags",
        .help = "For the comparison or the validator, such as case_sensitive",
        .type = TALUS_PARAM_TEXT,
    },
    {
        .name = "validator",
        .help = "Check with this program, which exits with 42 or 43",
        .type = TALUS_PARAM_PATH,
    },
    {.name = "stress", .help = "Try fresh cases, and shrink the first that fails"},
    {
        .name = "cases",
        .help = "How many fresh cases to try",
        .type = TALUS_PARAM_INT,
        .default_text = "200",
        .min = 1,
        .max = 100000,
    },
    {
        .name = "seed",
        .help = "Draw other cases than the usual ones, or repeat a stress run",
        .type = TALUS_PARAM_SEED,
        .max = (INT64_C(1) << 53) - 1,
    },
    {.name = "all", .help = "Run every case, even after three have run out of time"},
    {.name = "save",
     .help = "Write the smallest failing input here",
     .type = TALUS_PARAM_OUTPUT},
};

const talus_command talus_command_judge = {
    .name = "judge",
    .summary = "Compile a solution, run it on each case under limits, and mark it",
    .details = "The verdict is AC, WA, TLE, MLE, RE or CE. The limits guard against "
               "accidents. They are no sandbox: the solution runs as you, so judge only "
               "code that you trust.",
    .example = "talus judge squares examples/olympiad/squares.c",
    .params = judge_params,
    .param_count = TALUS_COUNT(judge_params),
    .offered_on = TALUS_ON_CLI,
    .run = run_judge,
};
