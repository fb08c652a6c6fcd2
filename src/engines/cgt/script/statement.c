/* Statements: an assignment, a question about two games, or a game. */
#include "engines/cgt/script/parser.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/text.h"

#define HOLDS_IF(outcome) (1U << TALUS_CGT_##outcome)

/* Each holds for some outcomes of the difference. Longer signs come first. */
static const struct {
    const char *sign;
    unsigned outcomes;
} relations[] = {
    {"==", HOLDS_IF(ZERO)},
    {"!=", HOLDS_IF(POSITIVE) | HOLDS_IF(NEGATIVE) | HOLDS_IF(FUZZY)},
    {"<=", HOLDS_IF(NEGATIVE) | HOLDS_IF(ZERO)},
    {">=", HOLDS_IF(POSITIVE) | HOLDS_IF(ZERO)},
    {"<|", HOLDS_IF(NEGATIVE) | HOLDS_IF(FUZZY)},
    {"|>", HOLDS_IF(POSITIVE) | HOLDS_IF(FUZZY)},
    {"<>", HOLDS_IF(FUZZY)},
    {"||", HOLDS_IF(FUZZY)},
    {"<", HOLDS_IF(NEGATIVE)},
    {">", HOLDS_IF(POSITIVE)},
    {"=", HOLDS_IF(ZERO)},
};

typedef struct {
    talus_parser parser;
    const talus_cgt_listener *listener;
    bool wants_moves;
    talus_cgt_result result;
    talus_name variable;
    talus_buffer statement;
    talus_buffer moves[2][2]; /* by side: from and to */
} script_runner;

/* Pushes minus the next sum, and returns the outcome of all that is on the stack. */
static talus_cgt_outcome read_difference(script_runner *runner)
{
    talus_cgt *cgt = runner->parser.cgt;
    const size_t second = cgt->stack.count;
    talus_read_sum(&runner->parser);
    talus_sum_negate(cgt, second);
    return talus_sum_outcome(cgt, 0);
}

/* compare(G,H) or outcome(G), after the name. */
static const char *read_question(script_runner *runner, bool compares)
{
    static const char *const signs[] = {"=", ">", "<", "||"};
    talus_parser *parser = &runner->parser;
    talus_cgt_outcome outcome = TALUS_CGT_ZERO;
    if (talus_scan_open(parser, "(")) {
        talus_read_sum(parser);
        if (compares) {
            talus_scan_expect(parser, ",");
        }
        outcome = compares ? read_difference(runner) : talus_sum_outcome(parser->cgt, 0);
        talus_scan_close(parser, ")");
    }
    return compares ? signs[outcome] : talus_cgt_outcome_name(outcome);
}

static void read_assignment(script_runner *runner, talus_name name)
{
    if (talus_name_is_reserved(runner->parser.cgt, name.text)) {
        talus_scan_fail(&runner->parser, "the name %s is taken; choose another",
                        name.text);
    }
    runner->variable = name;
    runner->result.variable = runner->variable.text;
    talus_read_sum(&runner->parser);
}

/* Sets the verdict, or else leaves a sum on the stack. */
static void read_statement(script_runner *runner)
{
    talus_parser *parser = &runner->parser;
    const char *start = parser->at;
    const talus_name name = talus_scan_name(parser);
    const bool compares = talus_text_equal_folded(name.text, "compare");
    if (*name.text &&
        (talus_scan_accept(parser, ":=") ||
         (strncmp(parser->at, "==", 2) != 0 && talus_scan_accept(parser, "=")))) {
        read_assignment(runner, name);
        return;
    }
    if (compares || talus_text_equal_folded(name.text, "outcome")) {
        runner->result.verdict = read_question(runner, compares);
        return;
    }
    parser->at = start;
    talus_read_sum(parser);
    for (size_t i = 0; i < TALUS_COUNT(relations); i++) {
        if (talus_scan_accept(parser, relations[i].sign)) {
            runner->result.verdict =
                relations[i].outcomes >> read_difference(runner) & 1 ? "true" : "false";
            return;
        }
    }
}

/* Passes what separates statements, and says whether another follows. */
static bool find_statement(talus_parser *parser)
{
    while (talus_scan_peek_onward(parser) == ';') {
        parser->at++;
    }
    return *parser->at != '\0';
}

static void check_end(talus_parser *parser, const char *start)
{
    const bool after_star = parser->at > start && parser->at[-1] == '*';
    const char next = talus_scan_peek(parser);
    if (next && next != '\n' && next != ';') {
        if (next == '*' || after_star) {
            talus_scan_fail(parser,
                            "* is the game star; write a multiple as 3.G or times(3,G)");
        }
        talus_scan_fail_expecting(parser, "+, - or the end of the statement");
    }
}

static bool holds_position(const talus_cgt *cgt)
{
    for (size_t i = 0; i < cgt->stack.count; i++) {
        if (!talus_term_is_form(cgt->stack.at[i])) {
            return true;
        }
    }
    return false;
}

/* The options of so large a nimber are not listed, so no move in it can be named. */
static bool holds_large_nimber(const talus_cgt *cgt)
{
    for (size_t i = 0; i < cgt->stack.count; i++) {
        const talus_term term = cgt->stack.at[i];
        if (talus_term_is_form(term) &&
            cgt->nodes[talus_term_subject(term)].nimber > TALUS_CGT_MAX_SPELLED) {
            return true;
        }
    }
    return false;
}

