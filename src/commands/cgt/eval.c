#include "commands/cgt/cgt.h"

#include <string.h>

#include "base/text.h"

enum {
    LONGEST_STATEMENT = 1000, /* bytes that a row repeats */
    LONGEST_IN_ANSWER = 60,
    MOST_FAILURES = 100,
    MOST_CAUTIONS = 10
};

/* A result whose text the report owns. What does not apply is NULL. */
typedef struct {
    size_t line;
    const char *statement;
    const char *value;
    const char *outcome;
    const char *moves[2];
} result_row;

typedef struct {
    talus_cgt_desk desk;
    talus_cgt_result last; /* but for its text */
    result_row last_row;
    talus_cgt_details details; /* of the last; the report owns its items */
    talus_report_table *table; /* once there are two rows */
    talus_call *call;
    const char *file; /* or NULL */
    talus_cgt_remark *failures;
    size_t failure_count;
    size_t caution_count;
    bool is_summarised;
} evaluation;

static void add_row(evaluation *script, const result_row *row)
{
    static const talus_column columns[] = {
        {"line", "Line"},
        {"statement", "Statement"},
        {"value", "Value"},
        {"outcome", "Outcome"},
        {"left_move", "Left wins by"},
        {"right_move", "Right wins by"},
    };
    if (!script->table) {
        script->table = talus_report_add_table(script->desk.report, "results", "Results",
                                               columns, TALUS_COUNT(columns));
    }
    talus_add_row(script->table, talus_int((int64_t)row->line),
                  talus_text(row->statement), talus_text(row->value),
                  talus_text(row->outcome), talus_text(row->moves[TALUS_CGT_LEFT]),
                  talus_text(row->moves[TALUS_CGT_RIGHT]));
}

static const char *abridge(talus_arena *arena, const char *statement)
{
    size_t length = strnlen(statement, LONGEST_STATEMENT);
    while (((unsigned char)statement[length] & 0xC0) == 0x80 && length > 0) {
        length--;
    }
    return talus_arena_printf(arena, "%.*s%s", (int)length, statement,
                              statement[length] ? " ..." : "");
}

static void keep_details(evaluation *script, const talus_cgt_details *details)
{
    talus_arena *arena = &script->desk.report->arena;
    const char **items =
        details->item_count
            ? talus_arena_allocate(arena, details->item_count, sizeof *items)
            : NULL;
    for (size_t i = 0; items && i < details->item_count; i++) {
        items[i] = talus_arena_text(arena, details->items[i]);
    }
    script->details = *details;
    script->details.items = items;
}

static talus_status take_remark(const talus_cgt_remark *remark, void *user,
                                talus_ctx *ctx)
{
    evaluation *script = user;
    talus_report *report = script->desk.report;
    if (remark->status == TALUS_OK) {
        if (script->caution_count++ < MOST_CAUTIONS) {
            talus_report_caution(report, "Line %zu, column %zu: %s", remark->line,
                                 remark->column, remark->message);
        }
        return TALUS_OK;
    }
    if (!script->failures) {
        script->failures =
            talus_arena_allocate(&report->arena, MOST_FAILURES, sizeof *remark);
    }
    if (!script->failures) {
        return talus_fail_memory(ctx, "the results");
    }
    talus_cgt_remark *kept = &script->failures[script->failure_count++ % MOST_FAILURES];
    *kept = *remark;
    kept->statement = abridge(&report->arena, remark->statement);
    kept->message =
        talus_arena_printf(&report->arena, "%s%s%s", script->file ? script->file : "",
                           script->file ? ": " : "", remark->message);
    if (script->last_row.statement) {
        add_row(script, &script->last_row);
    }
    script->last_row = (result_row){0};
    script->last = (talus_cgt_result){0};
    script->details = (talus_cgt_details){.kind = TALUS_CGT_KIND_OTHER};
    return TALUS_OK;
}

