/* The sheets and tables of one file: which are counted, and which only repeat others. */
#include "base/text.h"
#include "engines/pigs/tally/reader.h"
#include "math/statistics.h"

/* A table, after a first look. */
typedef struct {
    talus_pigs_verdict part;
    talus_pigs_amounts amounts;
    bool only_shares, is_log, is_unread;
    bool is_fragment; /* of a chart that goes on in another table */
} digest;

static double pigs_in(const talus_pigs_counts *counts)
{
    return talus_sum(counts->faces, TALUS_PIGS_MAX_FACES);
}

static double rolls_in(const talus_pigs_counts *counts)
{
    return talus_sum(counts->outcomes, TALUS_PIGS_MAX_OUTCOMES) + counts->mixed;
}

static talus_status read_table(talus_pigs_reader *reader, const talus_pigs_table *table)
{
    reader->table = table;
    reader->counts = (talus_pigs_counts){0};
    reader->charted = reader->listed = (talus_pigs_amounts){0};
    reader->is_log = reader->by_code = false;
    if (table->across) {
        return talus_pigs_read_chart(reader, NULL);
    }
    talus_pigs_columns columns;
    TALUS_TRY(talus_pigs_find_columns(&columns, reader));
    return columns.is_chart ? talus_pigs_read_chart(reader, &columns)
                            : talus_pigs_read_log(reader, &columns);
}

static bool has_names(const talus_pigs_table *table)
{
    bool has = table->across;
    for (size_t i = 0; !has && i < table->line_count; i++) {
        has = table->lines[i].names > 0;
    }
    return has;
}

static talus_status look_at(digest *seen, talus_pigs_reader *reader,
                            const talus_pigs_table *table)
{
    reader->table = table;
    seen->part = talus_pigs_part_new(reader, PART_TABLE, NULL, 0);
    seen->part.has_numbers = true;
    if (reader->tables->count > 1 && talus_pigs_has_word(table->title.text, " final ") &&
        !has_names(table)) {
        talus_pigs_judge(&seen->part, TALUS_PIGS_ROLE_IGNORE, "the final scores");
    }
    if (reader->tables->count == 1 || seen->part.role == TALUS_PIGS_ROLE_IGNORE) {
        return TALUS_OK;
    }
    const talus_status status = read_table(reader, table);
    seen->is_unread = status != TALUS_OK;
    if (status == TALUS_OK) {
        memcpy(seen->amounts.faces, reader->counts.faces, sizeof seen->amounts.faces);
        memcpy(seen->amounts.outcomes, reader->counts.outcomes,
               sizeof seen->amounts.outcomes);
        const char *missing = NULL;
        seen->is_fragment =
            !reader->is_log && talus_pigs_unlisted(&missing, reader) > 0.5;
        seen->only_shares = reader->counts.only_shares;
        seen->is_log = reader->is_log || reader->counts.pairs[0][0] > 0;
    }
    return status == TALUS_ERR_INPUT ? TALUS_OK : status;
}

/* The tables that hold Chart I, or those that hold Chart II, are series like any others.
 */
