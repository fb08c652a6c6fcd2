#include "engines/pigs/tally/grid.h"

#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

#define MOST_WORDS_IN_A_NAME 6
#define PHRASE_SIZE 200
#define LONGEST_PROSE 2000 /* lines; longer text is refused before all of it is read */

static const talus_term empty_term = {
    .text = "", .face = TALUS_TERM_NONE, .outcome = TALUS_TERM_NONE};

const talus_term *talus_line_term(const talus_line *line, size_t column)
{
    return line && column < line->count ? &line->terms[column] : &empty_term;
}

const talus_term *talus_line_first(const talus_line *line)
{
    size_t column = 0;
    while (column < line->count && line->terms[column].kind == TALUS_TERM_EMPTY) {
        column++;
    }
    return talus_line_term(line, column);
}

void talus_line_survey(talus_line *line)
{
    *line = (talus_line){.row = line->row, .terms = line->terms, .count = line->count};
    for (const talus_term *term = line->terms; term < line->terms + line->count; term++) {
        line->filled += term->kind != TALUS_TERM_EMPTY;
        line->numbers += term->kind == TALUS_TERM_NUMBER;
        line->labels += talus_term_is_label(term);
        line->names += talus_term_is_name(term);
    }
}

bool talus_line_is_prose(const talus_line *line, const talus_grid *grid)
{
    const talus_term *first = talus_line_first(line);
    if ((line->row->is_comment && line->labels < 2 && line->numbers < 3) ||
        (line->filled == 1 && strncmp(first->text, "```", 3) == 0)) {
        return true;
    }
    if (grid->sheet->separator == ' ') {
        const size_t words = line->row->cell_count - line->numbers;
        return line->row->is_comment ||
               (line->labels == 0 && first->kind != TALUS_TERM_NUMBER &&
                (words >= line->numbers + 3 ||
                 (line->filled == 1 && strpbrk(first->text, ":0123456789") &&
                  words + line->numbers > 1)));
    }
    const char *space = strchr(first->text, ' ');
    return line->filled == 1 && line->labels + line->numbers == 0 &&
           (strchr(first->text, ':') || (space && strpbrk(space + 1, " 0123456789")));
}

size_t talus_grid_width(const talus_grid *grid)
{
    size_t width = grid->header ? grid->header->count : 0;
    for (size_t i = 0; i < grid->line_count; i++) {
        width = grid->lines[i].count > width ? grid->lines[i].count : width;
    }
    return width;
}

bool talus_row_follows_closely(const talus_table_row *row, size_t column)
{
    const talus_cell *before = &row->cells[column - 1];
    return column < row->cell_count &&
           row->cells[column].start == before->start + talus_text_width(before->text) + 1;
}

/* Words join to make a label, or the heading of a die, but "s n" and "pig1 5" do not. */
static bool is_phrase(const talus_term *term, const talus_term *first)
{
    if (talus_term_is_label(term)) {
        return strlen(term->text) > 3;
    }
    const char *space = strchr(term->text, ' ');
    return term->kind == TALUS_TERM_DIE && first->kind == TALUS_TERM_DIE &&
           !strpbrk(first->text, "0123456789") && strlen(space) == 2;
}

/* The longest name that begins at `*column`, which is moved past it. */
static talus_term read_phrase(size_t *column, talus_arena *arena, const talus_grid *grid,
                              const talus_table_row *row)
{
    const talus_term first =
        talus_term_read(grid->rules, grid->sheet, row->cells[*column].text);
    talus_term best = first;
    const size_t start = (*column)++;
    char phrase[PHRASE_SIZE];
    size_t length = (size_t)snprintf(phrase, sizeof phrase, "%s", first.text);
    for (size_t next = start + 1;
         next < start + MOST_WORDS_IN_A_NAME && length < sizeof phrase &&
         talus_row_follows_closely(row, next);
         next++) {
        const char *word = row->cells[next].text;
        if (first.kind == TALUS_TERM_NUMBER && next == start + 1 &&
            !strchr("pP+", *word)) {
            break;
        }
        length += (size_t)snprintf(phrase + length, sizeof phrase - length, " %s", word);
        const talus_term term = talus_term_read(grid->rules, grid->sheet, phrase);
        const bool adds_letters =
            word[strspn(word, "-|/+&")] && first.text[strspn(first.text, "-|/")];
        if (adds_letters && is_phrase(&term, &first)) {
            best = term;
            best.text = talus_arena_text(arena, phrase);
            *column = next + 1;
        }
    }
    best.column = (uint16_t)start;
    return best;
}

