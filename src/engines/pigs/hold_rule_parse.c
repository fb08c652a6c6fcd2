/* Dijkstra's shunting yard, with a check that numbers and conditions are not confused. */
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/pigs/hold_rule.h"

typedef enum {
    BRACKET, /* also a function, whose bracket is open */
    OR,
    AND,
    NOT,
    COMPARISON,
    SUM,
    PRODUCT,
    SIGN,
    POWER
} precedence;

typedef struct {
    const char *text;
    talus_pigs_operation operation;
    precedence binds;
    unsigned operands; /* 0 for a value or a plain bracket */
} token;

/* A longer spelling comes before any that starts it. */
static const token infixes[] = {
    {"or", TALUS_PIGS_HOLD_OR, OR, 2},
    {"||", TALUS_PIGS_HOLD_OR, OR, 2},
    {"and", TALUS_PIGS_HOLD_AND, AND, 2},
    {"&&", TALUS_PIGS_HOLD_AND, AND, 2},
    {"<=", TALUS_PIGS_HOLD_AT_MOST, COMPARISON, 2},
    {"=<", TALUS_PIGS_HOLD_AT_MOST, COMPARISON, 2},
    {"≤", TALUS_PIGS_HOLD_AT_MOST, COMPARISON, 2},
    {">=", TALUS_PIGS_HOLD_AT_LEAST, COMPARISON, 2},
    {"=>", TALUS_PIGS_HOLD_AT_LEAST, COMPARISON, 2},
    {"≥", TALUS_PIGS_HOLD_AT_LEAST, COMPARISON, 2},
    {"!=", TALUS_PIGS_HOLD_UNEQUAL, COMPARISON, 2},
    {"<>", TALUS_PIGS_HOLD_UNEQUAL, COMPARISON, 2},
    {"≠", TALUS_PIGS_HOLD_UNEQUAL, COMPARISON, 2},
    {"==", TALUS_PIGS_HOLD_EQUAL, COMPARISON, 2},
    {"=", TALUS_PIGS_HOLD_EQUAL, COMPARISON, 2},
    {"<", TALUS_PIGS_HOLD_LESS, COMPARISON, 2},
    {">", TALUS_PIGS_HOLD_MORE, COMPARISON, 2},
    {"+", TALUS_PIGS_HOLD_ADD, SUM, 2},
    {"-", TALUS_PIGS_HOLD_SUBTRACT, SUM, 2},
    {"−", TALUS_PIGS_HOLD_SUBTRACT, SUM, 2},
    {"–", TALUS_PIGS_HOLD_SUBTRACT, SUM, 2},
    {"**", TALUS_PIGS_HOLD_POWER, POWER, 2},
    {"^", TALUS_PIGS_HOLD_POWER, POWER, 2},
    {"*", TALUS_PIGS_HOLD_MULTIPLY, PRODUCT, 2},
    {"×", TALUS_PIGS_HOLD_MULTIPLY, PRODUCT, 2},
    {"/", TALUS_PIGS_HOLD_DIVIDE, PRODUCT, 2},
    {"÷", TALUS_PIGS_HOLD_DIVIDE, PRODUCT, 2},
    {"%", TALUS_PIGS_HOLD_REMAINDER, PRODUCT, 2},
};

/* What may stand where a value is due. */
static const token openers[] = {
    {"me", TALUS_PIGS_HOLD_ME, POWER, 0},
    {"them", TALUS_PIGS_HOLD_THEM, POWER, 0},
    {"turn", TALUS_PIGS_HOLD_TURN, POWER, 0},
    {"goal", TALUS_PIGS_HOLD_GOAL, POWER, 0},
    {"not", TALUS_PIGS_HOLD_NOT, NOT, 1},
    {"!", TALUS_PIGS_HOLD_NOT, NOT, 1},
    {"-", TALUS_PIGS_HOLD_NEGATE, SIGN, 1},
    {"−", TALUS_PIGS_HOLD_NEGATE, SIGN, 1},
    {"(", TALUS_PIGS_HOLD_NUMBER, BRACKET, 0},
    {"abs", TALUS_PIGS_HOLD_ABS, BRACKET, 1},
    {"round", TALUS_PIGS_HOLD_ROUND, BRACKET, 1},
    {"floor", TALUS_PIGS_HOLD_FLOOR, BRACKET, 1},
    {"ceil", TALUS_PIGS_HOLD_CEIL, BRACKET, 1},
    {"sqrt", TALUS_PIGS_HOLD_SQRT, BRACKET, 1},
    {"min", TALUS_PIGS_HOLD_MIN, BRACKET, 2},
    {"max", TALUS_PIGS_HOLD_MAX, BRACKET, 2},
    {"if", TALUS_PIGS_HOLD_IF, BRACKET, 3},
    {"rolls", TALUS_PIGS_HOLD_ROLLS, POWER, 0},
    {"dice", TALUS_PIGS_HOLD_DICE, POWER, 0},
};

