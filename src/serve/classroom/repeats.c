#include "serve/classroom/repeats.h"

#include <stdio.h>
#include <string.h>
#include <talus/tables.h>

#include "commands/json_arguments.h"
#include "commands/table.h"
#include "serve/classroom/access.h"

enum {
    MOST_BYTES_TO_READ = 200000000,
    SURE_RUN =
        12 /* rolls that agree from a team's first: even coins do so once in 4,096 */
};

json_t *talus_recall_rolls(talus_sql *sql, json_int_t class)
{
    /* One row for each team: a row for each roll costs far more. */
    return json_deep_copy(talus_sql_rows(
        sql,
        "SELECT name, (SELECT group_concat(roll, '') FROM"
        " (SELECT ',' || pig1 || coalesce(',' || pig2, '') || char(10) AS roll FROM moves"
        " WHERE team = teams.id AND NOT undone ORDER BY number)) AS rolls"
        " FROM teams WHERE class = ? ORDER BY id",
        "[I]", class));
}

typedef struct {
    const char *next; /* of its rolls; NULL once the file has differed */
    size_t run;
} trail;

/* The download puts an apostrophe before a name that a spreadsheet would take for a
 * formula. */
static size_t find_team(const json_t *teams, const char *name, size_t likely)
{
    const size_t count = json_array_size(teams);
    for (size_t i = 0; i < count; i++) {
        const char *known =
            talus_row_text(json_array_get(teams, (likely + i) % count), "name");
        if (strcmp(known, name) == 0 ||
            (name[0] == '\'' && strcmp(known, name + 1) == 0)) {
            return (likely + i) % count;
        }
    }
    return count;
}

static void follow_trail(trail *team, const talus_table_row *row)
{
    char roll[96];
    const char *second = talus_table_text(row, 2);
    snprintf(roll, sizeof roll, ",%.40s%s%.40s\n", talus_table_text(row, 1),
             *second ? "," : "", second);
    const bool agrees = team->next && strncmp(team->next, roll, strlen(roll)) == 0;
    team->next = agrees ? team->next + strlen(roll) : NULL;
    team->run += agrees;
}

static size_t count_in_sheet(const json_t *teams, const talus_sheet *sheet)
{
    trail trails[TALUS_MOST_TEAMS] = {0};
    const size_t count = json_array_size(teams);
    for (size_t i = 0; i < count; i++) {
        trails[i].next = talus_row_text(json_array_get(teams, i), "rolls");
    }
    for (size_t i = 0, team = 0; i < sheet->row_count; i++) {
        team = find_team(teams, talus_table_text(&sheet->rows[i], 0), team);
        if (team < count) {
            follow_trail(&trails[team], &sheet->rows[i]);
        }
    }
    size_t repeats = 0;
    bool is_sure = false;
    for (size_t i = 0; i < count; i++) {
        repeats += trails[i].run;
        is_sure |= trails[i].run >= SURE_RUN;
    }
    return is_sure || 2 * repeats >= sheet->row_count ? repeats : 0;
}

size_t talus_count_repeats(const json_t *teams, const char *base64)
{
    if (json_array_size(teams) == 0 || json_array_size(teams) > TALUS_MOST_TEAMS) {
        return 0;
    }
    json_t *arguments = json_pack("{s:{s:s}}", "file", "base64", base64);
    talus_report report = {0};
    talus_call call = {.report = &report};
    talus_workbook *workbook = NULL;
    talus_ctx ctx = {.memory_limit = MOST_BYTES_TO_READ};
    talus_status status = talus_find_offered(&call.command, "pigs estimate", false, &ctx);
    TALUS_THEN(status, talus_give_json_arguments(&call, arguments, &ctx));
    const talus_input *file =
        status == TALUS_OK ? talus_arg_file(&call, "file", 0) : NULL;
    size_t repeats = 0;
    if (file &&
        talus_workbook_read(&workbook, file->bytes, file->size, &ctx) == TALUS_OK) {
        for (size_t i = 0; i < workbook->sheet_count; i++) {
            repeats += count_in_sheet(teams, &workbook->sheets[i]);
        }
    }
    talus_workbook_free(workbook);
    talus_report_clear(&report);
    json_decref(arguments);
    return repeats;
}
