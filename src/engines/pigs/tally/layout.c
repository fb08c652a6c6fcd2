/*
 * Where the tables of a sheet begin and end. Blank rows turn up inside tables, so it is a
 * header that begins one.
 */
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/pigs/tally/grid.h"

#define MOST_SIDE_BY_SIDE 64
#define LEAST_NUMERIC_LABELS 4
#define LONGEST_PREAMBLE 3

static bool is_wordy(const talus_pigs_line *line)
{
    return line->numbers + line->labels == 0;
}

/* "0 1 5 5 10 ..." or "1 2 3 4 ...": scores that ascend, or the codes of faces. */
static bool has_numeric_labels(const talus_pigs_line *line)
{
    bool scores = true;
    bool codes = true;
    size_t distinct = 0;
    double last = -INT16_MAX;
    for (const talus_pigs_term *term = line->terms; term < line->terms + line->count;
         term++) {
        if (term->kind == TERM_NUMBER) {
            scores = scores && term->outcome != TERM_NONE && term->number >= last;
            /* The worksheet's order puts Kern's 4 before his 3. */
            codes = codes && term->face != TERM_NONE &&
                    (term->number > last ||
                     (term->number == 3 && last == 4 && distinct == 3));
            distinct += term->number > last;
            last = term->number;
        }
    }
    return (scores || codes) && distinct >= LEAST_NUMERIC_LABELS;
}

static size_t count_distinct_labels(const talus_pigs_line *line)
{
    bool faces[UINT8_MAX + 1] = {0};
    bool outcomes[UINT8_MAX + 1] = {0};
    size_t count = 0;
    for (const talus_pigs_term *term = line->terms; term < line->terms + line->count;
         term++) {
        bool *seen =
            term->kind == TERM_FACE ? &faces[term->face] : &outcomes[term->outcome];
        count += talus_pigs_is_label(term) && !*seen;
        *seen = *seen || talus_pigs_is_label(term);
    }
    return count;
}

static size_t count_headings(const talus_pigs_line *line)
{
    size_t count = 0;
    for (size_t column = 0; line && column < line->count; column++) {
        count += talus_pigs_is_heading(&line->terms[column]);
    }
    return count;
}

/* ",1,2,3" over a line for each face of a die: the teams are numbered, like the faces. */
static bool heads_numbered_teams(const talus_pigs_table *grid, size_t at)
{
    const talus_pigs_line *line = &grid->lines[at];
    const size_t faces = grid->rules->face_count;
    const talus_pigs_term *first = talus_pigs_first(line);
    const size_t corner = (size_t)(first - line->terms) - (first->kind != TERM_POSITION);
    bool does = grid->rules->dice == 1 && line->numbers > 1 &&
                at + faces < grid->line_count && corner < line->count;
    bool is_one_size = true;
    double last = 0;
    for (size_t team = 1; does && team <= line->numbers; team++) {
        double size = 0;
        for (size_t face = 1; face <= faces; face++) {
            does &= talus_pigs_at(line + face, corner)->number == (double)face;
            size += talus_pigs_at(line + face, corner + team)->number;
        }
        does &= talus_pigs_at(line, corner + team)->number == (double)team;
        is_one_size &= team == 1 || size == last;
        last = size;
    }
    /* With as many teams as faces, only teams that rolled equally often tell which. */
    return does && (line->numbers != faces || is_one_size);
}

