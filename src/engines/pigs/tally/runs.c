/* A log with several scores on a line, such as a line for each turn: "Red: 5, 1, 20, 0".
 */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "engines/pigs/tally/grid.h"

#define DIGITS "0123456789"
#define LONGEST_NAME 80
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

static bool is_header(const talus_line *line)
{
    return line->numbers == 0 && line->filled > 1;
}

/* A column such as "Turn total". Among spaces, a heading does not tell which cells it
 * heads. */
static bool heads_aside(const talus_term *heading, const talus_grid *grid)
{
    return (heading->kind == TALUS_TERM_TOTAL || heading->kind == TALUS_TERM_ASIDE) &&
           !talus_term_may_be_team(heading) && grid->sheet->separator != ' ';
}

/* Whether the line belongs to a chart, or heads columns of different things. */
static bool rules_out_runs(const talus_line *line, const talus_grid *grid)
{
    for (const talus_term *term = line->terms; term < line->terms + line->count; term++) {
        /* The "1:" of "Turn 1:" is no code. */
        const bool is_position = talus_term_is_name(term) &&
                                 term->kind != TALUS_TERM_OUTCOME &&
                                 !strchr(DIGITS, term->text[0]);
        const bool is_column = talus_term_is_heading(term) &&
                               term->kind != TALUS_TERM_INDEX &&
                               term->kind != TALUS_TERM_TEAM &&
                               !talus_term_may_be_team(term) && !heads_aside(term, grid);
        if (is_position || (is_header(line) && is_column)) {
            return true;
        }
    }
    const talus_term *first = talus_line_first(line);
    return first->kind == TALUS_TERM_OUTCOME && line->filled > 1 &&
           (line->filled == 2 || grid->rules->outcomes[first->outcome].points > 0);
}

/* "Red: 5" or "Red 5" becomes the score, but not "Team 5", or "May 5" on its own. */
static void drop_name_in_cell(talus_term *term, const talus_line *line,
                              const talus_grid *grid)
{
    const char *last = strrchr(term->text, strchr(term->text, ':') ? ':' : ' ');
    if (!last || term->kind != TALUS_TERM_WORD || strchr(DIGITS, term->text[0])) {
        return;
    }
    talus_term score =
        talus_term_read(grid->rules, grid->sheet, last + strspn(last, ": "));
    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "%.*s", (int)(last - term->text), term->text);
    if (is_score(&score) &&
        (*last == ':' || (talus_term_heading(grid->rules, name) == TALUS_TERM_WORD &&
                          (line->filled > 1 || score.number == 0)))) {
        score.column = term->column;
        *term = score;
    }
}

/* Copies to `room` the terms of a line that follow its name. */
static run read_run(talus_term *room, const talus_line *line, const talus_line *header,
                    const talus_grid *grid)
{
    run found = {line, room, 0};
    for (size_t i = 0; i < line->count; i++) {
        talus_term term = line->terms[i];
        if (found.count == 0) {
            drop_name_in_cell(&term, line, grid);
        }
        const bool is_name = found.count == 0 && term.kind != TALUS_TERM_NUMBER &&
                             !is_score(&term) && !talus_term_is_slip(&term, grid->rules);
        if (!is_name && !is_blank_or_hold(&term) &&
            !heads_aside(talus_line_term(header, i), grid)) {
            room[found.count++] = term;
        }
    }
    return found;
}

/* Returns how many lines hold a run. */
static size_t list_runs(run *runs, talus_term *room, const talus_grid *grid)
{
    size_t count = 0;
    const talus_line *header = NULL;
    for (const talus_line *line = grid->lines; line < grid->lines + grid->line_count;
         line++) {
        const run found = read_run(room, line, header, grid);
        header = is_header(line) && found.count == 0 ? line : header;
        if (found.count == 0 || line->row->is_comment) {
            continue;
        }
        const bool is_title = /* "Game 1", or "May 6, 2019" */
            line->filled == 2 && found.count == 1 &&
            (line->terms[0].kind == TALUS_TERM_INDEX || (count == 0 && !is_score(room)));
        if (!is_title && (!talus_line_is_prose(line, grid) || is_score(room))) {
            runs[count++] = found;
            room += found.count;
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
    size_t distinct = 1;
    for (; across < runs->count &&
           number_of(&runs->terms[across]) >= number_of(&runs->terms[across - 1]);
         across++) {
        distinct += number_of(&runs->terms[across]) > number_of(&runs->terms[across - 1]);
    }
    size_t rises = 0;
    size_t falls = 0;
    bool is_even = true;
    for (size_t i = 1; i < count && runs[i].count > 0 && runs->count > 0; i++) {
        rises += number_of(runs[i].terms) > number_of(runs[i - 1].terms);
        is_even = is_even && runs[i].count == runs->count;
        falls += number_of(runs[i].terms) < number_of(runs[i - 1].terms);
    }
    /* A turn does not go on after a 0, but a chart begins with one. */
    const size_t fewest =
        is_even && runs->count > 0 && number_of(runs->terms) == 0 ? 2 : LEAST_LABELS;
    const bool is_headed = count > 1 && distinct >= LEAST_LABELS &&
                           across == runs->count && runs[1].count <= across;
    return is_headed || (count >= fewest && (rises + 1 == count || falls + 1 == count));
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

bool talus_grid_unfold_scores(talus_grid *grid, talus_arena *arena)
{
    size_t cells = 0;
    for (size_t i = 0; i < grid->line_count; i++) {
        if (!talus_line_is_prose(&grid->lines[i], grid) &&
            rules_out_runs(&grid->lines[i], grid)) {
            return false;
        }
        cells += grid->lines[i].count;
    }
    if (grid->rules->dice == 1 || cells == grid->line_count) {
        return false;
    }
    run *runs = talus_arena_allocate(arena, grid->line_count, sizeof *runs);
    talus_term *room = talus_arena_allocate(arena, cells, sizeof *room);
    const size_t count = runs && room ? list_runs(runs, room, grid) : 0;
    if (count == 0) {
        return false;
    }
    trim_numbering(runs, count, grid);
    const size_t scores =
        has_labels(runs, count) ? 0 : count_scores(runs, count, grid->rules->dice);
    talus_line *lines =
        scores ? talus_arena_allocate(arena, scores, sizeof *lines) : NULL;
    if (!lines) {
        return false;
    }
    grid->lines = lines;
    grid->line_count = scores;
    for (const run *at = runs; at < runs + count; at++) {
        for (size_t i = 0; i < at->count; i++, lines++) {
            *lines =
                (talus_line){.row = at->line->row, .terms = &at->terms[i], .count = 1};
            talus_line_survey(lines);
        }
    }
    return true;
}
