#include "commands/seq/seq.h"

static const talus_param params[] = {
    {
        .name = "terms",
        .help = "Numbers, or a file or pipe with a list, a b-file or a table",
        .type = TALUS_PARAM_TEXT,
        .value_name = "TERMS",
        .positional = true,
        .required = true,
        .joined = true,
        .or_file = true,
    },
    {
        .name = "column",
        .help = "Take this column of a table, by heading or by number",
        .type = TALUS_PARAM_TEXT,
        .value_name = "NAME",
    },
};

const talus_param_list talus_seq_terms_params = {params, TALUS_COUNT(params)};

talus_status talus_seq_arg_terms(talus_seq_terms *terms, mpz_ptr denominator,
                                 talus_call *call, talus_ctx *ctx)
{
    const talus_input *input = talus_arg_file(call, "terms", 0);
    const talus_status status =
        talus_seq_fractions_parse(terms, denominator, input->bytes, input->size,
                                  talus_arg_text(call, "column"), ctx);
    if (status != TALUS_OK && input->name) {
        talus_place_message(ctx, "%s", input->name);
    }
    return talus_blame(call, "terms", status);
}

void talus_seq_report_terms(talus_report *report, const talus_seq_terms *terms)
{
    talus_report_fact(report, "term_count", NULL, talus_int((int64_t)terms->count));
    talus_report_fact(report, "column", NULL,
                      talus_text(*terms->column ? terms->column : NULL));
    if (*terms->other_columns) {
        talus_report_note(report, "The terms are column %s.", terms->column);
        talus_report_hint(report, "--column picks another: %s.", terms->other_columns);
    }
}
