/* Statements: an assignment or an expression. */
#include "engines/cgt/script/parser.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/cgt/script/result.h"

enum {
    MOST_FAILURES = 100
};

typedef struct {
    talus_cgt_parser parser;
    const talus_cgt_listener *listener;
    talus_cgt_remark_taker take_remark; /* NULL to stop at the first failure */
    bool wants_moves;
    talus_cgt_answer answer;
    talus_cgt_name variable;
    talus_buffer statement;
} script_runner;

static talus_cgt_datum read_statement(script_runner *runner)
{
    talus_cgt_parser *parser = &runner->parser;
    const char *start = parser->at;
    const talus_cgt_name name = talus_cgt_scan_name(parser);
    if (*name.text &&
        (talus_cgt_scan_accept(parser, ":=") ||
         (strncmp(parser->at, "==", 2) != 0 && talus_cgt_scan_accept(parser, "=")))) {
        if (talus_cgt_name_is_reserved(parser->cgt, name.text)) {
            talus_cgt_scan_fail(parser, "the name %s is taken; choose another",
                                name.text);
        }
        runner->variable = name;
        runner->answer.result.variable = runner->variable.text;
    } else {
        parser->at = start;
    }
    const talus_cgt_datum datum = talus_cgt_read_expression(parser);
    if (datum.kind == TALUS_CGT_DATUM_PASS) {
        talus_cgt_datum_refuse(parser->cgt, datum, "a game");
    }
    return datum;
}

/* Passes what separates statements, and says whether another follows. */
static bool find_statement(talus_cgt_parser *parser)
{
    while (talus_cgt_scan_peek_onward(parser) == ';') {
        parser->at++;
    }
    return *parser->at != '\0';
}

static void check_end(talus_cgt_parser *parser, const char *start)
{
    const bool after_star = parser->at > start && parser->at[-1] == '*';
    const char next = talus_cgt_scan_peek(parser);
    if (next && next != '\n' && next != ';') {
        if (next == '*' || after_star) {
            talus_cgt_scan_fail(
                parser, "* is the game star; write a multiple as 3.G or times(3,G)");
        }
        talus_cgt_scan_fail_expecting(parser, "+, - or the end of the statement");
    }
}

static size_t count_lines(const char *from, const char *to)
{
    size_t count = 0;
    for (; from < to; from++) {
        count += *from == '\n';
    }
    return count;
}

/* A remark about a place in the statement at `start`, or about all of it. */
static talus_cgt_remark remark_at(const script_runner *runner, const char *start,
                                  const char *place)
{
    talus_cgt_remark remark = {
        .line = runner->answer.result.line + (place ? count_lines(start, place) : 0),
        .column = place != NULL,
        .statement = talus_buffer_text(&runner->statement),
    };
    for (; place && place > runner->parser.text && place[-1] != '\n'; place--) {
        remark.column += ((unsigned char)place[-1] & 0xC0) != 0x80;
    }
    return remark;
}

static talus_status pass_cautions(script_runner *runner, const char *start,
                                  talus_ctx *ctx)
{
    static const char *const messages[] = {
        [TALUS_CGT_CAUTION_STAR] =
            "Here 3*5 is the game 3 + *5, where CGSuite would multiply. "
            "A product is written 3.(5) or times(3,5).",
        [TALUS_CGT_CAUTION_UP] =
            "Here 3^5 is the game 3 plus five ups, where CGSuite would "
            "take a power.",
        [TALUS_CGT_CAUTION_POINTS] =
            "Here 1..5 is 1 times .5, and not a range. A range is "
            "written [n for n from 1 to 5].",
        [TALUS_CGT_CAUTION_SIMPLIFIED] =
            "A game that is not a ruleset's position is simplified as it is read, by the "
            "rules of normal play. This answer is for that canonical form, and may "
            "differ for the form that was typed.",
        [TALUS_CGT_CAUTION_NORMAL_VALUES] =
            "This uses the values of normal play. For the winners under misere play, "
            "list each position's OutcomeClass.",
    };
    for (size_t i = 0; i < TALUS_CGT_CAUTION_COUNT && runner->take_remark; i++) {
        if (runner->parser.cautions[i]) {
            talus_cgt_remark remark =
                remark_at(runner, start, runner->parser.cautions[i]);
            remark.message = messages[i];
            TALUS_TRY(runner->take_remark(&remark, runner->listener->user, ctx));
        }
    }
    return TALUS_OK;
}

