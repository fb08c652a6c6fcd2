/*
 * Parameters in a position: toads(T^n B^(2n+1)), clobber((xo)^n), domineering(2 x n) and
 * nim(n, n+1). Here * multiplies. What cannot be worked out is left for the ruleset.
 */
#include "engines/cgt/script/parser.h"

#include <string.h>

#include "base/letters.h"
#include "base/text.h"

enum {
    DEEPEST_BRACKET = 16,
    LONGEST_BOARD = 10000
};

typedef struct {
    talus_cgt_parser *parser;
    const char *at;
    const char *end;
    unsigned depth;
    bool has_variable;
} reckoner;

static char peek(reckoner *sum)
{
    while (sum->at < sum->end && talus_is_space(*sum->at)) {
        sum->at++;
    }
    return (char)(sum->at < sum->end ? *sum->at : '\0');
}

/* The longest variable that the text starts with, so that T^nB reads as T^n B. */
static bool read_variable(int64_t *number, reckoner *sum)
{
    talus_cgt *cgt = sum->parser->cgt;
    size_t length = talus_cgt_name_length(sum->at);
    length =
        length < (size_t)(sum->end - sum->at) ? length : (size_t)(sum->end - sum->at);
    for (length = length < sizeof(talus_cgt_name) ? length : sizeof(talus_cgt_name);
         length > 0; length--) {
        talus_cgt_datum datum;
        if (talus_cgt_look_up(&datum, sum->parser, sum->at, length) &&
            talus_cgt_datum_has_terms(datum)) {
            *number = talus_cgt_datum_integer(cgt, datum);
            sum->at += length;
            sum->has_variable = true;
            return true;
        }
    }
    return false;
}

static bool read_total(int64_t *total, reckoner *sum);

static bool read_factor(int64_t *number, reckoner *sum)
{
    const char next = peek(sum);
    if (talus_is_digit(next)) {
        for (*number = 0; sum->at < sum->end && talus_is_digit(*sum->at); sum->at++) {
            if (talus_multiply_overflows(number, *number, 10) ||
                talus_add_overflows(number, *number, *sum->at - '0')) {
                return false;
            }
        }
        return true;
    }
    if ((next != '(' && next != '{') || sum->depth == DEEPEST_BRACKET) {
        return read_variable(number, sum);
    }
    sum->at++;
    sum->depth++;
    const bool is_whole =
        read_total(number, sum) && peek(sum) == (next == '(' ? ')' : '}');
    sum->depth--;
    sum->at += is_whole;
    return is_whole;
}

static bool read_product(int64_t *product, reckoner *sum)
{
    bool is_whole = read_factor(product, sum);
    while (is_whole) {
        const bool follows_digit = sum->at < sum->end && talus_is_digit(sum->at[-1]) &&
                                   (talus_is_letter(*sum->at) || *sum->at == '(');
        if (!follows_digit && peek(sum) != '*') {
            break;
        }
        sum->at += !follows_digit;
        int64_t factor = 0;
        is_whole = read_factor(&factor, sum) &&
                   !talus_multiply_overflows(product, *product, factor);
    }
    return is_whole;
}

static bool read_total(int64_t *total, reckoner *sum)
{
    bool is_whole = read_product(total, sum);
    for (char sign = 0; is_whole && ((sign = peek(sum)) == '+' || sign == '-');) {
        sum->at++;
        int64_t term = 0;
        is_whole = read_product(&term, sum) &&
                   !talus_multiply_overflows(&term, term, sign == '+' ? 1 : -1) &&
                   !talus_add_overflows(total, *total, term);
    }
    return is_whole;
}

/* Whether all from `start` to `end` comes to a whole number. */
static bool reckon(int64_t *number, talus_cgt_parser *parser, const char *start,
                   const char *end)
{
    reckoner sum = {.parser = parser, .at = start, .end = end};
    return read_total(number, &sum) && !peek(&sum);
}

