/* Numbers, ups, nimbers and tinies, which add when written side by side: 9/8^2*3. */
#include "engines/cgt/script/parser.h"

#include <stdlib.h>
#include <string.h>

#include "base/letters.h"
#include "engines/cgt/names.h"

enum {
    MOST_DIGITS = 100 /* longer numbers are past the limits, and never reach GMP */
};

static bool is_tiny_next(const talus_cgt_parser *parser)
{
    const char first = talus_to_lower(*parser->at);
    bool holds = first == 't' || first == 'm';
    for (size_t i = 1; holds && i < strlen("tiny("); i++) {
        holds = talus_to_lower(parser->at[i]) == "tiny("[i];
    }
    return holds;
}

static bool is_ups_next(const talus_cgt_parser *parser)
{
    return *parser->at == '^' ||
           (*parser->at == 'v' && talus_cgt_name_length(parser->at) == 0);
}

static bool is_number_next(const talus_cgt_parser *parser)
{
    const char *at = parser->at + (*parser->at == '-');
    return talus_leading_digits(at + (*at == '.')) > 0;
}

bool talus_cgt_literal_is_next(const talus_cgt_parser *parser)
{
    return is_number_next(parser) || is_ups_next(parser) || *parser->at == '*' ||
           is_tiny_next(parser);
}

/* Appends the digits that come next to `number`, and counts them. */
static size_t read_digits(mpz_t number, talus_cgt_parser *parser)
{
    const size_t count = talus_leading_digits(parser->at);
    if (count > MOST_DIGITS) {
        talus_cgt_work_try(&parser->cgt->work,
                           talus_cgt_dyadic_refuse(parser->cgt->work.ctx));
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        mpz_mul_ui(number, number, 10);
        mpz_add_ui(number, number, (unsigned)(*parser->at++ - '0'));
    }
    return count;
}

static talus_cgt_form read_number(talus_cgt_parser *parser)
{
    talus_cgt_work *work = &parser->cgt->work;
    const char *start = parser->at;
    const int sign = talus_cgt_scan_accept(parser, "-") ? -1 : 1;
    mpq_t fraction;
    mpq_init(fraction);
    read_digits(mpq_numref(fraction), parser);
    if (*parser->at == '.' && talus_leading_digits(parser->at + 1) > 0) {
        parser->at++;
        mpz_ui_pow_ui(mpq_denref(fraction), 10,
                      read_digits(mpq_numref(fraction), parser));
    } else {
        const char *slash = parser->at + strspn(parser->at, " ");
        const char *below = *slash == '/' ? slash + 1 + strspn(slash + 1, " ") : "";
        if (talus_leading_digits(below) > 0) {
            parser->at = below;
            mpz_set_ui(mpq_denref(fraction), 0);
            read_digits(mpq_denref(fraction), parser);
        }
    }
    talus_cgt_dyadic number = 0;
    if (mpz_sgn(mpq_denref(fraction)) == 0) {
        talus_cgt_scan_fail(parser, "a fraction cannot have 0 as its denominator");
    } else {
        mpq_canonicalize(fraction);
        talus_cgt_work_try(work,
                           talus_cgt_dyadic_from_fraction(&number, fraction, work->ctx));
    }
    mpq_clear(fraction);
    if (talus_cgt_work_failed(work)) {
        parser->blamed = start;
    }
    return talus_cgt_form_number(parser->cgt, sign * number);
}

/* The count that comes next, or else `otherwise`. A huge one is cut to just past the
 * limit. */
static int64_t read_count(talus_cgt_parser *parser, int64_t otherwise)
{
    const size_t digits = talus_leading_digits(parser->at);
    if (digits == 0) {
        return otherwise;
    }
    const unsigned long long count = strtoull(parser->at, NULL, 10);
    parser->at += digits;
    return count > TALUS_CGT_MAX_COUNT ? TALUS_CGT_MAX_COUNT + 1 : (int64_t)count;
}

static talus_cgt_datum loopy_named(talus_cgt *cgt, talus_cgt_loop_kind kind,
                                   talus_cgt_side side)
{
    return talus_cgt_datum_of_sided(
        cgt, talus_cgt_sided_of(talus_cgt_loop_from_name(cgt, kind, side)));
}

static talus_cgt_form read_short_ups(talus_cgt_parser *parser, talus_cgt_side side)
{
    const char bracket = *parser->at;
    const size_t digits =
        bracket == '<' || bracket == '[' ? talus_leading_digits(parser->at + 1) : 0;
    if (digits == 0 || parser->at[1 + digits] != (bracket == '<' ? '>' : ']')) {
        return talus_cgt_form_simple(
            parser->cgt, 0, talus_cgt_side_sign(side) * read_count(parser, 1), 0);
    }
    parser->at++;
    const talus_cgt_form_name name = {
        .kind = bracket == '<' ? TALUS_CGT_NAME_UP_NTH : TALUS_CGT_NAME_UP_SUM,
        .side = side,
        .argument = (uint32_t)read_count(parser, 0),
    };
    if (name.argument == 0 && name.kind == TALUS_CGT_NAME_UP_NTH) {
        talus_cgt_scan_fail(parser, "the n of up-nth starts at 1");
    }
    parser->at++;
    return talus_cgt_form_from_name(parser->cgt, name);
}

