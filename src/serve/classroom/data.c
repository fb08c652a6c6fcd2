#include "serve/classroom/data.h"

#include <string.h>

#include "serve/job.h"

void talus_add_rolls(json_t *arguments, talus_sql *sql, talus_buffer *text)
{
    json_t *file =
        json_pack("{s:s, s:s}", "name", "the teams' rolls", "text", text->bytes);
    if (json_array_append_new(json_object_get(arguments, "file"), file) != 0 ||
        text->failed) {
        sql->failure = SQLITE_NOMEM;
    }
    talus_buffer_clear(text);
}

/* One line for each way that the dice landed, and not for each roll. */
static void add_counted_rolls(json_t *arguments, talus_sql *sql, json_int_t class,
                              const talus_pigs_rules *rules, bool by_team)
{
    const json_t *lines = talus_sql_row(
        sql,
        "SELECT group_concat(line, '') AS text FROM (SELECT iif(?2, '\"' || "
        "replace(name, '\"', '\"\"') || '\",', '')"
        " || pig1 || coalesce(',' || pig2, '') || ',' || count(*) || char(10) AS line"
        " FROM teams JOIN moves ON team = teams.id WHERE class = ?1 AND pig1 NOT NULL "
        "AND NOT undone"
        " GROUP BY team * ?2, pig1, pig2)",
        "[Ii]", class, by_team);
    if (*talus_row_text(lines, "text")) {
        talus_buffer text = {0};
        talus_buffer_printf(&text, "%s%s,count\n%s", by_team ? "team," : "",
                            talus_dice_headings(rules), talus_row_text(lines, "text"));
        talus_add_rolls(arguments, sql, &text);
    }
}

static bool has_file(const json_t *files, const char *name)
{
    for (size_t i = 0; i < json_array_size(files); i++) {
        if (strcmp(talus_row_text(json_array_get(files, i), "name"), name) == 0) {
            return true;
        }
    }
    return false;
}

/* A correction finds its file by "NAME:", so the name must be the only one of its kind.
 */
static void name_file(talus_buffer *name, const json_t *files, const char *wanted)
{
    for (const char *letter = wanted; *letter; letter++) {
        talus_buffer_add(name, *letter == ':' ? "." : letter, 1);
    }
    const size_t length = name->length;
    for (int copy = 2; !name->failed && has_file(files, talus_buffer_text(name));
         copy++) {
        talus_buffer_truncate(name, length);
        talus_buffer_printf(name, " (%d)", copy);
    }
}

void talus_add_tally(json_t *arguments, const json_t *tally, json_t *corrections)
{
    json_t *files = json_object_get(arguments, "file");
    const char *given_name = talus_row_text(tally, "name");
    talus_buffer name = {0};
    name_file(&name, files, given_name);
    json_array_append_new(files, json_pack("{s:s, s:s}", "name", talus_buffer_text(&name),
                                           "base64", talus_row_text(tally, "base64")));
    const char *option = NULL;
    json_t *values = NULL;
    json_object_foreach(corrections, option, values)
    {
        if (!json_object_get(arguments, option)) {
            json_object_set_new(arguments, option, json_array());
        }
        for (size_t i = 0; i < json_array_size(values); i++) {
            const char *value = json_string_value(json_array_get(values, i));
            const size_t length = strlen(given_name);
            const bool is_scoped =
                strncmp(value, given_name, length) == 0 && value[length] == ':';
            json_array_append_new(json_object_get(arguments, option),
                                  json_sprintf("%s:%s", talus_buffer_text(&name),
                                               is_scoped ? value + length + 1 : value));
        }
    }
    talus_buffer_clear(&name);
}

json_t *talus_class_data(talus_sql *sql, json_int_t class, const talus_class_game *game,
                         bool tells_teams_apart)
{
    json_t *arguments = json_pack("{s:s, s:[]}", "rules", game->name, "file");
    add_counted_rolls(arguments, sql, class, game->rules, tells_teams_apart);
    const json_t *tallies = talus_sql_rows(
        sql, "SELECT name, base64, corrections FROM tallies WHERE class = ? ORDER BY id",
        "[I]", class);
    for (size_t i = 0; i < json_array_size(tallies); i++) {
        const json_t *tally = json_array_get(tallies, i);
        json_t *corrections = json_loads(talus_row_text(tally, "corrections"), 0, NULL);
        talus_add_tally(arguments, tally, corrections);
        json_decref(corrections);
    }
    return arguments;
}

void talus_set_plain_job(talus_exchange *exchange, const char *verb, json_t *arguments,
                         const char *field)
{
    exchange->format = exchange->table = exchange->figure = exchange->width = NULL;
    exchange->pending = talus_job_new(exchange, "pigs", verb, arguments);
    json_object_set_new(exchange->pending, "field", json_string(field));
}
