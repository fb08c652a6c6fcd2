/* Signs, multiples and sums. A sum keeps its terms apart, so that a move can name one. */
#include "engines/cgt/script/parser.h"

#include <string.h>

enum {
    MOST_TERMS = 100 /* a longer sum is added up as it goes */
};

static void push_form(talus_parser *parser, talus_form g)
{
    talus_cgt_push(parser->cgt, talus_term_of_form(g));
}

static void read_primary(talus_parser *parser)
{
    const char next = talus_scan_peek(parser);
    if (talus_literal_is_next(parser)) {
        push_form(parser, talus_read_literals(parser));
    } else if (next == '{') {
        push_form(parser, talus_read_braces(parser, false));
    } else if (next == '[') {
        push_form(parser, talus_read_brackets(parser));
    } else if (talus_name_length(parser->at) > 0) {
        talus_read_named(parser);
    } else if (next != '(') {
        talus_scan_fail_expecting(parser, "a game");
    } else if (talus_scan_open(parser, "(")) {
        talus_read_sum(parser);
        talus_scan_close(parser, ")");
    }
}

/* What follows a point after the game at `start`: a method, or a game to multiply. */
static void read_after_point(talus_parser *parser, size_t start)
{
    talus_cgt *cgt = parser->cgt;
    const talus_form g = talus_sum_value(cgt, start);
    const char *after_point = parser->at;
    const talus_name name = talus_scan_name(parser);
    if (strcmp(name.text, "CanonicalForm") == 0) {
        push_form(parser, g);
    } else if (talus_name_is_function(name.text)) {
        push_form(parser, talus_read_method(parser, name.text, g));
    } else {
        parser->at = after_point;
        read_primary(parser);
        push_form(parser, talus_form_times(cgt, g, talus_sum_value(cgt, start)));
    }
}

static void read_product(talus_parser *parser)
{
    const size_t start = parser->cgt->stack.count;
    read_primary(parser);
    while (talus_scan_accept(parser, ".")) {
        read_after_point(parser, start);
    }
}

static void read_signed(talus_parser *parser)
{
    talus_cgt *cgt = parser->cgt;
    const size_t start = cgt->stack.count;
    const char next = talus_scan_peek_onward(parser);
    if ((next != '+' && next != '-') || talus_literal_is_next(parser)) {
        read_product(parser);
        return;
    }
    if (!talus_work_enter(&cgt->work)) {
        return;
    }
    if (!talus_scan_accept(parser, "+-")) {
        parser->at++;
        read_signed(parser);
        if (next == '-') {
            talus_sum_negate(cgt, start);
        }
    } else if (talus_scan_peek(parser) == '{') {
        push_form(parser, talus_read_braces(parser, true));
    } else {
        read_signed(parser);
        const talus_form g = talus_sum_value(cgt, start);
        push_form(parser, talus_form_pair(cgt, g, talus_form_negative(cgt, g)));
    }
    talus_work_leave(&cgt->work);
}

void talus_read_sum(talus_parser *parser)
{
    talus_cgt *cgt = parser->cgt;
    const size_t start = cgt->stack.count;
    read_signed(parser);
    for (char sign = 0; !talus_cgt_failed(cgt) &&
                        ((sign = talus_scan_peek(parser)) == '+' || sign == '-');) {
        const size_t term = cgt->stack.count;
        parser->at += sign == '-' || parser->at[1] != '-'; /* 3+-1 adds a switch */
        read_signed(parser);
        if (sign == '-') {
            talus_sum_negate(cgt, term);
        }
        if (cgt->stack.count - start > MOST_TERMS) {
            push_form(parser, talus_sum_value(cgt, start));
        }
    }
}

talus_form talus_read_value(talus_parser *parser)
{
    const size_t start = parser->cgt->stack.count;
    talus_read_sum(parser);
    return talus_sum_value(parser->cgt, start);
}
