/* A class's data as the arguments of a pigs command. */
#include <string.h>

#include "serve/classroom/access.h"
#include "serve/classroom/classroom.h"
#include "serve/classroom/teams.h"
#include "serve/job.h"

/* The teams' rolls as a tally with one line for each pair of positions; NULL for none. */
static json_t *rolls_as_file(talus_sql *sql, json_int_t class)
{
    const json_t *pairs = talus_sql_rows(
        sql,
        "SELECT pig1, pig2, count(*) AS count FROM teams JOIN moves"
        " ON team = teams.id WHERE class = ? AND pig1 NOT NULL AND NOT undone"
        " GROUP BY pig1, pig2",
        "[I]", class);
    if (json_array_size(pairs) == 0) {
        return NULL;
    }
    talus_buffer text = {0};
    talus_buffer_add_text(&text, "pig1,pig2,count\n");
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *pair = json_array_get(pairs, i);
        talus_buffer_printf(&text, "%s,%s,%lld\n", talus_row_text(pair, "pig1"),
                            talus_row_text(pair, "pig2"), talus_row_int(pair, "count"));
    }
    json_t *file =
        json_pack("{s:s, s:s}", "name", "the teams' rolls", "text", text.bytes);
    if (!file || text.failed) {
        sql->failure = SQLITE_NOMEM;
    }
    talus_buffer_clear(&text);
    return file;
}

static json_t *class_files(talus_sql *sql, json_int_t class)
{
    json_t *files = json_deep_copy(talus_sql_rows(
        sql, "SELECT name, base64 FROM tallies WHERE class = ?", "[I]", class));
    json_t *rolls = rolls_as_file(sql, class);
    if (rolls) {
        json_array_insert_new(files, 0, rolls);
    }
    return files;
}

/* The teams' rules, beside two to measure themselves by. */
static void add_entrants(json_t *arguments, talus_sql *sql, json_int_t class)
{
    const json_t *entries = talus_describe_rules(sql, class);
    json_t *strategies = json_pack("[ss]", "optimal", "hold:20");
    json_t *names = json_pack("[ss]", "(optimal play)", "(stop at 20)");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        json_array_append_new(strategies, json_string(talus_row_text(entry, "rule")));
        json_array_append_new(names, json_string(talus_row_text(entry, "names")));
    }
    json_object_set_new(arguments, "strategy", strategies);
    json_object_set_new(arguments, "name", names);
}

void talus_gather_report(talus_exchange *exchange, talus_sql *sql)
{
    static const char *const verbs[] = {"estimate", "expect", "solve", "tournament",
                                        "worksheet"};
    const json_t *class = talus_find_class(exchange, sql, TALUS_ANYONE);
    if (!class) {
        return;
    }
    const char *verb = exchange->parts[1];
    bool is_offered = false;
    for (size_t i = 0; i < TALUS_COUNT(verbs); i++) {
        is_offered |= strcmp(verb, verbs[i]) == 0;
    }
    if (!is_offered) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_NOT_FOUND, NULL,
                          "a class has no report \"%s\"", verb);
        return;
    }
    json_t *files = class_files(sql, talus_row_int(class, "id"));
    /* With no file, a command would answer for its built-in counts. */
    if (json_array_size(files) == 0) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, NULL,
                          "the class has no rolls yet");
        json_decref(files);
        return;
    }
    json_t *arguments = json_pack("{s:o}", "file", files);
    if (strcmp(verb, "tournament") == 0) {
        add_entrants(arguments, sql, talus_row_int(class, "id"));
    }
    exchange->pending = talus_job_new(exchange, "pigs", verb, arguments);
}

/* Only whether a trial fails matters, so the query may not choose another kind of reply.
 */
static void set_trial(talus_exchange *exchange, const char *verb, json_t *arguments,
                      const char *field)
{
    exchange->format = exchange->table = exchange->figure = NULL;
    exchange->pending = talus_job_new(exchange, "pigs", verb, arguments);
    json_object_set_new(exchange->pending, "field", json_string(field));
}

void talus_gather_with_tally(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_THE_TEACHER);
    const char *name = class ? talus_exchange_line(exchange, "name", 200) : NULL;
    if (!name) {
        return;
    }
    json_t *files = class_files(sql, talus_row_int(class, "id"));
    json_array_append_new(files, json_pack("{s:s, s:s}", "name", name, "base64",
                                           talus_row_text(exchange->input, "base64")));
    /* A roll still to come must pool with it too, which percentages would not. */
    json_array_append_new(files, json_pack("{s:s, s:s}", "name", "the teams' rolls",
                                           "text", "pig1,pig2\ndot,no_dot\n"));
    set_trial(exchange, "estimate", json_pack("{s:o}", "file", files), "file");
}

void talus_gather_rule_trial(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *team = talus_find_team(exchange, sql, TALUS_THE_TEAM_WHILE_OPEN);
    const char *rule =
        team ? talus_exchange_line(exchange, "rule", TALUS_LONGEST_RULE) : NULL;
    if (rule) {
        set_trial(exchange, "compare", json_pack("{s:s, s:s}", "a", rule, "b", "hold:20"),
                  "rule");
    }
}

void talus_compute_for_class(talus_exchange *exchange)
{
    talus_workers_run(&exchange->server->class_workers, exchange->pending,
                      &exchange->reply);
}
