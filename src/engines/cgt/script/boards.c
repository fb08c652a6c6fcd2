/* Positions of rulesets, one at a time or all of a size. */
#include "engines/cgt/script/parser.h"

#include <stdlib.h>
#include <string.h>

#include "base/letters.h"
#include "base/text.h"
#include "engines/cgt/methods.h"
#include "engines/cgt/rulesets/rulesets.h"

enum {
    MOST_BOARDS = 1000000000,
    MOST_CELLS = 1000
};

/* The words of a RULESET datum, and of a BOARDS datum. */
enum {
    RULESET_INDEX,
    RULESET_RULES
};

enum {
    BOARDS_RULESET,
    BOARDS_LETTERS,
    BOARDS_ROWS,
    BOARDS_COLUMNS
};

static const char *text_at(const talus_cgt *cgt, talus_cgt_datum datum, size_t word)
{
    return talus_cgt_datum_text(
        cgt, (talus_cgt_datum){.id = talus_cgt_datum_words(cgt, datum)[word]});
}

static const talus_cgt_ruleset_info *info_of(const talus_cgt *cgt,
                                             talus_cgt_datum ruleset)
{
    return talus_cgt_traits_of(cgt, talus_cgt_datum_words(cgt, ruleset)[RULESET_INDEX]);
}

talus_cgt_datum talus_cgt_ruleset_datum(talus_cgt *cgt, size_t ruleset, const char *rules)
{
    const size_t start = cgt->stack.count;
    talus_cgt_push(cgt, (uint32_t)ruleset);
    talus_cgt_push(
        cgt, talus_cgt_datum_of_text(cgt, TALUS_CGT_DATUM_TEXT, rules, strlen(rules)).id);
    return talus_cgt_datum_pop(cgt, TALUS_CGT_DATUM_RULESET, start);
}

/* Passes all up to the closing bracket, and adds it without the spaces around it. */
static void read_inside(talus_buffer *text, talus_cgt_parser *parser)
{
    const char *start = parser->at + strspn(parser->at, " \t\n");
    const char *end = start;
    char quote = 0;
    for (size_t depth = 0; *end && (quote || depth > 0 || *end != ')'); end++) {
        if (quote ? *end == quote : *end == '"' || *end == '\'') {
            quote = (char)(quote ? 0 : *end);
        } else if (!quote) {
            depth = depth + (*end == '(') - (*end == ')');
        }
    }
    if (quote) {
        talus_cgt_scan_fail(parser, "this quotation is never closed");
    }
    parser->at = end;
    while (end > start && strchr(" \t\n", end[-1])) {
        end--;
    }
    talus_buffer_add(text, start, (size_t)(end - start));
}

static void drop_quotes(talus_buffer *text)
{
    const char *bytes = talus_buffer_text(text);
    if ((*bytes == '"' || *bytes == '\'') &&
        strchr(bytes + 1, *bytes) == bytes + text->length - 1) {
        memmove(text->bytes, bytes + 1, text->length - 2);
        talus_buffer_truncate(text, text->length - 2);
    }
}

/* Whether the text stops short of a position. */
static bool is_just_rules(const talus_cgt_ruleset_info *info, const char *text)
{
    const char *last = text;
    size_t count = 1;
    for (const char *end = text; *(end = talus_cgt_argument_end(end)); count++) {
        last = ++end;
    }
    last += strspn(last, " \t\n");
    if (info->writing ==
        TALUS_CGT_WRITTEN_AS_NUMBERS) { /* octal("0.77 7") has its heap */
        const char *after =
            *last == '[' || *last == '{' ? last + strcspn(last, "]}") : last;
        return count == info->rule_count && !strpbrk(after, ",; ");
    }
    return info->writing == TALUS_CGT_WRITTEN_AS_TOADS
               ? strstr(last, "=>") || strstr(last, "true") || strstr(last, "false") ||
                     talus_is_digit(last[*last == '-'])
               : count == info->rule_count;
}

