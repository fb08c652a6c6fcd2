/* Names: variables, functions and rulesets. */
#include "engines/cgt/script/parser.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/text.h"

typedef struct {
    const char *name;
    const char *other_name; /* CGSuite's, where it differs by more than letter case */
    bool takes_two;
    talus_cgt_property property;
    talus_cgt_operator operation;
} function;

static const function functions[] = {
    {.name = "mean", .property = TALUS_CGT_MEAN},
    {.name = "temperature", .property = TALUS_CGT_TEMPERATURE},
    {.name = "birthday", .property = TALUS_CGT_BIRTHDAY},
    {.name = "left_stop", .other_name = "LeftStop", .property = TALUS_CGT_LEFT_STOP},
    {.name = "right_stop", .other_name = "RightStop", .property = TALUS_CGT_RIGHT_STOP},
    {.name = "atomic_weight",
     .other_name = "AtomicWeight",
     .property = TALUS_CGT_ATOMIC_WEIGHT},
    {.name = "cool", .takes_two = true, .operation = TALUS_CGT_COOLED_BY},
    {.name = "heat", .takes_two = true, .operation = TALUS_CGT_HEATED_BY},
    {.name = "times", .takes_two = true, .operation = TALUS_CGT_TIMES},
};

/* Read by literals.c and statement.c. */
static const char *const keywords[] = {"Tiny", "Miny", "compare", "outcome"};

static const function *find_function(const char *name)
{
    for (size_t i = 0; i < TALUS_COUNT(functions); i++) {
        if (talus_text_equal_folded(name, functions[i].name) ||
            (functions[i].other_name &&
             talus_text_equal_folded(name, functions[i].other_name))) {
            return &functions[i];
        }
    }
    return NULL;
}

static bool is_keyword(const char *name)
{
    for (size_t i = 0; i < TALUS_COUNT(keywords); i++) {
        if (talus_text_equal_folded(name, keywords[i])) {
            return true;
        }
    }
    return false;
}

bool talus_name_is_function(const char *name)
{
    return find_function(name) != NULL;
}

bool talus_name_is_reserved(const talus_cgt *cgt, const char *name)
{
    return find_function(name) || is_keyword(name) || talus_ruleset_find(cgt, name) >= 0;
}

/* A variable's VALUE is its entry in `sums`, or 0 if it has never been set. */
static talus_entry enter_variable(talus_cgt *cgt, const char *name)
{
    const size_t start = cgt->stack.count;
    talus_cgt_push_bytes(cgt, name, strlen(name));
    return talus_cgt_enter_stack(cgt, &cgt->variables, start);
}

void talus_variable_set(talus_cgt *cgt, const char *name, size_t start)
{
    const talus_entry sum = talus_dictionary_enter(
        &cgt->work, &cgt->sums, cgt->stack.at + start, cgt->stack.count - start);
    const talus_entry variable = enter_variable(cgt, name);
    if (variable) {
        talus_dictionary_record(&cgt->variables, variable)[TALUS_RECORD_VALUE] = sum;
    }
}

static void refuse_name(talus_parser *parser, const char *name)
{
    talus_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < TALUS_COUNT(functions); i++) {
        talus_suggestion_offer(&suggestion, functions[i].name);
    }
    for (size_t i = 0; i < parser->cgt->ruleset_count; i++) {
        talus_suggestion_offer(&suggestion, parser->cgt->rulesets[i].name);
    }
    if (is_keyword(name)) {
        talus_scan_fail(parser,
                        "Tiny and Miny take a game, as in Tiny(1); compare(G,H) and "
                        "outcome(G) are whole statements");
    } else if (talus_suggestion_is_close(&suggestion)) {
        talus_scan_fail(parser, "nothing is called %s; did you mean %s?", name,
                        suggestion.nearest);
    } else {
        talus_scan_fail(parser, "nothing is called %s; set a variable as in %s := {1|0}",
                        name, name);
    }
}

static void read_variable(talus_parser *parser, const char *name)
{
    talus_cgt *cgt = parser->cgt;
    const talus_entry variable = enter_variable(cgt, name);
    const talus_entry sum =
        talus_dictionary_record(&cgt->variables, variable)[TALUS_RECORD_VALUE];
    if (!sum) {
        parser->at -= strlen(name);
        refuse_name(parser, name);
        return;
    }
    const uint32_t *record = talus_dictionary_record(&cgt->sums, sum);
    talus_cgt_push_bytes(cgt, record + TALUS_RECORD_KEY,
                         record[TALUS_RECORD_LENGTH] * sizeof *record);
}

