/* Reading the tables of one file, leaving out those that only sum up the others. */
#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "base/embedded.h"
#include "engines/pigs/tally/chart.h"

#define LEAST_COPY 50 /* pigs; fewer may land alike for two teams by chance */

/* Enough of a table's counts to recognise their sum. */
typedef struct {
    double faces[TALUS_PIGS_MAX_FACES];
    double pigs;
    double rolls;
    double first_outcome;
    bool only_shares;
    bool is_log;
    bool is_left_out;
} digest;

static talus_status read_table(talus_tally_reader *reader, const talus_grid *table)
{
    reader->table = table;
    reader->counts = (talus_pigs_counts){0};
    reader->is_log = false;
    if (table->across) {
        return talus_tally_read_chart(reader, NULL);
    }
    talus_tally_columns columns;
    const talus_status status = talus_tally_find_columns(&columns, reader);
    if (status != TALUS_OK || (!columns.has_dice && columns.label == TALUS_NO_COLUMN)) {
        return status;
    }
    return columns.series_count > 0 ? talus_tally_read_chart(reader, &columns)
                                    : talus_tally_read_log(reader, &columns);
}

static digest digest_of(const talus_tally_reader *reader)
{
    const talus_pigs_counts *counts = &reader->counts;
    digest made = {
        .pigs = talus_tally_pigs(counts),
        .rolls = talus_tally_rolls(counts),
        .first_outcome = counts->outcomes[0],
        .only_shares = counts->only_shares,
        .is_log = reader->is_log,
    };
    memcpy(made.faces, counts->faces, sizeof made.faces);
    return made;
}

/* Sums the other tables that hold the same chart as table `index`; returns how many. */
static size_t sum_others(digest *sum, const digest *digests, size_t count, size_t index)
{
    const digest *own = &digests[index];
    size_t others = 0;
    for (const digest *other = digests; other < digests + count; other++) {
        const bool is_alike =
            (own->pigs > 0 && other->pigs > 0) || (own->rolls > 0 && other->rolls > 0);
        if (other == own || other->is_left_out || !is_alike) {
            continue;
        }
        others++;
        sum->is_log = sum->is_log || other->is_log;
        sum->rolls += other->rolls;
        sum->first_outcome += other->first_outcome;
        for (size_t face = 0; face < TALUS_PIGS_MAX_FACES; face++) {
            sum->faces[face] += other->faces[face];
        }
    }
    return others;
}

static bool agrees(const digest *own, const digest *sum)
{
    bool same = own->rolls == 0 ||
                (own->rolls == sum->rolls && own->first_outcome == sum->first_outcome);
    for (size_t face = 0; own->pigs > 0 && face < TALUS_PIGS_MAX_FACES; face++) {
        same = same && own->faces[face] == sum->faces[face];
    }
    return same;
}

static talus_status leave_out_summaries(digest *digests, talus_tally_reader *reader,
                                        const talus_grid_list *list)
{
    bool has_counts = false;
    size_t totals = 0;
    for (size_t i = 0; i < list->count; i++) {
        has_counts = has_counts ||
                     (!digests[i].only_shares && digests[i].pigs + digests[i].rolls > 0);
        totals += list->tables[i].is_total;
    }
    for (size_t i = 0; i < list->count; i++) {
        digests[i].is_left_out = digests[i].only_shares && has_counts;
    }
    for (size_t i = list->count; i-- > 0;) {
        const talus_grid *table = &list->tables[i];
        digest sum = {0};
        const size_t others = sum_others(&sum, digests, list->count, i);
        if (digests[i].is_left_out || digests[i].is_log || others == 0) {
            continue;
        }
        const bool is_telling = others > 1 || digests[i].pigs >= LEAST_COPY;
        digests[i].is_left_out =
            (is_telling || sum.is_log || table->is_total) && agrees(&digests[i], &sum);
        if (!digests[i].is_left_out && table->is_total && totals < list->count) {
            reader->table = table;
            return talus_tally_refuse(
                reader, table->lines, 0,
                "this table of totals is not the sum of the other tables");
        }
    }
    return TALUS_OK;
}

