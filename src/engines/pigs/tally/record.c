/* Writing down the reading: its parts, remarks, doubts and refusals. */
#include <string.h>

#include "base/array.h"
#include "engines/pigs/tally/reader.h"

#define MOST_PARTS_COUNTED 100 /* of one table; twice as many if they are left out */

void talus_pigs_part_judge(talus_pigs_tally_part *part, talus_pigs_role role,
                           const char *reason)
{
    if (!part->is_fixed) {
        part->role = role;
        part->reason = reason;
    }
}

void talus_pigs_tally_list(talus_pigs_tally_store *store, talus_pigs_part part)
{
    talus_pigs_part *parts = talus_array_reserve(store->parts, &store->part_capacity,
                                                 store->part_count + 1, sizeof part);
    if (!parts) {
        store->arena.failed = true;
        return;
    }
    const char **texts[] = {&part.sheet, &part.place, &part.name, &part.target,
                            &part.reason};
    for (size_t i = 0; i < TALUS_COUNT(texts); i++) {
        *texts[i] = talus_arena_text(&store->arena, *texts[i]);
    }
    store->parts = parts;
    parts[store->part_count++] = part;
}

void talus_pigs_tally_note(const talus_pigs_tally_reader *reader,
                           const talus_pigs_tally_part *part, bool is_counted)
{
    static const char *const kinds[] = {"table", "row", "column"};
    talus_pigs_tally_store *store = reader->store;
    if (!reader->is_recording ||
        store->table_parts >= (is_counted ? 1 : 2) * (size_t)MOST_PARTS_COUNTED) {
        return;
    }
    store->table_parts++;
    talus_pigs_tally_list(
        store, (talus_pigs_part){
                   .file = reader->file,
                   .sheet = reader->tables->tables[part->table - 1].sheet->name,
                   .table = part->table,
                   .kind = kinds[part->kind],
                   .place = talus_pigs_part_place(reader, part, false),
                   .name = part->name->text,
                   .target = talus_pigs_part_place(reader, part, true),
                   .reason = part->reason ? part->reason : "whole numbers",
                   .role = part->role,
                   .is_counted = is_counted,
                   .has_numbers = part->has_numbers,
               });
}

void talus_pigs_tally_remark(const talus_pigs_tally_reader *reader, const char *format,
                             ...)
{
    talus_pigs_tally_store *store = reader->store;
    if (reader->is_recording && store->tally.remark_count < TALUS_COUNT(store->remarks)) {
        va_list arguments;
        va_start(arguments, format);
        const char *text = talus_arena_vprintf(reader->scratch, format, arguments);
        va_end(arguments);
        store->remarks[store->tally.remark_count++] =
            talus_arena_printf(&store->arena, "In %s, %s.", reader->file, text);
    }
}

talus_pigs_doubt *talus_pigs_tally_doubt(const talus_pigs_tally_reader *reader,
                                         bool is_open, const char *format, ...)
{
    talus_pigs_tally_store *store = reader->store;
    if (!reader->is_recording) {
        return NULL;
    }
    /* With no room, only a doubt that may stop the reading displaces the last. */
    if (store->doubt_count == TALUS_COUNT(store->doubts)) {
        if (!is_open) {
            return NULL;
        }
        store->doubt_count--;
    }
    va_list arguments;
    va_start(arguments, format);
    talus_pigs_doubt *doubt = &store->doubts[store->doubt_count++];
    *doubt = (talus_pigs_doubt){
        .file = reader->file,
        .text = talus_arena_vprintf(&store->arena, format, arguments),
        .choices = talus_arena_allocate(&store->arena, TALUS_PIGS_TALLY_MAX_CHOICES,
                                        sizeof *doubt->choices),
        .is_open = is_open,
    };
    va_end(arguments);
    return doubt;
}

void talus_pigs_doubt_offer(const talus_pigs_tally_reader *reader,
                            talus_pigs_doubt *doubt, talus_pigs_setting setting,
                            const char *label, const char *values)
{
    talus_arena *arena = &reader->store->arena;
    if (!doubt || !doubt->choices ||
        doubt->choice_count == TALUS_PIGS_TALLY_MAX_CHOICES) {
        return;
    }
    const char **list = talus_arena_allocate(arena, strlen(values) + 1, sizeof *list);
    talus_pigs_rival_reading choice = {
        .label = talus_arena_text(arena, label), "", setting, list};
    while (list && *values) {
        const size_t length = strcspn(values, "\n");
        list[choice.value_count++] =
            talus_arena_printf(arena, "%.*s", (int)length, values);
        values += length + (values[length] == '\n');
    }
    ((talus_pigs_rival_reading *)doubt->choices)[doubt->choice_count++] = choice;
}

