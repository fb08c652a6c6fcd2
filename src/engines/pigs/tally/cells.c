/* Reading a count, and refusing a cell by its place. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "engines/pigs/tally/reader.h"

talus_status talus_tally_refuse(const talus_tally_reader *reader, const talus_line *line,
                                size_t column, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = talus_arena_vprintf(reader->scratch, format, arguments);
    va_end(arguments);
    const talus_term *term = talus_line_term(line, column);
    const size_t place =
        term->kind == TALUS_TERM_EMPTY ? line->terms[0].column + column : term->column;
    return talus_fail(reader->ctx, TALUS_ERR_INPUT, "%s: %s",
                      talus_table_locate(reader->table->sheet, line->row, place).text,
                      cause);
}

talus_status talus_tally_refuse_name(const talus_tally_reader *reader,
                                     const talus_line *line, size_t column)
{
    const talus_pigs_rules *rules = reader->table->rules;
    const talus_term *term = talus_line_term(line, column);
    if (term->kind == TALUS_TERM_EMPTY) {
        return talus_tally_refuse(reader, line, column,
                                  "the cell is empty; it should say how a %s landed",
                                  rules->piece);
    }
    if (term->kind == TALUS_TERM_NUMBER) {
        return talus_tally_refuse(reader, line, column,
                                  "%.40s is no score or code that fits here in %s",
                                  term->text, rules->title);
    }
    if (talus_term_is_label(term)) {
        return talus_tally_refuse(
            reader, line, column, "\"%.60s\" is %s, unlike the rest", term->text,
            term->kind == TALUS_TERM_FACE ? "half of a roll" : "a whole roll");
    }
    bool is_close = false;
    const char *nearest = talus_pigs_nearest_name(&is_close, rules, term->text);
    return talus_tally_refuse(
        reader, line, column, "\"%.60s\" is no known position; the nearest is \"%s\"%s",
        term->text, nearest,
        is_close ? "" : ", and --position \"NAME=POINTS\" adds a new one");
}

/* A hyphen, the en or em dash that a word processor makes of it, or a word for a blank.
 */
static bool says_none(const char *text)
{
    static const char *const blanks[] = {"-",   "\xE2\x80\x93", "\xE2\x80\x94",
                                         "n/a", "na",           "none"};
    for (size_t i = 0; i < TALUS_COUNT(blanks); i++) {
        if (talus_text_equal_folded(text, blanks[i])) {
            return true;
        }
    }
    return false;
}

talus_status talus_tally_read_count(double *count, const talus_tally_reader *reader,
                                    const talus_line *line, size_t column)
{
    const talus_term *term = talus_line_term(line, column);
    *count = 0;
    if (term->kind == TALUS_TERM_EMPTY || says_none(term->text)) {
        return TALUS_OK;
    }
    if (term->kind == TALUS_TERM_FORMULA) {
        return talus_tally_refuse(reader, line, column,
                                  "the formula has no saved value; open the file in a "
                                  "spreadsheet and save it again");
    }
    if (term->kind != TALUS_TERM_NUMBER || term->number < 0 ||
        term->number != floor(term->number) || strchr(term->text, '%')) {
        return talus_tally_refuse(
            reader, line, column,
            "a count must be a whole number from 0 up, not \"%.40s\"", term->text);
    }
    if (term->number > TALUS_PIGS_MAX_COUNT) {
        talus_tally_refuse(reader, line, column,
                           "%.40s is past the limit of 10^15 for a count", term->text);
        return TALUS_ERR_LIMIT;
    }
    *count = term->number;
    return TALUS_OK;
}
