#include "commands/trees/trees.h"

#include <inttypes.h>

#include "base/big.h"
#include "base/buffer.h"

enum {
    LAST_SIZE_SHOWN = 8
};

static talus_status list_counts(talus_buffer *terms, talus_trees_outcome outcome,
                                talus_ctx *ctx)
{
    talus_trees_counts *counts = NULL;
    talus_status status = talus_trees_counts_new(&counts, LAST_SIZE_SHOWN, 1, ctx);
    mpz_t count;
    mpz_init(count);
    talus_buffer_add_text(terms, "0");
    for (size_t n = 1; n <= LAST_SIZE_SHOWN && status == TALUS_OK; n++) {
        status = talus_trees_counts_get(count, counts, n, outcome, ctx);
        talus_buffer_printf(terms, ", %" PRIu64, talus_big_get_u64(count));
    }
    mpz_clear(count);
    talus_trees_counts_free(counts);
    return status == TALUS_OK && terms->failed ? talus_fail_memory(ctx, "the counts")
                                               : status;
}

static void report_series(talus_report *report, const talus_call *call,
                          talus_value series)
{
    talus_report_fact(report, "series", "For seq prove", series);
    if (talus_arg_given(call, "series")) {
        static const talus_column columns[] = {{"series", "Series"}};
        talus_report_table *table = talus_report_add_table(report, "lines", "Series",
                                                           columns, TALUS_COUNT(columns));
        table->is_whole_text = true;
        talus_add_row(table, series);
    }
}

static talus_status run_equation(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    if (talus_arg_int(call, "level") != 1) {
        return talus_blame(
            call, "level",
            talus_fail(ctx, TALUS_ERR_INPUT,
                       "only level 1 has a polynomial grammar: sets of two "
                       "options bring in G(x^2), which no resultant removes"));
    }
    const talus_trees_outcome outcome =
        (talus_trees_outcome)talus_arg_choice(call, "outcome");
    talus_trees_derivation derivation = {0};
    talus_buffer terms = {0};
    talus_status status = talus_trees_derive(&derivation, outcome, ctx);
    TALUS_THEN(status, list_counts(&terms, outcome, ctx));
    if (status == TALUS_OK) {
        talus_report_answer(report, "The series y of %s thinkless games satisfies %s.",
                            talus_trees_outcome_names[outcome], derivation.equation);
        talus_report_fact(report, "equation", NULL, talus_text(derivation.equation));
        talus_report_note(report, "Let x mark a node. A counts a side that loses going "
                                  "first, and B one that wins. The grammar is:");
        talus_report_listing(report, "%s", derivation.grammar);
        talus_report_note(
            report,
            "%s Of the factors of what is left, only this one has a root that "
            "starts with the counts.",
            derivation.steps);
        report_series(report, call,
                      talus_report_text(report, "%s; %s", derivation.equation,
                                        talus_buffer_text(&terms)));
    }
    talus_trees_derivation_clear(&derivation);
    talus_buffer_clear(&terms);
    return status;
}

static const talus_param params[] = {
    TALUS_TREES_OUTCOME_PARAM,
    TALUS_TREES_LEVEL_PARAM,
    {.name = "series", .help = "Print only the equation and first terms, for seq prove"},
};

const talus_command talus_command_trees_equation = {
    .name = "trees equation",
    .summary = "Derive the algebraic equation of the thinkless counts",
    .example = "talus trees equation --outcome zero",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_equation,
};
