/* One case: run the solution, then check what it wrote. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/text.h"
#include "judge/compare.h"
#include "judge/validator.h"

/* One run of the solution; a multi-pass problem has several for a case. */
typedef struct {
    talus_judge *judge;
    const talus_judge_case *test;
    const talus_buffer *input;
    talus_check_plan plan;
    talus_arena arena;
    talus_ctx *ctx;
} pass;

void talus_mark_reject(talus_mark *mark, talus_verdict verdict, const char *reason)
{
    size_t length = strlen(reason);
    while (length > 0 && strchr(" \n", reason[length - 1])) {
        length--;
    }
    mark->verdict = verdict;
    snprintf(mark->reason, sizeof mark->reason, "%.*s", (int)length, reason);
    talus_text_make_printable(mark->reason);
}

static void mark_ending(talus_judge *judge, const talus_run *run)
{
    talus_mark *mark = &judge->latest.mark;
    const char *errors = talus_buffer_text(&judge->latest.errors);
    const talus_run_story story = talus_run_describe(run, &judge->problem.limits);
    if (run->ending == TALUS_RUN_ASLEEP && judge->problem.settings.is_interactive) {
        talus_mark_reject(mark, TALUS_TIME_LIMIT,
                          "it and the validator waited for each other; is its output "
                          "flushed after each line?");
    } else if (run->ending == TALUS_RUN_TOO_SLOW || run->ending == TALUS_RUN_ASLEEP) {
        talus_mark_reject(mark, TALUS_TIME_LIMIT, story.text);
    } else if (run->ending == TALUS_RUN_TOO_LARGE) {
        talus_mark_reject(mark, TALUS_MEMORY_LIMIT, story.text);
    } else if (strstr(errors, "std::bad_alloc") || strstr(errors, "\nMemoryError") ||
               strstr(errors, "java.lang.OutOfMemoryError")) {
        talus_mark_reject(mark, TALUS_MEMORY_LIMIT,
                          "asked for more memory than there is");
    } else {
        talus_mark_reject(mark, TALUS_RUNTIME_ERROR, story.text);
    }
}

static const char *task_of(const talus_judge *judge)
{
    return judge->task ? judge->task : judge->found_task;
}

static const char *task_file(pass *now, bool is_input)
{
    const char *task = task_of(now->judge);
    const char *folder = now->judge->warden.work_folder;
    if (strcmp(task, TALUS_TEXT_TASK) == 0) {
        return talus_arena_printf(&now->arena, "%s/%s.txt", folder,
                                  is_input ? "input" : "output");
    }
    return talus_arena_printf(&now->arena, "%s/%s.%s", folder, task,
                              is_input ? "in" : "out");
}

/* The input is always on standard input. A task adds a file for it, and one for output.
 */
static talus_status set_scene(talus_warden_job *job, pass *now)
{
    const talus_judge *judge = now->judge;
    const talus_warden *warden = &judge->warden;
    const talus_data_settings *settings =
        now->test->settings ? now->test->settings : &talus_data_defaults;
    *job = (talus_warden_job){
        .words = talus_program_words(&judge->solution, settings->arguments->words,
                                     &now->arena),
        .input_path = task_of(judge) ? task_file(now, true)
                                     : talus_arena_printf(&now->arena, "%s/stdin",
                                                          warden->run_folder),
        .limits = judge->problem.limits,
    };
    job->limits.memory += judge->solution.spare_memory;
    if (now->arena.failed) {
        return talus_fail_memory(now->ctx, "a case");
    }
    TALUS_TRY(talus_warden_tidy(warden, now->ctx));
    const char *const folders[] = {judge->solution.files, now->test->files};
    for (size_t i = 0; i < TALUS_COUNT(folders); i++) {
        if (folders[i]) {
            TALUS_TRY(talus_folder_copy(warden->work_folder, folders[i], NULL, now->ctx));
        }
    }
    return judge->problem.settings.is_interactive
               ? TALUS_OK
               : talus_path_write(job->input_path, talus_buffer_text(now->input),
                                  now->input->length, now->ctx);
}

