/* A log with several scores on a line, such as a line for each turn: "Red: 5, 1, 20, 0".
 */
#include <string.h>

#include "base/text.h"
#include "engines/pigs/tally/grid.h"

#define DIGITS "0123456789"
#define LEAST_LABELS 4 /* in order, before they are taken for those of a chart */

/* The part of a line that may be scores. */
typedef struct {
    const talus_line *line;
    talus_term *terms;
    size_t count;
} run;

static bool is_score(const talus_term *term)
{
    return term->outcome != TALUS_TERM_NONE &&
           (term->kind == TALUS_TERM_NUMBER || term->kind == TALUS_TERM_OUTCOME);
}

static bool is_blank_or_hold(const talus_term *term)
{
    return term->kind == TALUS_TERM_EMPTY ||
           talus_text_equal_folded(term->text, "hold") ||
           talus_text_equal_folded(term->text, "stop") ||
           talus_text_equal_folded(term->text, "bank");
}

/* Whether the line tells that the sheet holds a chart, or columns of different things. */
static bool rules_out_runs(const talus_line *line)
{
    const bool is_header = line->numbers == 0 && line->filled > 1;
    for (const talus_term *term = line->terms; term < line->terms + line->count; term++) {
        /* The "1:" of "Turn 1:" is no code. */
        const bool is_position = talus_term_is_name(term) &&
                                 term->kind != TALUS_TERM_OUTCOME &&
                                 !strchr(DIGITS, term->text[0]);
        const bool is_column =
            talus_term_is_heading(term) && term->kind != TALUS_TERM_INDEX &&
            term->kind != TALUS_TERM_TEAM && !talus_term_may_be_team(term);
        if (is_position || (is_header && is_column)) {
            return true;
        }
    }
    return talus_line_first(line)->kind == TALUS_TERM_OUTCOME && line->filled > 1;
}

/* Leaves out the words that begin a line; in "Red: 5" they share a cell with a score. */
static void trim_name(run *found, const talus_grid *grid)
{
    for (; found->count > 0; found->terms++, found->count--) {
        talus_term *term = found->terms;
        const char *colon = strrchr(term->text, ':');
        const talus_term rest = talus_term_read(grid->rules, grid->sheet,
                                                colon ? colon + strspn(colon, ": ") : "");
        if (is_score(&rest) && !strchr(DIGITS, term->text[0])) {
            const uint16_t column = term->column;
            *term = rest;
            term->column = column;
        }
        if (term->kind == TALUS_TERM_NUMBER || is_score(term) ||
            talus_term_is_slip(term, grid->rules)) {
            return;
        }
    }
}

/* Copies the terms of each line but its name; returns how many lines have any. */
static size_t list_runs(run *runs, talus_term *room, const talus_grid *grid)
{
    size_t count = 0;
    for (const talus_line *line = grid->lines; line < grid->lines + grid->line_count;
         line++) {
        const bool is_title = grid->sheet->separator == ' ' && line->filled == 2 &&
                              line->terms[0].kind == TALUS_TERM_INDEX; /* "Game 1" */
        if (is_title || line->row->is_comment) {
            continue;
        }
        run found = {line, room, 0};
        for (size_t i = 0; i < line->count; i++) {
            room[found.count] = line->terms[i];
            found.count += !is_blank_or_hold(&line->terms[i]);
        }
        room += found.count;
        trim_name(&found, grid);
        if (found.count > 0 &&
            (!talus_line_is_prose(line, grid) || is_score(found.terms))) {
            runs[count++] = found;
        }
    }
    return count;
}

static double number_of(const talus_term *term)
{
    return term->kind == TALUS_TERM_NUMBER ? term->number : 0;
}