/* As in "Belly Flop", "Red Team", "Team 3" or "Class total". */
static bool continues(const talus_term *last, const talus_term *next,
                      const talus_table_row *row)
{
    if (!talus_row_follows_closely(row, next->column) ||
        strlen(last->text) > PHRASE_SIZE || talus_term_is_name(next)) {
        return false;
    }
    if (last->kind == TALUS_TERM_TEAM) {
        return !talus_term_is_heading(next) && strlen(next->text) <= 2;
    }
    return last->kind == TALUS_TERM_WORD &&
           (next->kind == TALUS_TERM_WORD || next->kind == TALUS_TERM_TEAM ||
            (next->kind == TALUS_TERM_TOTAL && last->column == 0));
}

/* "(29.8%)" */
static bool is_bracketed_share(const char *text)
{
    const size_t length = *text == '(' ? 1 + strspn(text + 1, TALUS_DIGITS "., ") : 0;
    return length > 1 && strcmp(text + length, "%)") == 0;
}

/* A number with a percentage after it is a count, and so no score or code. */
static void mark_as_count(talus_term *term)
{
    term->has_share = true;
    term->face = term->outcome = TALUS_TERM_NONE;
}

static void read_words(talus_line *line, talus_arena *arena, const talus_grid *grid)
{
    const talus_table_row *row = line->row;
    const bool has_bullet = row->cell_count > 1 && strcmp(row->cells[0].text, "-") == 0 &&
                            talus_row_follows_closely(row, 1) &&
                            talus_is_letter(row->cells[1].text[0]);
    for (size_t column = has_bullet; column < row->cell_count;) {
        const talus_term term = read_phrase(&column, arena, grid, line->row);
        talus_term *last = line->count > 0 ? &line->terms[line->count - 1] : NULL;
        if (last && continues(last, &term, line->row)) {
            last->text = talus_arena_printf(arena, "%s %s", last->text, term.text);
            last->kind = (uint8_t)talus_term_heading(grid->rules, last->text);
        } else if (last && talus_term_is_marks(last) && talus_term_is_marks(&term) &&
                   talus_row_follows_closely(line->row, term.column)) {
            last->number += term.number;
        } else if (last && last->kind == TALUS_TERM_NUMBER &&
                   is_bracketed_share(term.text)) {
            mark_as_count(last);
        } else {
            line->terms[line->count++] = term;
        }
    }
}

/* "31 (29.8%)" is read as 31. */
static talus_term read_cell(const char *text, talus_arena *arena, const talus_grid *grid)
{
    const char *bracket = strchr(text, '(');
    if (bracket && bracket > text && is_bracketed_share(bracket)) {
        const int length = (int)(bracket - text) - (bracket[-1] == ' ');
        talus_term count = talus_term_read(
            grid->rules, grid->sheet, talus_arena_printf(arena, "%.*s", length, text));
        if (count.kind == TALUS_TERM_NUMBER) {
            mark_as_count(&count);
            return count;
        }
    }
    return talus_term_read(grid->rules, grid->sheet, text);
}

static void read_cells(talus_line *line, talus_arena *arena, const talus_grid *grid)
{
    for (; line->count < line->row->cell_count; line->count++) {
        talus_term *term = &line->terms[line->count];
        *term = read_cell(line->row->cells[line->count].text, arena, grid);
        term->column = (uint16_t)line->count;
    }
}