static talus_status compare_tables(digest *digests, talus_pigs_reader *reader,
                                   bool of_faces)
{
    talus_pigs_event labels[TALUS_PIGS_MAX_OUTCOMES];
    talus_pigs_series *all =
        talus_arena_allocate(reader->scratch, reader->tables->count + 1, sizeof *all);
    talus_pigs_chart chart = {reader, labels,
                              of_faces ? reader->rules->face_count
                                       : reader->rules->outcome_count,
                              all, .series_end = all};
    for (size_t at = 0; at < chart.label_count; at++) {
        const uint8_t i = (uint8_t)at;
        labels[i] = (talus_pigs_event){of_faces ? EVENT_SINGLE : EVENT_OUTCOME,
                                       of_faces ? TERM_NONE : i,
                                       {{i}},
                                       .text = ""};
    }
    talus_pigs_list_labels(&chart);
    for (digest *seen = digests; all && seen < digests + reader->tables->count; seen++) {
        double *values = of_faces ? seen->amounts.faces : seen->amounts.outcomes;
        const double size = talus_sum(values, chart.label_count);
        if (size > 0 &&
            (seen->part.role == TALUS_PIGS_ROLE_COUNTS || seen->part.is_fixed)) {
            *chart.series_end =
                (talus_pigs_series){seen->part, values, size, chart.label_count,
                                    .in_percent = seen->only_shares};
            chart.series_end++->part.is_fixed |=
                seen->part.name->kind != TERM_GUESS &&
                !talus_pigs_names_total(seen->part.name) &&
                (seen->is_fragment ||
                 (seen->is_log && talus_pigs_surprise(&chart, values, true) <
                                      talus_pigs_surprise(&chart, values, false) + SURE));
        }
    }
    const double *sums = NULL;
    const talus_pigs_series *wrong =
        chart.series_end - all > 1 ? talus_pigs_sort_series(&sums, &chart) : NULL;
    for (const talus_pigs_series *series = all; series < chart.series_end; series++) {
        if (series->part.role != TALUS_PIGS_ROLE_SHARES) {
            talus_pigs_judge(&digests[series->part.table - reader->tables->tables].part,
                             series->part.role, series->part.reason);
        }
    }
    reader->table = wrong ? wrong->part.table : NULL;
    return wrong ? talus_pigs_refuse(
                       reader, reader->table->lines, 0,
                       "this table of totals is not the sum of the other tables")
                 : TALUS_OK;
}

/* Beside counts, shares add nothing, and a table with no names may be anything. */
static void leave_out_lesser(digest *digests, talus_pigs_reader *reader)
{
    const digest *end = digests + reader->tables->count;
    bool has_counts = false;
    for (const digest *seen = digests; seen < end; seen++) {
        has_counts |= !seen->only_shares && seen->part.role == TALUS_PIGS_ROLE_COUNTS &&
                      talus_sum(seen->amounts.faces, TALUS_PIGS_MAX_FACES) +
                              talus_sum(seen->amounts.outcomes, TALUS_PIGS_MAX_OUTCOMES) >
                          0;
    }
    for (digest *seen = digests; has_counts && seen < end; seen++) {
        if (seen->only_shares) {
            talus_pigs_judge(&seen->part, TALUS_PIGS_ROLE_SHARES,
                             "shares, beside counts");
        } else if (seen->is_unread && !seen->part.is_fixed &&
                   !has_names(seen->part.table)) {
            talus_pigs_judge(&seen->part, TALUS_PIGS_ROLE_IGNORE, "it names no position");
            talus_pigs_doubt_part(reader, &seen->part, CLOSE_CALL,
                                  "something else than rolls or counts");
        }
    }
}

static talus_status pool(const talus_pigs_reader *reader)
{
    talus_pigs_store *store = reader->store;
    talus_pigs_counts *all = &store->tally.counts;
    const talus_pigs_counts *counts = &reader->counts;
    if (pigs_in(counts) + rolls_in(counts) == 0) {
        return TALUS_OK;
    }
    if (pigs_in(all) + rolls_in(all) > 0 && all->only_shares != counts->only_shares) {
        return talus_fail(reader->ctx, TALUS_ERR_INPUT,
                          "percentages cannot be pooled with counts, because they do not "
                          "tell how many rolls were made");
    }
    all->only_shares = counts->only_shares;
    all->mixed += counts->mixed;
    for (size_t face = 0; face < TALUS_PIGS_MAX_FACES; face++) {
        all->faces[face] += counts->faces[face];
        store->charted.faces[face] += reader->charted.faces[face];
        for (size_t second = 0; second < TALUS_PIGS_MAX_FACES; second++) {
            all->pairs[face][second] += counts->pairs[face][second];
        }
    }
    for (size_t i = 0; i < TALUS_PIGS_MAX_OUTCOMES; i++) {
        all->outcomes[i] += counts->outcomes[i];
        store->charted.outcomes[i] += reader->charted.outcomes[i];
    }
    return fmax(pigs_in(all), rolls_in(all)) > TALUS_PIGS_MAX_COUNT
               ? talus_fail(reader->ctx, TALUS_ERR_LIMIT,
                            "the counts add up to more than the limit of 10^15")
               : talus_poll(reader->ctx);
}

