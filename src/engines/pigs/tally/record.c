/* Writing down the reading: its parts, remarks, doubts and refusals. */
#include "base/array.h"
#include "engines/pigs/tally/reader.h"

#define MOST_PARTS_COUNTED 100 /* of one table; twice as many if they are left out */
#define MOST_CHOICES 6

void talus_pigs_judge(talus_pigs_verdict *part, talus_pigs_role role, const char *reason)
{
    if (!part->is_fixed) {
        part->role = role;
        part->reason = reason;
    }
}

void talus_pigs_list_part(talus_pigs_store *store, talus_pigs_part part)
{
    const char **texts[] = {&part.sheet, &part.place, &part.name, &part.target,
                            &part.reason};
    for (size_t i = 0; i < TALUS_COUNT(texts); i++) {
        *texts[i] = talus_arena_text(&store->arena, *texts[i]);
    }
    talus_pigs_part *parts = talus_array_reserve(store->parts, &store->part_capacity,
                                                 store->part_count + 1, sizeof part);
    store->arena.failed |= !parts;
    if (parts) {
        store->parts = parts;
        parts[store->part_count++] = part;
    }
}

void talus_pigs_note(const talus_pigs_reader *reader, const talus_pigs_verdict *part,
                     bool is_counted)
{
    if (reader->is_recording &&
        (part->has_numbers || *part->name->text || part->role >= TALUS_PIGS_ROLE_TEAM ||
         part->is_fixed) &&
        reader->store->table_parts < (is_counted ? 1U : 2U) * MOST_PARTS_COUNTED) {
        reader->store->table_parts++;
        talus_pigs_list_part(
            reader->store,
            (talus_pigs_part){reader->file, part->table->sheet->name,
                              (size_t)(part->table - reader->tables->tables) + 1,
                              talus_pigs_part_kinds[part->kind],
                              talus_pigs_place(reader, part, false), part->name->text,
                              talus_pigs_place(reader, part, true),
                              part->reason ? part->reason : "whole numbers", part->role,
                              is_counted, part->has_numbers});
    }
}

void talus_pigs_remark(const talus_pigs_reader *reader, const char *format, ...)
{
    talus_pigs_store *store = reader->store;
    if (reader->is_recording && store->tally.remark_count < TALUS_COUNT(store->remarks)) {
        va_list arguments;
        va_start(arguments, format);
        store->remarks[store->tally.remark_count++] =
            talus_arena_printf(&store->arena, "In %s, %s.", reader->file,
                               talus_arena_vprintf(reader->scratch, format, arguments));
        va_end(arguments);
    }
}

talus_pigs_doubt *talus_pigs_add_doubt(const talus_pigs_reader *reader, double margin,
                                       const char *format, ...)
{
    talus_pigs_store *store = reader->store;
    /* With no room, only a doubt that may stop the reading displaces the last. */
    const bool is_full = store->doubt_count == TALUS_COUNT(store->doubts);
    if (!reader->is_recording || !(margin < (is_full ? CLOSE_CALL : SURE))) {
        return NULL;
    }
    store->doubt_count += !is_full;
    talus_pigs_doubt *doubt = &store->doubts[store->doubt_count - 1];
    va_list arguments;
    va_start(arguments, format);
    *doubt = (talus_pigs_doubt){
        reader->file, talus_arena_vprintf(&store->arena, format, arguments),
        talus_arena_allocate(&store->arena, MOST_CHOICES, sizeof *doubt->choices),
        .is_open = margin < CLOSE_CALL};
    va_end(arguments);
    return doubt;
}

void talus_pigs_offer(const talus_pigs_reader *reader, talus_pigs_doubt *doubt,
                      talus_pigs_setting setting, const char *label, const char *values)
{
    talus_arena *arena = &reader->store->arena;
    if (doubt && doubt->choices && doubt->choice_count < MOST_CHOICES) {
        const char **list = talus_arena_allocate(arena, strlen(values) + 1, sizeof *list);
        talus_pigs_rival_reading choice = {
            .label = talus_arena_text(arena, label), "", setting, list};
        for (const char *end; list && (end = strchr(values, '\n')); values = end + 1) {
            list[choice.value_count++] =
                talus_arena_printf(arena, "%.*s", (int)(end - values), values);
        }
        ((talus_pigs_rival_reading *)doubt->choices)[doubt->choice_count++] = choice;
    }
}