static bool is_strokes(const talus_term *term)
{
    return term->kind == TALUS_TERM_WORD && !term->text[strspn(term->text, "Il ")];
}

/* One cross alone may be the name of a face, unless the sheet has boxes to mark.
 * Letters that look like strokes also need boxes, or "II" would count where it is a
 * title. */
static bool is_crosses(const talus_term *term, bool has_boxes)
{
    return (term->kind == TALUS_TERM_WORD ||
            (has_boxes && term->kind == TALUS_TERM_FACE)) &&
           (!term->text[strspn(term->text, "xX ")] || (has_boxes && is_strokes(term)));
}

/* Crosses in boxes are counts, but not the heading in "x, f" or the team in "X, 30". */
static void count_crosses(talus_line *line, bool *has_boxes)
{
    talus_term *end = line->terms + line->count;
    bool has_numbers = false;
    *has_boxes = *has_boxes || (line->count > 1 && talus_term_is_name(line->terms) &&
                                is_strokes(&line->terms[1]));
    for (const talus_term *term = line->terms + 1; term < end; term++) {
        if (term->kind > TALUS_TERM_NUMBER && !is_crosses(term, *has_boxes)) {
            return;
        }
        has_numbers = has_numbers || term->kind == TALUS_TERM_NUMBER;
    }
    for (talus_term *term = line->terms + has_numbers; term < end; term++) {
        if (is_crosses(term, *has_boxes)) {
            *has_boxes = true;
            term->kind = TALUS_TERM_NUMBER;
            term->face = term->outcome = TALUS_TERM_NONE;
            term->number = 0;
            for (const char *at = term->text; *at; at++) {
                term->number += *at != ' ';
            }
        }
    }
}

/* A textbook's "x" heads the outcomes when only words follow it: "x, f" or "x, P(x)". */
static void read_variable(talus_line *line)
{
    if (line->filled > 1 && line->numbers == 0 && line->labels <= 1 && line->names == 0 &&
        talus_text_equal_folded(line->terms[0].text, "x")) {
        line->terms[0].kind = TALUS_TERM_POSITION;
        line->terms[0].face = line->terms[0].outcome = TALUS_TERM_NONE;
        talus_line_survey(line);
    }
}

talus_status talus_grid_read(talus_grid *grid, talus_arena *arena,
                             const talus_pigs_rules *rules, const talus_sheet *sheet,
                             talus_ctx *ctx)
{
    *grid = (talus_grid){
        .rules = rules,
        .sheet = sheet,
        .lines = talus_arena_allocate(arena, sheet->row_count, sizeof *grid->lines),
        .is_total = talus_term_heading(rules, sheet->name) == TALUS_TERM_TOTAL,
        .is_final = talus_term_names_final_scores(sheet->name),
    };
    talus_status status = TALUS_OK;
    bool has_data = false;
    bool has_boxes = false;
    for (; grid->line_count < sheet->row_count && status == TALUS_OK;
         grid->line_count++) {
        const talus_table_row *row = &sheet->rows[grid->line_count];
        talus_term *terms = talus_arena_allocate(arena, row->cell_count, sizeof *terms);
        if (!grid->lines || !terms) {
            return talus_fail_memory(ctx, "the tally");
        }
        talus_line *line = &grid->lines[grid->line_count];
        *line = (talus_line){.row = row, .terms = terms};
        if (sheet->separator == ' ') {
            read_words(line, arena, grid);
        } else {
            read_cells(line, arena, grid);
            count_crosses(line, &has_boxes);
        }
        talus_line_survey(line);
        read_variable(line);
        has_boxes = has_boxes || line->names > rules->dice + 2;
        has_data = has_data || line->names + line->numbers > 0 ||
                   3 * line->labels >= line->filled;
        status = has_data || grid->line_count < LONGEST_PROSE
                     ? talus_poll(ctx)
                     : talus_fail(ctx, TALUS_ERR_INPUT,
                                  "there are no rolls or counts before %s",
                                  talus_table_locate(sheet, row, 0).text);
    }
    return status;
}