/* The worksheet numbers the positions in the rules' order, and Kern's codes do not. */
static void doubt_codes(const talus_pigs_reader *reader)
{
    const talus_pigs_rules *rules = reader->rules;
    const double *usual = reader->store->usual.faces;
    const char *values[2] = {"", ""};
    bool is_odd = false;
    for (size_t face = 0; reader->by_code && face < rules->face_count; face++) {
        const talus_pigs_name *code =
            talus_pigs_find_name(rules, talus_count_format(face + 1).text);
        const size_t faces[] = {code && !code->is_roll ? code->roll.faces[0] : face,
                                face};
        is_odd |= usual[faces[0]] < usual[face] &&
                  reader->counts.faces[faces[0]] > reader->counts.faces[face] + 1;
        for (size_t i = 0; i < 2 && faces[0] != face; i++) {
            values[i] = talus_arena_printf(reader->scratch, "%s%zu=%s\n", values[i],
                                           face + 1, rules->faces[faces[i]].title);
        }
    }
    for (size_t i = 0; i < reader->store->setting_count; i++) {
        is_odd &= reader->store->settings[i].setting != TALUS_PIGS_SET_ALIAS;
    }
    talus_pigs_doubt *doubt = talus_pigs_add_doubt(
        reader, is_odd ? 0 : SURE,
        "the positions may be numbered as on the worksheet, and not by Kern's codes");
    talus_pigs_offer(reader, doubt, TALUS_PIGS_SET_ALIAS, "take Kern's codes", values[0]);
    talus_pigs_offer(reader, doubt, TALUS_PIGS_SET_ALIAS, "take the worksheet's order",
                     values[1]);
}

/* The table comes before its rows and columns, but what it holds is known only after. */
static talus_status count_table(talus_pigs_reader *reader, talus_pigs_verdict *part)
{
    talus_pigs_store *store = reader->store;
    const bool is_counted = part->is_fixed ? part->role != TALUS_PIGS_ROLE_IGNORE &&
                                                 part->role != TALUS_PIGS_ROLE_TOTAL
                                           : part->role == TALUS_PIGS_ROLE_COUNTS;
    const size_t at = store->part_count;
    store->table_parts = 0;
    part->reason = is_counted ? "it could not be read" : part->reason;
    talus_pigs_note(reader, part, false);
    if (!is_counted || store->part_count == at) {
        return TALUS_OK;
    }
    TALUS_TRY(read_table(reader, part->table));
    doubt_codes(reader);
    const talus_pigs_counts *counts = &reader->counts;
    const bool of_rolls =
        rolls_in(counts) > 0 && (reader->rules->dice > 1 || pigs_in(counts) == 0);
    const double size = fmin(1e18, of_rolls ? rolls_in(counts) : pigs_in(counts));
    talus_pigs_part *listed = &store->parts[at];
    listed->is_counted = listed->has_numbers = size > 0;
    listed->role = size == 0             ? TALUS_PIGS_ROLE_IGNORE
                   : counts->only_shares ? TALUS_PIGS_ROLE_SHARES
                   : reader->is_log      ? TALUS_PIGS_ROLE_ROLLS
                                         : TALUS_PIGS_ROLE_COUNTS;
    listed->reason = size == 0 ? "it holds no counts"
                     : counts->only_shares
                         ? "a chart of shares"
                         : talus_arena_printf(&store->arena, "a %s of %s %s",
                                              reader->is_log ? "log" : "chart",
                                              talus_count_format((uint64_t)size).text,
                                              of_rolls ? "rolls" : reader->rules->pieces);
    return pool(reader);
}

/* Charts that are just what the logs of other files add up to are their summary. */
static bool drop_summary(double *all, double *charted, size_t count)
{
    bool is_summary = talus_sum(charted, count) >= TELLING_SIZE;
    for (size_t i = 0; i < count; i++) {
        is_summary = is_summary && all[i] == 2 * charted[i];
    }
    for (size_t i = 0; is_summary && i < count; i++) {
        all[i] -= charted[i];
        charted[i] = 0;
    }
    return is_summary;
}

