/*
 * One point on each line, as typed or as a spreadsheet saves it. An empty line ends a
 * ring, and every ring after the first is a hole.
 */
#include <string.h>

#include "base/letters.h"
#include "engines/olympiad/polygon.h"

typedef enum {
    LINE_EMPTY,
    LINE_COMMENT,
    LINE_NUMBERS,
    LINE_WORDS
} line_kind;

enum {
    MARK_POINT = 1,
    MARK_COMMA = 2
};

typedef struct {
    line_kind kind;
    double values[2];
    size_t count;
    bool starts_with_number;
    bool has_separator;
    unsigned marks; /* the decimal marks that its numbers use */
} line_contents;

/* A comma is a decimal point where something else plainly parts the columns. */
static char decimal_point(const talus_olympiad_reader *line)
{
    const size_t length = (size_t)(line->end - line->at);
    const bool is_quoted = *line->at == '"' && length > 1 && line->end[-1] == '"';
    return memchr(line->at, ';', length) || memchr(line->at, '\t', length) || is_quoted
               ? ','
               : '.';
}

static line_contents read_line(talus_olympiad_reader line)
{
    line_contents contents = {.kind = LINE_EMPTY};
    if (talus_olympiad_reader_is_done(&line)) {
        return contents;
    }
    if (*line.at == '#') {
        return (line_contents){.kind = LINE_COMMENT};
    }
    const char point = decimal_point(&line);
    while (!talus_olympiad_reader_is_done(&line)) {
        double value = 0;
        const char *word = line.at;
        if (*line.at != '\0' && strchr(",;|\"()", *line.at)) {
            contents.has_separator |= *line.at != '"';
            line.at++;
        } else if (talus_olympiad_ring_read_number(&value, &line, point) ||
                   talus_olympiad_ring_read_number(&value, &line, '.')) {
            contents.kind = LINE_NUMBERS;
            contents.starts_with_number = true;
            contents.values[contents.count++ > 0] = value;
            for (; word < line.at; word++) {
                contents.marks |= *word == '.'   ? MARK_POINT
                                  : *word == ',' ? MARK_COMMA
                                                 : 0U;
            }
        } else {
            contents.kind = LINE_WORDS;
            break;
        }
    }
    return contents;
}

static void close_ring(talus_olympiad_ring_builder *builder)
{
    if (builder->polygon.point_count > builder->ring_start &&
        !talus_olympiad_ring_close(builder, builder->polygon.ring_count > 0)) {
        talus_olympiad_reader_fail(
            &builder->reader, TALUS_ERR_INPUT,
            "ring %zu needs at least 3 vertices; an empty line ends a ring",
            builder->polygon.ring_count + 1);
    }
}

/* Before the first point there may be titles, column names or a count. */
static bool is_heading(const line_contents *contents, const char *text, size_t length)
{
    if (contents->kind == LINE_NUMBERS) {
        return contents->count == 1 && !contents->has_separator; /* "3," lacks its y */
    }
    /* "x,3" and "1,2x" are faulty points, which must not be skipped in silence. */
    size_t letters = 0;
    size_t digits = 0;
    for (size_t i = 0; i < length; i++) {
        letters += talus_is_letter(text[i]);
        digits += talus_is_digit(text[i]);
    }
    return digits == 0 || (!contents->starts_with_number && letters > 1);
}

/* Whether the only letters of a heading are y and then x. */
static bool names_y_first(const char *text, size_t length)
{
    const char *wanted = "yx";
    for (size_t i = 0; i < length; i++) {
        const char letter = talus_to_lower(text[i]);
        if (talus_is_lower(letter) && letter != *wanted++) {
            return false;
        }
    }
    return *wanted == '\0';
}

void talus_olympiad_ring_read_lines(talus_olympiad_ring_builder *builder)
{
    talus_olympiad_reader *reader = &builder->reader;
    bool is_y_first = false;
    unsigned marks = 0;
    while (reader->at < reader->end && reader->status == TALUS_OK) {
        talus_olympiad_reader line = *reader;
        for (line.end = line.at;
             line.end < reader->end && *line.end != '\n' && *line.end != '\r';) {
            line.end++;
        }
        const size_t length = (size_t)(line.end - line.at);
        const line_contents contents = read_line(line);
        if (contents.kind == LINE_EMPTY) {
            close_ring(builder);
        } else if (contents.kind == LINE_NUMBERS && contents.count == 2) {
            talus_olympiad_ring_add(builder, contents.values[is_y_first],
                                    contents.values[!is_y_first]);
            marks |= contents.marks;
        } else if (builder->polygon.point_count == 0 &&
                   is_heading(&contents, line.at, length)) {
            is_y_first |= names_y_first(line.at, length);
        } else if (contents.kind != LINE_COMMENT) {
            talus_olympiad_reader_fail(reader, TALUS_ERR_INPUT,
                                       "expected just two numbers, x and y, not \"%.*s\"",
                                       length < 60 ? (int)length : 60, line.at);
        }
        if (marks == (MARK_POINT | MARK_COMMA)) {
            talus_olympiad_reader_fail(
                reader, TALUS_ERR_INPUT,
                "the numbers mix points and commas; use one decimal mark, "
                "and none for thousands");
        }
        reader->at = line.end;
        reader->at += reader->at < reader->end && *reader->at == '\r';
        reader->at += reader->at < reader->end && *reader->at == '\n';
    }
    close_ring(builder);
}
