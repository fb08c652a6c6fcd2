/* The statements are in data/judge/NAME/, where the judge exports them from. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "commands/olympiad/solver.h"

const char *const talus_olympiad_names[] = {"squares", "blocks", "river",
                                            "spies",   "cave",   NULL};

static const char *file_of(talus_olympiad_problem problem, const char *file)
{
    char name[80];
    snprintf(name, sizeof name, "judge/%s/%s", talus_olympiad_names[problem], file);
    return talus_embedded_find(talus_data_files, name)->bytes;
}

/* A statement is Markdown with one line for each heading or paragraph. */
static void add_paragraphs(talus_report *report, const char *text)
{
    for (; *text; text += strspn(text, "\n")) {
        const bool is_heading = *text == '#';
        text += strspn(text, "# ");
        const int length = (int)strcspn(text, "\n");
        if (is_heading) {
            talus_report_heading(report, "%.*s", length, text);
        } else {
            talus_report_note(report, "%.*s", length, text);
        }
        text += length;
    }
}

talus_status talus_olympiad_add_statement(talus_report *report,
                                          talus_olympiad_problem problem, talus_ctx *ctx)
{
    const char *sample = file_of(problem, "sample.in");
    char *answer = NULL;
    TALUS_TRY(talus_olympiad_answer(&answer, problem, sample, strlen(sample), ctx));
    add_paragraphs(report, file_of(problem, "statement.md"));
    talus_report_heading(report, "Sample input");
    talus_report_listing(report, "%s", sample);
    talus_report_heading(report, "Sample output");
    talus_report_listing(report, "%s", answer);
    talus_report_fact(report, "sample_input", NULL, talus_text(sample));
    talus_report_fact(report, "sample_output", NULL, talus_text(answer));
    free(answer);
    return TALUS_OK;
}

static talus_status run_show(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const talus_olympiad_problem problem =
        (talus_olympiad_problem)talus_arg_choice(call, "problem");
    talus_report_answer(report, "%s", talus_olympiad_title(problem));
    return talus_olympiad_add_statement(report, problem, ctx);
}

static const talus_param show_params[] = {
    {
        .name = "problem",
        .help = "The problem to read",
        .type = TALUS_PARAM_CHOICE,
        .choices = talus_olympiad_names,
        .positional = true,
        .required = true,
    },
};

const talus_command talus_command_olympiad_show = {
    .name = "olympiad show",
    .summary = "Read a problem's statement, with a sample",
    .example = "talus olympiad show river",
    .params = show_params,
    .param_count = TALUS_COUNT(show_params),
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_show,
};
