#include "engines/pigs/tally/grid.h"

#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

#define MOST_WORDS_IN_A_NAME 6
#define RECENT_TERMS 256
#define PHRASE_SIZE 200
#define SHORTEST_RUN 20    /* letters in one word, for each to be a roll */
#define LONGEST_PROSE 2000 /* lines; longer text is refused before all of it is read */

static const talus_pigs_term empty_term = {
    .text = "", .face = TERM_NONE, .outcome = TERM_NONE};

const talus_pigs_term *talus_pigs_at(const talus_pigs_line *line, size_t column)
{
    return line && column < line->count ? &line->terms[column] : &empty_term;
}

const talus_pigs_term *talus_pigs_first(const talus_pigs_line *line)
{
    size_t column = 0;
    while (column < line->count && line->terms[column].kind == TERM_EMPTY) {
        column++;
    }
    return talus_pigs_at(line, column);
}

size_t talus_pigs_name_column(const talus_pigs_line *line, size_t column)
{
    const talus_pigs_term *first = talus_pigs_first(line);
    return !*talus_pigs_at(line, column)->text && talus_pigs_is_heading(first)
               ? (size_t)(first - line->terms)
               : column;
}

static bool is_prose(const talus_pigs_line *line, const talus_sheet *sheet)
{
    const talus_pigs_term *first = talus_pigs_first(line);
    const char *space = strchr(first->text, ' ');
    if ((line->row->is_comment &&
         (sheet->separator == ' ' || (line->labels < 2 && line->numbers < 3))) ||
        (line->filled == 1 && strncmp(first->text, "```", 3) == 0)) {
        return true;
    }
    if (sheet->separator == ' ') {
        return (line->filled == 2 && first->kind == TERM_INDEX && line->numbers == 1) ||
               (line->labels == 0 && first->kind != TERM_NUMBER &&
                (line->row->cell_count >= 2 * line->numbers + 3 ||
                 (line->filled == 1 && strpbrk(first->text, ":0123456789") &&
                  line->row->cell_count > 1)));
    }
    return line->filled == 1 && line->labels + line->numbers == 0 &&
           (strchr(first->text, ':') || (space && strpbrk(space + 1, " 0123456789")));
}

void talus_pigs_line_survey(talus_pigs_line *line, const talus_sheet *sheet)
{
    *line = (talus_pigs_line){line->row, line->terms, .count = line->count};
    for (const talus_pigs_term *term = line->terms; term < line->terms + line->count;
         term++) {
        line->filled += term->kind != TERM_EMPTY;
        line->numbers += term->kind == TERM_NUMBER;
        line->labels += talus_pigs_is_label(term);
        line->names += talus_pigs_is_name(term);
    }
    const talus_pigs_term *first = talus_pigs_first(line);
    line->is_prose = is_prose(line, sheet);
    line->is_aside =
        line->is_prose ||
        (line->labels == 0 && (line->numbers > 0 || line->filled == 1) &&
         (first->kind == TERM_TOTAL ||
          (first->kind >= TERM_WORD &&
           talus_pigs_is_among(
               first->text,
               " average avg mean median mode best highest lowest maximum minimum "))));
}

size_t talus_pigs_table_width(const talus_pigs_table *grid)
{
    size_t width = grid->header ? grid->header->count : 0;
    for (size_t i = 0; i < grid->line_count; i++) {
        width = grid->lines[i].count > width ? grid->lines[i].count : width;
    }
    return width;
}

bool talus_pigs_follows_closely(const talus_table_row *row, size_t column)
{
    const talus_cell *before = &row->cells[column - 1];
    return column < row->cell_count &&
           row->cells[column].start == before->start + talus_text_width(before->text) + 1;
}

/* Words join to make a label, or the heading of a die, but "s n" and "pig1 5" do not. */
static bool is_phrase(const talus_pigs_term *term, const talus_pigs_term *first,
                      bool is_inner)
{
    return talus_pigs_is_label(term)
               ? strlen(term->text) > 3
               : ((term->kind == TERM_DIE && first->kind == TERM_DIE) ||
                  (is_inner && first->kind == TERM_INDEX &&
                   talus_is_digit(strchr(term->text, ' ')[1]))) &&
                     !strpbrk(first->text, TALUS_DIGITS) &&
                     strlen(strchr(term->text, ' ')) == 2;
}

