/* Tells lines of numbers from the words around them, and cuts them into cells. */
#include "engines/seq/grid.h"

#include <stdlib.h>
#include <string.h>
#include <talus/seq.h>

#include "base/array.h"
#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

#define BRACKETS "[]{}()"
#define SEPARATORS " \t,;|" BRACKETS

enum {
    MOST_CELLS = 2000000
};

bool talus_seq_is_integer(const char *cell)
{
    cell += *cell == '-';
    return *cell && cell[talus_leading_digits(cell)] == '\0';
}

/* Passes a label such as "a(n) =", "zero:" or "A000045", if the line has one. */
static char *after_label(char *line)
{
    char *start = line + strspn(line, " \t");
    if (start[0] == 'A' && talus_leading_digits(start + 1) == 6) {
        return start + 7 + (start[7] == ':');
    }
    char *end = start + strcspn(start, ":=,\t\n");
    return talus_is_letter(*start) && (*end == ':' || *end == '=')
               ? end + strspn(end, ":=")
               : line;
}

/* Not a sentence such as "12 patterns fit.", nor a title such as "Level: 2". */
static char *find_numbers(char *line)
{
    char *start = after_label(line);
    const char *first = start + strspn(start, SEPARATORS "\"");
    first += *first == '-' || *first == '+';
    const char *end = first + strcspn(first, "\n");
    if (!talus_is_digit(*first) || (end[-1] == '.' && talus_is_letter(end[-2]))) {
        return NULL;
    }
    const char *second = first + talus_leading_digits(first);
    second += *second == '/' ? 1 + talus_leading_digits(second + 1) : 0;
    second += strspn(second, SEPARATORS "-");
    return start == line || talus_is_digit(*second) ? start : NULL;
}

static bool is_grouped_number(const char *word, const char *end)
{
    word += *word == '-';
    const size_t leading = talus_leading_digits(word);
    bool is_grouped = leading >= 1 && leading <= 3 && *word != '0';
    for (word += leading; is_grouped && word < end; word += 4) {
        is_grouped = *word == ',' && talus_leading_digits(word + 1) == 3;
    }
    return is_grouped;
}

/* In "12, 144, 1,728" and in "3  1,728", a comma between digits marks thousands. */
static bool commas_mark_thousands(char *text)
{
    size_t plain_words = 0;
    size_t words = 0;
    for (char *line = text; *line; line = strchr(line, '\n') + 1) {
        const char *word = find_numbers(line);
        if (!word && words == 0 && *line != '#' && line[strcspn(line, " ,\n")] == ',' &&
            line[strcspn(line, " ,\n") + 1] != ' ') {
            return false; /* the heading of a CSV file */
        }
        while (word && *(word += strspn(word, SEPARATORS "\"")) != '\n') {
            const char *end = word + strcspn(word, " \t;|\"\n" BRACKETS);
            const char *digits_end = end[-1] == ',' ? end - 1 : end;
            const bool has_comma = memchr(word, ',', (size_t)(digits_end - word));
            if (has_comma && !is_grouped_number(word, digits_end)) {
                return false;
            }
            plain_words += !has_comma;
            words++;
            word = end;
        }
    }
    return plain_words > 0 && words > 1;
}

static talus_status add_cell(talus_seq_grid *grid, const char *cell, talus_ctx *ctx)
{
    if (grid->cell_count == MOST_CELLS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "the limit is %s terms, among %s cells",
                          talus_count_format(TALUS_SEQ_MAX_TERMS).text,
                          talus_count_format(MOST_CELLS).text);
    }
    const char **cells = talus_array_reserve(grid->cells, &grid->cell_capacity,
                                             grid->cell_count + 1, sizeof *cells);
    if (!cells) {
        return talus_fail_memory(ctx, "the terms");
    }
    grid->cells = cells;
    cells[grid->cell_count++] = cell;
    return TALUS_OK;
}

/* Ends the cell at `*cursor` with a NUL, and moves on. Returns the separator it took. */
static char cut_cell(char **cursor, bool has_thousands)
{
    char *from = *cursor;
    char *to = from;
    char *start = from;
    for (; *from && !strchr(SEPARATORS "\"", *from); from++) {
        *to = *from;
        to += *from != '+' || from != start;
        from += has_thousands && from[1] == ',' && talus_is_digit(from[2]);
    }
    const char separator = *from;
    *cursor = from + (separator != '\0');
    /* Dots end a list, or say that it goes on. */
    while (to > start && to[-1] == '.') {
        to--;
    }
    /* Spreadsheets write 5 as 5.0. Three zeros could be a thousand, so those stay. */
    *to = '\0';
    char *point = strchr(start, '.');
    if (point && point > start &&
        (strcmp(point, ".0") == 0 || strcmp(point, ".00") == 0)) {
        *point = '\0';
    }
    return separator;
}

