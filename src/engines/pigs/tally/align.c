/* Lining up the columns of a table whose cells are parted only by spaces. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "engines/pigs/tally/grid.h"

#define MOST_WORDS_IN_A_NAME 6
#define LONGEST_HEADING 80

static double start_of(const talus_pigs_line *line, size_t column)
{
    return line->row->cells[line->terms[column].column].start;
}

/* How far apart two terms lie on the page; 0 or less if one is under the other. */
static double distance(const talus_pigs_line *a, size_t in_a, const talus_pigs_line *b,
                       size_t in_b)
{
    const double apart = start_of(a, in_a) - start_of(b, in_b);
    return fmax(apart - (double)talus_text_width(b->terms[in_b].text),
                -apart - (double)talus_text_width(a->terms[in_a].text));
}

static bool is_padded(const talus_pigs_line *line)
{
    bool padded = line->row->cells[0].start > 0;
    for (size_t column = 1; column < line->row->cell_count; column++) {
        padded = padded || !talus_pigs_follows_closely(line->row, column);
    }
    return padded;
}

/* Spreads a short line over the columns of `model`: by eye if it is padded. */
static void spread(talus_pigs_line *line, talus_arena *arena,
                   const talus_pigs_line *model, bool to_right)
{
    talus_pigs_term *terms = talus_arena_allocate(arena, model->count, sizeof *terms);
    if (!terms) {
        return;
    }
    for (size_t column = 0; column < model->count; column++) {
        terms[column] = *talus_pigs_at(NULL, 0);
    }
    const bool by_eye = is_padded(line) && is_padded(model);
    size_t column = !by_eye && to_right ? model->count - line->count : 0;
    for (size_t i = 0; i < line->count; i++) {
        while (by_eye && column + line->count - i < model->count &&
               (model->terms[column].kind == TERM_EMPTY
                    ? line->terms[i].kind == TERM_NUMBER &&
                          start_of(line, i) + (double)strlen(line->terms[i].text) >=
                              start_of(model, column + 1)
                    : distance(line, i, model, column + 1) <
                          distance(line, i, model, column))) {
            column++;
        }
        terms[column++] = line->terms[i];
    }
    line->terms = terms;
    line->count = model->count;
}

/* The terms too many on a long line are taken to be part of the name that starts it. */
static void squeeze(talus_pigs_line *line, const talus_sheet *sheet, talus_arena *arena,
                    size_t width)
{
    talus_pigs_term name = line->terms[0];
    const size_t extra = line->count - width;
    if (name.kind == TERM_NUMBER || talus_pigs_is_label(&name) ||
        extra >= MOST_WORDS_IN_A_NAME) {
        return;
    }
    for (size_t i = 1; i <= extra; i++) {
        name.text = talus_arena_printf(arena, "%s %s", name.text, line->terms[i].text);
    }
    line->terms += extra;
    line->count = (unsigned)width;
    line->terms[0] = name;
    talus_pigs_line_survey(line, sheet);
}

/* Gives the header an empty cell above the names of the rows. */
static void add_corner(talus_pigs_line *header, talus_arena *arena)
{
    talus_pigs_term *terms =
        talus_arena_allocate(arena, header->count + 1, sizeof *terms);
    if (terms) {
        terms[0] = *talus_pigs_at(NULL, 0);
        memcpy(terms + 1, header->terms, header->count++ * sizeof *terms);
        header->terms = terms;
    }
}

/* Makes one heading of words a single space apart, as in "Red %", if that fits `width`.
 */
static void join_headings(const talus_pigs_table *table, talus_arena *arena, size_t width)
{
    talus_pigs_line *header = table->header;
    talus_pigs_term *terms = talus_arena_allocate(arena, header->count, sizeof *terms);
    size_t count = 0;
    for (size_t i = 0; terms && i < header->count; i++) {
        const talus_pigs_term *word = &header->terms[i];
        if (count == 0 || !talus_pigs_follows_closely(header->row, word->column) ||
            strlen(terms[count - 1].text) > LONGEST_HEADING) {
            terms[count++] = *word;
            continue;
        }
        talus_pigs_term *last = &terms[count - 1];
        last->text = talus_arena_printf(arena, "%s %s", last->text, word->text);
        last->kind = (uint8_t)talus_pigs_heading(table->rules, last->text);
    }
    if (count == width) {
        header->terms = terms;
        header->count = (unsigned)count;
        talus_pigs_line_survey(header, table->sheet);
    }
}

/* The line whose terms are the columns: the header, or else the fullest of the first few.
 */
static const talus_pigs_line *choose_model(const talus_pigs_table *table)
{
    const talus_pigs_line *model = table->across ? table->header : &table->lines[0];
    for (size_t i = 1; !table->across && i < table->line_count && i < 50; i++) {
        const talus_pigs_line *line = &table->lines[i];
        if (line->count > model->count &&
            (line->labels > 0 || table->lines->labels == 0) && !line->is_prose) {
            model = line;
        }
    }
    const bool header_leads =
        table->header && talus_pigs_is_heading(table->header->terms) &&
        talus_pigs_first(model)->kind == TERM_WORD && table->header->count < model->count;
    return header_leads ? table->header : model;
}

void talus_pigs_grid_align(talus_pigs_table *table, talus_arena *arena)
{
    if (table->sheet->separator != ' ' ||
        (!table->header && table->lines->labels == 0 && !is_padded(table->lines))) {
        return;
    }
    const talus_pigs_term *corner = talus_pigs_at(table->header, 0);
    if (table->across && table->header &&
        (talus_pigs_is_label(corner) || corner->kind == TERM_NUMBER ||
         talus_pigs_is_slip(corner, table->rules))) {
        add_corner(table->header, arena);
    }
    const talus_pigs_line *model = choose_model(table);
    if (model->count * table->line_count > TALUS_TABLES_MAX_CELLS) {
        return;
    }
    if (table->header && table->header->count > model->count &&
        is_padded(table->header)) {
        join_headings(table, arena, model->count);
    }
    if (table->header && table->header->count < model->count) {
        spread(table->header, arena, model, corner->kind == TERM_WORD);
    }
    for (talus_pigs_line *line = table->lines; line < table->lines + table->line_count;
         line++) {
        if (line->is_prose) {
            continue;
        }
        if (line->count < model->count) {
            spread(line, arena, model, table->across && line->numbers == line->count);
        } else if (line->count > model->count) {
            squeeze(line, table->sheet, arena, model->count);
        }
    }
}