/* The longest name that begins at `*column`, which is moved past it. */
static talus_pigs_term read_phrase(size_t *column, talus_arena *arena,
                                   const talus_pigs_lexicon *lexicon,
                                   const talus_table_row *row)
{
    const talus_pigs_term first = talus_pigs_term_read(lexicon, row->cells[*column].text);
    talus_pigs_term best = first;
    const size_t start = (*column)++;
    char phrase[PHRASE_SIZE];
    size_t length = (size_t)snprintf(phrase, sizeof phrase, "%s", first.text);
    for (size_t next = start + 1;
         next < start + MOST_WORDS_IN_A_NAME && length < sizeof phrase &&
         talus_pigs_follows_closely(row, next);
         next++) {
        const char *word = row->cells[next].text;
        if (first.kind == TERM_NUMBER && next == start + 1 && !strchr("pP+", *word)) {
            break;
        }
        length += (size_t)snprintf(phrase + length, sizeof phrase - length, " %s", word);
        const talus_pigs_term term = talus_pigs_term_read(lexicon, phrase);
        const bool adds_letters =
            word[strspn(word, "-|/+&")] && first.text[strspn(first.text, "-|/")];
        if (adds_letters && is_phrase(&term, &first, start > 0)) {
            best = term;
            best.text = talus_arena_text(arena, phrase);
            *column = next + 1;
        }
    }
    best.column = (uint16_t)start;
    return best;
}

/* As in "Belly Flop", "Red Team", "Team 3" or "Class total". */
static bool continues(const talus_pigs_term *last, const talus_pigs_term *next,
                      const talus_table_row *row)
{
    if (!talus_pigs_follows_closely(row, next->column) ||
        strlen(last->text) > PHRASE_SIZE || talus_pigs_is_name(next)) {
        return false;
    }
    if (last->kind == TERM_TEAM || talus_pigs_is_among(last->text, " period room ")) {
        return !talus_pigs_is_heading(next) && strlen(next->text) <= 2;
    }
    return last->kind == TERM_WORD &&
           (next->kind == TERM_WORD || next->kind == TERM_TEAM ||
            (next->kind == TERM_TOTAL && last->column == 0));
}

static void add_term(talus_pigs_line *line, talus_pigs_term term, size_t column)
{
    term.column = (uint16_t)column;
    line->terms[line->count++] = term;
}

/* "31 (29.8%)" and "29.8% (31)" are both the count 31, and so no score or code. */
static talus_pigs_term read_cell(const char *text, talus_arena *arena,
                                 const talus_pigs_lexicon *lexicon)
{
    const char *bracket = strchr(text, '(');
    const char *percent = strchr(text, '%');
    if (bracket && percent && talus_is_digit(*text) && talus_is_digit(bracket[1])) {
        const char *start = percent < bracket ? bracket + 1 : text;
        const int length = (int)strspn(start, TALUS_DIGITS ",.");
        talus_pigs_term count = talus_pigs_term_read(
            lexicon, talus_arena_printf(arena, "%.*s", length, start));
        count.face = count.outcome = TERM_NONE;
        return count;
    }
    return talus_pigs_term_read(lexicon, text);
}

/* Adds "Dot: 30" or "Red = 5" as two terms, the first a whole cell; false if it is not
 * such. */
static bool add_named_number(talus_pigs_line *line, const char *text, size_t column,
                             talus_arena *arena, const talus_pigs_lexicon *lexicon)
{
    const char *mark = strrchr(text, strchr(text, ':') ? ':' : '=');
    if (!mark || mark == text || (talus_is_digit(mark[-1]) && talus_is_digit(mark[1]))) {
        return false;
    }
    talus_pigs_lexicon of_cells = *lexicon;
    of_cells.sheet = &(talus_sheet){.separator = ','};
    const talus_pigs_term number = read_cell(talus_skip_spaces(mark + 1), arena, lexicon);
    const int length = (int)(mark - text) - (mark[-1] == ' ');
    const talus_pigs_term name =
        talus_pigs_term_read(&of_cells, talus_arena_printf(arena, "%.*s", length, text));
    if (number.kind != TERM_NUMBER ||
        (talus_pigs_is_heading(&name) && !talus_pigs_names_total(&name)) || length > 60) {
        return false;
    }
    add_term(line, name, column);
    add_term(line, number,
             line->row->cell_count > 1 && lexicon->sheet->separator == ' '
                 ? line->row->cell_count - 1
                 : column);
    return true;
}