static talus_status take_result(const talus_cgt_result *result, void *user,
                                talus_ctx *ctx)
{
    evaluation *script = user;
    talus_arena *arena = &script->desk.report->arena;
    if (!result->verdict && !result->has_outcome) {
        return TALUS_OK;
    }
    if (script->last_row.statement) {
        add_row(script, &script->last_row);
    }
    result_row row = {
        .line = result->line,
        .statement = abridge(arena, result->statement),
        .value = result->verdict ? talus_arena_text(arena, result->verdict) : NULL,
        .outcome = result->has_outcome ? talus_cgt_outcome_name(result->outcome) : NULL,
    };
    for (talus_cgt_side side = TALUS_CGT_LEFT; side <= TALUS_CGT_RIGHT; side++) {
        const talus_cgt_move move = result->winning_move[side];
        row.moves[side] =
            move.from ? talus_arena_printf(arena, "%s -> %s", move.from, move.to) : NULL;
    }
    const talus_status status =
        result->has_value
            ? talus_cgt_desk_text(&row.value, &script->desk, result->value, ctx)
            : TALUS_OK;
    script->is_summarised |=
        result->has_value && row.value && talus_cgt_is_summary(row.value);
    keep_details(script, talus_cgt_result_details(result));
    script->last = *result;
    script->last_row = row;
    return arena->failed ? talus_fail_memory(ctx, "the results") : status;
}

static void report_answer(const evaluation *script, bool value_fits)
{
    talus_report *report = script->desk.report;
    const result_row *row = &script->last_row;
    const char *meaning = talus_cgt_outcome_meaning(script->last.outcome);
    const char *which = script->table ? "last " : "";
    const talus_cgt_details *details = &script->details;
    if (script->failure_count > 0) {
        talus_report_answer(report, "%zu statement%s failed; the others were worked out.",
                            script->failure_count, talus_plural(script->failure_count));
    } else if (!script->table && (details->kind == TALUS_CGT_KIND_LIST ||
                                  details->kind == TALUS_CGT_KIND_SET)) {
        talus_report_answer(report, "%s", row->value); /* bare, for a pipe */
    } else if (details->kind == TALUS_CGT_KIND_LOOPY) {
        talus_report_answer(report, "The %svalue is %s, so %s.", which, row->value,
                            talus_cgt_class_meaning(details->outcome_class));
    } else if (details->kind == TALUS_CGT_KIND_OUTCOME && row->value &&
               strcmp(row->value, details->outcome_class) == 0) {
        talus_report_answer(report, "The %sanswer is %s: %s.", which, row->value,
                            talus_cgt_class_meaning(details->outcome_class));
    } else if (!row->outcome) {
        talus_report_answer(report, "The %sanswer is %s.", which, row->value);
    } else if (script->desk.is_misere && row->value) {
        talus_report_answer(
            report, "The %sanswer is %s. As a game under misere play it is %s: %s.",
            which, row->value, row->outcome, meaning);
    } else if (script->desk.is_misere) {
        talus_report_answer(report, "Under misere play the %sgame is %s: %s.", which,
                            row->outcome, meaning);
    } else if (value_fits) {
        talus_report_answer(report, "The %svalue is %s, so %s.", which, row->value,
                            meaning);
    } else {
        talus_report_answer(report, "The %sgame is %s: %s.", which, row->outcome,
                            meaning);
    }
}

static void report_items(talus_report *report, const talus_cgt_details *details)
{
    static const talus_column columns[] = {{"index", "Index"}, {"item", "Item"}};
    talus_report_table *table =
        talus_report_add_table(report, "items", NULL, columns, TALUS_COUNT(columns));
    for (size_t i = 0; details->items && i < details->item_count; i++) {
        talus_add_row(table, talus_int((int64_t)i + 1), talus_text(details->items[i]));
    }
}

static void report_failures(const evaluation *script)
{
    static const talus_column columns[] = {{"line", "Line"},
                                           {"column", "Column"},
                                           {"statement", "Statement"},
                                           {"message", "Message"}};
    talus_report *report = script->desk.report;
    talus_report_table *table =
        talus_report_add_table(report, "errors", NULL, columns, TALUS_COUNT(columns));
    report->answers_no = true;
    for (size_t i = 0; i < script->failure_count; i++) {
        const talus_cgt_remark *failure = &script->failures[i];
        talus_add_row(table, talus_int((int64_t)failure->line),
                      failure->column ? talus_int((int64_t)failure->column)
                                      : talus_none(),
                      talus_text(failure->statement), talus_text(failure->message));
        talus_report_caution(report, "%s", failure->message);
    }
    talus_notice(script->call, "%s", script->failures[0].message);
}

