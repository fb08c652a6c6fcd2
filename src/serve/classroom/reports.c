/* A class's reports: its data, handed to a pigs command. */

#include <string.h>

#include "serve/classroom/classroom.h"
#include "serve/classroom/data.h"
#include "serve/classroom/teams.h"
#include "serve/job.h"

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

static json_t *column_of(const json_t *rows, const char *column)
{
    json_t *cells = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_array_append_new(
            cells, json_string(talus_row_text(json_array_get(rows, i), column)));
    }
    return cells;
}

/* What the handout says of this class: its name, its teams, their rules and their games.
 */
static void add_class_details(json_t *arguments, talus_sql *sql, const json_t *class)
{
    const json_int_t id = talus_row_int(class, "id");
    /* Rules that differ only in spaces or letter case are one, as in the round-robin. */
    const json_t *teams =
        talus_sql_rows(sql,
                       "SELECT name, coalesce(min(rule) OVER (PARTITION BY "
                       "lower(replace(rule, ' ', ''))), '-') AS rule"
                       " FROM teams WHERE class = ? ORDER BY id",
                       "[I]", id);
    const json_t *games =
        talus_sql_rows(sql,
                       "SELECT printf('%s: Us %d, Them %d', name, score, them) AS game "
                       "FROM teams JOIN moves ON team = teams.id"
                       " WHERE class = ? AND sides = 2 AND outcome = 'goal' AND NOT "
                       "undone ORDER BY games, team LIMIT ?",
                       "[Ii]", id, TALUS_MOST_TEAMS);
    json_object_set_new(arguments, "class", json_string(talus_row_text(class, "name")));
    json_object_set_new(arguments, "team", column_of(teams, "name"));
    json_object_set_new(arguments, "team-strategy", column_of(teams, "rule"));
    json_object_set_new(arguments, "game", column_of(games, "game"));
}

static const struct {
    const char *verb;
    bool gives_strategy_away;
    bool tells_teams_apart;
} reports[] = {
    {"estimate", false, false},  {"expect", true, false},   {"solve", true, false},
    {"tournament", true, false}, {"worksheet", true, true}, {"lesson", true, true},
};

static bool may_see_strategy(const talus_exchange *exchange, const json_t *class)
{
    return talus_class_is_revealed(class) ||
           talus_keys_match(exchange->key, talus_row_text(class, "key")) ||
           (exchange->pass &&
            talus_keys_match(exchange->pass, talus_row_text(class, "pass")));
}

void talus_gather_report(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_ANYONE);
    if (!class) {
        return;
    }
    const char *verb = exchange->parts[1];
    size_t kind = 0;
    while (kind < TALUS_COUNT(reports) && strcmp(verb, reports[kind].verb) != 0) {
        kind++;
    }
    if (kind == TALUS_COUNT(reports)) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_NOT_FOUND, NULL,
                          "a class has no report \"%s\"", verb);
        return;
    }
    if (reports[kind].gives_strategy_away && !may_see_strategy(exchange, class)) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_FORBIDDEN, "key",
                          "the teacher has not revealed the best strategy yet");
        return;
    }
    const json_int_t id = talus_row_int(class, "id");
    json_t *arguments = talus_class_data(sql, id, talus_game_of_class(exchange, class),
                                         reports[kind].tells_teams_apart);
    /* With no file, a command would answer for its built-in counts. */
    if (json_array_size(json_object_get(arguments, "file")) == 0) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, NULL,
                          "the class has no rolls yet");
        json_decref(arguments);
        return;
    }
    if (strcmp(verb, "tournament") == 0) {
        add_entrants(arguments, sql, id);
    } else if (strcmp(verb, "worksheet") == 0) {
        add_class_details(arguments, sql, class);
    }
    exchange->pending = talus_job_new(exchange, "pigs", verb, arguments);
}

void talus_gather_rule_trial(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *team = talus_find_team(exchange, sql, TALUS_THE_TEAM_WHILE_OPEN);
    const char *rule =
        team ? talus_exchange_line(exchange, "rule", TALUS_LONGEST_RULE) : NULL;
    if (rule) {
        talus_set_plain_job(exchange, "compare",
                            json_pack("{s:s, s:s, s:s}", "a", rule, "b", "hold:20",
                                      "rules", talus_game_of_class(exchange, team)->name),
                            "rule");
    }
}

void talus_compute_for_class(talus_exchange *exchange)
{
    talus_workers_run(&exchange->server->class_workers, exchange->pending,
                      &exchange->reply);
}

void talus_gather_team_game(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *team = talus_find_team(exchange, sql, TALUS_ANYONE);
    if (!team) {
        return;
    }
    const json_t *moves =
        talus_sql_rows(sql,
                       "SELECT side, outcome, coalesce(pig1 || coalesce('+' || pig2, "
                       "''), 'hold') AS event FROM moves"
                       " WHERE team = ? AND NOT undone AND games + (outcome != 'goal') = "
                       "? + 0 ORDER BY number",
                       "[Is]", talus_row_int(team, "id"), exchange->parts[2]);
    const json_t *last = json_array_get(moves, json_array_size(moves) - 1);
    if (talus_row_int(team, "sides") != 2 ||
        strcmp(talus_row_text(last, "outcome"), "goal") != 0) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, NULL,
                          "the team has not finished such a game of Us and Them");
        return;
    }
    talus_buffer events = {0};
    for (size_t i = 0; i < json_array_size(moves); i++) {
        talus_buffer_printf(&events, "%s,",
                            talus_row_text(json_array_get(moves, i), "event"));
    }
    const bool they_start = talus_row_int(json_array_get(moves, 0), "side");
    json_t *arguments = talus_class_data(sql, talus_row_int(team, "class"),
                                         talus_game_of_class(exchange, team), false);
    json_object_set_new(
        arguments, "player",
        json_pack("[ss]", they_start ? "They" : "We", they_start ? "We" : "They"));
    json_object_set_new(arguments, "events", json_string(talus_buffer_text(&events)));
    sql->failure = events.failed ? SQLITE_NOMEM : sql->failure;
    talus_buffer_clear(&events);
    talus_set_plain_job(exchange, "replay", arguments, "game");
    exchange->findings = json_boolean(talus_class_is_revealed(team));
}

void talus_review_team_game(talus_exchange *exchange)
{
    talus_compute_for_class(exchange);
    if (talus_reply_is_error(&exchange->reply)) {
        return;
    }
    json_t *replay = json_loads(talus_buffer_text(&exchange->reply.body), 0, NULL);
    const bool is_revealed = json_is_true(exchange->findings);
    const json_t *notes = json_object_get(replay, "notes");
    json_t *cautions = json_object_get(replay, "cautions");
    talus_reply_json(
        &exchange->reply, TALUS_HTTP_OK,
        json_pack("{s:O, s:O?, s:o, s:O}", "players", json_object_get(replay, "players"),
                  "decisions", is_revealed ? json_object_get(replay, "decisions") : NULL,
                  "cautions", cautions ? json_incref(cautions) : json_array(), "notes",
                  notes));
    json_decref(replay);
}
