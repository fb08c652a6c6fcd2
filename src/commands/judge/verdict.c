/* A finished run as a report. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "commands/judge/verbs.h"
#include "report/chart.h"

enum {
    MOST_LINES = 20,
    MOST_COLUMNS = 200,
    LONGEST_FACT = 65536,
    MOST_BARS = 2000
};

static const struct {
    const char *code;
    const char *meaning;
    talus_colour colour;
} verdicts[] = {
    [TALUS_ACCEPTED] = {"AC", "accepted", TALUS_GREEN},
    [TALUS_WRONG_ANSWER] = {"WA", "wrong answer", TALUS_RED},
    [TALUS_TIME_LIMIT] = {"TLE", "time limit exceeded", TALUS_ORANGE},
    [TALUS_MEMORY_LIMIT] = {"MLE", "memory limit exceeded", TALUS_BLUE},
    [TALUS_RUNTIME_ERROR] = {"RE", "runtime error", TALUS_PURPLE},
    [TALUS_COMPILE_ERROR] = {"CE", "compile error", TALUS_MUTED},
};

static void add_excerpt(talus_report *report, const char *title, const char *text,
                        size_t size)
{
    talus_buffer shown = {0};
    size_t lines = 0;
    for (const char *at = text, *end = text + size; at < end; lines++) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        const size_t length = (size_t)((line_end ? line_end : end) - at);
        if (lines < MOST_LINES) {
            talus_buffer_printf(&shown, "  %.*s%s\n",
                                length > MOST_COLUMNS ? MOST_COLUMNS : (int)length, at,
                                length > MOST_COLUMNS ? "..." : "");
        }
        at += length + 1;
    }
    if (lines > MOST_LINES) {
        talus_buffer_printf(&shown, "  (and %s more line%s)\n",
                            talus_count_format(lines - MOST_LINES).text,
                            talus_plural(lines - MOST_LINES));
    }
    talus_report_listing(report, "%s\n%s", title,
                         lines > 0 ? talus_buffer_text(&shown) : "  (nothing)\n");
    talus_buffer_clear(&shown);
}

static void add_failure(talus_report *report, const talus_judge *judge, bool is_stress)
{
    const talus_attempt *failure = &judge->failure;
    const talus_built_in *built_in = judge->problem.built_in;
    const size_t first_size = judge->marks[judge->mark_count - 1].input_size;
    talus_report_fact(report, "failing_case",
                      is_stress ? "First failing case" : "Smallest failing case",
                      talus_text(failure->mark.name));
    if (is_stress && failure->input.length < first_size) {
        talus_report_fact(
            report, "shrinking", "Shrunk",
            talus_report_text(report, "from %s bytes to %s",
                              talus_count_format(first_size).text,
                              talus_count_format(failure->input.length).text));
    }
    talus_report_fact(report, "reason", "Reason", talus_text(failure->mark.reason));
    talus_report_fact(report, "failing_input", NULL,
                      failure->input.length <= LONGEST_FACT
                          ? talus_text(talus_buffer_text(&failure->input))
                          : talus_none());
    add_excerpt(report, "Input:", talus_buffer_text(&failure->input),
                failure->input.length);
    const bool has_many =
        built_in ? built_in->has_many_answers : judge->problem.validators.count > 0;
    if (!judge->problem.settings.is_interactive) {
        add_excerpt(report, "Its output:", talus_buffer_text(&failure->output),
                    failure->output.length);
        add_excerpt(report, has_many ? "One right output:" : "The right output:",
                    talus_buffer_text(&failure->answer), failure->answer.length);
    }
    if (failure->errors.length > 0) {
        add_excerpt(report, "Its standard error:", failure->errors.bytes,
                    failure->errors.length);
    }
}

static talus_value points(double score)
{
    return isfinite(score) ? talus_rounded(score, TALUS_SIGNIFICANT, 10) : talus_none();
}

/* A stress run has too many cases to list, so there the table is for scripts alone. */
static void add_cases(talus_report *report, const talus_judge *judge, bool is_listed)
{
    const talus_column columns[] = {{"name", "Case"},
                                    {"verdict", "Verdict"},
                                    {"seconds", "Seconds"},
                                    {"memory_mib", "MiB"},
                                    {"input_bytes", NULL},
                                    {"reason", "Reason"},
                                    {"score", judge->total ? "Score" : NULL}};
    talus_report_table *table = talus_report_add_table(
        report, "cases", is_listed ? "Cases" : NULL, columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < judge->mark_count; i++) {
        const talus_mark *mark = &judge->marks[i];
        talus_add_row(table, talus_text(mark->name),
                      talus_text(verdicts[mark->verdict].code),
                      talus_fixed(mark->seconds, 3),
                      talus_fixed((double)mark->memory / TALUS_MEGABYTE, 1),
                      talus_int((int64_t)mark->input_size),
                      talus_text(*mark->reason ? mark->reason : NULL),
                      points(judge->total ? mark->score : NAN));
    }
}