static talus_status report_last(const evaluation *script, talus_ctx *ctx)
{
    talus_report *report = script->desk.report;
    const result_row *row = &script->last_row;
    const bool value_fits = row->value && strlen(row->value) <= LONGEST_IN_ANSWER;
    report_answer(script, value_fits);
    if (script->table && script->last.has_value) {
        talus_report_heading(report, "The last game");
    }
    talus_report_fact(report, "value",
                      row->value && row->outcome && !value_fits ? "Value" : NULL,
                      talus_text(row->value));
    talus_report_fact(report, "outcome", row->outcome && value_fits ? "Outcome" : NULL,
                      talus_text(row->outcome));
    talus_report_fact(report, "outcome_class", NULL,
                      talus_text(script->details.outcome_class));
    if (script->details.kind == TALUS_CGT_KIND_LIST ||
        script->details.kind == TALUS_CGT_KIND_SET) {
        report_items(report, &script->details);
    }
    if (script->failure_count > 0) {
        report_failures(script);
    }
    talus_report_fact(report, "left_move",
                      row->moves[TALUS_CGT_LEFT] ? "Left wins by" : NULL,
                      talus_text(row->moves[TALUS_CGT_LEFT]));
    talus_report_fact(report, "right_move",
                      row->moves[TALUS_CGT_RIGHT] ? "Right wins by" : NULL,
                      talus_text(row->moves[TALUS_CGT_RIGHT]));
    talus_status status = TALUS_OK;
    if (script->last.has_value) {
        status = talus_cgt_report_properties(&script->desk, script->last.value, ctx);
    }
    if (script->last.has_value && status == TALUS_OK) {
        status = talus_cgt_report_plots(&script->desk, script->last.value, ctx);
    }
    talus_cgt_report_summarised(report, script->is_summarised);
    return status;
}

/* A mistyped path is read as an expression, and should not be refused as one. */
static bool looks_like_file(const char *text)
{
    const char *ending = strrchr(text, '.');
    return ending && !strpbrk(text, "({\n") &&
           (talus_text_equal_folded(ending, ".cgt") ||
            talus_text_equal_folded(ending, ".cgs") ||
            talus_text_equal_folded(ending, ".txt"));
}

static talus_status run_eval(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const talus_input *input = talus_arg_file(call, "expression", 0);
    if (!input) {
        return talus_cgt_converse(report, call, ctx);
    }
    evaluation script = {.call = call, .file = input->name};
    TALUS_TRY(talus_cgt_desk_open_for_values(&script.desk, report, call, ctx));
    const talus_cgt_listener listener = {
        .take = take_result, .user = &script, .outcome_only = script.desk.outcome_only};
    talus_status status = talus_cgt_run_all(script.desk.cgt, input->bytes, input->size,
                                            &listener, take_remark, ctx);
    const bool has_results = script.table || script.last_row.statement;
    if (status == TALUS_ERR_LIMIT && script.failure_count == MOST_FAILURES &&
        has_results) {
        talus_report_caution(report, "%s", ctx->message);
    } else if (script.failure_count > 0 && !has_results &&
               status != TALUS_ERR_CANCELLED) {
        status =
            talus_fail(ctx, script.failures[0].status, "%s", script.failures[0].message);
        if (status == TALUS_ERR_INPUT && !input->name && looks_like_file(input->bytes)) {
            talus_set_message(ctx, "there is no file %.200s", input->bytes);
        }
        return talus_blame(call, "expression", status);
    } else if (status != TALUS_OK || !has_results) {
        TALUS_THEN(status, talus_fail(ctx, TALUS_ERR_INPUT,
                                      "there is nothing to work out; try {1|0} + *"));
        if (input->name && status != TALUS_ERR_CANCELLED) {
            talus_place_message(ctx, "%s", input->name);
        }
        return talus_blame(call, "expression", status);
    }
    if (script.table && script.last_row.statement) {
        add_row(&script, &script.last_row);
    }
    return report_last(&script, ctx);
}

static const talus_param params[] = {
    {
        .name = "expression",
        .help = "A game, a script, a file or a pipe; leave it out for a prompt",
        .type = TALUS_PARAM_TEXT,
        .value_name = "EXPR",
        .positional = true,
        .required = true,
        .joined = true,
        .or_file = true,
        .or_prompt = true,
    },
};

const talus_command talus_command_cgt_eval = {
    .name = "cgt eval",
    .summary = "The value of a game or a sum, who wins it, and how",
    .details = TALUS_CGT_LANGUAGE " The plots are thermograph and tree.",
    .example = "talus cgt eval 'toads(\"TTT..FF\") + domineering(\"..|..\") + nim(1,2)'",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_cgt_value_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_eval,
};
