/* Which column is which: by its heading where that tells, else by what it holds. */
#include <string.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/pigs/tally/reader.h"

#define SHORTEST_KEY 5 /* lines */
#define LONGEST_KEY 40
#define MOST_UNKNOWN 2 /* headings, for labels to be sought among them */
#define WIDEST_LOG 40  /* columns */

typedef struct {
    talus_term_kind heading;
    bool may_be_team;
    size_t filled;
    size_t numbers;
    size_t labels;
    size_t faces;  /* by name */
    size_t codes;  /* numbers that could be faces */
    size_t scores; /* numbers that could be scores */
    size_t serial; /* numbers that equal their line's place in the table */
} profile;

typedef struct {
    const talus_grid *table;
    profile *columns;
    size_t width;
    size_t lines;
} survey;

static void survey_lines(survey *seen)
{
    const talus_grid *table = seen->table;
    for (size_t column = 0; column < seen->width; column++) {
        const talus_term *heading = talus_line_term(table->header, column);
        seen->columns[column].heading = talus_text_equal_folded(heading->text, "n")
                                            ? TALUS_TERM_COUNT
                                            : heading->kind;
        seen->columns[column].may_be_team = talus_term_may_be_team(heading);
    }
    for (const talus_line *line = table->lines; line < table->lines + table->line_count;
         line++) {
        if (talus_line_is_prose(line, table) ||
            (talus_line_first(line)->kind == TALUS_TERM_TOTAL && line->labels == 0)) {
            continue;
        }
        seen->lines++;
        for (size_t i = 0; i < line->count; i++) {
            const talus_term *term = &line->terms[i];
            const bool is_number = term->kind == TALUS_TERM_NUMBER;
            profile *column = &seen->columns[i];
            column->filled += term->kind != TALUS_TERM_EMPTY;
            column->numbers += is_number;
            column->labels += talus_term_is_label(term);
            column->faces += term->kind == TALUS_TERM_FACE;
            column->codes += is_number && term->face != TALUS_TERM_NONE;
            column->scores += is_number && term->outcome != TALUS_TERM_NONE;
            column->serial += is_number && term->number == (double)seen->lines;
        }
    }
}

static bool is_most(size_t part, const profile *column)
{
    return 2 * part > column->filled;
}

static bool is_serial(const survey *seen, size_t column)
{
    const talus_pigs_rules *rules = seen->table->rules;
    const bool lists_faces = rules->dice == 1 && seen->lines == rules->face_count;
    return seen->columns[column].heading == TALUS_TERM_INDEX ||
           (seen->lines > 2 && !lists_faces &&
            seen->columns[column].serial == seen->lines);
}

static bool is_unheaded(const profile *column)
{
    return column->heading < TALUS_TERM_INDEX;
}

static size_t headed(const survey *seen, talus_term_kind heading)
{
    for (size_t column = 0; column < seen->width; column++) {
        if (seen->columns[column].heading == heading &&
            seen->columns[column].filled > 0) {
            return column;
        }
    }
    return TALUS_NO_COLUMN;
}

typedef enum {
    BY_HEADING,
    BY_NAMES,
    BY_CODES
} evidence;

static bool is_die(const survey *seen, size_t index, evidence by)
{
    const profile *column = &seen->columns[index];
    if (by == BY_HEADING) {
        return column->heading == TALUS_TERM_DIE &&
               (column->numbers == 0 || is_most(column->labels + column->codes, column));
    }
    if (by == BY_NAMES) {
        return column->heading != TALUS_TERM_TEAM && column->faces > 0 &&
               2 * column->faces >= column->filled;
    }
    return (is_unheaded(column) || column->heading == TALUS_TERM_POSITION) &&
           5 * column->codes > 4 * column->filled && !is_serial(seen, index);
}

/* The column with the most labels, if they are a fair part of it. */
static size_t named_column(const survey *seen)
{
    size_t best = TALUS_NO_COLUMN;
    size_t most = 0;
    for (size_t index = 0; index < seen->width; index++) {
        const profile *column = &seen->columns[index];
        const size_t weight =
            column->labels * (column->heading == TALUS_TERM_TEAM ? 1 : 2);
        if (weight > most && 3 * column->labels >= column->filled &&
            column->heading != TALUS_TERM_COUNT) {
            best = index;
            most = weight;
        }
    }
    return best;
}

