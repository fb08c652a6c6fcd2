/* One case: run the solution, then check what it wrote. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/text.h"
#include "judge/compare.h"
#include "judge/judge.h"

enum {
    VALIDATOR_ACCEPTS = 42,
    VALIDATOR_REJECTS = 43
};

static const talus_run_limits validator_limits = {
    .seconds = 60,
    .memory = 2048 * TALUS_MEGABYTE,
    .output = 64 * TALUS_MEGABYTE,
    .processes = 64,
};

typedef struct {
    char text[PATH_MAX];
} file_path;

static file_path path_in(const char *folder, const char *name, const char *ending)
{
    file_path path;
    snprintf(path.text, sizeof path.text, "%s/%s%s", folder, name, ending);
    return path;
}

static talus_status write_text(const char *path, const talus_buffer *text, talus_ctx *ctx)
{
    return talus_path_write(path, talus_buffer_text(text), text->length, ctx);
}

/* A file that the program removed, or replaced by a pipe, reads as empty. */
static talus_status read_left(talus_buffer *text, const char *path, talus_ctx *ctx)
{
    talus_buffer_truncate(text, 0);
    return talus_path_is_file(path)
               ? talus_path_read_text(text, path, TALUS_MOST_OUTPUT * TALUS_MEGABYTE + 1,
                                      ctx)
               : TALUS_OK;
}

static void reject(talus_mark *mark, talus_verdict verdict, const char *reason)
{
    size_t length = strlen(reason);
    while (length > 0 && strchr(" \n", reason[length - 1])) {
        length--;
    }
    mark->verdict = verdict;
    snprintf(mark->reason, sizeof mark->reason, "%.*s", (int)length, reason);
    talus_text_make_printable(mark->reason);
}

static void mark_ending(talus_attempt *attempt, const talus_run *run,
                        const talus_run_limits *limits)
{
    const char *errors = talus_buffer_text(&attempt->errors);
    const talus_run_story story = talus_run_describe(run, limits);
    if (run->ending == TALUS_RUN_TOO_SLOW || run->ending == TALUS_RUN_ASLEEP) {
        reject(&attempt->mark, TALUS_TIME_LIMIT, story.text);
    } else if (run->ending == TALUS_RUN_TOO_LARGE) {
        reject(&attempt->mark, TALUS_MEMORY_LIMIT, story.text);
    } else if (strstr(errors, "std::bad_alloc") || strstr(errors, "\nMemoryError")) {
        reject(&attempt->mark, TALUS_MEMORY_LIMIT, "asked for more memory than there is");
    } else {
        reject(&attempt->mark, TALUS_RUNTIME_ERROR, story.text);
    }
}

static file_path task_file(const talus_warden *warden, const char *task, bool is_input)
{
    if (strcmp(task, TALUS_TEXT_TASK) == 0) {
        return path_in(warden->work_folder, is_input ? "input" : "output", ".txt");
    }
    return path_in(warden->work_folder, task, is_input ? ".in" : ".out");
}

/* The input is always on standard input. A task adds a file for it, and one for output.
 */
static talus_status run_solution(talus_judge *judge, talus_ctx *ctx)
{
    const talus_warden *warden = &judge->warden;
    talus_attempt *attempt = &judge->latest;
    const char *task = judge->task ? judge->task : judge->solution.task;
    const file_path input =
        task ? task_file(warden, task, true) : path_in(warden->run_folder, "stdin", "");
    const file_path named_output = task_file(warden, task ? task : "", false);
    const talus_warden_job job = {.words = judge->solution.words,
                                  .input_path = input.text,
                                  .limits = judge->problem.limits};
    talus_run run;
    TALUS_TRY(talus_warden_tidy(warden, ctx));
    TALUS_TRY(write_text(input.text, &attempt->input, ctx));
    TALUS_TRY(talus_warden_run(&run, warden, &job, ctx));
    attempt->mark.seconds = run.seconds;
    attempt->mark.memory = run.memory;
    const bool wrote_file = task && talus_path_is_file(named_output.text);
    talus_status status = read_left(
        &attempt->output, wrote_file ? named_output.text : warden->output_path, ctx);
    TALUS_THEN(status, read_left(&attempt->errors, warden->error_path, ctx));
    if (!talus_run_exited_with(&run, 0)) {
        mark_ending(attempt, &run, &job.limits);
    } else if (judge->task && !wrote_file) {
        char reason[TALUS_MESSAGE_SIZE];
        snprintf(reason, sizeof reason, "wrote no file %.100s",
                 talus_path_name(named_output.text));
        reject(&attempt->mark, TALUS_WRONG_ANSWER, reason);
    }
    return status;
}

static talus_status check_built_in(talus_attempt *attempt, talus_olympiad_problem problem,
                                   talus_ctx *ctx)
{
    const char *input = talus_buffer_text(&attempt->input);
    bool is_right = false;
    talus_status status = TALUS_OK;
    if (attempt->mark.verdict == TALUS_ACCEPTED) {
        status = talus_olympiad_check(&is_right, problem, input, attempt->input.length,
                                      talus_buffer_text(&attempt->output),
                                      attempt->output.length, ctx);
        if (!is_right) {
            reject(&attempt->mark, TALUS_WRONG_ANSWER, ctx->message);
        }
    }
    char *answer = NULL;
    if (status == TALUS_OK && !is_right) {
        status =
            talus_olympiad_answer(&answer, problem, input, attempt->input.length, ctx);
    }
    talus_buffer_truncate(&attempt->answer, 0);
    talus_buffer_add_text(&attempt->answer, answer ? answer : "");
    free(answer);
    return status;
}

