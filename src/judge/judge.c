#include "judge/judge.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "judge/submissions.h"

enum {
    PATIENCE = 3, /* cases that may run out of time before larger ones are skipped */
    SHRINKING_TRIALS = 1000,
    SLOW_SHRINKING_TRIALS = 12
};

static void clear_attempt(talus_attempt *attempt)
{
    talus_buffer_clear(&attempt->input);
    talus_buffer_clear(&attempt->output);
    talus_buffer_clear(&attempt->errors);
    talus_buffer_clear(&attempt->answer);
}

void talus_judge_clear(talus_judge *judge)
{
    talus_warden_clear(&judge->examiner); /* first: it holds the other's socket too */
    talus_warden_clear(&judge->warden);
    clear_attempt(&judge->latest);
    clear_attempt(&judge->failure);
    talus_arena_clear(&judge->arena);
}

/* A compiler's first lines often say only where it was. */
static const char *first_error(const char *complaint)
{
    const char *line = strstr(complaint, "error");
    while (line && line > complaint && line[-1] != '\n') {
        line--;
    }
    return line ? line : complaint;
}

/* Such as "accepted/short.py", if the program is one of the package's own; else NULL. */
static const char *example_name(talus_judge *judge, const char *path)
{
    talus_arena *arena = &judge->arena;
    const char *root = talus_path_absolute(
        arena, talus_path_in(judge->problem.package, "submissions").text);
    const char *name = talus_path_name(path); /* which may be a link to elsewhere */
    const char *folder = talus_path_absolute(
        arena, talus_arena_printf(arena, "%.*s.", (int)(name - path), path));
    const size_t length = root ? strlen(root) : 0;
    return root && folder && strncmp(folder, root, length) == 0 && folder[length] == '/'
               ? talus_arena_printf(arena, "%s/%s", folder + length + 1, name)
               : NULL;
}

static talus_program_source source_of(const talus_judge *judge, const char *path,
                                      const char *label)
{
    const talus_settings *given = &judge->problem.settings;
    return (talus_program_source){
        .path = path,
        .label = label,
        .build_limits = talus_run_helper_limits(given->compilation_seconds,
                                                given->compilation_memory, 0),
        .memory = judge->problem.limits.memory,
        .constants = given->constants,
    };
}

talus_status talus_judge_build(talus_program *program, talus_judge *judge,
                               const char *path, const char *label, talus_ctx *ctx)
{
    const talus_judge_problem *problem = &judge->problem;
    const char *example = problem->package ? example_name(judge, path) : NULL;
    talus_program_source source = source_of(judge, path, label);
    source.is_online = !judge->task;
    if (problem->package) {
        source.includes =
            talus_arena_printf(&judge->arena, "%s/include", problem->package);
    }
    if (example) {
        source.uses_constants = true;
        source.language =
            talus_submission_text(problem->submissions, example, "language");
        source.entry = talus_submission_text(problem->submissions, example, "entrypoint");
    }
    return talus_program_prepare(program, &source, &judge->warden, &judge->arena, ctx);
}

static talus_status build_validators(talus_judge *judge, talus_ctx *ctx)
{
    talus_arena *arena = &judge->arena;
    const talus_folder_list *paths = &judge->problem.validators;
    judge->validators =
        talus_arena_allocate(arena, paths->count, sizeof *judge->validators);
    if (!judge->validators) {
        return talus_fail_memory(ctx, "the validators");
    }
    TALUS_TRY(talus_warden_init(&judge->examiner, arena, ctx));
    for (size_t i = 0; i < paths->count; i++) {
        talus_program *validator = &judge->validators[i];
        talus_program_source source = source_of(
            judge, paths->paths[i], talus_arena_printf(arena, "validator-%zu", i));
        source.uses_constants = true;
        source.memory = talus_run_helper_limits(0, 0, 0).memory / 2;
        TALUS_TRY(talus_program_prepare(validator, &source, &judge->warden, arena, ctx));
        if (validator->complaint) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "the validator %.150s does not compile: %.300s",
                              paths->paths[i], first_error(validator->complaint));
        }
    }
    return TALUS_OK;
}

/* A contest would turn these away before any case, so they are not verdicts. */
static void remark_on_solution(talus_judge *judge, const char *path)
{
    talus_judge_problem *problem = &judge->problem;
    const talus_settings *given = &problem->settings;
    const char *language = judge->solution.language;
    if (given->languages.count > 0 &&
        !(language && talus_flags_have(&given->languages, language))) {
        talus_judge_remark(
            problem,
            "The solution is not in one of the languages that problem.yaml allows.");
    }
    if (given->code > 0 && language &&
        (double)talus_folder_size(path) > 1024 * given->code) {
        talus_judge_remark(
            problem,
            talus_arena_printf(
                &judge->arena,
                "The solution is larger than the %g KiB that problem.yaml allows.",
                given->code));
    }
}

talus_status talus_judge_prepare(talus_judge *judge, const char *solution, talus_ctx *ctx)
{
    const talus_judge_problem *problem = &judge->problem;
    talus_progress(ctx, "compiling", 0);
    TALUS_TRY(talus_judge_build(&judge->solution, judge, solution, "solution", ctx));
    remark_on_solution(judge, solution);
    if (judge->solution.complaint) {
        judge->verdict = TALUS_COMPILE_ERROR;
        return TALUS_OK;
    }
    if (problem->validators.count > 0) {
        TALUS_TRY(build_validators(judge, ctx));
    }
    return problem->package && !problem->time_source
               ? talus_judge_derive_time_limit(judge, ctx)
               : TALUS_OK;
}

