/* Logs: each cell, or each group of dice, is one roll, one score or one single pig. */
#include "base/text.h"
#include "engines/pigs/tally/reader.h"

/* "Razorback" among "Sider" and "Pig Out" is a roll; among "Dot" and "No Dot", one pig.
 */
static bool lists_singles(const talus_pigs_tally_grid *table,
                          const talus_pigs_tally_columns *columns)
{
    size_t halves = 0;
    size_t wholes = 0;
    for (size_t i = 0; !columns->are_dice && i < table->line_count; i++) {
        const talus_pigs_line *line = &table->lines[i];
        for (size_t key = 0; key < columns->key_count && columns->keys[key] < line->count;
             key++) {
            const talus_pigs_term *term = &line->terms[columns->keys[key]];
            const bool is_face =
                term->face != TALUS_PIGS_TERM_NONE &&
                (term->kind != TALUS_PIGS_TERM_NUMBER || columns->by_code);
            halves += is_face &&
                      (term->outcome == TALUS_PIGS_TERM_NONE ||
                       term->kind == TALUS_PIGS_TERM_NUMBER || table->rules->dice == 1);
            wholes += !is_face && term->outcome != TALUS_PIGS_TERM_NONE;
        }
    }
    return !columns->are_dice && halves >= wholes;
}

/* An empty cell, or a word such as "hold", is no roll and no mistake. */
static bool is_pause(const talus_pigs_term *term)
{
    return term->kind == TALUS_PIGS_TERM_EMPTY || term->kind == TALUS_PIGS_TERM_ASIDE;
}

/* The column to blame for a roll that cannot be read; NO_COLUMN if none was meant. */
static size_t find_fault(const talus_pigs_line *line, const size_t *keys, size_t count)
{
    size_t fault = TALUS_PIGS_NO_COLUMN;
    bool is_meant = false;
    for (size_t i = count; i-- > 0;) {
        const talus_pigs_term *term = talus_pigs_line_term(line, keys[i]);
        is_meant |= !is_pause(term);
        fault = count == 1 || term->face == TALUS_PIGS_TERM_NONE ? keys[i] : fault;
    }
    return is_meant ? fault : TALUS_PIGS_NO_COLUMN;
}

static talus_status read_line(talus_pigs_tally_reader *reader,
                              const talus_pigs_tally_columns *columns,
                              const talus_pigs_line *line, const char *team,
                              bool of_singles)
{
    const size_t group = columns->are_dice ? reader->rules->dice : 1;
    talus_status status = TALUS_OK;
    for (size_t key = 0; key < columns->key_count && columns->keys[key] < line->count;
         key += group) {
        const size_t *keys = columns->keys + key;
        const talus_pigs_event event =
            columns->are_dice ? talus_pigs_event_of_dice(reader->rules, line, keys)
                              : talus_pigs_event_of(&line->terms[*keys], of_singles);
        if (key == 0 && !(columns->are_dice && talus_pigs_line_shows_roll(line, event)) &&
            talus_pigs_line_is_aside(line, reader->table)) {
            return TALUS_OK;
        }
        if (event.kind != TALUS_PIGS_EVENT_NONE &&
            !(of_singles && event.kind != TALUS_PIGS_EVENT_SINGLE)) {
            talus_pigs_tally_count(reader, team, event, 1);
        } else if (find_fault(line, keys, group) != TALUS_PIGS_NO_COLUMN) {
            /* The first fault gives the message; later ones only add their unknown names.
             */
            talus_pigs_tally_reader quiet = *reader;
            quiet.ctx = status == TALUS_OK ? reader->ctx : &(talus_ctx){0};
            status =
                talus_pigs_tally_refuse_name(&quiet, line, find_fault(line, keys, group));
        }
    }
    return status;
}

/* Leaves out a line that shows how to fill in the log, unless the log ends with one too.
 */
static bool skip_example(const talus_pigs_tally_reader *reader,
                         const talus_pigs_line *line)
{
    const talus_pigs_line *last = &reader->table->lines[reader->table->line_count - 1];
    const talus_pigs_term *name = talus_pigs_line_first(line);
    if (!talus_pigs_term_names_example(name) ||
        talus_pigs_term_names_example(talus_pigs_line_first(last))) {
        return false;
    }
    talus_pigs_tally_part part = talus_pigs_part_new(reader, TALUS_PIGS_PART_ROW, line,
                                                     (size_t)(name - line->terms));
    part.has_numbers = true;
    talus_pigs_part_judge(&part, TALUS_PIGS_ROLE_IGNORE, "an example, by its name");
    talus_pigs_tally_note(reader, &part, part.is_fixed);
    return !part.is_fixed;
}

talus_status talus_pigs_tally_read_log(talus_pigs_tally_reader *reader,
                                       const talus_pigs_tally_columns *columns)
{
    const talus_pigs_tally_grid *table = reader->table;
    const bool of_singles = lists_singles(table, columns);
    for (size_t i = 0; i < columns->width; i++) {
        const talus_pigs_tally_part *part = &columns->parts[i];
        if (part->reason && (table->header || columns->key_count < TALUS_PIGS_MAX_DICE ||
                             part->role < TALUS_PIGS_ROLE_ROLLS)) {
            talus_pigs_tally_note(reader, part, part->role >= TALUS_PIGS_ROLE_ROLLS);
        }
    }
    reader->is_log = true;
    talus_ctx *ctx = reader->ctx;
    talus_ctx later = {0};
    const char *team = "";
    size_t faults = 0;
    for (size_t i = 0;
         columns->key_count > 0 && i < table->line_count && faults < TALUS_PIGS_MAX_FACES;
         i++) {
        const talus_pigs_line *line = &table->lines[i];
        const char *name = talus_pigs_line_term(line, columns->team)->text;
        team = *name ? name : team;
        reader->ctx = faults > 0 ? &later : ctx;
        faults += !talus_pigs_line_is_ignored(reader, line) &&
                  !skip_example(reader, line) &&
                  read_line(reader, columns, line, team, of_singles) != TALUS_OK;
    }
    reader->ctx = ctx;
    if (of_singles && columns->by_code && table->rules->dice > 1) {
        talus_pigs_tally_remark(
            reader, "the numbers were read as codes for single %s, not as scores",
            table->rules->pieces);
    }
    return faults > 0 ? TALUS_ERR_INPUT : TALUS_OK;
}