/* A long word of few different letters, as "brrcbcrb...", is a log of them. */
static bool is_run(const talus_table_row *row, const talus_pigs_lexicon *lexicon)
{
    const char *text = row->cells[0].text;
    bool is_seen[UINT8_MAX + 1] = {0};
    size_t kinds = 0;
    size_t length = 0;
    for (; talus_is_letter(text[length]) || talus_is_digit(text[length]); length++) {
        kinds += !is_seen[(unsigned char)text[length]];
        is_seen[(unsigned char)text[length]] = true;
    }
    return row->cell_count == 1 && !text[length] && length >= SHORTEST_RUN &&
           length <= TALUS_TABLES_MAX_COLUMNS && kinds > 1 &&
           kinds <= lexicon->rules->face_count;
}

static void read_words(talus_pigs_line *line, talus_arena *arena,
                       const talus_pigs_lexicon *lexicon)
{
    const talus_table_row *row = line->row;
    const bool has_bullet = row->cell_count > 1 && strchr("-*", row->cells[0].text[0]) &&
                            !row->cells[0].text[1] &&
                            talus_pigs_follows_closely(row, 1) &&
                            talus_is_letter(row->cells[1].text[0]);
    char whole[PHRASE_SIZE] = "";
    size_t length = 0;
    for (size_t i = has_bullet; i < row->cell_count && length < sizeof whole; i++) {
        length += (size_t)snprintf(whole + length, sizeof whole - length, " %s",
                                   row->cells[i].text);
    }
    if (length < sizeof whole && !row->is_comment && strpbrk(whole, ":=") &&
        add_named_number(line, talus_arena_text(arena, whole + 1), has_bullet, arena,
                         lexicon)) {
        return;
    }
    for (size_t column = has_bullet; column < row->cell_count;) {
        talus_pigs_term term = read_phrase(&column, arena, lexicon, line->row);
        talus_pigs_term *last = line->count > 0 ? &line->terms[line->count - 1] : NULL;
        const bool is_bracketed = last && last->kind == TERM_NUMBER &&
                                  *term.text == '(' && talus_is_digit(term.text[1]);
        /* The "1:" of "Turn 1: 5 1 0" is no code. */
        const bool ends_name = line->count == 1 && strchr(term.text, ':') &&
                               !talus_pigs_is_label(last) && !talus_is_letter(*term.text);
        if (last && (ends_name || continues(last, &term, line->row))) {
            last->text = talus_arena_printf(arena, "%s %s", last->text, term.text);
            last->kind = (uint8_t)talus_pigs_heading(lexicon->rules, last->text);
        } else if (last && talus_pigs_is_marks(last) && talus_pigs_is_marks(&term) &&
                   talus_pigs_follows_closely(line->row, term.column)) {
            last->number += term.number;
        } else if (is_bracketed && (strchr(last->text, '%') || strchr(term.text, '%'))) {
            term = read_cell(talus_arena_printf(arena, "%s %s", last->text, term.text),
                             arena, lexicon);
            add_term(line, term, line->terms[--line->count].column);
        } else {
            add_term(line, term, term.column);
        }
    }
}

/* `is_bare`: no header has come, so "Red 5, 1, 0" begins with a name and a score. */
static void read_cells(talus_pigs_line *line, talus_arena *arena,
                       const talus_pigs_lexicon *lexicon, talus_pigs_term *recent,
                       bool is_bare)
{
    const talus_table_row *row = line->row;
    /* Later cells are split only on a line such as "Dot: 30, No Dot: 35". */
    bool may_split = !row->is_comment;
    for (size_t column = 0; column < row->cell_count; column++) {
        const char *text = row->cells[column].text;
        const char *space =
            is_bare && column == 0 && !strchr(text, ':') ? strrchr(text, ' ') : NULL;
        /* A log says the same few things over and over. */
        talus_pigs_term *known = &recent[talus_pigs_hash(text) % RECENT_TERMS];
        const talus_pigs_term term = known->text && strcmp(known->text, text) == 0
                                         ? *known
                                         : read_cell(text, arena, lexicon);
        *known = term.text == text ? term : *known;
        if (space && term.kind == TERM_WORD &&
            talus_pigs_term_read(lexicon, space + 1).outcome != TERM_NONE &&
            (row->cell_count > 1
                 ? talus_pigs_term_read(lexicon, row->cells[1].text).outcome != TERM_NONE
                 : space[1] == '0')) {
            text = talus_arena_printf(arena, "%.*s:%s", (int)(space - text), text, space);
        }
        if (!may_split || !add_named_number(line, text, column, arena, lexicon)) {
            add_term(line, term, column);
            may_split &= !*text;
        }
    }
}

static bool is_strokes(const talus_pigs_term *term)
{
    return term->kind == TERM_WORD && !term->text[strspn(term->text, "Il ")];
}

