/* All boards of any ruleset, counted by who wins. */
#include "commands/cgt/cgt.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/text.h"

enum {
    LONGEST = 30,
    CLASS_COUNT = 5
};

static const char *const outcomes[] = {"zero",  "positive", "negative",
                                       "fuzzy", "drawn",    NULL};

static talus_status count_boards(int64_t counts[CLASS_COUNT], const talus_cgt_desk *desk,
                                 const talus_call *call, int64_t length, talus_ctx *ctx)
{
    const char *letters = talus_arg_text(call, "letters");
    talus_cgt_details found;
    const talus_status status = talus_cgt_desk_ask(
        &found, desk, ctx, "census(boards(" TALUS_CGT_SUBJECT ", %d, %d%s%s%s))",
        (int)talus_arg_int(call, "rows"), (int)length, letters ? ", \"" : "",
        letters ? letters : "", letters ? "\"" : "");
    talus_cgt_drop_place(ctx);
    for (size_t i = 0; i < CLASS_COUNT && status == TALUS_OK; i++) {
        counts[i] = i < found.item_count ? strtoll(found.items[i], NULL, 10) : 0;
    }
    return status;
}

static void report_counts(talus_report *report, talus_call *call,
                          int64_t counts[][CLASS_COUNT], int64_t length)
{
    if (talus_arg_given(call, "b-file")) {
        static const talus_column terms[] = {{"n", "n"}, {"term", "a(n)"}};
        talus_report_table *table =
            talus_report_add_table(report, "b_file", "B-file", terms, TALUS_COUNT(terms));
        table->is_whole_text = true;
        for (int64_t n = 1; n <= length; n++) {
            talus_add_row(table, talus_int(n),
                          talus_int(counts[n][talus_arg_choice(call, "b-file")]));
        }
    }
    const int64_t *last = counts[length];
    const talus_column columns[] = {
        {"n", "Length"},          {"zero", "Zero"},   {"positive", "Positive"},
        {"negative", "Negative"}, {"fuzzy", "Fuzzy"}, {"drawn", last[4] ? "Drawn" : NULL},
    };
    talus_report_answer(
        report,
        "%s the %s boards of length %d, the second player wins %s, Left %s, Right %s "
        "and the first player %s.",
        talus_arg_given(call, "misere") ? "Under misere play, of" : "Of",
        talus_count_format((uint64_t)(last[0] + last[1] + last[2] + last[3] + last[4]))
            .text,
        (int)length, talus_count_format((uint64_t)last[0]).text,
        talus_count_format((uint64_t)last[1]).text,
        talus_count_format((uint64_t)last[2]).text,
        talus_count_format((uint64_t)last[3]).text);
    talus_report_table *table = talus_report_add_table(
        report, "lengths", "Boards by outcome", columns, TALUS_COUNT(columns));
    for (int64_t n = 1; n <= length; n++) {
        const int64_t *row = counts[n];
        talus_add_row(table, talus_int(n), talus_int(row[0]), talus_int(row[1]),
                      talus_int(row[2]), talus_int(row[3]), talus_int(row[4]));
    }
    talus_report_note(
        report,
        "The counts are exact. Left wins a positive board, Right a negative "
        "one, the first player a fuzzy one and the second player a zero one.%s",
        last[4] ? " A drawn board is a draw with at least one of them to start." : "");
}

static talus_status run_census(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_cgt_desk desk;
    const char *letters = talus_arg_text(call, "letters");
    for (const char *at = letters; at && *at; at++) {
        if (*at == '"' || strchr(at + 1, *at)) {
            return talus_blame(
                call, "letters",
                talus_fail(ctx, TALUS_ERR_INPUT,
                           "give each letter once, and no quotation marks"));
        }
    }
    TALUS_TRY(talus_cgt_desk_open(&desk, report, call, ctx));
    TALUS_TRY(talus_blame(
        call, "ruleset",
        talus_cgt_desk_read(&desk, talus_arg_text(call, "ruleset"), true, ctx)));
    const int64_t length = talus_arg_int(call, "length");
    int64_t counts[LONGEST + 1][CLASS_COUNT] = {{0}};
    /* The longest first, so that too many boards are refused at once. */
    for (int64_t n = length; n >= 1; n--) {
        TALUS_TRY(count_boards(counts[n], &desk, call, n, ctx));
    }
    report_counts(report, call, counts, length);
    return TALUS_OK;
}

static const talus_param params[] = {
    {
        .name = "ruleset",
        .help = "A ruleset's name, or its rules with no board",
        .type = TALUS_PARAM_TEXT,
        .value_name = "RULESET",
        .positional = true,
        .required = true,
    },
    {
        .name = "length",
        .help = "Count the boards of every length up to this",
        .type = TALUS_PARAM_INT,
        .value_name = "N",
        .min = 1,
        .max = LONGEST,
        .positional = true,
        .required = true,
    },
    {
        .name = "rows",
        .help = "The rows of each board, for a game on a grid",
        .type = TALUS_PARAM_INT,
        .default_text = "1",
        .value_name = "N",
        .min = 1,
        .max = LONGEST,
    },
    {
        .name = "letters",
        .help = "Fill the boards with just these letters",
        .type = TALUS_PARAM_TEXT,
        .value_name = "TEXT",
    },
    {
        .name = "b-file",
        .help = "Print only this outcome's counts, as an OEIS b-file",
        .type = TALUS_PARAM_CHOICE,
        .choices = outcomes,
    },
    TALUS_CGT_MISERE_PARAM,
    TALUS_CGT_EFFORT_PARAM,
};

const talus_command talus_command_cgt_census = {
    .name = "cgt census",
    .summary = "Count all boards of any ruleset up to a length by who wins",
    .example = "talus cgt census clobber 8",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_census,
};