static talus_cgt_datum make_position(talus_cgt *cgt, talus_cgt_datum ruleset,
                                     talus_buffer *text, talus_cgt_datum_kind kind)
{
    const size_t index = talus_cgt_datum_words(cgt, ruleset)[RULESET_INDEX];
    drop_quotes(text);
    if (text->failed) {
        talus_cgt_work_try(&cgt->work, talus_fail_memory(cgt->work.ctx, "a position"));
    }
    if (talus_cgt_failed(cgt)) {
        return talus_cgt_datum_of_form(0);
    }
    const size_t start = cgt->stack.count;
    const talus_cgt_term term = talus_cgt_position_parse(
        cgt, index % TALUS_CGT_MAX_RULESETS, talus_buffer_text(text));
    if (talus_cgt_failed(cgt)) {
        talus_place_message(cgt->work.ctx, "in %s", info_of(cgt, ruleset)->calls.name);
    }
    talus_cgt_push(
        cgt, index & TALUS_CGT_IMPARTIAL_VERSION ? talus_cgt_impartial(cgt, term) : term);
    return talus_cgt_datum_pop_terms(cgt, kind, start);
}

static void start_with_rules(talus_buffer *text, const talus_cgt *cgt,
                             talus_cgt_datum ruleset)
{
    const char *rules = text_at(cgt, ruleset, RULESET_RULES);
    talus_buffer_printf(text, *rules ? "%s, " : "%s", rules);
}

talus_cgt_datum talus_cgt_read_position(talus_cgt_parser *parser, talus_cgt_datum ruleset)
{
    talus_cgt *cgt = parser->cgt;
    const talus_cgt_ruleset_info *info = info_of(cgt, ruleset);
    const char *start = parser->at;
    talus_cgt_datum datum = {0};
    if (!talus_cgt_scan_open(parser, "(")) {
        return datum;
    }
    talus_buffer written = {0};
    talus_buffer text = {0};
    start_with_rules(&written, cgt, ruleset);
    const bool has_rules = written.length > 0;
    read_inside(&written, parser);
    talus_cgt_scan_close(parser, ")");
    if (!talus_cgt_failed(cgt)) {
        talus_cgt_expand_position(&text, parser, info, talus_buffer_text(&written));
        text.failed |= written.failed;
        if (info->rule_count && !has_rules && !text.failed &&
            (*parser->at == '(' || is_just_rules(info, talus_buffer_text(&text)))) {
            datum = talus_cgt_ruleset_datum(
                cgt, talus_cgt_datum_words(cgt, ruleset)[RULESET_INDEX],
                talus_buffer_text(&text));
        } else {
            datum = make_position(cgt, ruleset, &text, TALUS_CGT_DATUM_SUM);
        }
        parser->blamed = talus_cgt_failed(cgt) ? start : NULL;
    }
    talus_buffer_clear(&written);
    talus_buffer_clear(&text);
    return datum;
}

static talus_cgt_datum letters_of(talus_cgt *cgt, talus_cgt_datum ruleset)
{
    const talus_cgt_ruleset_info *info = info_of(cgt, ruleset);
    char found[32] = "";
    if (info->calls.parse == talus_cgt_rewrite.calls.parse) {
        talus_cgt_rewrite_letters(found, text_at(cgt, ruleset, RULESET_RULES));
    }
    const char *letters = info->letters ? info->letters : found;
    if (!*letters) {
        talus_cgt_work_fail(
            &cgt->work, TALUS_ERR_INPUT,
            "%s has no boards to list; give its rules or its letters, or loop "
            "over heaps, as in [kayles(n) for n from 1 to 9]",
            info->calls.name);
    }
    return talus_cgt_datum_of_text(cgt, TALUS_CGT_DATUM_TEXT, letters, strlen(letters));
}