/* Adds the text or list that a variable holds, if all the text is its name. */
static bool add_variable(talus_buffer *expanded, talus_cgt_parser *parser,
                         const char *start, const char *end)
{
    start += strspn(start, " \t\n");
    const size_t length = talus_cgt_name_length(start);
    talus_cgt_datum datum;
    if (length == 0 || start + length + strspn(start + length, " \t\n") < end ||
        !talus_cgt_look_up(&datum, parser, start, length) ||
        (datum.kind != TALUS_CGT_DATUM_TEXT && !talus_cgt_datum_has_items(datum))) {
        return false;
    }
    talus_cgt_datum_write(expanded, parser->cgt, datum);
    return true;
}

const char *talus_cgt_argument_end(const char *text)
{
    char quote = 0;
    for (size_t depth = 0; *text && (quote || depth > 0 || *text != ','); text++) {
        if (quote ? *text == quote : *text == '"' || *text == '\'') {
            quote = (char)(quote ? 0 : *text);
        } else if (!quote && strchr("([{", *text)) {
            depth++;
        } else if (!quote && strchr(")]}", *text) && depth > 0) {
            depth--;
        }
    }
    return text;
}

static void add_numbers(talus_buffer *expanded, talus_cgt_parser *parser, const char *at,
                        const char *end)
{
    while (at < end) {
        const char *piece = at;
        while (at < end && !strchr(",[]>", *at)) {
            at++;
        }
        int64_t number = 0;
        reckoner sum = {.parser = parser, .at = piece, .end = at};
        if (read_total(&number, &sum) && !peek(&sum) &&
            (sum.has_variable || piece + strcspn(piece, "+*-") < at)) {
            talus_buffer_add_int(expanded, number);
        } else {
            talus_buffer_add(expanded, piece, (size_t)(at - piece));
        }
        talus_buffer_add(expanded, at, at < end);
        at += at < end;
    }
}

/* ROWS x COLUMNS, or with a comma. A board such as oxo is never taken for a size. */
static bool add_size(talus_buffer *expanded, talus_cgt_parser *parser, const char *text)
{
    const char *end = text + strlen(text);
    for (const char *at = text; text[strspn(text, "xXoO._#|/ ")] && at < end; at++) {
        int64_t rows = 0;
        int64_t columns = 0;
        if (strchr("xX,", *at) &&
            talus_cgt_work_step(&parser->cgt->work, 1 + (uint64_t)(end - text) / 8) &&
            reckon(&rows, parser, text, at) && reckon(&columns, parser, at + 1, end)) {
            talus_buffer_add_int(expanded, rows);
            talus_buffer_add_char(expanded, 'x');
            talus_buffer_add_int(expanded, columns);
            return true;
        }
    }
    return false;
}

/* Repeats the letter, or the group in brackets, that ends the board so far. */
static void repeat(talus_buffer *board, talus_cgt_parser *parser, size_t first,
                   int64_t times)
{
    while (board->length > first && board->bytes[board->length - 1] == ' ') {
        talus_buffer_truncate(board, board->length - 1);
    }
    size_t start = board->length;
    size_t depth = 0;
    while (start > first && (start == board->length || depth > 0)) {
        start--;
        depth = depth + (board->bytes[start] == ')') - (board->bytes[start] == '(');
    }
    if (start == board->length || depth > 0 || strchr("\"'", board->bytes[start])) {
        talus_cgt_scan_fail(parser,
                            "^ goes between a square and a count, as in x^3 or (xo)^n");
        return;
    }
    const size_t brackets = board->bytes[start] == '(' ? 2 : 0;
    const size_t length = board->length - start - brackets;
    if (length > 0 && (uint64_t)times > LONGEST_BOARD / length) {
        talus_cgt_work_fail(&parser->cgt->work, TALUS_ERR_LIMIT,
                            "a board has at most %s squares",
                            talus_count_format(1000).text);
        return;
    }
    memmove(board->bytes + start, board->bytes + start + brackets / 2, length);
    talus_buffer_truncate(board, start + (times ? length : 0));
    for (size_t i = length; i < length * (size_t)times && !board->failed; i++) {
        talus_buffer_add_char(board, board->bytes[start + i - length]);
    }
}