/* With no bracket after it, "round" is not the function. */
static const token round_number = {"round", TALUS_PIGS_HOLD_ROUND_NUMBER, POWER, 0};

typedef struct {
    const token *what;
    const char *at;
    unsigned commas;
} pending;

typedef struct {
    talus_pigs_hold_rule *rule;
    const char *text;
    const char *at;
    bool value_due;
    size_t pending_count;
    pending pendings[TALUS_PIGS_HOLD_MOST_PENDING];
    size_t value_count;
    bool is_condition[2 * TALUS_PIGS_HOLD_MOST_PENDING + 2];
    talus_ctx *ctx;
} parser;

static bool is_in_name(char c)
{
    return talus_is_letter(c) || c == '_';
}

/* Puts the column of `at` before the message. */
static talus_status placed(const parser *p, const char *at, talus_status status)
{
    const size_t column = talus_text_width(p->text) - talus_text_width(at) + 1;
    talus_place_message(p->ctx, "column %zu", column);
    return status;
}

#define refuse(p, at, ...)                                                               \
    placed((p), (at), talus_fail((p)->ctx, TALUS_ERR_INPUT, __VA_ARGS__))

static bool take(parser *p, const char *text)
{
    const size_t length = strlen(text);
    for (size_t i = 0; i < length; i++) {
        if (talus_to_lower(p->at[i]) != text[i]) {
            return false;
        }
    }
    if (is_in_name(text[0]) && is_in_name(p->at[length])) {
        return false;
    }
    p->at = talus_skip_spaces(p->at + length);
    return true;
}

static const token *take_token(parser *p, const token *tokens, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (take(p, tokens[i].text)) {
            return &tokens[i];
        }
    }
    return NULL;
}

static void emit(parser *p, talus_pigs_operation operation, double number)
{
    p->rule->steps[p->rule->step_count].operation = operation;
    p->rule->steps[p->rule->step_count++].number = number;
}

static void emit_value(parser *p, talus_pigs_operation operation, double number)
{
    emit(p, operation, number);
    p->rule->uses |= 1U << operation;
    p->is_condition[p->value_count++] = false;
    p->value_due = false;
}

static talus_status emit_operator(parser *p, const pending *waiting)
{
    const token *what = waiting->what;
    p->value_count -= what->operands - 1;
    bool *operands = &p->is_condition[p->value_count - 1];
    const bool is_logic = what->binds >= OR && what->binds <= NOT;
    if ((is_logic && !(operands[0] && operands[what->operands - 1])) ||
        (what->operation == TALUS_PIGS_HOLD_IF && !operands[0])) {
        return refuse(p, waiting->at,
                      "\"%s\" needs a whole condition, such as turn >= 20", what->text);
    }
    if (what->binds == COMPARISON && (operands[0] || operands[1])) {
        return refuse(p, waiting->at, "join two comparisons with \"and\" or \"or\"");
    }
    operands[0] = what->operation == TALUS_PIGS_HOLD_IF
                      ? operands[1] && operands[2]
                      : is_logic || what->binds == COMPARISON;
    emit(p, what->operation, 0);
    return TALUS_OK;
}

/* Emits the waiting operators that bind at least as tightly as `level`. */
static talus_status reduce(parser *p, unsigned level)
{
    talus_status status = TALUS_OK;
    while (status == TALUS_OK && p->pending_count > 0 &&
           p->pendings[p->pending_count - 1].what->binds >= level) {
        status = emit_operator(p, &p->pendings[--p->pending_count]);
    }
    return status;
}

static talus_status postpone(parser *p, const token *what, const char *at)
{
    if (p->pending_count == TALUS_PIGS_HOLD_MOST_PENDING) {
        return placed(p, at,
                      talus_fail(p->ctx, TALUS_ERR_LIMIT, "a rule may nest only %d deep",
                                 TALUS_PIGS_HOLD_MOST_PENDING));
    }
    p->pendings[p->pending_count++] = (pending){what, at, 0};
    p->value_due = true;
    return TALUS_OK;
}

static double take_number(parser *p)
{
    double digits = 0;
    double scale = 1;
    for (; talus_is_digit(*p->at); p->at++) {
        digits = digits * 10 + (*p->at - '0');
    }
    if (*p->at == '.') {
        for (p->at++; talus_is_digit(*p->at); p->at++) {
            if (scale < 1e18) {
                digits = digits * 10 + (*p->at - '0');
                scale *= 10;
            }
        }
    }
    p->at = talus_skip_spaces(p->at);
    return digits / scale;
}