/* Whatever the solution did, a full disk may be why. */
static talus_status record_run(pass *now, const talus_run *run)
{
    talus_judge *judge = now->judge;
    talus_attempt *attempt = &judge->latest;
    attempt->mark.seconds = fmax(attempt->mark.seconds, run->seconds);
    attempt->mark.memory =
        run->memory > attempt->mark.memory ? run->memory : attempt->mark.memory;
    TALUS_TRY(talus_warden_check_room(&judge->warden, "", now->ctx));
    return talus_path_read_left(&attempt->errors, judge->warden.error_path, now->ctx);
}

static talus_status run_solution(pass *now)
{
    talus_judge *judge = now->judge;
    talus_warden_job job;
    talus_run run;
    TALUS_TRY(set_scene(&job, now));
    TALUS_TRY(talus_warden_run(&run, &judge->warden, &job, now->ctx));
    TALUS_TRY(record_run(now, &run));
    const char *named = task_of(judge) ? task_file(now, false) : "";
    const bool wrote_file = talus_path_is_file(named);
    if (!talus_run_exited_with(&run, 0)) {
        mark_ending(judge, &run);
    } else if (judge->task && !wrote_file) {
        talus_mark_reject(
            &judge->latest.mark, TALUS_WRONG_ANSWER,
            talus_arena_printf(&now->arena, "wrote no file %s", talus_path_name(named)));
    }
    return talus_path_read_left(&judge->latest.output,
                                wrote_file ? named : judge->warden.output_path, now->ctx);
}

static talus_status check_built_in(talus_attempt *attempt, talus_olympiad_problem problem,
                                   talus_ctx *ctx)
{
    const char *input = talus_buffer_text(&attempt->input);
    bool is_right = false;
    if (attempt->mark.verdict == TALUS_ACCEPTED) {
        TALUS_TRY(talus_olympiad_check(&is_right, problem, input, attempt->input.length,
                                       talus_buffer_text(&attempt->output),
                                       attempt->output.length, ctx));
        if (!is_right) {
            talus_mark_reject(&attempt->mark, TALUS_WRONG_ANSWER, ctx->message);
        }
    }
    char *answer = NULL;
    if (!is_right) {
        TALUS_TRY(
            talus_olympiad_answer(&answer, problem, input, attempt->input.length, ctx));
    }
    talus_buffer_add_text(&attempt->answer, answer ? answer : "");
    free(answer);
    return TALUS_OK;
}

/* When one side fails the other often follows, so the first to end is believed. */
static talus_status converse(pass *now)
{
    talus_judge *judge = now->judge;
    const talus_warden *const wardens[] = {&judge->warden, &judge->examiner};
    talus_warden_job jobs[2];
    talus_run runs[2];
    size_t first = 0;
    TALUS_TRY(set_scene(&jobs[0], now));
    TALUS_TRY(talus_validator_job(&jobs[1], judge, now->plan.validators, &now->plan,
                                  now->input, &now->arena, now->ctx));
    TALUS_TRY(talus_warden_converse(runs, &first, wardens, jobs, now->ctx));
    TALUS_TRY(record_run(now, &runs[0]));
    if (talus_run_exited_with(&runs[0], 0) ||
        (first == 1 && !talus_run_exited_with(&runs[1], TALUS_VALIDATOR_ACCEPTS))) {
        return talus_validator_ruling(judge, &jobs[1], &runs[1], now->ctx);
    }
    mark_ending(judge, &runs[0]);
    return TALUS_OK;
}

static talus_status run_and_validate(pass *now)
{
    talus_judge *judge = now->judge;
    TALUS_TRY(run_solution(now));
    for (size_t i = 0;
         i < now->plan.validator_count && judge->latest.mark.verdict == TALUS_ACCEPTED;
         i++) {
        talus_warden_job job;
        talus_run run;
        if (i > 0) {
            TALUS_TRY(talus_warden_tidy(&judge->examiner, now->ctx));
        }
        TALUS_TRY(talus_validator_job(&job, judge, &now->plan.validators[i], &now->plan,
                                      now->input, &now->arena, now->ctx));
        TALUS_TRY(talus_warden_run(&run, &judge->examiner, &job, now->ctx));
        TALUS_TRY(talus_validator_ruling(judge, &job, &run, now->ctx));
    }
    return TALUS_OK;
}