/* One cross alone may be the name of a face, unless the sheet has boxes to mark.
 * Letters that look like strokes also need boxes, or "II" would count where it is a
 * title. */
static bool is_crosses(const talus_pigs_term *term, bool has_boxes)
{
    return (term->kind == TERM_WORD || (has_boxes && term->kind == TERM_FACE)) &&
           (!term->text[strspn(term->text, "xX ")] || (has_boxes && is_strokes(term)));
}

/* Crosses in boxes are counts, but not the heading in "x, f" or the team in "X, 30". */
static void count_crosses(talus_pigs_line *line, bool *has_boxes)
{
    talus_pigs_term *end = line->terms + line->count;
    bool has_numbers = false;
    *has_boxes = *has_boxes || (line->count > 1 && talus_pigs_is_name(line->terms) &&
                                is_strokes(&line->terms[1]));
    for (const talus_pigs_term *term = line->terms + 1; term < end; term++) {
        if (term->kind > TERM_NUMBER && !is_crosses(term, *has_boxes)) {
            return;
        }
        has_numbers = has_numbers || term->kind == TERM_NUMBER;
    }
    for (talus_pigs_term *term = line->terms + has_numbers; term < end; term++) {
        if (is_crosses(term, *has_boxes)) {
            *has_boxes = true;
            term->kind = TERM_NUMBER;
            term->face = term->outcome = TERM_NONE;
            term->number = 0;
            for (const char *at = term->text; *at; at++) {
                term->number += *at != ' ';
            }
        }
    }
}

talus_status talus_pigs_grid_read(talus_pigs_table *grid, talus_arena *arena,
                                  const talus_pigs_lexicon *lexicon, talus_ctx *ctx)
{
    const talus_sheet *sheet = lexicon->sheet;
    *grid = (talus_pigs_table){
        .rules = lexicon->rules,
        .sheet = sheet,
        .lines = talus_arena_allocate(arena, sheet->row_count, sizeof *grid->lines),
        .title = {sheet->name,
                  .kind = (uint8_t)talus_pigs_heading(lexicon->rules, sheet->name)},
    };
    talus_pigs_term recent[RECENT_TERMS] = {{0}};
    bool has_data = false;
    bool has_boxes = false;
    bool is_bare = true;
    for (const talus_table_row *row = sheet->rows; row < sheet->rows + sheet->row_count;
         row++) {
        const char *first = row->cells[0].text;
        const size_t letters = is_run(row, lexicon) ? strlen(first) : 0;
        size_t room = letters + row->cell_count + is_bare;
        for (size_t i = 0; i < row->cell_count; i++) {
            room += strpbrk(row->cells[i].text, ":=") != NULL;
        }
        talus_pigs_term *terms = talus_arena_allocate(arena, room, sizeof *terms);
        if (!grid->lines || !terms) {
            return talus_fail_memory(ctx, "the tally");
        }
        talus_pigs_line *line = &grid->lines[grid->line_count++];
        *line = (talus_pigs_line){.row = row, .terms = terms};
        for (size_t i = 0; i < letters; i++) {
            add_term(
                line,
                talus_pigs_term_read(lexicon, talus_arena_printf(arena, "%c", first[i])),
                0);
        }
        if (letters == 0 && sheet->separator == ' ') {
            read_words(line, arena, lexicon);
        } else if (letters == 0) {
            read_cells(line, arena, lexicon, recent, is_bare);
            count_crosses(line, &has_boxes);
        }
        talus_pigs_line_survey(line, sheet);
        /* A textbook's or R's "x" heads the outcomes, if only words stand beside it. */
        talus_pigs_term *head = (talus_pigs_term *)talus_pigs_first(line);
        if ((line->filled > 1 || (row == sheet->rows && line->count > 1)) &&
            line->numbers + line->names == 0 && line->labels <= 1 &&
            talus_text_equal_folded(head->text, "x")) {
            *head = (talus_pigs_term){head->text, .column = head->column, TERM_POSITION,
                                      TERM_NONE, TERM_NONE};
            talus_pigs_line_survey(line, sheet);
        }
        has_boxes = has_boxes || line->names > grid->rules->dice + 2;
        is_bare &= line->names == 0 && (line->numbers > 0 || line->filled < 2);
        has_data = has_data || line->labels + line->numbers > 0;
        TALUS_TRY(has_data || grid->line_count < LONGEST_PROSE
                      ? talus_poll(ctx)
                      : talus_fail(ctx, TALUS_ERR_INPUT,
                                   "there are no rolls or counts before %s",
                                   talus_table_locate(sheet, row, 0).text));
    }
    return TALUS_OK;
}