static talus_status refuse_name(const parser *p)
{
    char name[32] = "";
    for (size_t i = 0; i + 1 < sizeof name && is_in_name(p->at[i]); i++) {
        name[i] = p->at[i];
    }
    talus_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < TALUS_COUNT(openers); i++) {
        if (is_in_name(openers[i].text[0])) {
            talus_suggestion_offer(&suggestion, openers[i].text);
        }
    }
    if (talus_suggestion_is_close(&suggestion)) {
        return refuse(p, p->at, "unknown name \"%s\"; did you mean \"%s\"?", name,
                      suggestion.nearest);
    }
    return refuse(
        p, p->at,
        "unknown name \"%s\"; a rule may use me, them, turn, goal, rolls, round and dice",
        name);
}

static talus_status read_value(parser *p)
{
    const char *at = p->at;
    if (talus_is_digit(at[0]) || (at[0] == '.' && talus_is_digit(at[1]))) {
        emit_value(p, TALUS_PIGS_HOLD_NUMBER, take_number(p));
        return TALUS_OK;
    }
    const token *what = take_token(p, openers, TALUS_COUNT(openers));
    if (!what) {
        return is_in_name(*at) ? refuse_name(p)
                               : refuse(p, at, "a number or a name is missing here");
    }
    if (what->operation == TALUS_PIGS_HOLD_ROUND && *p->at != '(' &&
        !talus_is_digit(*p->at)) {
        what = &round_number;
    }
    if (what->binds == POWER) {
        emit_value(p, what->operation, 0);
        return TALUS_OK;
    }
    if (what->binds == BRACKET && what->operands > 0 && !take(p, "(")) {
        return refuse(p, p->at, "\"%s\" needs brackets after it", what->text);
    }
    return postpone(p, what, at);
}

/* After a comma or a closing bracket. */
static talus_status end_argument(parser *p, const char *at)
{
    TALUS_TRY(reduce(p, OR));
    const bool closes = *at == ')';
    pending *open = p->pending_count > 0 ? &p->pendings[p->pending_count - 1] : NULL;
    if (!closes && (!open || open->what->operands == 0)) {
        return refuse(p, at, "a comma belongs in min, max or if; write decimals as 2.5");
    }
    if (!open) {
        return refuse(p, at, "this bracket was never opened");
    }
    const unsigned operands = open->what->operands;
    const bool complete = open->commas + 1 >= operands;
    if (closes ? !complete : complete && operands != 2) {
        return refuse(p, open->at, "\"%s\" takes %u value%s", open->what->text, operands,
                      talus_plural(operands));
    }
    talus_status status = TALUS_OK;
    /* min and max take any number of values, two at a time. */
    if (complete && operands > 0) {
        status = emit_operator(p, open);
    }
    open->commas++;
    p->pending_count -= closes;
    p->value_due = !closes;
    return status;
}

static talus_status read_operator(parser *p)
{
    const char *at = p->at;
    if (take(p, ")") || take(p, ",")) {
        return end_argument(p, at);
    }
    const token *what = take_token(p, infixes, TALUS_COUNT(infixes));
    if (!what) {
        return refuse(p, at, "an operator such as *, >= or \"and\" is missing here");
    }
    /* Powers group from the right. */
    TALUS_TRY(reduce(p, what->binds + (what->binds == POWER)));
    return postpone(p, what, at);
}

/* Reads "hold when", "roll while" and the like. Returns whether true will mean rolling.
 */
static bool take_preamble(parser *p)
{
    const bool rolls = take(p, "roll");
    if (!rolls && !take(p, "hold") && !take(p, "stop") && !take(p, "bank")) {
        return false;
    }
    if (take(p, "until") || take(p, "unless")) {
        return !rolls;
    }
    (void)(take(p, "if") || take(p, "when") || take(p, "while") || take(p, "at") ||
           take(p, ":"));
    return rolls;
}

talus_status talus_pigs_hold_rule_parse(talus_pigs_hold_rule *rule, const char *text,
                                        talus_ctx *ctx)
{
    parser p = {.rule = rule, .text = text, .at = text, .value_due = true, .ctx = ctx};
    rule->step_count = 0;
    rule->uses = 0;
    p.at = talus_skip_spaces(p.at);
    const bool true_rolls = take_preamble(&p);
    talus_status status = TALUS_OK;
    while (status == TALUS_OK && (p.value_due || *p.at)) {
        status = p.value_due ? read_value(&p) : read_operator(&p);
    }
    TALUS_THEN(status, reduce(&p, OR));
    if (status != TALUS_OK) {
        return status;
    }
    if (p.pending_count > 0) {
        return refuse(&p, p.pendings[p.pending_count - 1].at,
                      "this bracket is never closed");
    }
    if (true_rolls && !p.is_condition[0]) {
        return refuse(&p, text, "say when to roll with a condition, such as turn < 20");
    }
    rule->is_threshold = !p.is_condition[0];
    if (rule->is_threshold) {
        emit(&p, TALUS_PIGS_HOLD_TURN, 0);
        emit(&p, TALUS_PIGS_HOLD_AT_MOST, 0);
    } else if (true_rolls) {
        emit(&p, TALUS_PIGS_HOLD_NOT, 0);
    }
    return TALUS_OK;
}
