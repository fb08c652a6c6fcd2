/* A log's other columns are ignored, so none of them may hold counts or more rolls. */
#include <string.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/pigs/tally/reader.h"

#define MOST_LISTED 128 /* different rolls */
#define LEAST_LABELS 3
#define LEAST_PAIRS 6 /* fewer often differ by chance */

int talus_tally_agreement(size_t outcome, const talus_term *cell,
                          const talus_pigs_rules *rules)
{
    if (cell->kind != TALUS_TERM_NUMBER) {
        return 0;
    }
    const unsigned points =
        outcome < rules->outcome_count ? rules->outcomes[outcome].points : 0;
    if (points == 0) {
        return cell->number > 1 ? -1 : 0; /* a key may give a side 0 or 1 */
    }
    return cell->number == points ? 1 : -1;
}

/* What the line's roll does; past the last outcome if it shows none. */
static size_t outcome_of(const talus_line *line, const talus_tally_columns *columns,
                         const talus_pigs_rules *rules)
{
    if (!columns->has_dice) {
        return talus_line_term(line, columns->label)->outcome;
    }
    size_t faces[TALUS_PIGS_MAX_DICE] = {0};
    for (size_t die = 0; die < rules->dice; die++) {
        faces[die] = talus_line_term(line, columns->dice[die])->face;
        if (faces[die] == TALUS_TERM_NONE) {
            return rules->outcome_count;
        }
    }
    return talus_pigs_outcome_index(rules, talus_pigs_rules_outcome(rules, faces));
}

bool talus_tally_holds_points(const talus_grid *table, const talus_tally_columns *columns,
                              size_t column)
{
    int agreement = 0;
    for (size_t i = 0; i < table->line_count; i++) {
        const talus_line *line = &table->lines[i];
        agreement += talus_tally_agreement(outcome_of(line, columns, table->rules),
                                           talus_line_term(line, column), table->rules);
    }
    return agreement > 0;
}

/* The columns that tell the roll. */
typedef struct {
    const size_t *columns;
    size_t count;
} roll_place;

static bool is_same_roll(const talus_line *a, const talus_line *b, roll_place place)
{
    bool is_same = true;
    for (size_t i = 0; is_same && i < place.count; i++) {
        is_same = strcmp(talus_line_term(a, place.columns[i])->text,
                         talus_line_term(b, place.columns[i])->text) == 0;
    }
    return is_same;
}

/* Whether every roll is named equally often, as in a chart and hardly ever in a log. */
static bool is_listing(const talus_grid *table, roll_place place)
{
    const talus_line *rolls[MOST_LISTED];
    size_t times[MOST_LISTED] = {0};
    size_t count = 0;
    for (size_t i = 0; i < table->line_count; i++) {
        const talus_line *line = &table->lines[i];
        const talus_term *first = talus_line_term(line, place.columns[0]);
        if (!talus_term_is_label(first) &&
            (place.count == 1 || first->face == TALUS_TERM_NONE)) {
            continue;
        }
        size_t roll = 0;
        while (roll < count && !is_same_roll(line, rolls[roll], place)) {
            roll++;
        }
        if (roll == MOST_LISTED) {
            return false;
        }
        count += roll == count;
        rolls[roll] = line;
        times[roll]++;
    }
    bool is_even = count >= (place.count > 1 ? LEAST_PAIRS : LEAST_LABELS);
    for (size_t roll = 1; roll < count; roll++) {
        is_even = is_even && times[roll] == times[0];
    }
    return is_even;
}

/* The first line with a number in `column` that does not just number the line, or NULL.
 */
static const talus_line *find_number(const talus_grid *table, size_t column)
{
    for (size_t i = 0; i < table->line_count; i++) {
        const talus_term *term = talus_line_term(&table->lines[i], column);
        if (term->kind == TALUS_TERM_NUMBER && term->number != (double)i + 1) {
            return &table->lines[i];
        }
    }
    return NULL;
}

static talus_status check_counts(const talus_tally_reader *reader,
                                 const talus_tally_columns *columns, roll_place place)
{
    const talus_grid *table = reader->table;
    if (columns->times != TALUS_NO_COLUMN || !is_listing(table, place)) {
        return TALUS_OK;
    }
    const size_t last = place.columns[place.count - 1];
    /* The counts come straight after the roll, or after its points. */
    const size_t column = last + 1 + talus_tally_holds_points(table, columns, last + 1);
    const talus_term_kind heading = talus_line_term(table->header, column)->kind;
    const bool is_note = heading == TALUS_TERM_ASIDE || heading == TALUS_TERM_TEAM;
    const talus_line *line = is_note ? NULL : find_number(table, column);
    return line ? talus_tally_refuse(reader, line, column,
                                     "these numbers are not what the rolls score; if "
                                     "this column holds the counts, head it \"count\"")
                : TALUS_OK;
}

/* Refuses a second column with the heading of `used`. */
static talus_status check_twin(const talus_tally_reader *reader, size_t used)
{
    const talus_line *header = reader->table->header;
    const talus_term *heading = talus_line_term(header, used);
    for (size_t column = 0; talus_term_is_heading(heading) && column < header->count;
         column++) {
        if (column != used &&
            talus_text_equal_folded(header->terms[column].text, heading->text)) {
            return talus_tally_refuse(
                reader, header, column,
                "a second column is headed \"%.40s\"; put the two one under the other",
                heading->text);
        }
    }
    return TALUS_OK;
}

talus_status talus_tally_check_log(const talus_tally_reader *reader,
                                   const talus_tally_columns *columns)
{
    const roll_place place = columns->has_dice
                                 ? (roll_place){columns->dice, reader->table->rules->dice}
                                 : (roll_place){&columns->label, 1};
    TALUS_TRY(check_twin(reader, columns->has_dice ? columns->times : columns->label));
    return check_counts(reader, columns, place);
}