static talus_status add_row(talus_seq_grid *grid, char *text, size_t line,
                            bool has_thousands, talus_ctx *ctx)
{
    talus_seq_row *rows = talus_array_reserve(grid->rows, &grid->row_capacity,
                                              grid->row_count + 1, sizeof *rows);
    if (!rows) {
        return talus_fail_memory(ctx, "the terms");
    }
    grid->rows = rows;
    talus_seq_row *row = &rows[grid->row_count++];
    *row = (talus_seq_row){.line = line};
    text[strcspn(text, "#")] = '\0';
    talus_status status = TALUS_OK;
    bool is_quoted = false;
    while (*text && status == TALUS_OK) {
        const char *cell = text;
        const bool is_grouped =
            is_quoted && is_grouped_number(text, text + strcspn(text, "\""));
        const char separator = cut_cell(&text, has_thousands || is_grouped);
        is_quoted ^= separator == '"';
        row->continues = separator == ',' || (row->continues && !*cell);
        if (*cell) {
            status = add_cell(grid, cell, ctx);
            row->cell_count++;
        }
    }
    return status;
}

/* Headings are parted by the strongest separator on their line. */
static talus_status add_heading(talus_seq_grid *grid, char *line, talus_ctx *ctx)
{
    static const char *const separators[] = {"\t", ";", "|", ",", "  ", " "};
    line += strspn(line, "# \t");
    const char *const *separator = separators;
    while (!strstr(line, *separator) && strcmp(*separator, " ") != 0) {
        separator++;
    }
    talus_status status = TALUS_OK;
    for (char *next = NULL; line && status == TALUS_OK; line = next) {
        line += strspn(line, " \"");
        char *end = strstr(line, *separator);
        next = end ? end + 1 : NULL;
        end = end ? end : line + strlen(line);
        while (end > line && strchr(" \"", end[-1])) {
            end--;
        }
        *end = '\0';
        if (*line) {
            status = add_cell(grid, line, ctx);
            grid->heading.cell_count++;
        }
    }
    return status;
}

/* The cells moved as their array grew, so the rows find them only now. */
static void point_at_cells(talus_seq_grid *grid)
{
    const char *const *cells = grid->cells;
    for (size_t i = 0; i < grid->row_count; i++) {
        grid->rows[i].cells = cells;
        cells += grid->rows[i].cell_count;
    }
    grid->heading.cells = cells;
}

typedef struct {
    char *heading;     /* the last line of words before the numbers */
    const char *stray; /* the first after them */
    size_t stray_line;
    bool stray_touches; /* no empty line parts it from them */
    bool after_gap;
} surroundings;

/* Whether a line such as "n/a,1,1" is a row of the heading's table, and no new heading.
 */
static bool is_damaged_row(const char *line, const char *heading)
{
    const char *rest = line + strcspn(line, ",;\t");
    if (!heading || !strpbrk(rest, TALUS_DIGITS) ||
        rest[strspn(rest, TALUS_DIGITS ",;\t \"-")]) {
        return false;
    }
    const char separator = *rest;
    while (rest && heading) {
        rest = strchr(rest + 1, separator);
        heading = strchr(heading + 1, separator);
    }
    return heading && !strchr(heading + 1, separator);
}

static void note_words(surroundings *words, char *line, size_t number, bool has_rows)
{
    const char *start = line + strspn(line, SEPARATORS "-.\"");
    const bool is_comment = *start == '#';
    if (!*start) {
        words->after_gap = true;
    } else if (!has_rows && !is_damaged_row(line, words->heading)) {
        words->heading = is_comment ? words->heading : line;
    } else if (!is_comment && !words->stray &&
               !(words->heading && strcmp(line, words->heading) == 0)) {
        *words = (surroundings){words->heading, start, number, !words->after_gap, false};
    }
}

talus_status talus_seq_grid_read(talus_seq_grid *grid, char *text, talus_ctx *ctx)
{
    const bool has_thousands = commas_mark_thousands(text);
    surroundings words = {0};
    bool goes_on = false; /* more numbers follow the stray words */
    talus_status status = TALUS_OK;
    for (size_t number = 1; *text && status == TALUS_OK && !goes_on; number++) {
        char *line = text;
        char *numbers = find_numbers(line);
        text = strchr(line, '\n');
        *text++ = '\0';
        if (!numbers) {
            note_words(&words, line, number, grid->row_count > 0);
        } else if (words.stray) {
            goes_on = true;
        } else {
            words.after_gap = false;
            status = add_row(grid, numbers, number, has_thousands, ctx);
        }
        status = status == TALUS_OK ? talus_poll(ctx) : status;
    }
    if (status == TALUS_OK && grid->row_count == 0 && !goes_on) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "no terms%s%.60s%s; give whole numbers such as 1,2,5,14, or a "
                          "file that exists",
                          words.heading ? " in \"" : "",
                          words.heading ? words.heading : "", words.heading ? "\"" : "");
    }
    /* Under a table, words set apart begin the rest of a report. */
    if (status == TALUS_OK && goes_on &&
        (words.stray_touches || !words.heading || grid->row_count < 2)) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "line %zu: \"%.60s\" stands among the terms, and is not a number",
            words.stray_line, words.stray);
    }
    if (status == TALUS_OK && words.heading) {
        status = add_heading(grid, words.heading, ctx);
    }
    if (status == TALUS_OK) {
        point_at_cells(grid);
    }
    return status;
}

void talus_seq_grid_clear(talus_seq_grid *grid)
{
    free(grid->rows);
    free(grid->cells);
    *grid = (talus_seq_grid){0};
}