static void add_groups(talus_report *report, const talus_judge *judge)
{
    bool has_missed = false;
    for (size_t i = 0; i < judge->score_count; i++) {
        has_missed |= judge->scores[i].missed != NULL;
    }
    const talus_column columns[] = {
        {"name", "Group"},
        {"cases", "Cases"},
        {"passed", "Passed"},
        {"score", "Score"},
        {"max_score", "Out of"},
        {"missed", has_missed ? "Failed what it requires" : NULL}};
    talus_report_fact(report, "score", NULL, points(judge->total->score));
    talus_report_fact(report, "max_score", NULL, points(judge->total->max_score));
    talus_report_table *table = talus_report_add_table(report, "groups", "Test groups",
                                                       columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < judge->score_count; i++) {
        const talus_group_score *group = &judge->scores[i];
        if (*group->name) {
            talus_add_row(table, talus_text(group->name),
                          talus_int((int64_t)group->case_count),
                          talus_int((int64_t)group->passed), points(group->score),
                          points(group->max_score), talus_text(group->missed));
        }
    }
}

/* Ends the answer. */
static const char *tell_score(talus_report *report, const talus_judge *judge)
{
    const talus_group_score *total = judge->total;
    if (!total) {
        return "";
    }
    return talus_arena_printf(
        &report->arena, ", for a score of %.10g%s", total->score,
        judge->problem.settings.wants_low_score ? ", where lower is better"
        : isfinite(total->max_score)
            ? talus_arena_printf(&report->arena, " out of %.10g", total->max_score)
            : "");
}

/* What the judge chose for itself, and why. */
static void add_conditions(talus_report *report, const talus_judge *judge)
{
    const talus_judge_problem *problem = &judge->problem;
    const char *source = problem->time_source ? problem->time_source : "the default";
    talus_report_fact(report, "time_limit_source", NULL, talus_text(source));
    if (problem->package) {
        talus_report_note(report, "The time limit is %g s: %s%s.",
                          problem->limits.seconds, judge->has_derived_time ? "" : "from ",
                          source);
    }
    if (judge->has_derived_time) {
        talus_report_hint(report,
                          "Give --time-limit %g to save timing the examples again.",
                          problem->limits.seconds);
    }
    if (judge->found_task) {
        const bool is_text = strcmp(judge->found_task, TALUS_TEXT_TASK) == 0;
        talus_report_note(report,
                          "The solution opens %s%s, so it was given its input there.",
                          judge->found_task, is_text ? "" : ".in");
    } else if (judge->cannot_see_task) {
        talus_report_caution(report,
                             "This system does not let the judge see which files a "
                             "solution opens, so it had only standard input.");
        talus_report_hint(report, "If it reads TASK.in, give --files TASK.");
    }
}