/* Passes all up to the closing bracket. It returns less if that is one quoted text. */
static char *read_position_text(talus_parser *parser)
{
    const char *start = parser->at + strspn(parser->at, " \t\n");
    const char *end = start;
    char quote = 0;
    size_t quotes = 0;
    for (size_t depth = 0; *end && (quote || depth > 0 || *end != ')'); end++) {
        if (quote ? *end == quote : *end == '"' || *end == '\'') {
            quote = (char)(quote ? 0 : *end);
            quotes++;
        } else if (!quote) {
            depth = depth + (*end == '(') - (*end == ')');
        }
    }
    if (quote) {
        talus_scan_fail(parser, "this quotation is never closed");
    }
    parser->at = end;
    while (end > start && strchr(" \t\n", end[-1])) {
        end--;
    }
    const bool is_quoted =
        quotes == 2 && (*start == '"' || *start == '\'') && end[-1] == *start;
    return strndup(start + is_quoted, (size_t)(end - start) - 2 * (size_t)is_quoted);
}

static void read_position(talus_parser *parser, size_t ruleset)
{
    talus_cgt *cgt = parser->cgt;
    const char *start = parser->at;
    if (!talus_scan_open(parser, "(")) {
        return;
    }
    char *text = read_position_text(parser);
    talus_scan_close(parser, ")");
    if (!text) {
        talus_work_try(&cgt->work, talus_fail_memory(cgt->work.ctx, "a position"));
    } else if (!talus_cgt_failed(cgt)) {
        talus_cgt_push(cgt, talus_position_parse(cgt, ruleset, text));
        if (talus_cgt_failed(cgt)) {
            talus_place_message(cgt->work.ctx, "in %s", cgt->rulesets[ruleset].name);
            parser->blamed = start;
        }
    }
    free(text);
}

static talus_form read_call(talus_parser *parser, const function *called)
{
    talus_form arguments[2] = {0};
    if (talus_scan_open(parser, "(")) {
        arguments[0] = talus_read_value(parser);
        if (called->takes_two) {
            talus_scan_expect(parser, ",");
            arguments[1] = talus_read_value(parser);
        }
        talus_scan_close(parser, ")");
    }
    return called->takes_two
               ? talus_form_combine(parser->cgt, arguments[0], called->operation,
                                    arguments[1])
               : talus_form_measure(parser->cgt, arguments[0], called->property);
}

talus_form talus_read_method(talus_parser *parser, const char *name, talus_form g)
{
    const function *called = find_function(name);
    talus_form argument = 0;
    if ((called->takes_two || talus_scan_peek(parser) == '(') &&
        talus_scan_open(parser, "(")) {
        argument = called->takes_two ? talus_read_value(parser) : 0;
        talus_scan_close(parser, ")");
    }
    return called->takes_two
               ? talus_form_combine(parser->cgt, g, called->operation, argument)
               : talus_form_measure(parser->cgt, g, called->property);
}

/* CGSuite's names for rulesets, such as game.strip.ToadsAndFrogs, are read as ours. */
static talus_name read_name(talus_parser *parser)
{
    static const char *const packages[] = {"game.grid.", "game.strip.", "game.heap."};
    for (size_t i = 0; i < TALUS_COUNT(packages); i++) {
        talus_scan_accept(parser, packages[i]);
    }
    const talus_name name = talus_scan_name(parser);
    return strcmp(name.text, "ToadsAndFrogs") == 0 ? (talus_name){"toads"} : name;
}

void talus_read_named(talus_parser *parser)
{
    const talus_name name = read_name(parser);
    const function *called = find_function(name.text);
    const int ruleset = talus_ruleset_find(parser->cgt, name.text);
    if (called) {
        talus_cgt_push(parser->cgt, talus_term_of_form(read_call(parser, called)));
    } else if (ruleset >= 0) {
        read_position(parser, (size_t)ruleset);
    } else {
        read_variable(parser, name.text);
    }
}