/* `is_fresh`: no table is under way, so a line of numbers need not belong to one. */
static bool is_label_header(const talus_pigs_table *grid, size_t at, bool is_fresh)
{
    const talus_pigs_line *line = &grid->lines[at];
    const talus_pigs_line *next = at + 1 < grid->line_count ? line + 1 : NULL;
    const size_t dice = grid->rules->dice;
    if (line->row->is_comment && talus_pigs_first(line)->text[1] != '\0') {
        return false;
    }
    const bool heads_counts = next && next->numbers >= 2;
    if (line->labels > dice &&
        2 * line->labels + line->numbers + count_headings(line) >= line->filled &&
        !line->is_prose) {
        const size_t distinct = count_distinct_labels(line);
        const bool is_named = line->names > dice || 3 * line->labels > 2 * line->filled;
        if (is_named && distinct > dice &&
            ((heads_counts && next->names <= 1 && line->numbers == 0) ||
             (distinct > dice + 2 &&
              (heads_counts || (3 * distinct > 2 * line->labels &&
                                !(next && next->labels == next->filled)))))) {
            return true;
        }
    }
    if (heads_counts && line->names > 1 &&
        line->labels + count_headings(line) == line->filled && next->labels == 0 &&
        next->filled <= next->numbers + 1 &&
        count_distinct_labels(line) == line->labels && next->numbers >= line->labels) {
        return true;
    }
    /* Under "Number, Ann, Bo", lines that begin with 1 and 2 are the faces of a chart. */
    if (at > 0 && next && is_wordy(line - 1) && line[-1].filled > 1 &&
        line[-1].count == line->count && line->numbers == line->filled &&
        talus_pigs_first(line)->number == 1 && talus_pigs_first(next)->number == 2 &&
        grid->sheet->separator != ' ') {
        return false;
    }
    const talus_pigs_term_kind first = talus_pigs_first(line)->kind;
    const bool is_announced = first == TERM_SCORE || first == TERM_POSITION ||
                              first == TERM_TEAM || line->names > 1;
    return heads_counts &&
           (is_announced ||
            (is_fresh && next->numbers <= line->count + (grid->sheet->separator == ' ' &&
                                                         line->row->cells->start > 0))) &&
           next->names == 0 && has_numeric_labels(line);
}

/* "Roll, Score, Pig out?": its one label is a question about the rolls beside it. */
static bool asks_of_rolls(const talus_pigs_line *line)
{
    bool asks = false;
    bool has_rolls = false;
    for (const talus_pigs_term *term = line->terms; term < line->terms + line->count;
         term++) {
        asks |= talus_pigs_is_question(term);
        has_rolls |= term->kind == TERM_SCORE || term->kind == TERM_DIE ||
                     term->kind == TERM_POSITION;
    }
    return asks && has_rolls && line->labels == 1 && line->numbers == 0 &&
           !line->row->is_comment;
}

static bool is_column_header(const talus_pigs_line *line, const talus_pigs_table *grid)
{
    const talus_pigs_term *first = talus_pigs_first(line);
    if (asks_of_rolls(line)) {
        return true;
    }
    if (line->names > 0 || (line->row->is_comment && first->text[1] != '\0') ||
        (grid->sheet->separator == ' ' &&
         (line->row->is_comment || talus_pigs_has_word(first->text, " pass ")))) {
        return false;
    }
    if (line->numbers + line->labels > 0) {
        /* "Position, 1, 2, 3", "Position, A, B, C, D" or "Score, n" */
        return line->filled > 1 &&
               (first->kind == TERM_POSITION ||
                (line->numbers == 0 && line->labels == 1 &&
                 (talus_pigs_is_heading(first) ||
                  (!*line->terms->text && count_headings(line) > 0)) &&
                 first->kind != TERM_TOTAL));
    }
    bool is_header = false;
    for (const talus_pigs_term *term = line->terms; term < line->terms + line->count;
         term++) {
        is_header =
            is_header || term->kind == TERM_DIE || term->kind == TERM_SCORE ||
            term->kind == TERM_POSITION ||
            (term != first && (term->kind == TERM_COUNT || term->kind == TERM_SHARE));
    }
    return is_header;
}

static bool starts_chart_down(const talus_pigs_line *line)
{
    return talus_pigs_is_name(talus_pigs_first(line)) && line->numbers > 0;
}

