/* A team's rolls and holds. The phone names each move, so a repeat changes nothing. */
#include <string.h>

#include "render/escape.h"
#include "serve/classroom/access.h"
#include "serve/classroom/classroom.h"
#include "serve/classroom/teams.h"

typedef struct {
    const char *pigs[2]; /* both NULL for a hold */
    const char *outcome;
    unsigned points;
    talus_pigs_standing standing;
} move;

static bool read_faces(size_t faces[2], talus_exchange *exchange)
{
    static const char *const fields[] = {"pig1", "pig2"};
    const talus_pigs_rules *rules = exchange->server->rules;
    for (size_t i = 0; i < TALUS_COUNT(fields); i++) {
        talus_ctx ctx = {0};
        const char *name = talus_exchange_line(exchange, fields[i], 40);
        if (!name) {
            return false;
        }
        if (talus_pigs_rules_face(&faces[i], rules, name, &ctx) != TALUS_OK) {
            talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, fields[i], "%s",
                              ctx.message);
            return false;
        }
    }
    if (faces[0] != faces[1] &&
        (rules->faces[faces[0]].together || rules->faces[faces[1]].together)) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "pig2",
                          "if one pig is touching, so is the other");
        return false;
    }
    return true;
}

static bool play_roll(move *played, talus_exchange *exchange)
{
    const talus_pigs_rules *rules = exchange->server->rules;
    size_t faces[2];
    if (!read_faces(faces, exchange)) {
        return false;
    }
    const talus_pigs_outcome outcome = talus_pigs_rules_outcome(rules, faces);
    played->pigs[0] = rules->faces[faces[0]].name;
    played->pigs[1] = rules->faces[faces[1]].name;
    played->points = outcome.points;
    played->standing = talus_pigs_after_roll(played->standing, outcome, rules->goal);
    played->outcome = played->standing.banked >= rules->goal ? "goal"
                      : outcome.effect == TALUS_PIGS_SCORE   ? "points"
                      : outcome.effect == TALUS_PIGS_REROLL  ? "reroll"
                                                             : "bust";
    return true;
}

static bool play_hold(move *played, talus_exchange *exchange)
{
    if (played->standing.turn == 0) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, "hold",
                          "there is nothing to hold yet");
        return false;
    }
    played->outcome = "hold";
    played->points = played->standing.turn;
    played->standing = talus_pigs_after_hold(played->standing);
    return true;
}

static void add_move(talus_exchange *exchange, talus_sql *sql, json_int_t team,
                     json_int_t number)
{
    const json_t *before = talus_describe_team(sql, team);
    const bool starts_game = strcmp(talus_row_text(before, "outcome"), "goal") == 0;
    move played = {
        .standing = {.banked = starts_game ? 0 : (unsigned)talus_row_int(before, "score"),
                     .turn = (unsigned)talus_row_int(before, "turn")},
    };
    const bool holds = json_is_true(json_object_get(exchange->input, "hold"));
    if (!(holds ? play_hold(&played, exchange) : play_roll(&played, exchange))) {
        return;
    }
    talus_sql_rows(
        sql,
        "INSERT INTO moves (team, number, id, pig1, pig2, outcome, points, score,"
        " turn, rolls, games) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        "[IIss?s?siiiII]", team, number, exchange->parts[2], played.pigs[0],
        played.pigs[1], played.outcome, (int)played.points, (int)played.standing.banked,
        (int)played.standing.turn, talus_row_int(before, "rolls") + !holds,
        talus_row_int(before, "games") + (strcmp(played.outcome, "goal") == 0));
}

static const json_t *find_move(talus_exchange *exchange, talus_sql *sql, json_int_t team)
{
    return talus_sql_row(sql, "SELECT undone FROM moves WHERE team = ? AND id = ?",
                         "[Is]", team, exchange->parts[2]);
}

void talus_make_move(talus_exchange *exchange, talus_sql *sql)
{
    static const char id_letters[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    const json_t *team = talus_find_team(exchange, sql, TALUS_THE_TEAM);
    if (!team) {
        return;
    }
    const json_int_t id = talus_row_int(team, "id");
    const char *move_id = exchange->parts[2];
    const json_int_t made = talus_row_int(
        talus_sql_row(sql, "SELECT max(number) AS made FROM moves WHERE team = ?", "[I]",
                      id),
        "made");
    if (move_id[strspn(move_id, id_letters)]) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_BAD_REQUEST, NULL,
                          "a move's id has only letters, digits, - and _");
    } else if (find_move(exchange, sql, id)) {
        talus_show_team(exchange, sql);
    } else if (!talus_class_is_open(exchange, team)) {
        return;
    } else if (made >= TALUS_MOST_MOVES) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, NULL,
                          "this team has made its limit of %d moves", TALUS_MOST_MOVES);
    } else {
        add_move(exchange, sql, id, made + 1);
    }
    if (!exchange->reply.status) {
        talus_reply_team_changed(exchange, sql, team);
    }
}

void talus_undo_move(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *team = talus_find_team(exchange, sql, TALUS_THE_TEAM);
    if (!team) {
        return;
    }
    const json_int_t id = talus_row_int(team, "id");
    const char *last = talus_row_text(talus_describe_team(sql, id), "move");
    if (talus_row_int(find_move(exchange, sql, id), "undone")) {
        talus_show_team(exchange, sql);
    } else if (strcmp(last, exchange->parts[2]) != 0) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, NULL,
                          "only the team's last move can be undone");
    } else if (talus_class_is_open(exchange, team)) {
        talus_sql_rows(sql, "UPDATE moves SET undone = 1 WHERE team = ? AND id = ?",
                       "[Is]", id, last);
        talus_reply_team_changed(exchange, sql, team);
    }
}

void talus_export_rolls(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_ANYONE);
    if (!class) {
        return;
    }
    /* One row for each team, with its rolls as lines: a row for each roll costs far more.
     */
    const json_t *teams = talus_sql_rows(
        sql,
        "SELECT name, (SELECT group_concat(roll, '') FROM"
        " (SELECT ',' || pig1 || ',' || pig2 || char(10) AS roll FROM moves"
        " WHERE team = teams.id AND NOT undone ORDER BY number)) AS rolls"
        " FROM teams WHERE class = ? ORDER BY id",
        "[I]", talus_row_int(class, "id"));
    talus_buffer *csv = talus_reply_begin(&exchange->reply, TALUS_TYPE_CSV);
    exchange->reply.download_name = "rolls.csv";
    talus_buffer_add_text(csv, "team,pig1,pig2\n");
    for (size_t i = 0; i < json_array_size(teams); i++) {
        const json_t *team = json_array_get(teams, i);
        const char *roll = talus_row_text(team, "rolls");
        for (const char *end = NULL; (end = strchr(roll, '\n')); roll = end + 1) {
            talus_add_csv_text(csv, talus_row_text(team, "name"));
            talus_buffer_add(csv, roll, (size_t)(end + 1 - roll));
        }
    }
}
