/* A tally: counts pooled from several files, with their teams and remarks. */
#include <stdio.h>
#include <stdlib.h>
#include <talus/pigs/tally.h>
#include <talus/tables.h>

#include "base/context.h"
#include "base/embedded.h"
#include "engines/pigs/rulebook.h"

talus_status talus_pigs_tally_new(talus_pigs_tally **tally, const talus_pigs_rules *rules,
                                  talus_ctx *ctx)
{
    talus_pigs_tally *made = calloc(1, sizeof *made);
    if (!made) {
        return talus_fail_memory(ctx, "the tally");
    }
    made->rules = rules;
    *tally = made;
    return TALUS_OK;
}

void talus_pigs_tally_free(talus_pigs_tally *tally)
{
    free(tally);
}

void talus_pigs_count_roll(talus_pigs_counts *counts, const talus_pigs_rules *rules,
                           const size_t *faces, double times)
{
    for (size_t die = 0; die < rules->dice; die++) {
        counts->faces[faces[die]] += times;
    }
    counts->outcomes[talus_pigs_outcome_index(
        rules, talus_pigs_rules_outcome(rules, faces))] += times;
    if (rules->dice == 2) {
        counts->pairs[faces[0]][faces[1]] += times;
    }
}

talus_status talus_pigs_tally_read(talus_pigs_tally *tally, const char *name,
                                   const void *bytes, size_t size, talus_ctx *ctx)
{
    talus_workbook *workbook = NULL;
    talus_status status = talus_workbook_read(&workbook, bytes, size, ctx);
    for (size_t i = 0; status == TALUS_OK && i < workbook->sheets->row_count; i++) {
        const talus_table_row *row = &workbook->sheets->rows[i];
        size_t faces[TALUS_PIGS_MAX_DICE] = {0};
        double times = 0;
        if (!talus_table_number(&times, workbook->sheets,
                                talus_table_text(row, tally->rules->dice))) {
            continue;
        }
        for (size_t die = 0; die < tally->rules->dice && status == TALUS_OK; die++) {
            status = talus_pigs_rules_face(&faces[die], tally->rules,
                                           talus_table_text(row, die), ctx);
        }
        talus_pigs_count_roll(&tally->counts, tally->rules, faces, times);
    }
    if (status != TALUS_OK) {
        talus_place_message(ctx, "%s", name);
    }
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
