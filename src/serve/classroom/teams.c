#include "serve/classroom/teams.h"

#include <string.h>

#include "serve/classroom/access.h"
#include "serve/classroom/classroom.h"

#define SELECT_TEAMS                                                                     \
    "SELECT teams.id, name, rule, coalesce(games, 0) AS games,"                          \
    " coalesce(score, 0) AS score, coalesce(turn, 0) AS turn,"                           \
    " coalesce(rolls, 0) AS rolls, moves.id AS move, pig1, pig2, outcome,"               \
    " coalesce(points, 0) AS points"                                                     \
    " FROM teams LEFT JOIN moves ON team = teams.id AND number ="                        \
    " (SELECT number FROM moves WHERE team = teams.id AND NOT undone"                    \
    " ORDER BY number DESC LIMIT 1)"

json_t *talus_describe_team(talus_sql *sql, json_int_t team)
{
    return talus_sql_row(sql, SELECT_TEAMS " WHERE teams.id = ?", "[I]", team);
}

json_t *talus_describe_teams(talus_sql *sql, json_int_t class)
{
    return talus_sql_rows(
        sql, SELECT_TEAMS " WHERE class = ? ORDER BY games DESC, score DESC, teams.id",
        "[I]", class);
}

json_t *talus_describe_rules(talus_sql *sql, json_int_t class)
{
    return talus_sql_rows(
        sql,
        "SELECT rule, CASE WHEN count(*) < 3 THEN group_concat(name, ' and ')"
        " ELSE min(name) || ' and ' || (count(*) - 1) || ' more' END AS names"
        " FROM teams WHERE class = ? AND rule NOT NULL"
        " GROUP BY lower(replace(rule, ' ', '')) ORDER BY min(id)",
        "[I]", class);
}

/* A phone makes its own key, so that it can safely ask to join twice. */
static const char *choose_key(char made[TALUS_KEY_LENGTH + 1], talus_exchange *exchange)
{
    if (!json_object_get(exchange->input, "key")) {
        return talus_make_key(made, exchange) ? made : NULL;
    }
    const char *key = talus_row_text(exchange->input, "key");
    if (strlen(key) != TALUS_KEY_LENGTH || key[strspn(key, "0123456789abcdef")]) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "key",
                          "a key is %d lower-case hexadecimal digits", TALUS_KEY_LENGTH);
        return NULL;
    }
    return key;
}

void talus_join_class(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_ANYONE);
    if (!class) {
        return;
    }
    char made[TALUS_KEY_LENGTH + 1];
    const char *name = talus_exchange_line(exchange, "name", 40);
    const char *key = name ? choose_key(made, exchange) : NULL;
    if (!key) {
        return;
    }
    const json_int_t id = talus_row_int(class, "id");
    talus_sql_rows(sql,
                   "INSERT OR IGNORE INTO teams (class, key, name) SELECT ?1, ?2, ?3"
                   " WHERE ?5 AND (SELECT count(*) FROM teams WHERE class = ?1) < ?4",
                   "[IssiI]", id, key, name, TALUS_MOST_TEAMS,
                   talus_row_int(class, "open"));
    const json_t *team =
        talus_sql_row(sql, "SELECT id, key, name FROM teams WHERE class = ? AND name = ?",
                      "[Is]", id, name);
    if (talus_keys_match(key, talus_row_text(team, "key"))) {
        talus_class_has_changed(sql, id);
        talus_reply_json(&exchange->reply, TALUS_HTTP_CREATED, json_deep_copy(team));
        return;
    }
    if (!talus_class_is_open(exchange, class)) {
        return;
    }
    if (team) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, "name",
                          "another team has that name");
    } else {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "code",
                          "this class has its limit of %d teams", TALUS_MOST_TEAMS);
    }
}

static void reply_with_team(talus_exchange *exchange, talus_sql *sql, const json_t *team)
{
    talus_reply_json(&exchange->reply, TALUS_HTTP_OK,
                     json_incref(talus_describe_team(sql, talus_row_int(team, "id"))));
}

void talus_reply_team_changed(talus_exchange *exchange, talus_sql *sql,
                              const json_t *team)
{
    talus_class_has_changed(sql, talus_row_int(team, "class"));
    reply_with_team(exchange, sql, team);
}

void talus_show_team(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *team = talus_find_team(exchange, sql, TALUS_ANYONE);
    if (team) {
        reply_with_team(exchange, sql, team);
    }
}

void talus_delete_team(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *team = talus_find_team(exchange, sql, TALUS_THE_TEACHER);
    if (team) {
        talus_reply_team_changed(exchange, sql, team);
        talus_sql_rows(sql, "DELETE FROM teams WHERE id = ?", "[I]",
                       talus_row_int(team, "id"));
    }
}

void talus_store_rule(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *team = talus_find_team(exchange, sql, TALUS_THE_TEAM_WHILE_OPEN);
    const char *rule =
        team ? talus_exchange_line(exchange, "rule", TALUS_LONGEST_RULE) : NULL;
    if (!rule) {
        return;
    }
    talus_sql_rows(sql, "UPDATE teams SET rule = ? WHERE id = ?", "[sI]", rule,
                   talus_row_int(team, "id"));
    if (json_array_size(talus_describe_rules(sql, talus_row_int(team, "class"))) >
        TALUS_MOST_RULES) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "rule",
                          "the round-robin has its limit of %d different rules; enter "
                          "the same rule as another team",
                          TALUS_MOST_RULES);
    } else {
        talus_reply_team_changed(exchange, sql, team);
    }
}