talus_cgt_datum talus_cgt_call_boards(const talus_cgt_call *call)
{
    talus_cgt *cgt = call->cgt;
    const talus_cgt_datum ruleset = call->arguments[0];
    const talus_cgt_datum last = call->arguments[call->count - 1];
    const size_t numbers = call->count - 1 - (last.kind == TALUS_CGT_DATUM_TEXT);
    if (ruleset.kind != TALUS_CGT_DATUM_RULESET || numbers < 1 || numbers > 2) {
        talus_cgt_work_fail(
            &cgt->work, TALUS_ERR_INPUT,
            "give a ruleset and a size, as in boards(toads, 7) or "
            "boards(domineering, 3, 4), and then perhaps the letters to use");
        return ruleset;
    }
    const talus_cgt_datum letters =
        last.kind == TALUS_CGT_DATUM_TEXT ? last : letters_of(cgt, ruleset);
    const int64_t rows =
        numbers == 2 ? talus_cgt_datum_integer(cgt, call->arguments[1]) : 1;
    const int64_t columns = talus_cgt_datum_integer(cgt, call->arguments[numbers]);
    const size_t kinds = strlen(talus_cgt_datum_text(cgt, letters));
    if (rows < 0 || columns < 0 || kinds == 0 ||
        (rows > 1 && info_of(cgt, ruleset)->writing != TALUS_CGT_WRITTEN_AS_GRID)) {
        talus_cgt_work_fail(
            &cgt->work, TALUS_ERR_INPUT,
            "boards need some letters and a size of at least 0, and only a "
            "game on a grid has rows");
    }
    const bool is_small = rows <= MOST_CELLS && columns <= MOST_CELLS && rows >= 0 &&
                          columns >= 0 && rows * columns <= MOST_CELLS;
    double count = 1;
    for (int64_t cell = 0; is_small && cell < rows * columns && count <= MOST_BOARDS;
         cell++) {
        count *= (double)kinds;
    }
    if (!is_small || count > MOST_BOARDS) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_LIMIT, "a family has at most %s boards",
                            talus_count_format(MOST_BOARDS).text);
    }
    const size_t start = cgt->stack.count;
    const uint32_t words[] = {ruleset.id, letters.id, (uint32_t)rows, (uint32_t)columns};
    talus_cgt_push_bytes(cgt, words, sizeof words);
    return talus_cgt_datum_pop(cgt, TALUS_CGT_DATUM_BOARDS, start);
}

/* Adds the board whose squares are the digits of `index`. False if there is none. */
static bool write_board(talus_buffer *text, const talus_cgt *cgt, talus_cgt_datum boards,
                        uint64_t index)
{
    const char *letters = text_at(cgt, boards, BOARDS_LETTERS);
    const size_t kinds = strlen(letters);
    const size_t columns = talus_cgt_datum_words(cgt, boards)[BOARDS_COLUMNS];
    const size_t area = talus_cgt_datum_words(cgt, boards)[BOARDS_ROWS] * columns;
    char board[2 * MOST_CELLS + 2];
    char *at = board + sizeof board;
    *--at = '"';
    for (size_t cell = area; cell-- > 0; index /= kinds) {
        *--at = letters[index % kinds];
        if (cell > 0 && cell % columns == 0) {
            *--at = '|';
        }
    }
    *--at = '"';
    talus_buffer_add(text, at, (size_t)(board + sizeof board - at));
    return index == 0;
}

bool talus_cgt_next_board(talus_cgt_datum *board, uint64_t *index, talus_cgt *cgt,
                          talus_cgt_datum boards)
{
    const talus_cgt_datum ruleset = {TALUS_CGT_DATUM_RULESET,
                                     talus_cgt_datum_words(cgt, boards)[BOARDS_RULESET]};
    const talus_cgt_ruleset_info *info = info_of(cgt, ruleset);
    /* A board of the ruleset's own letters may still break its rules, as in NoGo. */
    const bool passes_refusals =
        info->letters && !info->rule_count &&
        strcmp(info->letters, text_at(cgt, boards, BOARDS_LETTERS)) == 0;
    talus_buffer text = {0};
    bool is_found = false;
    while (!is_found && talus_cgt_work_step(&cgt->work, 1)) {
        talus_buffer_truncate(&text, 0);
        start_with_rules(&text, cgt, ruleset);
        if (!write_board(&text, cgt, boards, (*index)++)) {
            break;
        }
        *board = make_position(cgt, ruleset, &text, TALUS_CGT_DATUM_BOARD);
        is_found = !talus_cgt_failed(cgt);
        if (passes_refusals && cgt->work.status == TALUS_ERR_INPUT) {
            cgt->work.status = TALUS_OK;
        }
    }
    talus_buffer_clear(&text);
    return is_found;
}