/* Whether the line at `at`, under the first line of `table`, belongs to the next one. */
static bool ends_table(const talus_pigs_table *table, const talus_pigs_table *grid,
                       size_t at)
{
    const talus_pigs_line *line = &grid->lines[at];
    const talus_pigs_line *next = at + 1 < grid->line_count ? line + 1 : NULL;
    const bool is_first = line == table->lines;
    if (table->across && is_first && talus_pigs_first(line)->kind == TERM_SCORE) {
        return false; /* the worksheet's second header, of points */
    }
    if (table->across && is_first && line->numbers > 1 && !has_numeric_labels(line) &&
        line->numbers + 1 == line->filled &&
        talus_pigs_first(line)->kind == TERM_POSITION) {
        return false; /* counts that are called "Results" */
    }
    const bool after_title = !is_first && is_wordy(line - 1);
    /* Under a full header, one such word is more likely a value, as in the team "Pink".
     */
    const bool is_value = count_headings(table->header) > 2 &&
                          count_headings(line) == 1 && !line->row->after_gap;
    if (is_label_header(grid, at, after_title) ||
        (is_column_header(line, grid) && !is_value)) {
        return true;
    }
    if (is_first || !next || !starts_chart_down(next)) {
        return false;
    }
    if (is_wordy(line)) {
        const char *label = talus_pigs_first(next)->text;
        return table->across || (line->filled > 1 && line->row->after_gap) ||
               talus_text_equal_folded(label, talus_pigs_first(table->lines)->text);
    }
    return table->across && line->row->after_gap && starts_chart_down(line) &&
           !talus_pigs_is_label(talus_pigs_first(table->lines));
}

/* Whether the line before a table with no plain header can be one, such as ",Ann,Bo". */
static bool can_be_header(const talus_pigs_line *line, const talus_pigs_table *grid)
{
    if (line->filled < 2 && line[1].filled > 1) {
        return false;
    }
    return !line->row->is_comment && !line->is_prose &&
           !talus_pigs_is_slip(talus_pigs_first(line), grid->rules);
}

/* Titles, dates and so on come before the first line that has a label or only numbers. */
static bool starts_body(const talus_pigs_table *grid, size_t at)
{
    const talus_pigs_line *line = &grid->lines[at];
    const talus_pigs_line *next = at + 1 < grid->line_count ? line + 1 : NULL;
    const talus_pigs_term *first = talus_pigs_first(line);
    if (line->filled == 1 && first->kind == TERM_WORD &&
        !first->text[strspn(first->text, TALUS_DIGITS ",;")]) {
        return true; /* rolls that were left in one cell are no title */
    }
    if (line->is_prose || line->filled == 0) {
        return false;
    }
    if (line->labels > 0 ||
        (first->face != TERM_NONE && first->kind != TERM_NUMBER && line->numbers > 0)) {
        return line->names > 0 || line->filled - line->labels - line->numbers <= 1 ||
               line->labels >= grid->rules->dice;
    }
    const bool next_is_labelled =
        next && !next->row->after_gap && starts_chart_down(next);
    if (line->numbers == line->filled) {
        return !next_is_labelled;
    }
    size_t scores = 0;
    for (size_t column = 0; column < line->count; column++) {
        scores += line->terms[column].outcome != TERM_NONE;
    }
    if (scores + 1 == line->filled &&
        (scores > 1 ||
         (scores == 1 && next && !next->row->after_gap && next->names == 0 &&
          next->numbers > 1 && !talus_pigs_is_heading(first)))) {
        return true; /* "Red: 5, 1, 0" */
    }
    /* An unknown name with its counts must be refused, not taken for a title. */
    return talus_pigs_is_slip(first, grid->rules) ||
           (line->numbers > 0 && next && !next->row->after_gap && next->numbers > 0 &&
            !talus_pigs_is_heading(first) && line->filled == next->filled &&
            (!strchr(first->text, ':') || talus_is_digit(*first->text)));
}

