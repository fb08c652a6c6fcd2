/* Operators. A sum keeps its terms apart, so that a move can name one. */
#include "engines/cgt/script/parser.h"

#include <string.h>

#define HOLDS_IF(outcome) (1U << TALUS_CGT_##outcome)
#define UNEQUAL (HOLDS_IF(POSITIVE) | HOLDS_IF(NEGATIVE) | HOLDS_IF(FUZZY))

/* Each holds for some outcomes of the difference. Longer signs come first. */
static const struct {
    const char *sign;
    unsigned outcomes;
} relations[] = {
    {"==", HOLDS_IF(ZERO)},
    {"!=", UNEQUAL},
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

static talus_cgt_datum read_text(talus_cgt_parser *parser)
{
    const char *start = parser->at + 1;
    const char *end = strchr(start, '"');
    if (!end) {
        talus_cgt_scan_fail(parser, "this quotation is never closed");
        return talus_cgt_datum_of_form(0);
    }
    parser->at = end + 1;
    return talus_cgt_datum_of_text(parser->cgt, TALUS_CGT_DATUM_TEXT, start,
                                   (size_t)(end - start));
}

static talus_cgt_datum read_primary(talus_cgt_parser *parser)
{
    const char next = talus_cgt_scan_peek(parser);
    talus_cgt_datum datum = {0};
    if (talus_cgt_literal_is_next(parser)) {
        datum = talus_cgt_read_literals(parser);
    } else if (next == '{') {
        datum = talus_cgt_read_braces(parser, true);
    } else if (next == '[') {
        datum = talus_cgt_read_brackets(parser);
    } else if (next == '"') {
        datum = read_text(parser);
    } else if (talus_cgt_name_length(parser->at) > 0) {
        datum = talus_cgt_read_named(parser);
    } else if (next == '\'') {
        talus_cgt_scan_fail(parser,
                            "CGSuite's games in quotes, which are not simplified, are "
                            "not supported");
    } else if (next != '(') {
        talus_cgt_scan_fail_expecting(parser, "a game");
    } else if (talus_cgt_scan_open(parser, "(")) {
        datum = talus_cgt_read_expression(parser);
        talus_cgt_scan_close(parser, ")");
    }
    return datum;
}

static talus_cgt_datum read_index(talus_cgt_parser *parser, talus_cgt_datum list)
{
    talus_cgt *cgt = parser->cgt;
    int64_t index = 0;
    if (talus_cgt_scan_open(parser, "[")) {
        index = talus_cgt_datum_integer(cgt, talus_cgt_read_expression(parser));
        talus_cgt_scan_close(parser, "]");
    }
    const size_t count = talus_cgt_datum_item_count(cgt, list);
    if (index < 1 || (uint64_t)index > count) {
        talus_cgt_scan_fail(parser, "items count from 1, and there are %zu", count);
        return talus_cgt_datum_of_form(0);
    }
    return talus_cgt_datum_item(cgt, list, (size_t)(index - 1));
}

static talus_cgt_datum multiply(talus_cgt *cgt, talus_cgt_datum g, talus_cgt_datum unit)
{
    const talus_cgt_form count = talus_cgt_datum_form(cgt, g);
    cgt->has_simplified_input = true;
    return talus_cgt_datum_of_form(
        talus_cgt_form_times(cgt, count, talus_cgt_datum_form(cgt, unit)));
}

/* Methods, Norton's products, items and positions. */
static talus_cgt_datum read_postfixed(talus_cgt_parser *parser)
{
    talus_cgt_datum datum = read_primary(parser);
    while (!talus_cgt_failed(parser->cgt)) {
        const char *place = parser->at;
        if (*place == '[' && talus_cgt_datum_has_items(datum)) {
            datum = read_index(parser, datum);
        } else if (datum.kind == TALUS_CGT_DATUM_RULESET &&
                   talus_cgt_scan_peek(parser) == '(') {
            datum = talus_cgt_read_position(parser, datum);
        } else if (!talus_cgt_scan_accept(parser, ".")) {
            break;
        } else if (!talus_cgt_read_method(&datum, parser)) {
            if (*parser->at == '.') {
                talus_cgt_note_caution(parser, TALUS_CGT_CAUTION_POINTS, place);
            }
            datum = multiply(parser->cgt, datum, read_primary(parser));
        }
        talus_cgt_blame(parser, place);
    }
    return datum;
}

static talus_cgt_datum read_signed(talus_cgt_parser *parser)
{
    talus_cgt *cgt = parser->cgt;
    const char next = talus_cgt_scan_peek_onward(parser);
    if ((next != '+' && next != '-') || talus_cgt_literal_is_next(parser)) {
        return read_postfixed(parser);
    }
    if (!talus_cgt_work_enter(&cgt->work)) {
        return talus_cgt_datum_of_form(0);
    }
    talus_cgt_datum datum;
    if (!talus_cgt_scan_accept(parser, "+-")) {
        parser->at++;
        datum = read_signed(parser);
        datum = next == '-' ? talus_cgt_datum_negative(cgt, datum) : datum;
    } else {
        datum = talus_cgt_make_switch(cgt, read_signed(parser));
    }
    talus_cgt_work_leave(&cgt->work);
    return datum;
}

static talus_cgt_datum take_remainder(talus_cgt_parser *parser, talus_cgt_datum of,
                                      talus_cgt_datum by)
{
    const int64_t number = talus_cgt_datum_integer(parser->cgt, of);
    const int64_t modulus = talus_cgt_datum_integer(parser->cgt, by);
    if (modulus < 1) {
        talus_cgt_scan_fail(parser, "%% takes a whole number above 0");
        return talus_cgt_datum_of_form(0);
    }
    return talus_cgt_datum_of_integer(parser->cgt,
                                      (number % modulus + modulus) % modulus);
}

/* Ordinal sums and remainders, which bind more tightly than + does. */
static talus_cgt_datum read_term(talus_cgt_parser *parser)
{
    talus_cgt_datum datum = read_signed(parser);
    for (char sign = 0;
         !talus_cgt_failed(parser->cgt) && ((sign = talus_cgt_scan_peek(parser)) == '%' ||
                                            (sign == ':' && parser->at[1] != '='));) {
        const char *place = parser->at++;
        const talus_cgt_datum other = read_signed(parser);
        parser->cgt->has_simplified_input |= sign == ':';
        datum = sign == ':' ? talus_cgt_datum_ordinal_sum(parser->cgt, datum, other)
                            : take_remainder(parser, datum, other);
        talus_cgt_blame(parser, place);
    }
    return datum;
}

static bool sign_is_next(talus_cgt_parser *parser)
{
    const char next = talus_cgt_scan_peek(parser);
    return !talus_cgt_failed(parser->cgt) && (next == '+' || next == '-');
}

/* The terms that follow the first. Loopy values are added up beside the stack. */
static talus_cgt_datum read_more_terms(talus_cgt_parser *parser, talus_cgt_datum term)
{
    talus_cgt *cgt = parser->cgt;
    const size_t start = cgt->stack.count;
    talus_cgt_datum loopy = {0};
    for (const char *place = parser->at;;) {
        if (term.kind == TALUS_CGT_DATUM_LOOPY) {
            loopy = talus_cgt_datum_add(cgt, loopy, term);
        } else {
            talus_cgt_datum_push_terms(cgt, term);
        }
        if (cgt->stack.count - start > TALUS_CGT_MOST_TERMS) {
            cgt->has_simplified_input = true;
            talus_cgt_push(cgt, talus_cgt_term_of_form(talus_cgt_sum_value(cgt, start)));
        }
        talus_cgt_blame(parser, place);
        if (!sign_is_next(parser)) {
            break;
        }
        place = parser->at;
        parser->at += *place == '-' || place[1] != '-'; /* 3+-1 adds a switch */
        term = read_term(parser);
        term = *place == '-' ? talus_cgt_datum_negative(cgt, term) : term;
    }
    if (cgt->stack.count == start) {
        return loopy;
    }
    const talus_cgt_datum sum =
        talus_cgt_datum_pop_terms(cgt, TALUS_CGT_DATUM_SUM, start);
    return loopy.id ? talus_cgt_datum_add(cgt, loopy, sum) : sum;
}

/* A & B takes the onside of A and the offside of B. */
static talus_cgt_datum read_offside(talus_cgt_parser *parser, talus_cgt_datum onside)
{
    talus_cgt *cgt = parser->cgt;
    const char *place = parser->at - 1;
    talus_cgt_datum offside = read_term(parser);
    offside = sign_is_next(parser) ? read_more_terms(parser, offside) : offside;
    talus_cgt_sided g = talus_cgt_datum_sided(cgt, onside);
    g.side[1] = talus_cgt_datum_sided(cgt, offside).side[1];
    if (!talus_cgt_side_at_most(cgt, g.side[1], g.side[0], TALUS_CGT_RIGHT) &&
        !talus_cgt_side_at_most(cgt, g.side[1], g.side[0], TALUS_CGT_LEFT)) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_INPUT,
                            "in A & B, the onside A must be at least the offside B");
    }
    talus_cgt_blame(parser, place);
    return talus_cgt_datum_of_sided(cgt, talus_cgt_sided_settle(cgt, g));
}

