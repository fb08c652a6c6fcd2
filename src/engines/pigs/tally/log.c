/* Logs: a roll, a score or a single pig on each line, perhaps with how often it came. */
#include "base/context.h"
#include "base/text.h"
#include "engines/pigs/tally/reader.h"

typedef struct {
    talus_tally_reader *reader;
    const talus_tally_columns *columns;
    bool of_singles;
    double counted;
    size_t wrong_scores;
    const talus_line *first_wrong;
} log_reader;

static talus_pigs_team *team_of(const log_reader *log, const talus_line *line)
{
    return talus_tally_team(log->reader, talus_line_term(line, log->columns->team)->text);
}

/* A cell that stands for a whole roll. */
static talus_status count_whole(log_reader *log, const talus_line *line, size_t column,
                                double times)
{
    talus_tally_reader *reader = log->reader;
    const talus_pigs_rules *rules = reader->table->rules;
    const talus_term *term = talus_line_term(line, column);
    talus_pigs_team *team = team_of(log, line);
    const bool is_together =
        term->face != TALUS_TERM_NONE && rules->faces[term->face].together;
    if (log->columns->has_dice && is_together && column != log->columns->score) {
        size_t faces[TALUS_PIGS_MAX_DICE] = {term->face};
        talus_tally_add_roll(reader, team, faces, times);
        return TALUS_OK;
    }
    if (term->kind == TALUS_TERM_ROLL) {
        size_t faces[TALUS_PIGS_MAX_DICE];
        for (size_t die = 0; die < rules->dice; die++) {
            faces[die] = term->roll.faces[die];
        }
        talus_tally_add_roll(reader, team, faces, times);
        return TALUS_OK;
    }
    if (term->kind == TALUS_TERM_MIXED) {
        reader->counts.mixed += times;
    } else if (term->outcome != TALUS_TERM_NONE) {
        reader->counts.outcomes[term->outcome] += times;
    } else {
        return talus_tally_refuse_name(reader, line, column);
    }
    if (team) {
        team->rolls += times;
    }
    return TALUS_OK;
}

static talus_status count_single(log_reader *log, const talus_line *line)
{
    const talus_term *term = talus_line_term(line, log->columns->label);
    if (term->face == TALUS_TERM_NONE) {
        return talus_tally_refuse_name(log->reader, line, log->columns->label);
    }
    talus_pigs_team *team = team_of(log, line);
    log->reader->counts.faces[term->face]++;
    if (team) {
        team->faces[term->face]++;
    }
    return TALUS_OK;
}

static void check_score(log_reader *log, const talus_line *line, const size_t *faces)
{
    const talus_pigs_rules *rules = log->reader->table->rules;
    const talus_term *score = talus_line_term(line, log->columns->score);
    const talus_pigs_outcome outcome = talus_pigs_rules_outcome(rules, faces);
    if (score->kind == TALUS_TERM_NUMBER && score->number != outcome.points &&
        (outcome.points > 0 || score->number > 0) && log->wrong_scores++ == 0) {
        log->first_wrong = line;
    }
}

/* Whether the first die's cell can stand for the roll: "Pig Out", "touching" or "other".
 */
static bool stands_alone(const talus_term *term, const talus_pigs_rules *rules)
{
    if (term->face == TALUS_TERM_NONE) {
        return talus_term_is_label(term);
    }
    const talus_pigs_face *face = &rules->faces[term->face];
    return face->together ||
           (term->kind == TALUS_TERM_FACE && face->value.effect == TALUS_PIGS_REROLL);
}

static talus_status count_dice(log_reader *log, const talus_line *line, double times)
{
    const talus_pigs_rules *rules = log->reader->table->rules;
    const talus_tally_columns *columns = log->columns;
    size_t faces[TALUS_PIGS_MAX_DICE] = {0};
    size_t filled = 0;
    size_t unread = TALUS_NO_COLUMN;
    for (size_t die = rules->dice; die-- > 0;) {
        const talus_term *term = talus_line_term(line, columns->dice[die]);
        filled += term->kind != TALUS_TERM_EMPTY;
        unread = term->face == TALUS_TERM_NONE ? columns->dice[die] : unread;
        faces[die] = term->face;
    }
    if (unread == TALUS_NO_COLUMN) {
        check_score(log, line, faces);
        talus_tally_add_roll(log->reader, team_of(log, line), faces, times);
        return TALUS_OK;
    }
    if (filled == 0) {
        /* Such as the line for a hold, whose score is that of the whole turn. */
        return columns->times == TALUS_NO_COLUMN || times == 0
                   ? TALUS_OK
                   : talus_tally_refuse_name(log->reader, line, unread);
    }
    if (filled == 1 && stands_alone(talus_line_term(line, columns->dice[0]), rules)) {
        return count_whole(log, line, columns->dice[0], times);
    }
    return talus_tally_refuse_name(log->reader, line, unread);
}