static talus_status read_tables(talus_pigs_reader *reader)
{
    const size_t count = reader->tables->count;
    digest *digests = talus_arena_allocate(reader->scratch, count + 1, sizeof *digests);
    if (!digests) {
        return talus_fail_memory(reader->ctx, "the tally");
    }
    for (size_t i = 0; i < count; i++) {
        TALUS_TRY(look_at(&digests[i], reader, &reader->tables->tables[i]));
    }
    reader->is_recording = true;
    leave_out_lesser(digests, reader);
    TALUS_TRY(compare_tables(digests, reader, true));
    TALUS_TRY(compare_tables(digests, reader, false));
    talus_pigs_store *store = reader->store;
    const talus_pigs_amounts before = store->charted;
    double rolls =
        -store->tally.counts.mixed - talus_sum(before.outcomes, TALUS_PIGS_MAX_OUTCOMES);
    for (size_t i = 0; i < count; i++) {
        TALUS_TRY(count_table(reader, &digests[i].part));
    }
    /* The two charts of one file are of the same rolls, as far as both reach. */
    rolls += store->tally.counts.mixed +
             talus_sum(store->charted.outcomes, TALUS_PIGS_MAX_OUTCOMES);
    const double spare = talus_sum(store->charted.faces, TALUS_PIGS_MAX_FACES) -
                         talus_sum(before.faces, TALUS_PIGS_MAX_FACES) -
                         rolls * reader->rules->dice;
    const bool is_same = fabs(spare) <= SAME_ROLLS * rolls * reader->rules->dice;
    store->spare_pigs += is_same ? 0 : fmax(spare, 0);
    store->spare_rolls += is_same ? 0 : fmax(-spare, 0) / reader->rules->dice;
    talus_pigs_counts *all = &store->tally.counts;
    const bool of_faces =
        drop_summary(all->faces, store->charted.faces, TALUS_PIGS_MAX_FACES);
    const bool of_rolls =
        drop_summary(all->outcomes, store->charted.outcomes, TALUS_PIGS_MAX_OUTCOMES);
    store->spare_pigs *= !of_faces;
    store->spare_rolls *= !of_rolls;
    if (of_faces || of_rolls) {
        talus_pigs_remark(reader,
                          "the counts are those of another file, and were taken once");
    }
    return TALUS_OK;
}

/* Whether a setting chooses this sheet. */
static bool is_chosen(const talus_pigs_reader *reader, const talus_sheet_entry *entry)
{
    bool is_named = false;
    for (size_t i = 0; !entry->sheet.separator && i < reader->store->setting_count; i++) {
        talus_pigs_wish *setting = &reader->store->settings[i];
        const char *name = talus_pigs_setting_within(setting->what, reader->file);
        if (setting->setting == TALUS_PIGS_SET_SHEET &&
            (talus_text_equal_folded(name, entry->sheet.name) ||
             strcmp(name, talus_count_format(entry->number).text) == 0)) {
            is_named = setting->is_used = true;
        }
    }
    return is_named;
}

static talus_status add_sheet(talus_pigs_tables *list, talus_pigs_reader *reader,
                              const talus_sheet_entry *entry, bool is_choice)
{
    talus_pigs_store *store = reader->store;
    const talus_sheet *sheet = &entry->sheet;
    const bool is_read = is_choice ? is_chosen(reader, entry) : !entry->is_hidden;
    const size_t first = list->count;
    talus_pigs_alias *aliases =
        talus_arena_allocate(reader->scratch, store->setting_count + 1, sizeof *aliases);
    talus_pigs_lexicon lexicon = {.rules = reader->rules, sheet, aliases};
    for (size_t i = store->setting_count; aliases && i-- > 0;) {
        const talus_pigs_wish *setting = &store->settings[i];
        if (setting->setting == TALUS_PIGS_SET_ALIAS) {
            const char *name = talus_pigs_setting_within(setting->what, reader->file);
            aliases[lexicon.alias_count++] =
                (talus_pigs_alias){talus_pigs_key_of(name), setting->meaning};
        }
    }
    if (is_read) {
        talus_pigs_table grid;
        TALUS_TRY(talus_pigs_grid_read(&grid, reader->scratch, &lexicon, reader->ctx));
        TALUS_TRY(talus_pigs_grid_find_tables(list, reader->scratch, &grid, reader->ctx));
    }
    if (!sheet->separator) {
        const char *place =
            talus_arena_printf(reader->scratch, "sheet %zu", entry->number);
        const bool is_used = list->count > first;
        talus_pigs_list_part(
            store,
            (talus_pigs_part){reader->file, sheet->name, 0, "sheet", place, sheet->name,
                              sheet->name,
                              entry->is_hidden ? "hidden"
                              : is_used        ? "it holds a table"
                              : is_read        ? "it holds no table"
                                               : "not chosen",
                              is_used ? TALUS_PIGS_ROLE_COUNTS : TALUS_PIGS_ROLE_IGNORE,
                              is_used, !is_read});
    }
    if (is_read && entry->hidden_rows > 0) {
        reader->is_recording = true;
        talus_pigs_add_doubt(
            reader, CLOSE_CALL,
            "sheet %s hides %zu row%s, from row %zu; hidden rows are read like the rest",
            sheet->name, entry->hidden_rows, talus_plural(entry->hidden_rows),
            entry->first_hidden_line);
        reader->is_recording = false;
    }
    return TALUS_OK;
}

