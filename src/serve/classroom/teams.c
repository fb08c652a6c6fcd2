#include "serve/classroom/teams.h"

#include <string.h>

#include "serve/classroom/access.h"
#include "serve/classroom/classroom.h"
#include "serve/classroom/live.h"
enum {
    LONGEST_NAME = 40
};

#define SELECT_TEAMS                                                                     \
    "SELECT teams.id, name, rule, coalesce(games, 0) AS games,"                          \
    " coalesce(score, 0) AS score, coalesce(turn, 0) AS turn,"                           \
    " coalesce(rolls, 0) AS rolls, moves.id AS move, pig1, pig2, outcome,"               \
    " coalesce(points, 0) AS points, sides, coalesce(them, 0) AS them,"                  \
    " coalesce(mover, 0) AS mover"                                                       \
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

json_t *talus_describe_claims(talus_sql *sql, json_int_t class)
{
    return talus_sql_rows(sql,
                          "SELECT id, upper(substr(claim, 1, 3)) AS tag FROM teams"
                          " WHERE class = ? AND claim NOT NULL",
                          "[I]", class);
}

/* An older class may have two teams whose names count as one; the exact name comes first.
 */
static json_t *team_named(talus_sql *sql, json_int_t class, const char *name)
{
    return talus_sql_row(
        sql,
        "SELECT id, key, name FROM teams WHERE class = ?1 AND is_same_name(name, ?2)"
        " ORDER BY name = ?2 DESC LIMIT 1",
        "[Is]", class, name);
}

static void add_team(talus_exchange *exchange, talus_sql *sql, json_int_t class,
                     const char *name, const char *key)
{
    const json_int_t sides = json_object_get(exchange->input, "sides")
                                 ? talus_row_int(exchange->input, "sides")
                                 : 1;
    const json_t *held = talus_sql_row(
        sql, "SELECT count(*) AS count FROM teams WHERE class = ?", "[I]", class);
    if (sides != 1 && sides != 2) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "sides",
                          "a team has 1 side or 2");
    } else if (talus_row_int(held, "count") >= TALUS_MOST_TEAMS) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "code",
                          "this class has its limit of %d teams", TALUS_MOST_TEAMS);
    } else {
        talus_sql_rows(sql,
                       "INSERT INTO teams (class, key, name, sides) VALUES (?, ?, ?, ?)",
                       "[IssI]", class, key, name, sides);
        talus_class_has_changed(exchange, sql, class, TALUS_NEWS_FOR_SCREENS);
        talus_reply_json(&exchange->reply, TALUS_HTTP_CREATED,
                         json_pack("{s:I, s:s, s:s}", "id",
                                   (json_int_t)sqlite3_last_insert_rowid(sql->connection),
                                   "key", key, "name", name));
    }
}

void talus_join_class(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_ANYONE);
    char made[TALUS_KEY_LENGTH + 1];
    const char *name = class ? talus_exchange_line(exchange, "name", LONGEST_NAME) : NULL;
    const char *key = name ? talus_choose_key(made, exchange) : NULL;
    if (!key) {
        return;
    }
    json_t *team = team_named(sql, talus_row_int(class, "id"), name);
    if (talus_keys_match(key, talus_row_text(team, "key"))) {
        talus_reply_json(&exchange->reply, TALUS_HTTP_CREATED, json_incref(team));
    } else if (!talus_class_is_open(exchange, class)) {
        return;
    } else if (team) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, "name",
                          "another team has that name");
    } else {
        add_team(exchange, sql, talus_row_int(class, "id"), name, key);
    }
}

void talus_claim_team(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_ANYONE);
    char made[TALUS_KEY_LENGTH + 1];
    const char *name = class ? talus_exchange_line(exchange, "name", LONGEST_NAME) : NULL;
    const char *key = name ? talus_choose_key(made, exchange) : NULL;
    if (!key || !talus_class_is_open(exchange, class)) {
        return;
    }
    json_t *team = team_named(sql, talus_row_int(class, "id"), name);
    if (!team) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_NOT_FOUND, "name",
                          "no team has that name");
        return;
    }
    talus_sql_rows(sql, "UPDATE teams SET claim = ?1 WHERE id = ?2 AND key != ?1", "[sI]",
                   key, talus_row_int(team, "id"));
    talus_class_has_changed(exchange, sql, talus_row_int(class, "id"),
                            TALUS_NEWS_FOR_ALL);
    json_object_set_new(team, "key", json_string(key));
    talus_reply_json(&exchange->reply, TALUS_HTTP_OK, json_incref(team));
}

static void reply_with_team(talus_exchange *exchange, talus_sql *sql, const json_t *team)
{
    talus_reply_json(&exchange->reply, TALUS_HTTP_OK,
                     json_incref(talus_describe_team(sql, talus_row_int(team, "id"))));
}

void talus_reply_team_changed(talus_exchange *exchange, talus_sql *sql,
                              const json_t *team)
{
    talus_class_has_changed(exchange, sql, talus_row_int(team, "class"),
                            TALUS_NEWS_FOR_SCREENS);
    reply_with_team(exchange, sql, team);
}

void talus_show_team(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *team = talus_find_team(exchange, sql, TALUS_ANYONE);
    if (team) {
        reply_with_team(exchange, sql, team);
    }
}

void talus_tell_team(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *team = talus_find_team(exchange, sql, TALUS_ANYONE);
    if (!team || talus_exchange_has_seen(exchange, talus_row_int(team, "pace"))) {
        return;
    }
    const char *place =
        talus_keys_match(exchange->key, talus_row_text(team, "key"))     ? "yours"
        : talus_keys_match(exchange->key, talus_row_text(team, "claim")) ? "claimed"
                                                                         : "taken";
    talus_reply_json(
        &exchange->reply, TALUS_HTTP_OK,
        json_pack("{s:I, s:b, s:s, s:s, s:o}", "pace", talus_row_int(team, "pace"),
                  "open", talus_row_int(team, "open") != 0, "stage",
                  talus_row_text(team, "stage"), "place", place, "live",
                  strcmp(place, "yours") == 0 ? talus_describe_live_team(sql, team)
                                              : json_null()));
}

/* The tag makes sure that the phone let in is the one that the teacher saw. */
void talus_grant_claim(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *team = talus_find_team(exchange, sql, TALUS_THE_TEACHER);
    if (!team) {
        return;
    }
    if (talus_sql_row(sql,
                      "UPDATE teams SET key = coalesce(claim, key), claim = NULL"
                      " WHERE id = ? AND upper(substr(coalesce(claim, key), 1, 3)) = "
                      "upper(?) RETURNING id",
                      "[Is]", talus_row_int(team, "id"),
                      talus_row_text(exchange->input, "tag"))) {
        talus_class_has_changed(exchange, sql, talus_row_int(team, "class"),
                                TALUS_NEWS_FOR_ALL);
        reply_with_team(exchange, sql, team);
    } else {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, "tag",
                          "that phone is not asking for this team");
    }
}

void talus_delete_team(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *team = talus_find_team(exchange, sql, TALUS_THE_TEACHER);
    if (team) {
        reply_with_team(exchange, sql, team);
        talus_sql_rows(sql, "DELETE FROM teams WHERE id = ?", "[I]",
                       talus_row_int(team, "id"));
        talus_count_live_players(sql, talus_row_int(team, "class"));
        talus_class_has_changed(exchange, sql, talus_row_int(team, "class"),
                                TALUS_NEWS_FOR_ALL);
        exchange->has_erased = true;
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
