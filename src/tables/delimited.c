/* Text tables: finding the separator, and cutting lines into cells. */
#include <csv.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "tables/builder.h"

#define LINES_SAMPLED 500
#define MOST_LINES_IN_A_CELL 40

/* In order of preference: a comma is also found inside numbers and sentences. */
static const char separators[] = "\t;|,";

typedef struct {
    size_t lines;
    size_t lines_with[sizeof separators - 1];
    size_t plain_commas; /* lines with one that is in neither a number nor a sentence */
    size_t number_commas;
} census;

/* As in "dot   1,344" or "dot   30,2%". */
static bool is_inside_spaced_number(const char *line, const char *comma)
{
    const size_t after = talus_leading_digits(comma + 1);
    if (after != 3 && (after == 0 || comma[1 + after] != '%')) {
        return false;
    }
    const char *start = comma;
    while (start > line && comma - start < 24 && strchr(TALUS_DIGITS ",", start[-1])) {
        start--;
    }
    return start < comma && start > line && start[-1] == ' ';
}

/* Where the row ends: a quoted cell may run over a few lines. */
static const char *end_of_row(const char *line)
{
    const char *end = strchr(line, '\n');
    bool quoted = false;
    size_t breaks = 0;
    for (const char *at = line; *at && breaks < MOST_LINES_IN_A_CELL; at++) {
        quoted = *at == '"' ? !quoted && (at == line || at[-1] == '"' ||
                                          strchr(separators, at[-1]))
                            : quoted;
        if (*at == '\n' && !quoted) {
            return at;
        }
        breaks += *at == '\n';
    }
    return end;
}

static void survey_line(census *seen, const char *line)
{
    const char *end = end_of_row(line);
    bool has[sizeof separators - 1] = {0};
    bool has_marks = false;
    bool plain_comma = false;
    bool number_comma = false;
    bool quoted = false;
    for (const char *at = line; at < end; at++) {
        quoted ^= *at == '"';
        const char *separator = quoted ? NULL : strchr(separators, *at);
        has_marks |= strncmp(at, "|||", 3) == 0 && at > line && at[-1] == ' ';
        const bool is_tally_mark =
            *at == '|' && (has_marks || at[1] == '|' || (at > line && at[-1] == '|'));
        if (!separator || is_tally_mark) {
            continue;
        }
        has[separator - separators] = true;
        if (*at == ',' && is_inside_spaced_number(line, at)) {
            number_comma = true;
        } else if (*at == ',' && at[1] != ' ') {
            plain_comma = true;
        }
    }
    seen->lines++;
    seen->plain_commas += plain_comma;
    seen->number_commas += number_comma;
    for (size_t i = 0; i < TALUS_COUNT(has); i++) {
        seen->lines_with[i] += has[i];
    }
}

static char guess_separator(const char *text)
{
    census seen = {0};
    for (; *text && seen.lines < LINES_SAMPLED; text = end_of_row(text) + 1) {
        if (text[strspn(text, " \t")] != '\n' && strncmp(text, "# ", 2) != 0) {
            survey_line(&seen, text);
        }
    }
    size_t *commas = &seen.lines_with[strlen(separators) - 1];
    if (seen.plain_commas == 0) {
        *commas -= seen.number_commas;
        *commas = 2 * *commas >= seen.lines ? *commas : 0;
    }
    size_t best = 0;
    for (size_t i = 1; separators[i]; i++) {
        best = seen.lines_with[i] > seen.lines_with[best] ? i : best;
    }
    const size_t votes = seen.lines_with[best];
    if (votes >= 2 || (votes == 1 && seen.lines <= 2)) {
        return separators[best];
    }
    return ' ';
}

/* A no-break space parts words like any other, but it also groups digits. */
static size_t space_length(const char *at, bool after_digit)
{
    const bool is_no_break = strncmp(at, "\xC2\xA0", 2) == 0 &&
                             !(after_digit && talus_leading_digits(at + 2) == 3);
    return is_no_break ? 2 : *at == ' ' || *at == '\t';
}