static talus_status read_sheets(talus_pigs_reader *reader, const talus_workbook *workbook)
{
    const talus_sheet_entry *entries = NULL;
    const size_t count = talus_workbook_list(&entries, workbook);
    /* About what the workbook holds, with the lines, terms and series made from it. */
    double bytes = sizeof(talus_pigs_tables);
    bool is_choice = false;
    for (const talus_sheet_entry *entry = entries; entry < entries + count; entry++) {
        is_choice |= is_chosen(reader, entry);
        for (size_t row = 0; row < entry->sheet.row_count; row++) {
            /* A word alone on its line may become a term for each letter. */
            const talus_table_row *own = &entry->sheet.rows[row];
            bytes += (double)(own->cell_count == 1
                                  ? strlen(own->cells->text) * sizeof(talus_pigs_term)
                                  : 0);
            bytes +=
                (double)(sizeof(talus_table_row) + sizeof(talus_pigs_line) +
                         sizeof(talus_pigs_series) +
                         own->cell_count * (sizeof(talus_cell) + sizeof(max_align_t) +
                                            2 * sizeof(talus_pigs_term)));
        }
    }
    TALUS_TRY(talus_check_memory(bytes, "the tally", reader->ctx));
    talus_pigs_tables *list = talus_arena_allocate(reader->scratch, 1, sizeof *list);
    if (!list) {
        return talus_fail_memory(reader->ctx, "the tally");
    }
    reader->tables = list;
    for (size_t i = 0; i < count; i++) {
        TALUS_TRY(add_sheet(list, reader, &entries[i], is_choice));
    }
    const size_t first = reader->store->part_count;
    TALUS_TRY(read_tables(reader));
    const talus_pigs_part *left_out = NULL;
    bool has_labels = false;
    for (size_t i = reader->store->part_count; i-- > first;) {
        const talus_pigs_part *part = &reader->store->parts[i];
        const bool is_table = strcmp(part->kind, "table") == 0;
        if ((part->is_counted && is_table) || strcmp(part->reason, "as you said") == 0) {
            return TALUS_OK;
        }
        has_labels |= part->is_counted;
        left_out = part->has_numbers && !part->is_counted &&
                           part->role != TALUS_PIGS_ROLE_POSITIONS
                       ? part
                       : left_out;
    }
    return left_out ? talus_fail(reader->ctx, TALUS_ERR_INPUT,
                                 "no counts were found; %s was left out: %s",
                                 left_out->target, left_out->reason)
           : has_labels
               ? TALUS_OK
               : talus_fail(
                     reader->ctx, TALUS_ERR_INPUT,
                     "no rolls or counts were found; write a position and its count on "
                     "each line, such as \"%s,12\"",
                     reader->rules->faces[0].title);
}

talus_status talus_pigs_read_workbook(talus_pigs_store *store, const char *file,
                                      const talus_workbook *workbook, talus_ctx *ctx)
{
    talus_arena scratch = {0};
    talus_pigs_reader reader = {store, store->tally.rules, file, .scratch = &scratch,
                                .ctx = ctx};
    talus_status status = read_sheets(&reader, workbook);
    status = scratch.failed ? talus_fail_memory(ctx, "the tally") : status;
    talus_arena_clear(&scratch);
    return status;
}