/* A team may have any name, so a line with a roll on it is never a total or a comment. */
static bool shows_roll(const log_reader *log, const talus_line *line)
{
    const talus_tally_columns *columns = log->columns;
    const talus_grid *table = log->reader->table;
    bool shows =
        columns->has_dice && !(line->row->is_comment &&
                               (columns->dice[0] == 0 || table->sheet->separator == ' '));
    for (size_t die = 0; shows && die < table->rules->dice; die++) {
        shows = talus_line_term(line, columns->dice[die])->face != TALUS_TERM_NONE;
    }
    return shows;
}

static talus_status read_line(log_reader *log, const talus_line *line)
{
    const talus_tally_columns *columns = log->columns;
    const bool is_roll = shows_roll(log, line);
    if (!is_roll && talus_line_is_prose(line, log->reader->table)) {
        return TALUS_OK;
    }
    const bool is_total =
        !is_roll && talus_line_first(line)->kind == TALUS_TERM_TOTAL &&
        line->labels == 0 &&
        (!columns->has_dice ||
         talus_line_term(line, columns->dice[0])->kind != TALUS_TERM_WORD);
    const talus_term *total = talus_line_term(line, columns->times);
    if (is_total) {
        return total->kind != TALUS_TERM_NUMBER || total->number == log->counted
                   ? TALUS_OK
                   : talus_tally_refuse(
                         log->reader, line, columns->times,
                         "the total is %.40s, but the counts add up to %.0f", total->text,
                         log->counted);
    }
    double times = 1;
    if (columns->times != TALUS_NO_COLUMN) {
        TALUS_TRY(talus_tally_read_count(&times, log->reader, line, columns->times));
    }
    log->counted += times;
    if (columns->has_dice) {
        return count_dice(log, line, times);
    }
    if (talus_line_term(line, columns->label)->kind == TALUS_TERM_EMPTY) {
        return TALUS_OK;
    }
    return log->of_singles ? count_single(log, line)
                           : count_whole(log, line, columns->label, 1);
}

/* "Razorback" among "Sider" and "Pig Out" is a roll; among "Dot" and "No Dot", one pig.
 */
static bool lists_singles(const talus_grid *table, const talus_tally_columns *columns)
{
    size_t halves = 0;
    size_t wholes = 0;
    for (size_t i = 0; !columns->has_dice && i < table->line_count; i++) {
        const talus_term *term = talus_line_term(&table->lines[i], columns->label);
        const bool is_code = term->kind == TALUS_TERM_NUMBER && columns->by_code;
        halves +=
            is_code || (term->kind == TALUS_TERM_FACE &&
                        (term->outcome == TALUS_TERM_NONE || table->rules->dice == 1));
        wholes +=
            !is_code && term->kind != TALUS_TERM_FACE && term->outcome != TALUS_TERM_NONE;
    }
    return halves >= wholes;
}

talus_status talus_tally_read_log(talus_tally_reader *reader,
                                  const talus_tally_columns *columns)
{
    const talus_grid *table = reader->table;
    log_reader log = {reader, columns, .of_singles = lists_singles(table, columns)};
    reader->is_log = true;
    talus_status status = talus_tally_check_log(reader, columns);
    for (size_t i = 0; i < table->line_count && status == TALUS_OK; i++) {
        status = read_line(&log, &table->lines[i]);
    }
    if (log.first_wrong) {
        talus_tally_remark(
            reader,
            "the positions were used where the score disagrees with them: on "
            "%s line%s, first at %s",
            talus_count_format(log.wrong_scores).text, talus_plural(log.wrong_scores),
            talus_table_locate(table->sheet, log.first_wrong->row,
                               log.first_wrong->terms[columns->score].column)
                .text);
    }
    if (!columns->has_dice && log.of_singles && columns->by_code &&
        table->rules->dice > 1 && table->lines[0].labels == 0) {
        talus_tally_remark(reader,
                           "the numbers were read as codes for single %s, not as scores",
                           table->rules->pieces);
    }
    return status;
}