void talus_pigs_doubt_part(const talus_pigs_reader *reader,
                           const talus_pigs_verdict *part, double margin, const char *why)
{
    talus_pigs_doubt *doubt =
        margin < SURE ? talus_pigs_add_doubt(reader, margin, "%s may be %s",
                                             talus_pigs_title(reader, part), why)
                      : NULL;
    for (int i = 0; doubt && i < 2; i++) {
        const bool counts = (part->role == TALUS_PIGS_ROLE_COUNTS) == (i == 0);
        talus_pigs_offer(reader, doubt, TALUS_PIGS_SET_ROLE,
                         counts ? "count it" : "leave it out",
                         talus_pigs_add_role(reader, "", part,
                                             counts ? TALUS_PIGS_ROLE_COUNTS
                                                    : TALUS_PIGS_ROLE_IGNORE));
    }
}

talus_status talus_pigs_refuse(const talus_pigs_reader *reader,
                               const talus_pigs_line *line, size_t column,
                               const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = talus_arena_vprintf(reader->scratch, format, arguments);
    va_end(arguments);
    const talus_pigs_term *term = talus_pigs_at(line, column);
    const size_t place =
        term->kind == TERM_EMPTY ? reader->table->first_column + column : term->column;
    return talus_fail(reader->ctx, TALUS_ERR_INPUT, "%s: %s",
                      talus_table_locate(reader->table->sheet, line->row, place).text,
                      cause);
}

/* Lists a name for the user to explain, once. Returns what it most likely means, or "".
 */
static const char *list_unknown(const talus_pigs_reader *reader, const char *name)
{
    talus_pigs_store *store = reader->store;
    bool is_close = false;
    const char *nearest = talus_pigs_nearest_name(&is_close, reader->rules, name);
    const char *missing = "";
    const double unlisted = talus_pigs_unlisted(&missing, reader);
    size_t at = 0;
    while (at < store->unknown_count && strcmp(store->unknowns[at].name, name) != 0) {
        at++;
    }
    if (reader->is_recording && at == store->unknown_count &&
        at < TALUS_COUNT(store->unknowns)) {
        store->unknowns[store->unknown_count++] = (talus_pigs_unknown){
            talus_arena_text(&store->arena, name), is_close ? nearest : missing,
            !is_close && unlisted < 0.5};
    }
    return is_close
               ? talus_arena_printf(reader->scratch, "; the nearest is \"%s\"", nearest)
               : "";
}

talus_status talus_pigs_refuse_name(const talus_pigs_reader *reader,
                                    const talus_pigs_line *line, size_t column,
                                    talus_status so_far)
{
    const talus_pigs_rules *rules = reader->rules;
    const talus_pigs_term *term = talus_pigs_at(line, column);
    talus_arena *arena = reader->scratch;
    const char *cause =
        term->kind == TERM_EMPTY
            ? talus_arena_printf(
                  arena, "the cell is empty; it should say how a %s landed", rules->piece)
        : term->kind == TERM_NUMBER
            ? talus_arena_printf(arena, "%.40s is no score or code that fits here in %s",
                                 term->text, rules->title)
        : talus_pigs_is_label(term)
            ? talus_arena_printf(arena, "\"%.60s\" is %s, unlike the rest", term->text,
                                 term->kind == TERM_FACE ? "half of a roll"
                                                         : "a whole roll")
        : talus_pigs_is_among(term->text, " side sides ") && rules->counts
            ? talus_arena_printf(
                  arena, "\"%s\" does not say which side, and a %s depends on that",
                  term->text, rules->bust_title)
            : talus_arena_printf(arena, "\"%.60s\" is no known position%s", term->text,
                                 list_unknown(reader, term->text));
    return so_far != TALUS_OK ? so_far
                              : talus_pigs_refuse(reader, line, column, "%s", cause);
}
