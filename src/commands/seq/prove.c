#include "commands/seq/seq.h"

#include <string.h>

#include "base/buffer.h"

static talus_status read_series(talus_seq_series **series, talus_call *call,
                                const char *name, const char *title, talus_ctx *ctx)
{
    const talus_input *input = talus_arg_file(call, name, 0);
    const talus_status status =
        talus_seq_series_parse(series, input->bytes, input->size, ctx);
    if (status != TALUS_OK) {
        talus_place_message(ctx, "%s", input->name ? input->name : title);
    }
    return talus_blame(call, name, status);
}

static void report_formula(talus_report *report, const char *formula)
{
    talus_buffer indented = {0};
    for (const char *line = formula; *line; line += *line == '\n') {
        const size_t length = strcspn(line, "\n");
        talus_buffer_printf(&indented, "%s    %.*s", line == formula ? "" : "\n",
                            (int)length, line);
        line += length;
    }
    report->arena.failed |= indented.failed;
    talus_report_listing(report, "%s", talus_buffer_text(&indented));
    talus_buffer_clear(&indented);
}

static void report_proof(talus_report *report, const talus_seq_proof *proof)
{
    report->answers_no = !proof->equal;
    if (proof->equal) {
        talus_report_answer(report, "Proved: the two series agree for all n.");
    } else {
        talus_report_answer(report, "The two series differ, first at n = %zu.",
                            proof->first_difference);
    }
    talus_report_fact(report, "equal", NULL, talus_bool(proof->equal));
    talus_report_fact(report, "first_difference", NULL,
                      proof->equal ? talus_none()
                                   : talus_int((int64_t)proof->first_difference));
    talus_report_fact(report, "equation_a", NULL, talus_text(proof->equations[0]));
    talus_report_fact(report, "equation_b", NULL, talus_text(proof->equations[1]));
    static const talus_column columns[] = {
        {"step", "Step"}, {"claim", "Claim"}, {"formula", "Formula"}};
    talus_report_table *table = talus_report_add_table(report, "certificate", NULL,
                                                       columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < proof->step_count; i++) {
        const talus_seq_step *step = &proof->steps[i];
        talus_add_row(table, talus_int((int64_t)i + 1), talus_text(step->claim),
                      talus_text(step->formula));
        talus_report_note(report, "%zu. %s", i + 1, step->claim);
        if (step->formula) {
            report_formula(report, step->formula);
        }
    }
}

static talus_status run_prove(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_seq_series *a = NULL;
    talus_seq_series *b = NULL;
    talus_seq_proof proof = {0};
    talus_status status = read_series(&a, call, "a", "series A", ctx);
    status = status == TALUS_OK ? read_series(&b, call, "b", "series B", ctx) : status;
    status = status == TALUS_OK ? talus_seq_proof_init(&proof, a, b, ctx) : status;
    if (status == TALUS_OK) {
        report_proof(report, &proof);
    }
    talus_seq_proof_clear(&proof);
    talus_seq_series_free(a);
    talus_seq_series_free(b);
    return status;
}

#define SERIES_PARAM(key, title, words)                                                  \
    {                                                                                    \
        .name = (key), .help = (words), .type = TALUS_PARAM_TEXT, .value_name = (title), \
        .max = 1000000, .positional = true, .required = true, .or_file = true            \
    }

static const talus_param params[] = {
    SERIES_PARAM("a", "A",
                 "A series, as \"EQUATIONS; FIRST TERMS\", or a file that holds one"),
    SERIES_PARAM("b", "B", "The series to compare it with"),
};

const talus_command talus_command_seq_prove = {
    .name = "seq prove",
    .summary = "Decide whether two algebraic series agree for all n",
    .details =
        "Each series is y, a power series in x. Part its equations by commas; any "
        "other letters in them are eliminated. The terms start at x^0, and need only "
        "tell y from the other solutions.",
    .example =
        "talus seq prove 'y = 1 + x y^2; 1, 1' 'y = 2/(1 + s), s^2 = 1 - 4x; 1, 1'",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_prove,
};