static void add_board(talus_buffer *expanded, talus_cgt_parser *parser, const char *at,
                      bool keeps_powers)
{
    const size_t first = expanded->length;
    const char *end = at + strlen(at);
    while (*at && talus_cgt_work_step(&parser->cgt->work, 1)) {
        int64_t times = 0;
        reckoner sum = {.parser = parser, .at = at + 1, .end = end};
        if (*at != '^' || (keeps_powers && talus_is_digit(peek(&sum)))) {
            talus_buffer_add_char(expanded, *at++);
        } else if (!read_factor(&times, &sum) || times < 0) {
            talus_cgt_scan_fail(
                parser, "^ needs a count of at least 0: a number, a variable that "
                        "is set, or a sum in brackets, as in T^(n+1)");
        } else if (keeps_powers) {
            talus_buffer_add_text(expanded, "^{");
            talus_buffer_add_int(expanded, times);
            talus_buffer_add_char(expanded, '}');
            at = sum.at;
        } else {
            repeat(expanded, parser, first, times);
            at = sum.at;
        }
    }
}

static void add_last_argument(talus_buffer *expanded, talus_cgt_parser *parser,
                              talus_cgt_writing writing, const char *text)
{
    static const char empty_grid[] = "Grid.Empty(";
    talus_buffer held = {0};
    text += strspn(text, " \t\n");
    const size_t length = strlen(text);
    if (strncmp(text, empty_grid, strlen(empty_grid)) == 0 && text[length - 1] == ')') {
        talus_buffer_add(&held, text + strlen(empty_grid),
                         length - strlen(empty_grid) - 1);
    } else if (!add_variable(&held, parser, text, text + length)) {
        talus_buffer_add(&held, text, length);
    }
    if (writing != TALUS_CGT_WRITTEN_AS_GRID ||
        !add_size(expanded, parser, talus_buffer_text(&held))) {
        add_board(expanded, parser, talus_buffer_text(&held),
                  writing == TALUS_CGT_WRITTEN_AS_TOADS);
    }
    expanded->failed |= held.failed;
    talus_buffer_clear(&held);
}

void talus_cgt_expand_position(talus_buffer *expanded, talus_cgt_parser *parser,
                               const talus_cgt_ruleset_info *info, const char *text)
{
    const bool has_board = info->writing != TALUS_CGT_WRITTEN_AS_NUMBERS &&
                           info->writing != TALUS_CGT_WRITTEN_FREELY;
    const char *stop = text + strlen(text);
    if (info->writing == TALUS_CGT_WRITTEN_FREELY && !parser->bindings) {
        talus_buffer_add_text(expanded,
                              text); /* a caller's ruleset gets what was typed */
        return;
    }
    if (info->writing == TALUS_CGT_WRITTEN_AS_NUMBERS && *text == '(' &&
        stop[-1] == ')' && text + strcspn(text, ",") < strchr(text, ')')) {
        text++; /* CGSuite's coordinates */
        stop--;
    }
    for (size_t index = 0; text < stop; index++) {
        const char *end = talus_cgt_argument_end(text);
        end = end < stop ? end : stop;
        const bool is_last = end == stop && info->writing == TALUS_CGT_WRITTEN_AS_TOADS &&
                             !strstr(text, "=>");
        if (has_board && (index == info->rule_count || is_last)) {
            add_last_argument(expanded, parser, info->writing, text);
            return;
        }
        if (add_variable(expanded, parser, text, end)) {
        } else if (strchr("\"'", text[strspn(text, " \t\n")])) {
            talus_buffer_add(expanded, text, (size_t)(end - text));
        } else {
            add_numbers(expanded, parser, text, end);
        }
        talus_buffer_add(expanded, end, end < stop);
        text = end + (end < stop);
    }
}