void talus_pigs_tally_doubt_part(const talus_pigs_tally_reader *reader,
                                 const talus_pigs_tally_part *part, bool is_open,
                                 const char *why)
{
    talus_pigs_doubt *doubt = talus_pigs_tally_doubt(
        reader, is_open, "%s %s", talus_pigs_part_title(reader, part), why);
    const bool is_counted = part->role == TALUS_PIGS_ROLE_COUNTS;
    for (int i = 0; doubt && i < 2; i++) {
        const bool counts = is_counted == (i == 0);
        talus_pigs_doubt_offer(
            reader, doubt, TALUS_PIGS_SET_ROLE, counts ? "count it" : "leave it out",
            talus_pigs_part_setting(
                reader, part, counts ? TALUS_PIGS_ROLE_COUNTS : TALUS_PIGS_ROLE_IGNORE));
    }
}

talus_status talus_pigs_tally_refuse(const talus_pigs_tally_reader *reader,
                                     const talus_pigs_line *line, size_t column,
                                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = talus_arena_vprintf(reader->scratch, format, arguments);
    va_end(arguments);
    const talus_pigs_term *term = talus_pigs_line_term(line, column);
    const size_t place = term->kind == TALUS_PIGS_TERM_EMPTY
                             ? reader->table->first_column + column
                             : term->column;
    return talus_fail(reader->ctx, TALUS_ERR_INPUT, "%s: %s",
                      talus_table_locate(reader->table->sheet, line->row, place).text,
                      cause);
}

/* Lists a name for the user to explain, once. Returns what it most likely means. */
static const char *list_unknown(const talus_pigs_tally_reader *reader, const char *name)
{
    talus_pigs_tally_store *store = reader->store;
    bool is_close = false;
    const char *nearest = talus_pigs_nearest_name(&is_close, reader->rules, name);
    const char *missing = "";
    const double unlisted = talus_pigs_tally_unlisted(&missing, reader);
    nearest = is_close ? nearest : missing;
    size_t at = 0;
    while (at < store->unknown_count && strcmp(store->unknowns[at].name, name) != 0) {
        at++;
    }
    if (reader->is_recording && at == store->unknown_count &&
        at < TALUS_COUNT(store->unknowns)) {
        store->unknowns[store->unknown_count++] = (talus_pigs_unknown){
            talus_arena_text(&store->arena, name), nearest, !is_close && unlisted < 0.5};
    }
    return is_close ? nearest : NULL;
}

talus_status talus_pigs_tally_refuse_name(const talus_pigs_tally_reader *reader,
                                          const talus_pigs_line *line, size_t column)
{
    const talus_pigs_rules *rules = reader->rules;
    const talus_pigs_term *term = talus_pigs_line_term(line, column);
    if (term->kind == TALUS_PIGS_TERM_EMPTY) {
        return talus_pigs_tally_refuse(reader, line, column,
                                       "the cell is empty; it should say how a %s landed",
                                       rules->piece);
    }
    if (term->kind == TALUS_PIGS_TERM_NUMBER) {
        return talus_pigs_tally_refuse(reader, line, column,
                                       "%.40s is no score or code that fits here in %s",
                                       term->text, rules->title);
    }
    if (talus_pigs_term_is_label(term)) {
        return talus_pigs_tally_refuse(
            reader, line, column, "\"%.60s\" is %s, unlike the rest", term->text,
            term->kind == TALUS_PIGS_TERM_FACE ? "half of a roll" : "a whole roll");
    }
    if (talus_pigs_text_is_among(term->text, " side sides ") && rules->counts) {
        return talus_pigs_tally_refuse(
            reader, line, column,
            "\"%s\" does not say which side, and a %s depends on that", term->text,
            rules->bust_title);
    }
    const char *nearest = list_unknown(reader, term->text);
    return talus_pigs_tally_refuse(reader, line, column,
                                   "\"%.60s\" is no known position%s%s%s", term->text,
                                   nearest ? "; the nearest is \"" : "",
                                   nearest ? nearest : "", nearest ? "\"" : "");
}