static void draw_times(talus_scene *scene, const talus_judge *judge, double slowest)
{
    const double limit = judge->problem.limits.seconds;
    const double last = (double)judge->mark_count + 0.5;
    const double top = fmax(fmax(slowest, limit) * 1.05, 0.01);
    talus_chart chart = talus_chart_begin(
        scene,
        (talus_axis){
            .label = "Case, in the order run", .min = 0.5, .max = last, .whole = true},
        (talus_axis){.label = "Processor seconds", .max = top});
    bool is_in_legend[TALUS_COUNT(verdicts)] = {false};
    for (size_t i = 0; i < judge->mark_count; i++) {
        const talus_verdict verdict = judge->marks[i].verdict;
        talus_chart_bar(&chart, (double)i + 1, 0.8,
                        fmax(judge->marks[i].seconds, top / 100),
                        verdicts[verdict].colour);
        if (!is_in_legend[verdict]) {
            talus_chart_legend(&chart, verdicts[verdict].meaning,
                               verdicts[verdict].colour);
            is_in_legend[verdict] = true;
        }
    }
    talus_chart_line(&chart, (const talus_xy[]){{0.5, limit}, {last, limit}}, 2,
                     (talus_pen){.stroke = TALUS_INK, .dashed = true});
}

void talus_judge_report(talus_report *report, const talus_judge *judge, bool is_stress)
{
    const char *code = verdicts[judge->verdict].code;
    report->answers_no = judge->verdict != TALUS_ACCEPTED;
    talus_report_fact(report, "verdict", NULL, talus_text(code));
    for (size_t i = 0; i < judge->problem.remark_count; i++) {
        talus_report_caution(report, "%s", judge->problem.remarks[i]);
    }
    if (judge->verdict == TALUS_COMPILE_ERROR) {
        const char *complaint = judge->solution.complaint;
        talus_report_answer(report, "%s: the solution does not compile.", code);
        talus_report_fact(report, "reason", NULL, talus_text(complaint));
        add_excerpt(report, "The compiler says:", complaint, strlen(complaint));
        add_cases(report, judge, false);
        return;
    }
    size_t passed = 0;
    double slowest = 0;
    double largest = 0;
    for (size_t i = 0; i < judge->mark_count; i++) {
        passed += judge->marks[i].verdict == TALUS_ACCEPTED;
        slowest = fmax(slowest, judge->marks[i].seconds);
        largest = fmax(largest, (double)judge->marks[i].memory / TALUS_MEGABYTE);
    }
    const size_t total = is_stress ? judge->mark_count : judge->problem.case_count;
    talus_report_answer(report, "%s (%s): %s of %s case%s passed%s.", code,
                        verdicts[judge->verdict].meaning, talus_count_format(passed).text,
                        talus_count_format(total).text, talus_plural(total),
                        tell_score(report, judge));
    const talus_run_limits *limits = &judge->problem.limits;
    talus_report_fact(report, "passed", NULL, talus_int((int64_t)passed));
    talus_report_fact(report, "skipped", NULL,
                      talus_int((int64_t)(total - judge->mark_count)));
    talus_report_fact(report, "time_limit", NULL, talus_real(limits->seconds));
    talus_report_fact(report, "memory_limit", NULL,
                      talus_real((double)limits->memory / TALUS_MEGABYTE));
    talus_report_fact(report, "seconds", "Most time (s)", talus_fixed(slowest, 3));
    talus_report_fact(report, "memory_mib", "Most memory (MiB)", talus_fixed(largest, 1));
    if (judge->verdict != TALUS_ACCEPTED) {
        add_failure(report, judge, is_stress);
    }
    add_cases(report, judge, !is_stress);
    if (judge->total) {
        add_groups(report, judge);
    }
    add_conditions(report, judge);
    if (judge->mark_count < total) {
        talus_report_note(report, "Cases skipped after three ran out of time: %zu.",
                          total - judge->mark_count);
        talus_report_hint(report, "--all runs them.");
    }
    if (judge->mark_count <= MOST_BARS) {
        draw_times(talus_report_plot(report, "times", "Time on each case"), judge,
                   slowest);
    }
}
