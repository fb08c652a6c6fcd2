/* Logs: each cell, or each group of dice, is one roll, one score or one single pig. */
#include "engines/pigs/tally/reader.h"

#define ODD_ROLLS 0.005 /* a chance so small that the numbers are no rolls */

/* "Razorback" among "Sider" and "Pig Out" is a roll; among "Dot" and "No Dot", one pig.
 */
static bool lists_singles(const talus_pigs_table *table,
                          const talus_pigs_columns *columns)
{
    size_t halves = 0, wholes = 0;
    for (size_t i = 0; !columns->are_dice && i < table->line_count; i++) {
        const talus_pigs_line *line = &table->lines[i];
        for (size_t key = 0; key < columns->key_count && columns->keys[key] < line->count;
             key++) {
            const talus_pigs_term *term = &line->terms[columns->keys[key]];
            const bool is_number = term->kind == TERM_NUMBER;
            const bool is_face =
                term->face != TERM_NONE && (!is_number || columns->by_code);
            halves += is_face && (term->outcome == TERM_NONE || is_number ||
                                  table->rules->dice == 1);
            wholes += !is_face && term->outcome != TERM_NONE;
        }
    }
    return !columns->are_dice && halves >= wholes;
}

/* Refuses a roll that cannot be read. An empty cell or a word such as "hold" is none. */
static talus_status refuse_roll(const talus_pigs_reader *reader,
                                const talus_pigs_line *line, const size_t *keys,
                                size_t count, talus_status status)
{
    size_t fault = keys[0];
    bool is_meant = false;
    for (size_t i = count; i-- > 0;) {
        const talus_pigs_term *term = talus_pigs_at(line, keys[i]);
        is_meant |= term->kind != TERM_EMPTY && term->kind != TERM_ASIDE;
        fault = term->face == TERM_NONE ? keys[i] : fault;
    }
    return is_meant ? talus_pigs_refuse_name(reader, line, fault, status) : status;
}

/* Leaves out a first line that shows how to fill in the log. A team would come again. */
static bool skip_example(const talus_pigs_reader *reader, const talus_pigs_line *line)
{
    const talus_pigs_table *table = reader->table;
    const talus_pigs_term *name = talus_pigs_first(line);
    bool is_example =
        line == table->lines && table->line_count > 1 && talus_pigs_names_example(name);
    for (size_t i = 1; is_example && i < table->line_count; i++) {
        is_example = !talus_pigs_names_example(talus_pigs_first(&table->lines[i]));
    }
    if (!is_example) {
        return false;
    }
    talus_pigs_verdict part =
        talus_pigs_part_new(reader, PART_ROW, line, (size_t)(name - line->terms));
    part.has_numbers = true;
    talus_pigs_judge(&part, TALUS_PIGS_ROLE_IGNORE, "an example, by its name");
    talus_pigs_note(reader, &part, part.is_fixed);
    return !part.is_fixed;
}

static talus_status read_lines(talus_pigs_reader *reader,
                               const talus_pigs_columns *columns, bool of_singles)
{
    const talus_pigs_table *table = reader->table;
    const size_t group = columns->are_dice ? reader->rules->dice : 1;
    talus_status status = TALUS_OK;
    const char *team = "";
    /* Past a fault it reads on a little, to list the other unknown names too. */
    for (size_t i = 0, after = 0; i < table->line_count && after < 200;
         i++, after += status != TALUS_OK) {
        const talus_pigs_line *line = &table->lines[i];
        const char *name = talus_pigs_at(line, columns->team)->text;
        const bool is_read =
            !talus_pigs_is_ignored(reader, line) && !skip_example(reader, line);
        team = *name ? name : team;
        for (const size_t *keys = columns->keys;
             is_read && keys < columns->keys + columns->key_count && *keys < line->count;
             keys += group) {
            const talus_pigs_event event =
                columns->are_dice ? talus_pigs_event_of_dice(reader->rules, line, keys)
                                  : talus_pigs_event_of(&line->terms[*keys], of_singles);
            if (line->is_aside && keys == columns->keys &&
                !(columns->are_dice && talus_pigs_shows_roll(line, event))) {
                break;
            }
            if (of_singles ? event.kind == EVENT_SINGLE : event.kind != EVENT_NONE) {
                talus_pigs_count_event(reader, team, event, 1);
            } else {
                status = refuse_roll(reader, line, keys, group, status);
            }
        }
    }
    return status;
}

talus_status talus_pigs_read_log(talus_pigs_reader *reader,
                                 const talus_pigs_columns *columns)
{
    const talus_pigs_table *table = reader->table;
    const bool of_singles = lists_singles(table, columns);
    size_t unlike = 0, numeric = 0;
    for (const talus_pigs_verdict *part = columns->parts;
         part < columns->parts + columns->width; part++) {
        const bool is_key = part->role >= TALUS_PIGS_ROLE_ROLLS;
        unlike += is_key && !part->is_fixed && part->name->kind == TERM_WORD &&
                  !talus_pigs_names_team(part->name) &&
                  !strpbrk(part->name->text, "0123456789");
        numeric += is_key && !part->is_fixed && part->has_numbers;
        if (part->reason &&
            (table->header || columns->key_count < TALUS_PIGS_MAX_DICE || !is_key)) {
            talus_pigs_note(reader, part, is_key);
        }
    }
    reader->is_log = true;
    TALUS_TRY(read_lines(reader, columns, of_singles));
    if (columns->is_hopeless ||
        (numeric > 1 && table->header && !columns->are_dice &&
         talus_pigs_find_oddity(reader->store, &reader->counts, ODD_ROLLS))) {
        return talus_pigs_refuse(reader, table->lines, columns->keys[0],
                                 "these numbers do not look like single rolls; they may "
                                 "be the scores of whole turns or games");
    }
    talus_pigs_add_doubt(
        reader,
        unlike > 0 && numeric >= table->rules->face_count && of_singles ? CLOSE_CALL
                                                                        : SURE,
        "%zu columns with unlike headings were all taken for rolls", numeric);
    const talus_pigs_verdict *key = &columns->parts[columns->keys[0]];
    talus_pigs_add_doubt(reader,
                         numeric == 1 && key->name->kind == TERM_COUNT &&
                                 strchr(key->name->text, ' ')
                             ? CLOSE_CALL
                             : SURE,
                         "%s was taken for rolls, though it is headed like counts",
                         talus_pigs_title(reader, key));
    if (of_singles && columns->by_code && table->rules->dice > 1) {
        talus_pigs_remark(reader,
                          "the numbers were read as codes for single %s, not as scores",
                          table->rules->pieces);
    }
    return TALUS_OK;
}