/* How many columns look like dice; the first few are noted. */
static size_t find_dice(talus_tally_columns *columns, const survey *seen, evidence by)
{
    size_t count = 0;
    size_t names = 0;
    for (size_t column = 0; column < seen->width; column++) {
        if (is_die(seen, column, by)) {
            columns->dice[count < TALUS_PIGS_MAX_DICE ? count : 0] = column;
            names += seen->columns[column].numbers == 0;
            count++;
        }
    }
    /* Small numbers beside a column of names are counts, not codes. */
    const size_t named = named_column(seen);
    const bool are_counts = names == 0 && named != TALUS_NO_COLUMN &&
                            seen->columns[named].heading != TALUS_TERM_TEAM &&
                            seen->columns[named].heading != TALUS_TERM_DIE &&
                            is_most(seen->columns[named].faces, &seen->columns[named]);
    return are_counts ? 0 : count;
}

static talus_status choose_dice(talus_tally_columns *columns, const survey *seen,
                                const talus_tally_reader *reader)
{
    const talus_pigs_rules *rules = seen->table->rules;
    for (evidence by = BY_HEADING; by <= BY_CODES && !columns->has_dice; by++) {
        const size_t count = find_dice(columns, seen, by);
        if (rules->dice == 1 && by != BY_HEADING) {
            break; /* one die is read as a column of labels */
        }
        const bool is_spare = by == BY_CODES && count == rules->dice + 1U &&
                              seen->width > count; /* such as a column of ones */
        if (count > rules->dice && !is_spare) {
            return talus_tally_refuse(
                reader, seen->table->lines, columns->dice[0],
                "%zu columns look like %s, but a roll has %u; write one "
                "roll a line, under headings such as \"team\" and \"%s1\"",
                count, rules->pieces, rules->dice, rules->piece);
        }
        columns->has_dice = count >= rules->dice;
    }
    return TALUS_OK;
}

/* How many columns of numbers stand under a word that is not known. */
static size_t count_unknown(const survey *seen)
{
    size_t count = 0;
    for (size_t index = 0; index < seen->width; index++) {
        count += seen->columns[index].heading == TALUS_TERM_WORD &&
                 seen->columns[index].numbers > 0;
    }
    return count;
}

/* Numbers that look like labels by chance: those of games, or one of many unknown counts.
 */
static bool is_lookalike(const survey *seen, size_t index, size_t unknown)
{
    const profile *column = &seen->columns[index];
    if (column->heading == TALUS_TERM_INDEX) {
        return seen->table->rules->dice > 1 && column->serial == seen->lines;
    }
    return column->heading == TALUS_TERM_WORD && index > 0 && unknown > MOST_UNKNOWN;
}

