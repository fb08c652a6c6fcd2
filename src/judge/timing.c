/* The time limit of a package that states none follows from its example submissions. */
#include <math.h>
#include <string.h>

#include "base/context.h"
#include "judge/judge.h"
#include "judge/submissions.h"

enum {
    LONGEST_EXAMPLE = 60 /* seconds on one case */
};

typedef struct {
    talus_judge *judge;
    size_t tried;
    const char *slowest;
    double seconds;
    talus_buffer left_out;
    talus_ctx *ctx;
} stopwatch;

static bool bounds_time(const talus_judge_problem *problem, const char *example,
                        size_t index)
{
    return problem->settings.is_legacy
               ? talus_glob_matches("accepted", example)
               : talus_submission_bounds_time(problem->submissions, example,
                                              problem->cases[index].name);
}

/* Negative if it cannot be timed: one that fails early would make the limit too low. */
static talus_status run_example(double *seconds, stopwatch *watch, const char *example)
{
    talus_judge *judge = watch->judge;
    const talus_judge_problem *problem = &judge->problem;
    const bool must_pass = talus_glob_matches("accepted", example) &&
                           !talus_yaml_find(problem->submissions, "accepted");
    *seconds = 0;
    for (size_t i = 0; i < problem->case_count && *seconds >= 0; i++) {
        if (!bounds_time(problem, example, i)) {
            continue;
        }
        talus_progress(watch->ctx, "timing the package's own solutions",
                       (double)i / (double)problem->case_count);
        TALUS_TRY(
            talus_judge_problem_input(&judge->latest.input, problem, i, watch->ctx));
        TALUS_TRY(talus_judge_attempt(judge, &problem->cases[i], watch->ctx));
        const talus_mark *mark = &judge->latest.mark;
        const bool fails = must_pass ? mark->verdict != TALUS_ACCEPTED
                                     : mark->verdict == TALUS_TIME_LIMIT;
        *seconds = fails ? -1 : fmax(*seconds, mark->seconds);
    }
    return TALUS_OK;
}

static talus_status time_example(stopwatch *watch, const char *path, const char *example)
{
    talus_judge *judge = watch->judge;
    bool is_wanted = false;
    for (size_t i = 0; i < judge->problem.case_count && !is_wanted; i++) {
        is_wanted = bounds_time(&judge->problem, example, i);
    }
    if (!is_wanted) {
        return TALUS_OK;
    }
    const char *label = talus_arena_printf(&judge->arena, "example-%zu", watch->tried++);
    const talus_status status =
        talus_judge_build(&judge->solution, judge, path, label, watch->ctx);
    if (status != TALUS_ERR_INPUT) { /* which is a language that the judge cannot run */
        TALUS_TRY(status);
    }
    double seconds = -1;
    if (status == TALUS_OK && !judge->solution.complaint) {
        TALUS_TRY(run_example(&seconds, watch, example));
    }
    if (seconds < 0) {
        talus_buffer_printf(&watch->left_out, "%s%s", watch->left_out.length ? ", " : "",
                            example);
    } else if (!watch->slowest || seconds > watch->seconds) {
        watch->slowest = example;
        watch->seconds = seconds;
    }
    return TALUS_OK;
}

static talus_status time_examples(stopwatch *watch)
{
    talus_arena *arena = &watch->judge->arena;
    const char *root =
        talus_arena_printf(arena, "%s/submissions", watch->judge->problem.package);
    talus_folder_list kinds = {0};
    if (talus_path_is_folder(root)) {
        TALUS_TRY(talus_folder_read(&kinds, arena, root, false, watch->ctx));
    }
    for (size_t i = 0; i < kinds.count; i++) {
        talus_folder_list examples; /* none, if it is a file */
        TALUS_TRY(talus_folder_read(&examples, arena, kinds.paths[i], false, watch->ctx));
        for (size_t j = 0; j < examples.count; j++) {
            const char *path = examples.paths[j];
            TALUS_TRY(time_example(watch, path, path + strlen(root) + 1));
        }
    }
    return TALUS_OK;
}

talus_status talus_judge_derive_time_limit(talus_judge *judge, talus_ctx *ctx)
{
    talus_judge_problem *problem = &judge->problem;
    const double multiplier = problem->settings.time_multiplier;
    const double step = problem->settings.time_resolution;
    const talus_program solution = judge->solution;
    stopwatch watch = {.judge = judge, .ctx = ctx};
    problem->limits.seconds = LONGEST_EXAMPLE;
    const talus_status status = time_examples(&watch);
    judge->solution = solution;
    problem->limits.seconds = talus_judge_usual_limits.seconds;
    if (watch.slowest) {
        problem->limits.seconds = fmin(
            step * fmax(ceil(watch.seconds * multiplier / step), 1), TALUS_MOST_SECONDS);
        problem->time_source = talus_arena_printf(
            &judge->arena, "%g times the %.2f s of submissions/%s, rounded up",
            multiplier, watch.seconds, watch.slowest);
        judge->has_derived_time = true;
    } else {
        talus_judge_remark(problem,
                           "The package states no time limit, and has no example "
                           "solution that runs here to derive one from.");
    }
    if (watch.left_out.length > 0) {
        talus_judge_remark(
            problem, talus_arena_printf(
                         &judge->arena,
                         "The time limit leaves out examples that cannot be run "
                         "here or that fail, so the true one may be higher: %.600s.",
                         talus_buffer_text(&watch.left_out)));
    }
    talus_buffer_clear(&watch.left_out);
    return status;
}