/* The feedback folder lasts from one pass to the next. */
static talus_status run_passes(pass *now, talus_buffer *later_input)
{
    const talus_judge *judge = now->judge;
    const talus_settings *settings = &judge->problem.settings;
    TALUS_TRY(talus_warden_tidy(&judge->examiner, now->ctx));
    for (unsigned count = 1;; count++, now->input = later_input) {
        TALUS_TRY(settings->is_interactive ? converse(now) : run_and_validate(now));
        bool has_next = false;
        if (settings->passes > 0 && judge->latest.mark.verdict == TALUS_ACCEPTED) {
            TALUS_TRY(talus_validator_next_pass(&has_next, later_input, judge, now->ctx));
        }
        if (!has_next) {
            return TALUS_OK;
        }
        if (count >= settings->passes) {
            return talus_fail(now->ctx, TALUS_ERR_INPUT,
                              "the validator asks for more than %u passes", count);
        }
    }
}

static talus_status run_against_file(pass *now)
{
    talus_attempt *attempt = &now->judge->latest;
    TALUS_TRY(talus_check_plan_init(&now->plan, now->judge, now->test, now->ctx));
    if (now->test->answer_path) {
        TALUS_TRY(talus_path_read_text(&attempt->answer, now->test->answer_path,
                                       TALUS_JUDGE_LARGEST_FILE, now->ctx));
    }
    if (now->plan.validator_count > 0) {
        talus_buffer later_input = {0};
        const talus_status status = run_passes(now, &later_input);
        talus_buffer_clear(&later_input);
        return status;
    }
    talus_comparison rules;
    TALUS_TRY(talus_comparison_parse(&rules, now->plan.flags, now->ctx));
    TALUS_TRY(run_solution(now));
    if (attempt->mark.verdict == TALUS_ACCEPTED &&
        !talus_comparison_accepts(&rules, &attempt->output, &attempt->answer, now->ctx)) {
        talus_mark_reject(&attempt->mark, TALUS_WRONG_ANSWER, now->ctx->message);
    }
    return TALUS_OK;
}

talus_status talus_judge_attempt(talus_judge *judge, const talus_judge_case *test,
                                 talus_ctx *ctx)
{
    talus_attempt *attempt = &judge->latest;
    attempt->mark = (talus_mark){.name = test->name, .input_size = attempt->input.length};
    talus_buffer_truncate(&attempt->output, 0);
    talus_buffer_truncate(&attempt->answer, 0);
    pass now = {.judge = judge, .test = test, .input = &attempt->input, .ctx = ctx};
    const talus_built_in *built_in = judge->problem.built_in;
    talus_status status = built_in ? run_solution(&now) : run_against_file(&now);
    if (built_in) {
        TALUS_THEN(status, check_built_in(attempt, built_in->id, ctx));
    } else if (status == TALUS_ERR_INPUT) {
        talus_place_message(ctx, "case %.100s", test->name);
    }
    talus_arena_clear(&now.arena);
    return status;
}

talus_status talus_judge_find_task(talus_judge *judge, talus_ctx *ctx)
{
    pass now = {.judge = judge,
                .test = &(talus_judge_case){0},
                .input = &judge->latest.input,
                .ctx = ctx};
    talus_warden_job job;
    talus_run run = {0};
    talus_buffer task = {0};
    talus_status status = set_scene(&job, &now);
    job.is_traced = true;
    job.limits.seconds = fmin(job.limits.seconds, 2); /* input is opened at the start */
    TALUS_THEN(status, talus_warden_run(&run, &judge->warden, &job, ctx));
    TALUS_THEN(status, talus_path_read_left(&task, judge->warden.output_path, ctx));
    judge->has_looked_for_task = true;
    judge->cannot_see_task = talus_run_exited_with(&run, EXIT_FAILURE);
    if (status == TALUS_OK && talus_program_is_task_name(talus_buffer_text(&task))) {
        judge->found_task = talus_arena_text(&judge->arena, talus_buffer_text(&task));
    }
    talus_buffer_clear(&task);
    talus_arena_clear(&now.arena);
    return status;
}