/* Leaves out a first column that numbers the lines, by its heading or as 1, 2, 3... */
static void trim_numbering(run *runs, size_t count, const talus_grid *grid)
{
    const talus_line *above = runs->line > grid->lines ? runs->line - 1 : NULL;
    const size_t column = runs->terms->column;
    const talus_term_kind heading = talus_line_term(above, column)->kind;
    const bool is_headed = above && above->filled > 1 && above->numbers == 0 &&
                           (heading == TALUS_TERM_INDEX || heading == TALUS_TERM_TEAM);
    size_t serial = 0;
    while (serial < count && number_of(runs[serial].terms) == (double)serial + 1) {
        serial++;
    }
    for (size_t i = 0; i < count && (is_headed || (serial == count && count > 1)); i++) {
        const bool is_numbered = !is_headed || runs[i].terms->column == column;
        runs[i].terms += is_numbered;
        runs[i].count -= is_numbered;
    }
}

/* Whether the first line or the first column is in order, as a chart's labels are. */
static bool has_labels(const run *runs, size_t count)
{
    size_t across = 1;
    while (across < runs->count &&
           number_of(&runs->terms[across]) > number_of(&runs->terms[across - 1])) {
        across++;
    }
    size_t rises = 0;
    size_t falls = 0;
    for (size_t i = 1; i < count && runs[i].count > 0 && runs->count > 0; i++) {
        rises += number_of(runs[i].terms) > number_of(runs[i - 1].terms);
        falls += number_of(runs[i].terms) < number_of(runs[i - 1].terms);
    }
    const bool is_headed = count > 1 && across >= LEAST_LABELS && across == runs->count &&
                           runs[1].count <= across;
    return is_headed ||
           (count >= LEAST_LABELS && (rises + 1 == count || falls + 1 == count));
}

/* A slip or two is allowed, to be refused by its cell. Returns 0 if they are no scores.
 */
static size_t count_scores(const run *runs, size_t count, size_t dice)
{
    size_t terms = 0;
    size_t scores = 0;
    size_t long_runs = 0;
    size_t coded_rolls = 0;
    for (const run *at = runs; at < runs + count; at++) {
        size_t codes = 0;
        for (size_t i = 0; i < at->count; i++) {
            scores += is_score(&at->terms[i]);
            codes += i < dice && at->terms[i].face != TALUS_TERM_NONE;
        }
        terms += at->count;
        long_runs += at->count > 1 && is_score(&at->terms[1]);
        coded_rolls += codes == dice && at->count <= dice + 1;
    }
    return 5 * scores > 4 * terms && long_runs > 0 && coded_rolls < count ? terms : 0;
}

void talus_grid_unfold_scores(talus_grid *sheet, talus_arena *arena)
{
    size_t cells = 0;
    for (size_t i = 0; i < sheet->line_count; i++) {
        if (!talus_line_is_prose(&sheet->lines[i], sheet) &&
            rules_out_runs(&sheet->lines[i])) {
            return;
        }
        cells += sheet->lines[i].count;
    }
    if (sheet->rules->dice == 1 || cells == sheet->line_count) {
        return;
    }
    run *runs = talus_arena_allocate(arena, sheet->line_count, sizeof *runs);
    talus_term *room = talus_arena_allocate(arena, cells, sizeof *room);
    const size_t count = runs && room ? list_runs(runs, room, sheet) : 0;
    if (count == 0) {
        return;
    }
    trim_numbering(runs, count, sheet);
    const size_t scores =
        has_labels(runs, count) ? 0 : count_scores(runs, count, sheet->rules->dice);
    talus_line *lines =
        scores ? talus_arena_allocate(arena, scores, sizeof *lines) : NULL;
    if (!lines) {
        return;
    }
    sheet->lines = lines;
    sheet->line_count = scores;
    for (const run *at = runs; at < runs + count; at++) {
        for (size_t i = 0; i < at->count; i++, lines++) {
            *lines =
                (talus_line){.row = at->line->row, .terms = &at->terms[i], .count = 1};
            talus_line_survey(lines);
        }
    }
}