static void keep_as_failure(talus_judge *judge)
{
    const talus_attempt spare = judge->failure;
    judge->failure = judge->latest;
    judge->latest = spare;
}

/* Runs the input in `latest` as one more of the marked cases. */
static talus_status mark_case(talus_judge *judge, const talus_judge_case *test,
                              talus_ctx *ctx)
{
    TALUS_TRY(talus_judge_attempt(judge, test, ctx));
    /* At the first failure, see whether it looked for its input in a file. */
    if (judge->latest.mark.verdict != TALUS_ACCEPTED && !judge->task &&
        !judge->has_looked_for_task && !judge->problem.settings.is_interactive &&
        !test->files) {
        TALUS_TRY(talus_judge_find_task(judge, ctx));
        TALUS_TRY(judge->found_task ? talus_judge_attempt(judge, test, ctx) : TALUS_OK);
    }
    const talus_mark mark = judge->marks[judge->mark_count++] = judge->latest.mark;
    const bool is_smaller = mark.verdict == judge->verdict &&
                            mark.input_size < judge->failure.mark.input_size;
    if (mark.verdict != TALUS_ACCEPTED &&
        (judge->verdict == TALUS_ACCEPTED || is_smaller)) {
        judge->verdict = mark.verdict;
        keep_as_failure(judge);
    }
    return TALUS_OK;
}

static talus_status make_room(talus_judge *judge, size_t count, talus_ctx *ctx)
{
    judge->marks = talus_arena_allocate(&judge->arena, count, sizeof *judge->marks);
    return judge->marks ? TALUS_OK : talus_fail_memory(ctx, "the marks");
}

talus_status talus_judge_run(talus_judge *judge, talus_ctx *ctx)
{
    const talus_judge_problem *problem = &judge->problem;
    talus_status status = make_room(judge, problem->case_count, ctx);
    size_t timeouts = 0;
    for (size_t i = 0; i < problem->case_count && status == TALUS_OK; i++) {
        talus_progress(ctx, "judging", (double)i / (double)problem->case_count);
        status = talus_judge_problem_input(&judge->latest.input, problem, i, ctx);
        const bool is_skipped =
            timeouts >= PATIENCE && !judge->runs_all && !problem->settings.is_scoring &&
            judge->latest.input.length >= judge->failure.mark.input_size;
        if (status == TALUS_OK && !is_skipped) {
            status = mark_case(judge, &problem->cases[i], ctx);
            timeouts += status == TALUS_OK &&
                        judge->marks[judge->mark_count - 1].verdict == TALUS_TIME_LIMIT;
        }
    }
    return status == TALUS_OK && problem->settings.is_scoring
               ? talus_judge_score(judge, ctx)
               : status;
}

static talus_status set_input(talus_judge *judge, const char *input, talus_ctx *ctx)
{
    talus_buffer_truncate(&judge->latest.input, 0);
    talus_buffer_add_text(&judge->latest.input, input);
    return judge->latest.input.failed ? talus_fail_memory(ctx, "a case") : TALUS_OK;
}

static talus_status try_smaller(bool *fails, const char *input, void *user,
                                talus_ctx *ctx)
{
    talus_judge *judge = user;
    talus_progress(ctx, "shrinking",
                   1 - (double)judge->failure.mark.input_size /
                           (double)judge->marks[judge->mark_count - 1].input_size);
    talus_status status = set_input(judge, input, ctx);
    TALUS_THEN(status,
               talus_judge_attempt(
                   judge, &(talus_judge_case){.name = judge->failure.mark.name}, ctx));
    *fails = status == TALUS_OK && judge->latest.mark.verdict == judge->verdict;
    if (*fails) {
        keep_as_failure(judge);
    }
    return status;
}

/* The last trial that fails is the smallest, so `failure` ends up holding it. */
static talus_status shrink_failure(talus_judge *judge, talus_ctx *ctx)
{
    const talus_buffer *input = &judge->failure.input;
    const char *first = talus_arena_text(&judge->arena, talus_buffer_text(input));
    char *smallest = NULL;
    const talus_status status = talus_olympiad_shrink(
        &smallest, judge->problem.built_in->id, first, strlen(first), try_smaller, judge,
        judge->verdict == TALUS_TIME_LIMIT ? SLOW_SHRINKING_TRIALS : SHRINKING_TRIALS,
        ctx);
    free(smallest);
    return status;
}

talus_status talus_judge_stress(talus_judge *judge, size_t count, talus_ctx *ctx)
{
    const talus_judge_problem *problem = &judge->problem;
    talus_status status = make_room(judge, count, ctx);
    for (size_t i = 0;
         i < count && status == TALUS_OK && judge->verdict == TALUS_ACCEPTED; i++) {
        talus_progress(ctx, "judging", (double)i / (double)count);
        /* Small cases are quick and find most faults, so the level rises as a square. */
        const size_t level =
            ((i + 1) * (i + 1) * TALUS_OLYMPIAD_LEVELS - 1) / (count * count);
        const talus_judge_case test = {
            .name = talus_arena_printf(&judge->arena, "stress/%zu", i + 1)};
        char *input = NULL;
        status = talus_olympiad_generate(&input, problem->built_in->id, (unsigned)level,
                                         problem->seed, i, ctx);
        TALUS_THEN(status, set_input(judge, input, ctx));
        free(input);
        TALUS_THEN(status, mark_case(judge, &test, ctx));
    }
    return status == TALUS_OK && judge->verdict != TALUS_ACCEPTED
               ? shrink_failure(judge, ctx)
               : status;
}