static talus_status read_tables(talus_tally_reader *reader, talus_pigs_tally *tally,
                                const talus_grid_list *list)
{
    digest *digests = talus_arena_allocate(reader->scratch, list->count, sizeof *digests);
    if (!digests) {
        return talus_fail_memory(reader->ctx, "the tally");
    }
    talus_status status = TALUS_OK;
    for (size_t i = 0; list->count > 1 && i < list->count && status == TALUS_OK; i++) {
        status = read_table(reader, &list->tables[i]);
        digests[i] = digest_of(reader);
    }
    TALUS_THEN(status, leave_out_summaries(digests, reader, list));
    reader->tally = tally;
    for (size_t i = 0; i < list->count && status == TALUS_OK; i++) {
        const talus_grid *table = &list->tables[i];
        if (digests[i].is_left_out) {
            talus_tally_remark(
                reader, "the table at %s sums up the others, and was not counted again",
                talus_table_locate(table->sheet, table->lines->row,
                                   table->lines->terms->column)
                    .text);
            continue;
        }
        status = read_table(reader, table);
        status = status == TALUS_OK ? talus_tally_pool(reader) : status;
        status = status == TALUS_OK ? talus_poll(reader->ctx) : status;
    }
    return status;
}

/* About what the workbook holds, with the lines, terms and entries made from it. */
static double bytes_needed(const talus_workbook *workbook)
{
    const size_t per_row =
        sizeof(talus_table_row) + 2 * sizeof(talus_line) + sizeof(talus_chart_entry);
    const size_t per_cell =
        sizeof(talus_cell) + sizeof(max_align_t) + 2 * sizeof(talus_term);
    size_t bytes = sizeof(talus_grid_list);
    for (size_t i = 0; i < workbook->sheet_count; i++) {
        const talus_sheet *sheet = &workbook->sheets[i];
        for (size_t row = 0; row < sheet->row_count; row++) {
            bytes += per_row + per_cell * sheet->rows[row].cell_count;
        }
    }
    return (double)bytes;
}

static talus_status read_workbook(talus_pigs_tally *tally, talus_arena *scratch,
                                  const char *name, const talus_workbook *workbook,
                                  talus_ctx *ctx)
{
    talus_grid_list *list = talus_arena_allocate(scratch, 1, sizeof *list);
    talus_tally_reader *reader = talus_arena_allocate(scratch, 1, sizeof *reader);
    if (!list || !reader) {
        return talus_fail_memory(ctx, "the tally");
    }
    for (size_t i = 0; i < workbook->sheet_count; i++) {
        talus_grid sheet;
        talus_status status =
            talus_grid_read(&sheet, scratch, tally->rules, &workbook->sheets[i], ctx);
        if (status == TALUS_OK) {
            talus_grid_unfold_scores(&sheet, scratch);
            status = talus_grid_find_tables(list, scratch, &sheet, ctx);
        }
        if (status != TALUS_OK) {
            return status;
        }
    }
    if (list->count == 0) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "no rolls or counts were found; write a position and its count on "
            "each line, such as \"%s,12\"",
            tally->rules->faces[0].title);
    }
    *reader = (talus_tally_reader){.file_name = name, .scratch = scratch, .ctx = ctx};
    return read_tables(reader, tally, list);
}

talus_status talus_pigs_tally_read(talus_pigs_tally *tally, const char *name,
                                   const void *bytes, size_t size, talus_ctx *ctx)
{
    talus_workbook *workbook = NULL;
    talus_arena scratch = {0};
    talus_status status = talus_workbook_read(&workbook, bytes, size, ctx);
    TALUS_THEN(status, talus_check_memory(bytes_needed(workbook), "the tally", ctx));
    TALUS_THEN(status, read_workbook(tally, &scratch, name, workbook, ctx));
    if (status == TALUS_ERR_INPUT || status == TALUS_ERR_LIMIT) {
        talus_place_message(ctx, "%s", name);
    }
    talus_arena_clear(&scratch);
    talus_workbook_free(workbook);
    return status;
}

talus_status talus_pigs_tally_read_builtin(talus_pigs_tally *tally, talus_ctx *ctx)
{
    const char *name = tally->rules->counts;
    if (!name) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "these rules name no built-in counts");
    }
    char path[80];
    snprintf(path, sizeof path, "tallies/%.60s.csv", name);
    const talus_embedded_file *file = talus_embedded_find(talus_data_files, path);
    return talus_pigs_tally_read(tally, name, file->bytes, file->size, ctx);
}