static size_t choose_label(const survey *seen)
{
    size_t label = named_column(seen);
    const size_t score = headed(seen, TALUS_TERM_SCORE);
    if (label == TALUS_NO_COLUMN ||
        (score != TALUS_NO_COLUMN && seen->columns[label].heading == TALUS_TERM_TEAM &&
         seen->columns[label].labels < seen->columns[label].filled)) {
        label = score;
    }
    label = label == TALUS_NO_COLUMN ? headed(seen, TALUS_TERM_POSITION) : label;
    const size_t unknown = count_unknown(seen);
    /* A column 1, 2, 3... numbers the lines, unless nothing else will do. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t index = 0; label == TALUS_NO_COLUMN && index < seen->width; index++) {
            const profile *column = &seen->columns[index];
            const bool fits = is_most(column->labels + column->scores, column) ||
                              is_most(column->labels + column->codes, column);
            const bool is_free = column->heading <= TALUS_TERM_POSITION &&
                                 !is_lookalike(seen, index, unknown);
            label =
                fits && is_free && (pass > 0 || !is_serial(seen, index)) ? index : label;
        }
    }
    return label;
}

static bool holds_series(const profile *column)
{
    const talus_term_kind heading = column->heading;
    return column->filled > 0 &&
           (heading == TALUS_TERM_COUNT || heading == TALUS_TERM_SHARE ||
            ((is_unheaded(column) || heading == TALUS_TERM_TOTAL ||
              heading == TALUS_TERM_DIE || column->may_be_team) &&
             column->numbers > 0));
}

/* Whether a column adds up the scores as they come, beginning again with a new turn. */
static bool is_running_total(const survey *seen, size_t scores, size_t column)
{
    if (scores == TALUS_NO_COLUMN || seen->width > WIDEST_LOG) {
        return false;
    }
    double last = 0;
    size_t sums = 0;
    for (size_t i = 0; i < seen->table->line_count; i++) {
        const talus_term *score = talus_line_term(&seen->table->lines[i], scores);
        const talus_term *total = talus_line_term(&seen->table->lines[i], column);
        if (score->kind != TALUS_TERM_NUMBER || total->kind != TALUS_TERM_NUMBER) {
            continue;
        }
        const bool adds = total->number == last + score->number;
        if (!adds && total->number != score->number) {
            return false;
        }
        sums += adds && last > 0 && score->number > 0;
        last = total->number;
    }
    return sums > 0 && seen->columns[column].heading != TALUS_TERM_COUNT;
}

/* Numbers to the left of the labels count only by their heading, or if there are no
 * others. */
static void choose_series(talus_tally_columns *columns, const survey *seen)
{
    const size_t score = headed(seen, TALUS_TERM_SCORE);
    bool any_to_right = false;
    for (size_t index = seen->width; index-- > 0;) {
        const profile *column = &seen->columns[index];
        const bool is_placed = index > columns->label || !is_unheaded(column) ||
                               (!any_to_right && !is_serial(seen, index) &&
                                column->numbers == column->filled);
        columns->is_series[index] = index != columns->label && is_placed &&
                                    holds_series(column) &&
                                    !is_running_total(seen, score, index);
        columns->series_count += columns->is_series[index];
        any_to_right =
            any_to_right || (columns->is_series[index] && index > columns->label);
    }
}

/* Whether the labels come as in a log: again and again, and at times twice running. */
static bool labels_recur(const survey *seen, size_t label)
{
    const talus_grid *table = seen->table;
    size_t twice = 0;
    for (size_t i = 1; i < table->line_count; i++) {
        const talus_term *term = talus_line_term(&table->lines[i], label);
        twice +=
            *term->text &&
            strcmp(term->text, talus_line_term(&table->lines[i - 1], label)->text) == 0;
    }
    return twice > 2 || (twice > 0 && headed(seen, TALUS_TERM_INDEX) != TALUS_NO_COLUMN);
}

/* A slip or two among scores must not turn them all into the codes of faces. */
static bool holds_codes(const profile *column, const talus_pigs_rules *rules)
{
    const size_t as_faces = column->codes + column->faces;
    const size_t as_rolls = column->scores + column->labels - column->faces;
    const size_t margin = rules->dice > 1 && column->heading != TALUS_TERM_POSITION
                              ? column->numbers / 4
                              : 0;
    return column->heading != TALUS_TERM_SCORE && as_faces > as_rolls + margin;
}

/* Whether it is a short list that gives no label twice, as a log soon would. */
static bool lists_each_once(const talus_grid *table, size_t label)
{
    bool is_once = table->line_count <= LONGEST_KEY;
    for (size_t i = 0; is_once && i < table->line_count; i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            is_once = is_once &&
                      strcmp(talus_line_term(&table->lines[i], label)->text,
                             talus_line_term(&table->lines[earlier], label)->text) != 0;
        }
    }
    return is_once;
}

/* Whether the table only tells what each roll is worth: it names each once, with points.
 */
static bool is_scoring_key(const survey *seen, const talus_tally_columns *columns)
{
    const size_t score = headed(seen, TALUS_TERM_SCORE);
    return score != TALUS_NO_COLUMN && score != columns->label &&
           headed(seen, TALUS_TERM_TEAM) == TALUS_NO_COLUMN &&
           seen->lines >= SHORTEST_KEY && lists_each_once(seen->table, columns->label) &&
           talus_tally_holds_points(seen->table, columns, score);
}

/* Whether the column after the labels is where the counts belong, though nothing says so.
 */
static bool is_place_of_counts(const survey *seen, size_t label)
{
    const profile *next = &seen->columns[label + 1];
    if (next->numbers == 0) {
        /* Words there are to be refused as counts. */
        return is_unheaded(next) && next->filled == seen->columns[label].filled;
    }
    /* "Position, Result" or "Position, No." */
    return (next->heading == TALUS_TERM_POSITION || next->heading == TALUS_TERM_INDEX) &&
           next->serial < seen->lines && seen->columns[label].labels > 0 &&
           lists_each_once(seen->table, label);
}

/* Whether the table tells who won: by its title, or as "Game, Us, Them" with no labels.
 */
static bool lists_final_scores(const survey *seen, size_t label)
{
    bool is_final = seen->table->is_final;
    for (size_t index = 0; label == TALUS_NO_COLUMN && index < seen->width; index++) {
        is_final = is_final || seen->columns[index].may_be_team ||
                   talus_term_names_final_scores(
                       talus_line_term(seen->table->header, index)->text);
    }
    return is_final && named_column(seen) == TALUS_NO_COLUMN &&
           headed(seen, TALUS_TERM_COUNT) == TALUS_NO_COLUMN;
}

