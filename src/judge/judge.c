#include "judge/judge.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"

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

talus_status talus_judge_prepare(talus_judge *judge, const char *solution, talus_ctx *ctx)
{
    talus_arena *arena = &judge->arena;
    const talus_folder_list *paths = &judge->problem.validators;
    judge->validators =
        talus_arena_allocate(arena, paths->count + 1, sizeof *judge->validators);
    if (!judge->validators) {
        return talus_fail_memory(ctx, "the validators");
    }
    talus_progress(ctx, "compiling", 0);
    talus_status status = talus_program_prepare(&judge->solution, solution, "solution",
                                                &judge->warden, arena, ctx);
    if (status == TALUS_OK && judge->solution.complaint) {
        judge->verdict = TALUS_COMPILE_ERROR;
        return TALUS_OK;
    }
    for (size_t i = 0; i < paths->count && status == TALUS_OK; i++) {
        talus_program *validator = &judge->validators[i];
        status = talus_program_prepare(validator, paths->paths[i],
                                       talus_arena_printf(arena, "validator-%zu", i),
                                       &judge->warden, arena, ctx);
        if (status == TALUS_OK && validator->complaint) {
            status = talus_fail(ctx, TALUS_ERR_INPUT,
                                "the validator %.150s does not compile: %.300s",
                                paths->paths[i], first_error(validator->complaint));
        }
    }
    return status;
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
            timeouts >= PATIENCE && !judge->runs_all &&
            judge->latest.input.length >= judge->failure.mark.input_size;
        if (status == TALUS_OK && !is_skipped) {
            status = mark_case(judge, &problem->cases[i], ctx);
            timeouts += status == TALUS_OK &&
                        judge->marks[judge->mark_count - 1].verdict == TALUS_TIME_LIMIT;
        }
    }
    return status;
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