static size_t word_length(const char *word)
{
    size_t length = 1;
    while (word[length] != '\n' &&
           !space_length(word + length, strchr(TALUS_DIGITS, word[length - 1]))) {
        length++;
    }
    return length;
}

static void split_words(talus_table_builder *builder, const char *line)
{
    size_t characters = 0;
    const char *counted = line;
    for (size_t column = 0; builder->status == TALUS_OK; column++) {
        while (space_length(line, false) > 0) {
            line += space_length(line, false);
        }
        if (*line == '\n') {
            return;
        }
        for (; counted < line; counted++) {
            characters += ((unsigned char)*counted & 0xC0) != 0x80;
        }
        const bool quoted = *line == '"' && line[1 + strcspn(line + 1, "\"\n")] == '"';
        const size_t length = quoted ? strcspn(line + 1, "\"") : word_length(line);
        talus_builder_add_cell(builder, column, line + quoted, length, characters);
        line += length + (quoted ? 2 : 0);
    }
}

typedef struct {
    talus_table_builder *builder;
    size_t column;
    size_t first_line; /* of the row being read; 0 between rows */
} csv_reader;

static void take_field(void *field, size_t length, void *user)
{
    csv_reader *reader = user;
    talus_builder_add_cell(reader->builder, reader->column++, field, length, 0);
}

static void take_row(int terminator, void *user)
{
    (void)terminator;
    csv_reader *reader = user;
    talus_builder_end_row(reader->builder, reader->first_line);
    *reader = (csv_reader){.builder = reader->builder};
}

static int is_plain_space(unsigned char letter)
{
    return letter == ' ';
}

/* A comment is prose, so a stray quotation mark in it must not swallow the next lines. */
static bool is_comment_with_stray_quote(const char *line, size_t length)
{
    size_t quotes = 0;
    for (size_t i = 0; line[0] == '#' && i < length; i++) {
        quotes += line[i] == '"';
    }
    return quotes % 2 == 1;
}

static void split_fields(talus_table_builder *builder, const char *text, size_t line,
                         char separator)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_plain_space);
    csv_set_blk_size(&parser, 1 << 20);
    csv_reader reader = {.builder = builder};
    for (; *text && builder->status == TALUS_OK; line++) {
        const size_t length = strcspn(text, "\n") + 1;
        const bool begins_row = reader.first_line == 0;
        reader.first_line = begins_row ? line : reader.first_line;
        if (begins_row && is_comment_with_stray_quote(text, length)) {
            talus_builder_add_cell(builder, 0, text, length, 0);
            take_row('\n', &reader);
        } else if (csv_parse(&parser, text, length, take_field, take_row, &reader) !=
                   length) {
            builder->status = talus_fail_memory(builder->ctx, "the table");
        }
        text += length;
    }
    if (builder->status == TALUS_OK && reader.first_line > 0) {
        builder->status =
            talus_fail(builder->ctx, TALUS_ERR_INPUT,
                       "line %zu: a quotation mark is never closed", reader.first_line);
    }
    csv_free(&parser);
}

void talus_tables_read_text(talus_table_builder *builder, const char *text)
{
    /* Excel's way to name the separator. */
    if (strncmp(text, "sep=", 4) == 0 && strchr(separators, text[4]) && text[5] == '\n') {
        talus_builder_begin_sheet(builder, "", text[4], false);
        split_fields(builder, text + 6, 2, text[4]);
        return;
    }
    const char separator = guess_separator(text);
    talus_builder_begin_sheet(builder, "", separator, false);
    if (separator != ' ') {
        split_fields(builder, text, 1, separator);
        return;
    }
    for (size_t line = 1; *text && builder->status == TALUS_OK; line++) {
        split_words(builder, text);
        talus_builder_end_row(builder, line);
        text = strchr(text, '\n') + 1;
    }
}