/* Sets the header and the first line of the table at or after `*at`; false if none. */
static bool begin_table(talus_pigs_table *table, const talus_pigs_table *grid, size_t *at)
{
    *table = *grid;
    for (const size_t start = *at; *at < grid->line_count; ++*at) {
        talus_pigs_line *line = &grid->lines[*at];
        const bool of_teams = heads_numbered_teams(grid, *at);
        table->across = !of_teams && is_label_header(grid, *at, true);
        /* Over a blank corner, even a team called Oinkers is a heading. */
        const bool has_corner = line->numbers == 0 && !*line->terms->text &&
                                line->filled > 1 && !line->is_prose &&
                                *at + 1 < grid->line_count &&
                                talus_pigs_is_label(line[1].terms) && line[1].numbers > 0;
        if (of_teams || has_corner || table->across || is_column_header(line, grid)) {
            table->header = line;
            ++*at;
            return true;
        }
        if (starts_body(grid, *at)) {
            table->header =
                *at > start && can_be_header(line - 1, grid) ? line - 1 : NULL;
            return true;
        }
    }
    return false;
}

static void read_title(talus_pigs_table *table, const talus_pigs_table *grid)
{
    const talus_pigs_line *top = table->header ? table->header : table->lines;
    if (table->header && top > grid->lines && !top->row->after_gap && is_wordy(top - 1) &&
        top[-1].filled > 1 && grid->sheet->separator != ' ') {
        table->banner = top - 1;
    }
    if (top > grid->lines && top[-1].filled == 1 && is_wordy(top - 1) &&
        !top[-1].row->is_comment && grid->title.kind != TERM_TOTAL &&
        grid->title.kind != TERM_GUESS) {
        table->title = *talus_pigs_first(top - 1);
        table->in_percent =
            table->title.kind == TERM_SHARE &&
            (strchr(table->title.text, '%') || strstr(table->title.text, "ercent"));
    }
}

/* Leaves out the footnotes, and the title of whatever comes next. */
static void trim_foot(talus_pigs_table *table, bool is_last)
{
    for (size_t at = table->line_count; at-- > 0;) {
        const talus_pigs_line *line = &table->lines[at];
        const talus_pigs_term *first = talus_pigs_first(line);
        if (!is_wordy(line) || talus_pigs_is_slip(first, table->rules)) {
            return;
        }
        if (line->row->after_gap || strchr(first->text, ':') ||
            (!is_last && line->filled == 1)) {
            table->line_count = at;
        }
    }
}

/* A year or a class's number above the real table. */
static bool is_preamble(const talus_pigs_table *table)
{
    bool has_names = table->header != NULL;
    for (size_t i = 0; i < table->line_count; i++) {
        has_names = has_names || table->lines[i].names > 0;
    }
    return !has_names && table->line_count <= LONGEST_PREAMBLE;
}

static talus_status add_stacked(talus_pigs_tables *list, talus_arena *arena,
                                const talus_pigs_table *grid, talus_ctx *ctx)
{
    talus_pigs_table table;
    for (size_t at = 0; begin_table(&table, grid, &at);) {
        table.lines = &grid->lines[at];
        table.line_count = 0;
        for (; at < grid->line_count; at++, table.line_count++) {
            if ((table.header || table.line_count > 0) && ends_table(&table, grid, at)) {
                break;
            }
        }
        const bool is_last = at == grid->line_count;
        trim_foot(&table, is_last);
        if (table.line_count == 0 || (!is_last && is_preamble(&table))) {
            continue;
        }
        if (list->count == MOST_TABLES) {
            return talus_fail(ctx, TALUS_ERR_LIMIT, "a file may hold at most %s tables",
                              talus_count_format(MOST_TABLES).text);
        }
        read_title(&table, grid);
        talus_pigs_grid_align(&table, arena);
        list->tables[list->count++] = table;
    }
    return arena->failed ? talus_fail_memory(ctx, "the tally") : TALUS_OK;
}