talus_cgt_datum talus_cgt_read_option(talus_cgt_parser *parser)
{
    talus_cgt_datum datum = read_term(parser);
    datum = sign_is_next(parser) ? read_more_terms(parser, datum) : datum;
    return talus_cgt_scan_accept(parser, "&") ? read_offside(parser, datum) : datum;
}

static bool is_genus_or_list_of_them(const talus_cgt *cgt, talus_cgt_datum datum)
{
    while (talus_cgt_datum_has_items(datum) &&
           talus_cgt_datum_item_count(cgt, datum) > 0) {
        datum = talus_cgt_datum_item(cgt, datum, 0);
    }
    return datum.kind == TALUS_CGT_DATUM_GENUS;
}

static talus_cgt_datum read_relation(talus_cgt_parser *parser, talus_cgt_datum first)
{
    talus_cgt *cgt = parser->cgt;
    const char *place = parser->at;
    size_t i = 0;
    while (i < TALUS_COUNT(relations) &&
           !talus_cgt_scan_accept(parser, relations[i].sign)) {
        i++;
    }
    if (i == TALUS_COUNT(relations)) {
        return first;
    }
    const unsigned outcomes = relations[i].outcomes;
    const bool reads_genus = parser->reads_genus;
    parser->reads_genus = is_genus_or_list_of_them(cgt, first);
    const talus_cgt_datum second = talus_cgt_read_option(parser);
    parser->reads_genus = reads_genus;
    const bool holds =
        outcomes == HOLDS_IF(ZERO) || outcomes == UNEQUAL
            ? talus_cgt_datum_equal(cgt, first, second) == (outcomes != UNEQUAL)
            : outcomes >> talus_cgt_datum_compare(cgt, first, second) & 1;
    talus_cgt_blame(parser, place);
    return talus_cgt_datum_of_truth(holds);
}