static void keep_statement(script_runner *runner, const char *start, const char *end)
{
    while (end > start && strchr(" \t", end[-1])) {
        end--;
    }
    talus_buffer_truncate(&runner->statement, 0);
    talus_buffer_add(&runner->statement, start, (size_t)(end - start));
    runner->answer.result.statement = talus_buffer_text(&runner->statement);
}

/* Goes on after the statement; or after its first line, if its brackets do not match. */
static void pass_statement(script_runner *runner, const char *start)
{
    talus_cgt_parser *parser = &runner->parser;
    parser->at = start;
    const char *end = talus_cgt_look_ahead(parser, ";\n", NULL);
    size_t open = 0;
    for (const char *at = start; !*end && *at; at++) {
        open = open + (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    }
    parser->at = open ? start + strcspn(start, "\n") : end + strcspn(end, ";\n");
    keep_statement(runner, start, parser->at);
}

/* Leaves the message in `ctx`. A variable that was to be set is then not set at all. */
static talus_status report_failure(script_runner *runner, const char *start,
                                   talus_ctx *ctx)
{
    talus_cgt_parser *parser = &runner->parser;
    const talus_status status = parser->cgt->work.status;
    pass_statement(runner, start);
    talus_cgt_remark remark = remark_at(runner, start, parser->blamed);
    const bool has_lines = strchr(parser->text, '\n');
    if (remark.column && has_lines) {
        talus_place_message(ctx, "line %zu, column %zu", remark.line, remark.column);
    } else if (remark.column) {
        talus_place_message(ctx, "column %zu", remark.column);
    } else if (status != TALUS_ERR_CANCELLED && has_lines) {
        talus_place_message(ctx, "line %zu", remark.line);
    }
    if (!runner->take_remark ||
        (status != TALUS_ERR_INPUT && status != TALUS_ERR_LIMIT)) {
        return status;
    }
    char message[TALUS_MESSAGE_SIZE];
    remark.message = memcpy(message, ctx->message, sizeof message);
    remark.status = status;
    if (talus_cgt_begin(parser->cgt, NULL, 0, ctx)) {
        const char *variable = runner->answer.result.variable;
        talus_cgt_variable_set(parser->cgt, variable ? variable : "ans", NULL);
    }
    TALUS_TRY(pass_cautions(runner, start, ctx));
    return runner->take_remark(&remark, runner->listener->user, ctx);
}

static bool lists_a_sum(const talus_cgt *cgt, talus_cgt_datum datum)
{
    for (size_t i = 0;
         talus_cgt_datum_has_items(datum) && i < talus_cgt_datum_item_count(cgt, datum);
         i++) {
        if (talus_cgt_datum_item(cgt, datum, i).kind == TALUS_CGT_DATUM_SUM) {
            return true;
        }
    }
    return false;
}

static talus_status run_statement(bool *has_failed, script_runner *runner, size_t line,
                                  talus_ctx *ctx)
{
    talus_cgt_parser *parser = &runner->parser;
    talus_cgt *cgt = parser->cgt;
    const char *start = parser->at;
    if (!talus_cgt_begin(cgt, NULL, 0, ctx)) {
        return cgt->work.status;
    }
    *parser = (talus_cgt_parser){
        .cgt = cgt, .text = parser->text, .at = start, .has_loops = parser->has_loops};
    cgt->has_valued_position = false;
    talus_cgt_result *result = &runner->answer.result;
    *result = (talus_cgt_result){.line = line};
    const talus_cgt_datum datum = read_statement(runner);
    check_end(parser, start);
    keep_statement(runner, start, parser->at);
    const bool is_count = parser->has_counted && datum.kind == TALUS_CGT_DATUM_FORM &&
                          datum.id == parser->count;
    if (cgt->is_misere && talus_cgt_datum_is_game(datum) && !result->variable &&
        !is_count) {
        talus_cgt_check_literal_input(parser, datum);
    }
    if (cgt->is_misere &&
        (cgt->has_valued_position || (!result->variable && lists_a_sum(cgt, datum)))) {
        talus_cgt_note_caution(parser, TALUS_CGT_CAUTION_NORMAL_VALUES, start);
    }
    const bool is_last = !find_statement(parser);
    const talus_cgt_wishes wishes = {
        .is_shown = is_last || !result->variable,
        .is_last = is_last,
        .is_count = is_count,
        .wants_value = !runner->listener->outcome_only,
        .wants_moves = runner->wants_moves,
    };
    talus_cgt_answer_fill(&runner->answer, cgt, datum, wishes);
    if (result->variable || talus_cgt_datum_is_game(datum) ||
        talus_cgt_datum_has_items(datum)) {
        talus_cgt_variable_set(cgt, result->variable ? result->variable : "ans", &datum);
    }
    *has_failed = talus_cgt_failed(cgt);
    if (*has_failed) {
        return report_failure(runner, start, ctx);
    }
    TALUS_TRY(pass_cautions(runner, start, ctx));
    return runner->listener->take(result, runner->listener->user, ctx);
}

static talus_status run(script_runner *runner, const char *script, size_t size,
                        talus_ctx *ctx)
{
    char *text = NULL;
    TALUS_TRY(talus_cgt_scan_prepare(&text, script, size, ctx));
    talus_status status = TALUS_OK;
    talus_cgt_parser *parser = &runner->parser;
    parser->text = parser->at = text;
    parser->has_loops = strstr(text, "for") != NULL;
    size_t line = 1;
    size_t failures = 0;
    for (const char *counted = text; status == TALUS_OK && find_statement(parser);) {
        line += count_lines(counted, parser->at);
        counted = parser->at;
        bool has_failed = false;
        status = failures < MOST_FAILURES
                     ? run_statement(&has_failed, runner, line, ctx)
                     : talus_fail(ctx, TALUS_ERR_LIMIT,
                                  "line %zu: the script stops after %d failed statements",
                                  line, MOST_FAILURES);
        failures += has_failed;
    }
    free(text);
    talus_buffer_clear(&runner->statement);
    talus_cgt_answer_clear(&runner->answer);
    return status;
}

talus_status talus_cgt_run_all(talus_cgt *cgt, const char *script, size_t size,
                               const talus_cgt_listener *listener,
                               talus_cgt_remark_taker take_remark, talus_ctx *ctx)
{
    script_runner runner = {
        .parser.cgt = cgt,
        .listener = listener,
        .take_remark = take_remark,
        .wants_moves = true,
    };
    return run(&runner, script, size, ctx);
}

talus_status talus_cgt_run(talus_cgt *cgt, const char *script, size_t size,
                           const talus_cgt_listener *listener, talus_ctx *ctx)
{
    return talus_cgt_run_all(cgt, script, size, listener, NULL, ctx);
}

talus_status talus_cgt_set_variable(talus_cgt *cgt, const char *name, talus_cgt_game game,
                                    talus_ctx *ctx)
{
    const size_t length = strlen(name);
    if (length == 0 || length >= sizeof(talus_cgt_name) ||
        talus_cgt_name_length(name) != length || talus_cgt_name_is_reserved(cgt, name)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "\"%.80s\" cannot name a variable", name);
    }
    if (talus_cgt_begin(cgt, &game, 1, ctx)) {
        talus_cgt_variable_set(cgt, name, &(talus_cgt_datum){TALUS_CGT_DATUM_FORM, game});
    }
    return cgt->work.status;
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
    const bool is_misere = cgt->is_misere;
    cgt->is_misere = false;
    const talus_status status = run(&runner, text, strlen(text), ctx);
    cgt->is_misere = is_misere;
    TALUS_TRY(status);
    if (!last.has_value) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the text does not end with a short game");
    }
    *game = last.value;
    return TALUS_OK;
}