static talus_cgt_datum read_ups(talus_cgt_parser *parser)
{
    const talus_cgt_side side = *parser->at++ == '^' ? TALUS_CGT_LEFT : TALUS_CGT_RIGHT;
    const bool is_nth = strncmp(parser->at, "<on>", 4) == 0;
    if (!is_nth && strncmp(parser->at, "[on]", 4) != 0) {
        return talus_cgt_datum_of_form(read_short_ups(parser, side));
    }
    parser->at += 4;
    return loopy_named(parser->cgt,
                       is_nth ? TALUS_CGT_LOOP_UP_NTH : TALUS_CGT_LOOP_UP_SUM, side);
}

/* {0 | G} */
static talus_cgt_datum after_zero(talus_cgt *cgt, talus_cgt_datum g)
{
    const size_t start = cgt->stack.count;
    talus_cgt_datum_push(cgt, talus_cgt_datum_of_form(0), start);
    const talus_cgt_sides items = {{start, cgt->stack.count}};
    talus_cgt_datum_push(cgt, g, start);
    return talus_cgt_datum_of_options(cgt, items);
}

static talus_cgt_datum read_tiny(talus_cgt_parser *parser)
{
    talus_cgt *cgt = parser->cgt;
    const bool is_tiny = *parser->at == 'T' || *parser->at == 't';
    talus_cgt_datum size = {0};
    parser->at += strlen("Tiny");
    if (talus_cgt_scan_open(parser, "(")) {
        size = talus_cgt_read_option(parser);
        talus_cgt_scan_close(parser, ")");
    }
    const talus_cgt_datum tiny =
        after_zero(cgt, after_zero(cgt, talus_cgt_datum_negative(cgt, size)));
    return is_tiny ? tiny : talus_cgt_datum_negative(cgt, tiny);
}

/* 4, 4^146 or 6^(1,9,10,8) */
static talus_cgt_datum read_genus(talus_cgt_parser *parser)
{
    const char *start = parser->at;
    const char *end = start + talus_leading_digits(start);
    if (*end == '^') {
        end += end[1] == '(' ? strspn(end, "^(," TALUS_DIGITS)
                             : 1 + talus_leading_digits(end + 1);
        end += *end == ')' && memchr(start, '(', (size_t)(end - start));
    }
    parser->at = end;
    return talus_cgt_datum_of_text(parser->cgt, TALUS_CGT_DATUM_GENUS, start,
                                   (size_t)(end - start));
}

/* After a number, as in 5over; and what CGSuite would read as arithmetic. */
static talus_cgt_datum read_number_and_tail(talus_cgt_parser *parser)
{
    const talus_cgt_datum number = talus_cgt_datum_of_form(read_number(parser));
    const char *at = parser->at;
    if ((*at == '*' || *at == '^') && talus_is_digit(at[1])) {
        talus_cgt_note_caution(
            parser, *at == '*' ? TALUS_CGT_CAUTION_STAR : TALUS_CGT_CAUTION_UP, at);
    }
    const bool is_over = talus_cgt_word_is_at(at, "over");
    if (!is_over && !talus_cgt_word_is_at(at, "under")) {
        return number;
    }
    parser->at += talus_cgt_name_length(at);
    return talus_cgt_datum_add(parser->cgt, number,
                               loopy_named(parser->cgt, TALUS_CGT_LOOP_OVER,
                                           is_over ? TALUS_CGT_LEFT : TALUS_CGT_RIGHT));
}

talus_cgt_datum talus_cgt_read_literals(talus_cgt_parser *parser)
{
    talus_cgt *cgt = parser->cgt;
    if (parser->reads_genus && talus_is_digit(*parser->at)) {
        return read_genus(parser);
    }
    talus_cgt_datum sum = is_number_next(parser) ? read_number_and_tail(parser)
                                                 : talus_cgt_datum_of_form(0);
    for (bool has_star = false; !talus_cgt_failed(cgt);) {
        talus_cgt_datum next;
        if (is_ups_next(parser)) {
            next = read_ups(parser);
        } else if (is_tiny_next(parser)) {
            next = read_tiny(parser);
        } else if (strncmp(parser->at, "*[", 2) == 0) {
            talus_cgt_scan_fail(
                parser, "CGSuite's misere forms, such as *[2], are not supported");
            break;
        } else if (*parser->at == '*' && !has_star) {
            parser->at++;
            has_star = true;
            next = talus_cgt_datum_of_form(
                talus_cgt_form_simple(cgt, 0, 0, (uint64_t)read_count(parser, 1)));
        } else {
            break;
        }
        cgt->has_simplified_input |= sum.id != 0;
        sum = sum.id ? talus_cgt_datum_add(cgt, sum, next) : next;
    }
    return sum;
}