/* With no labels down the page, they may be the unknown headings across it. */
static talus_status refuse_unlabelled(const survey *seen,
                                      const talus_tally_reader *reader)
{
    const talus_line *first = seen->table->lines;
    const bool is_across = count_unknown(seen) > MOST_UNKNOWN;
    for (size_t index = 0; is_across && index < seen->width; index++) {
        if (seen->columns[index].heading == TALUS_TERM_WORD &&
            seen->columns[index].numbers > 0) {
            return talus_tally_refuse_name(reader, seen->table->header, index);
        }
    }
    return talus_tally_refuse_name(reader, first,
                                   (size_t)(talus_line_first(first) - first->terms));
}

static talus_status choose_labelled(talus_tally_columns *columns, const survey *seen,
                                    const talus_tally_reader *reader)
{
    const talus_line *first = seen->table->lines;
    columns->label = choose_label(seen);
    if (lists_final_scores(seen, columns->label)) {
        talus_tally_remark(reader, "the final scores were not counted");
        columns->label = TALUS_NO_COLUMN;
        return TALUS_OK;
    }
    if (columns->label == TALUS_NO_COLUMN) {
        return refuse_unlabelled(seen, reader);
    }
    const profile *label = &seen->columns[columns->label];
    columns->by_code = holds_codes(label, seen->table->rules);
    columns->team = columns->team == columns->label ? TALUS_NO_COLUMN : columns->team;
    choose_series(columns, seen);
    const size_t next = columns->label + 1;
    if (columns->series_count == 0 && next < seen->width &&
        is_place_of_counts(seen, columns->label)) {
        columns->is_series[next] = true;
        columns->series_count = 1;
    }
    if (columns->series_count == 0 && is_scoring_key(seen, columns)) {
        talus_tally_remark(reader, "the list of what each roll scores was not counted");
        columns->label = TALUS_NO_COLUMN;
        return TALUS_OK;
    }
    const bool is_announced = headed(seen, TALUS_TERM_COUNT) != TALUS_NO_COLUMN ||
                              headed(seen, TALUS_TERM_SHARE) != TALUS_NO_COLUMN;
    if (columns->series_count == 0 || is_announced ||
        !labels_recur(seen, columns->label)) {
        return TALUS_OK;
    }
    columns->series_count = 0;
    if (label->heading == TALUS_TERM_SCORE ||
        headed(seen, TALUS_TERM_INDEX) != TALUS_NO_COLUMN) {
        return TALUS_OK;
    }
    return talus_tally_refuse(reader, first, columns->label,
                              "this could be a log or a chart; head its column of scores "
                              "\"score\", or its column of counts \"count\"");
}

/* Numbers after the dice are counts if they are so headed, or are all there is and no
 * scores. */
static void choose_times(talus_tally_columns *columns, const survey *seen)
{
    const size_t next = columns->dice[seen->table->rules->dice - 1] + 1;
    columns->times = headed(seen, TALUS_TERM_COUNT);
    columns->score = headed(seen, TALUS_TERM_SCORE);
    if (columns->times != TALUS_NO_COLUMN && columns->times < next && seen->lines > 2 &&
        is_serial(seen, columns->times)) {
        columns->times = TALUS_NO_COLUMN; /* "Number" 1, 2, 3... */
    } else if (columns->times == TALUS_NO_COLUMN && !seen->table->header &&
               next + 1 == seen->width) {
        const profile *last = &seen->columns[next];
        const bool are_scores = 10 * last->scores >= 9 * last->filled;
        if (is_most(last->numbers, last)) {
            *(are_scores ? &columns->score : &columns->times) = next;
        }
    }
}

talus_status talus_tally_find_columns(talus_tally_columns *columns,
                                      talus_tally_reader *reader)
{
    survey seen = {.table = reader->table, .width = talus_grid_width(reader->table)};
    seen.columns =
        talus_arena_allocate(reader->scratch, seen.width, sizeof *seen.columns);
    *columns = (talus_tally_columns){
        .label = TALUS_NO_COLUMN,
        .score = TALUS_NO_COLUMN,
        .times = TALUS_NO_COLUMN,
        .is_series = talus_arena_allocate(reader->scratch, seen.width, sizeof(bool)),
    };
    if (!seen.columns || !columns->is_series) {
        return talus_fail_memory(reader->ctx, "the tally");
    }
    survey_lines(&seen);
    columns->team = headed(&seen, TALUS_TERM_TEAM);
    if (seen.lines == 0) {
        return TALUS_OK;
    }
    const talus_status status = choose_dice(columns, &seen, reader);
    if (status != TALUS_OK || !columns->has_dice) {
        return status == TALUS_OK ? choose_labelled(columns, &seen, reader) : status;
    }
    choose_times(columns, &seen);
    return TALUS_OK;
}