/* What a column holds together with all those to its right. */
typedef struct {
    size_t filled;
    size_t names;
    size_t numbers;
    size_t dice;
    bool begins_chart; /* by its own heading, as in "Position, Count, Score, Count" */
} column_sums;

static void sum_columns(column_sums *sums, size_t width, const talus_pigs_table *grid)
{
    for (const talus_pigs_line *line = grid->lines; line < grid->lines + grid->line_count;
         line++) {
        bool after_count = false;
        for (size_t column = 0; column < line->count; column++) {
            const talus_pigs_term *term = &line->terms[column];
            const talus_pigs_term_kind next = talus_pigs_at(line, column + 1)->kind;
            sums[column].begins_chart |=
                (after_count &&
                 (term->kind == TERM_POSITION || term->kind == TERM_SCORE) &&
                 next == TERM_COUNT) ||
                (column > 1 && talus_pigs_is_name(term) && next == TERM_NUMBER &&
                 term[1].column == term->column);
            after_count = after_count || term->kind == TERM_COUNT;
            sums[column].filled += term->kind != TERM_EMPTY;
            sums[column].names += talus_pigs_is_name(term);
            sums[column].numbers += term->kind == TERM_NUMBER;
            sums[column].dice += term->kind == TERM_DIE;
        }
    }
    for (size_t column = width; column-- > 0;) {
        sums[column].filled += sums[column + 1].filled;
        sums[column].names += sums[column + 1].names;
        sums[column].numbers += sums[column + 1].numbers;
        sums[column].dice += sums[column + 1].dice;
    }
}

/* An empty column parts two tables if each side has labels of its own. */
static bool parts_tables(const column_sums *start, const column_sums *here)
{
    return here->filled == here[1].filled && start->names >= here->names + 3 &&
           here->names >= 3 && here->numbers > 0 && here->dice != 1;
}

static talus_status add_columns(talus_pigs_tables *list, talus_arena *arena,
                                const talus_pigs_table *sheet, size_t from, size_t to,
                                talus_ctx *ctx)
{
    talus_pigs_table part = *sheet;
    part.line_count = 0;
    part.first_column = from;
    size_t room = 0;
    for (size_t i = 0; i < sheet->line_count; i++) {
        room += sheet->lines[i].count > from;
    }
    part.lines = talus_arena_allocate(arena, room + 1, sizeof *part.lines);
    if (!part.lines) {
        return talus_fail_memory(ctx, "the tally");
    }
    for (size_t i = 0; i < sheet->line_count; i++) {
        talus_pigs_line line = sheet->lines[i];
        if (line.count > from) {
            line.terms += from;
            line.count = (unsigned)((line.count < to ? line.count : to) - from);
            talus_pigs_line_survey(&line, sheet->sheet);
            part.lines[part.line_count] = line;
            part.line_count += line.filled > 0;
        }
    }
    return add_stacked(list, arena, &part, ctx);
}

talus_status talus_pigs_grid_find_tables(talus_pigs_tables *list, talus_arena *arena,
                                         const talus_pigs_table *sheet, talus_ctx *ctx)
{
    const size_t width = talus_pigs_table_width(sheet);
    column_sums *sums = talus_arena_allocate(arena, width + 1, sizeof *sums);
    if (!sums) {
        return talus_fail_memory(ctx, "the tally");
    }
    sum_columns(sums, width, sheet);
    size_t start = 0;
    size_t parts = 1;
    for (size_t column = 1; column < width && parts < MOST_SIDE_BY_SIDE; column++) {
        if (column > start &&
            (sums[column].begins_chart || parts_tables(&sums[start], &sums[column]))) {
            TALUS_TRY(add_columns(list, arena, sheet, start, column, ctx));
            start = column + !sums[column].begins_chart;
            parts++;
        }
    }
    return start == 0 ? add_stacked(list, arena, sheet, ctx)
                      : add_columns(list, arena, sheet, start, width, ctx);
}