/* The first of the places where a validator may have given its reason that has one. */
static talus_status read_feedback(talus_buffer *reason, const talus_warden *warden,
                                  talus_ctx *ctx)
{
    const file_path for_judges = path_in(warden->work_folder, "judgemessage", ".txt");
    const file_path for_teams = path_in(warden->work_folder, "teammessage", ".txt");
    const char *const paths[] = {for_judges.text, for_teams.text, warden->error_path,
                                 warden->output_path};
    talus_status status = TALUS_OK;
    for (size_t i = 0;
         i < TALUS_COUNT(paths) && status == TALUS_OK && reason->length == 0; i++) {
        status = read_left(reason, paths[i], ctx);
    }
    return status;
}

static talus_status take_ruling(talus_mark *mark, const talus_run *run,
                                const talus_warden *warden, talus_ctx *ctx)
{
    talus_buffer feedback = {0};
    talus_status status = read_feedback(&feedback, warden, ctx);
    const char *reason = talus_buffer_text(&feedback);
    if (status == TALUS_OK && talus_run_exited_with(run, VALIDATOR_REJECTS)) {
        reject(mark, TALUS_WRONG_ANSWER,
               *reason ? reason : "the validator gave no reason");
    } else if (status == TALUS_OK && !talus_run_exited_with(run, VALIDATOR_ACCEPTS)) {
        const size_t skipped = feedback.length > 200 ? feedback.length - 200 : 0;
        status = talus_fail(ctx, TALUS_ERR_INPUT,
                            "the validator %s, but must exit with 42 or 43%s%s",
                            talus_run_describe(run, &validator_limits).text,
                            *reason ? ": " : "", reason + skipped);
    }
    talus_buffer_clear(&feedback);
    return status;
}

/* Runs `validator input answer feedback/ flags <output`, on fresh copies of all three. */
static talus_status ask_validator(talus_judge *judge, const talus_program *validator,
                                  const char *const *flags, talus_ctx *ctx)
{
    const talus_warden *warden = &judge->warden;
    talus_attempt *attempt = &judge->latest;
    const talus_buffer *const texts[] = {&attempt->input, &attempt->answer,
                                         &attempt->output};
    const file_path paths[] = {path_in(warden->run_folder, "case", ".in"),
                               path_in(warden->run_folder, "case", ".ans"),
                               path_in(warden->run_folder, "case", ".out")};
    const file_path feedback = path_in(warden->work_folder, "", "");
    talus_status status = talus_warden_tidy(warden, ctx);
    for (size_t i = 0; i < TALUS_COUNT(texts) && status == TALUS_OK; i++) {
        status = write_text(paths[i].text, texts[i], ctx);
    }
    const char *words[TALUS_COUNT(validator->words) + 3 + 2 * TALUS_MOST_FLAGS] = {NULL};
    size_t count = 0;
    for (; validator->words[count]; count++) {
        words[count] = validator->words[count];
    }
    words[count++] = paths[0].text;
    words[count++] = paths[1].text;
    words[count++] = feedback.text;
    while (*flags) {
        words[count++] = *flags++;
    }
    const talus_warden_job job = {
        .words = words, .input_path = paths[2].text, .limits = validator_limits};
    talus_run run;
    TALUS_THEN(status, talus_warden_run(&run, warden, &job, ctx));
    return status == TALUS_OK ? take_ruling(&attempt->mark, &run, warden, ctx) : status;
}

static talus_status check_against_file(talus_judge *judge, const talus_judge_case *test,
                                       talus_ctx *ctx)
{
    talus_attempt *attempt = &judge->latest;
    const char *flags[2 * TALUS_MOST_FLAGS + 1] = {NULL};
    memcpy(flags, test->flags->words, test->flags->count * sizeof *flags);
    memcpy(flags + test->flags->count, judge->flags.words,
           judge->flags.count * sizeof *flags);
    talus_status status = talus_path_read_text(&attempt->answer, test->answer_path,
                                               TALUS_JUDGE_LARGEST_FILE, ctx);
    const size_t validator_count = judge->problem.validators.count;
    for (size_t i = 0; i < validator_count && status == TALUS_OK; i++) {
        if (attempt->mark.verdict == TALUS_ACCEPTED) {
            status = ask_validator(judge, &judge->validators[i], flags, ctx);
        }
    }
    if (status == TALUS_OK && validator_count == 0) {
        talus_comparison rules;
        status = talus_comparison_parse(&rules, flags, ctx);
        if (status == TALUS_OK && attempt->mark.verdict == TALUS_ACCEPTED &&
            !talus_comparison_accepts(&rules, &attempt->output, &attempt->answer, ctx)) {
            reject(&attempt->mark, TALUS_WRONG_ANSWER, ctx->message);
        }
    }
    if (status == TALUS_ERR_INPUT) {
        talus_place_message(ctx, "case %.100s", test->name);
    }
    return status;
}

talus_status talus_judge_attempt(talus_judge *judge, const talus_judge_case *test,
                                 talus_ctx *ctx)
{
    talus_attempt *attempt = &judge->latest;
    attempt->mark = (talus_mark){.name = test->name, .input_size = attempt->input.length};
    TALUS_TRY(run_solution(judge, ctx));
    const talus_built_in *built_in = judge->problem.built_in;
    return built_in ? check_built_in(attempt, built_in->id, ctx)
                    : check_against_file(judge, test, ctx);
}