static void name_winning_moves(script_runner *runner)
{
    talus_cgt *cgt = runner->parser.cgt;
    talus_cgt_result *result = &runner->result;
    TALUS_EACH_SIDE (side) {
        talus_term move[2];
        if (!(result->outcome >> side & 1) ||
            !talus_sum_find_move(move, cgt, 0, side, result->has_value)) {
            continue;
        }
        talus_buffer *texts = runner->moves[side];
        for (size_t i = 0; i < 2; i++) {
            talus_buffer_truncate(&texts[i], 0);
            talus_term_write(&texts[i], cgt, move[i]);
            if (texts[i].failed) {
                talus_work_try(&cgt->work, talus_fail_memory(cgt->work.ctx, "a move"));
            }
        }
        result->winning_move[side] = (talus_cgt_move){texts[0].bytes, texts[1].bytes};
    }
}

/* Works out as much about the sum on the stack as its listener needs. */
static void evaluate(script_runner *runner, bool is_last)
{
    talus_cgt *cgt = runner->parser.cgt;
    talus_cgt_result *result = &runner->result;
    const bool has_position = holds_position(cgt);
    result->has_outcome = is_last || !result->variable;
    result->has_value = result->has_outcome && !runner->listener->outcome_only;
    if (result->has_value) {
        const size_t end = cgt->stack.count;
        for (size_t i = 0; i < end; i++) {
            talus_cgt_push(cgt, cgt->stack.at[i]);
        }
        result->value = talus_sum_value(cgt, end);
        result->outcome = talus_form_compare(cgt, result->value, 0);
    } else if (result->has_outcome) {
        result->outcome = talus_sum_outcome(cgt, 0);
    }
    if (runner->wants_moves && result->has_outcome && (is_last || has_position) &&
        !holds_large_nimber(cgt)) {
        name_winning_moves(runner);
    }
    talus_variable_set(cgt, result->variable ? result->variable : "ans", 0);
}

static size_t count_lines(const char *from, const char *to)
{
    size_t count = 0;
    for (; from < to; from++) {
        count += *from == '\n';
    }
    return count;
}

static void place_failure(const talus_parser *parser, talus_ctx *ctx)
{
    size_t column = 1;
    for (const char *at = parser->blamed; at > parser->text && at[-1] != '\n'; at--) {
        column += ((unsigned char)at[-1] & 0xC0) != 0x80;
    }
    if (strchr(parser->text, '\n')) {
        talus_place_message(ctx, "line %zu, column %zu",
                            1 + count_lines(parser->text, parser->blamed), column);
    } else {
        talus_place_message(ctx, "column %zu", column);
    }
}

static talus_status run_statement(script_runner *runner, size_t line, talus_ctx *ctx)
{
    talus_parser *parser = &runner->parser;
    talus_cgt *cgt = parser->cgt;
    const char *start = parser->at;
    if (!talus_cgt_begin(cgt, NULL, 0, ctx)) {
        return cgt->work.status;
    }
    runner->result = (talus_cgt_result){.line = line};
    read_statement(runner);
    check_end(parser, start);
    size_t length = (size_t)(parser->at - start);
    while (length > 0 && strchr(" \t", start[length - 1])) {
        length--;
    }
    talus_buffer_truncate(&runner->statement, 0);
    talus_buffer_add(&runner->statement, start, length);
    runner->result.statement = talus_buffer_text(&runner->statement);
    const bool is_last = !find_statement(parser);
    if (!runner->result.verdict && !talus_cgt_failed(cgt)) {
        evaluate(runner, is_last);
    }
    if (!talus_cgt_failed(cgt)) {
        return runner->listener->take(&runner->result, runner->listener->user, ctx);
    }
    if (parser->blamed) {
        place_failure(parser, ctx);
    } else if (cgt->work.status != TALUS_ERR_CANCELLED && strchr(parser->text, '\n')) {
        talus_place_message(ctx, "line %zu", line);
    }
    return cgt->work.status;
}

static talus_status run(script_runner *runner, const char *script, size_t size,
                        talus_ctx *ctx)
{
    char *text = NULL;
    talus_status status = talus_scan_prepare(&text, script, size, ctx);
    talus_parser *parser = &runner->parser;
    parser->text = parser->at = text;
    size_t line = 1;
    for (const char *counted = text; status == TALUS_OK && find_statement(parser);) {
        line += count_lines(counted, parser->at);
        counted = parser->at;
        status = run_statement(runner, line, ctx);
    }
    free(text);
    talus_buffer_clear(&runner->statement);
    TALUS_EACH_SIDE (side) {
        talus_buffer_clear(&runner->moves[side][0]);
        talus_buffer_clear(&runner->moves[side][1]);
    }
    return status;
}

talus_status talus_cgt_run(talus_cgt *cgt, const char *script, size_t size,
                           const talus_cgt_listener *listener, talus_ctx *ctx)
{
    script_runner runner = {.parser.cgt = cgt, .listener = listener, .wants_moves = true};
    return run(&runner, script, size, ctx);
}

static talus_status keep_result(const talus_cgt_result *result, void *last,
                                talus_ctx *ctx)
{
    (void)ctx;
    *(talus_cgt_result *)last = *result;
    return TALUS_OK;
}

talus_status talus_cgt_parse(talus_cgt_game *game, talus_cgt *cgt, const char *text,
                             talus_ctx *ctx)
{
    talus_cgt_result last = {0};
    const talus_cgt_listener listener = {.take = keep_result, .user = &last};
    script_runner runner = {.parser.cgt = cgt, .listener = &listener};
    TALUS_TRY(run(&runner, text, strlen(text), ctx));
    if (!last.has_value) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the text does not end with a game");
    }
    *game = last.value;
    return TALUS_OK;
}