static talus_cgt_datum read_condition(talus_cgt_parser *parser)
{
    size_t nots = 0;
    talus_cgt_datum variable;
    while (talus_cgt_scan_peek_onward(parser) == 'n' &&
           talus_cgt_word_is_at(parser->at, "not") &&
           !talus_cgt_look_up(&variable, parser, parser->at, strlen("not"))) {
        parser->at += strlen("not");
        nots++;
    }
    const talus_cgt_datum datum = read_relation(parser, talus_cgt_read_option(parser));
    return nots ? talus_cgt_datum_of_truth(talus_cgt_datum_truth(parser->cgt, datum) !=
                                           nots % 2)
                : datum;
}

/* What cannot change the answer is not worked out, so a test can guard another. */
talus_cgt_datum talus_cgt_read_expression(talus_cgt_parser *parser)
{
    static const char *const ends[] = {"or", "for", "if", "where", NULL};
    talus_cgt_datum datum = read_condition(parser);
    for (;;) {
        const char *place = parser->at;
        const bool is_and = talus_cgt_accept_word(parser, "and");
        if (!is_and && !talus_cgt_accept_word(parser, "or")) {
            return datum;
        }
        if (talus_cgt_datum_truth(parser->cgt, datum) == is_and) {
            datum = talus_cgt_datum_of_truth(
                talus_cgt_datum_truth(parser->cgt, read_condition(parser)));
        } else {
            parser->at = talus_cgt_look_ahead(parser, parser->brackets ? "," : ";\n",
                                              ends + !is_and);
        }
        talus_cgt_blame(parser, place);
    }
}
