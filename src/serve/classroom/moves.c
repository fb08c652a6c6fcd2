/* A team's rolls and holds. The phone names each move, so a repeat changes nothing. */
#include <string.h>

#include "render/escape.h"
#include "serve/classroom/access.h"
#include "serve/classroom/classroom.h"
#include "serve/classroom/repeats.h"
#include "serve/classroom/teams.h"

static bool read_faces(talus_pigs_move *move, talus_exchange *exchange,
                       const talus_pigs_rules *rules)
{
    static const char *const fields[TALUS_MOST_CLASS_DICE] = {"pig1", "pig2"};
    size_t *faces = move->faces;
    for (size_t i = 0; i < rules->dice && i < TALUS_COUNT(fields); i++) {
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
    if (rules->dice > 1 && faces[0] != faces[1] &&
        (rules->faces[faces[0]].together || rules->faces[faces[1]].together)) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "pig2",
                          "if one pig is touching, so is the other");
        return false;
    }
    return true;
}

/* The game as the team's last move left it, or else a new one. */
static talus_pigs_state resume_game(const talus_exchange *exchange,
                                    const talus_pigs_rules *rules, const json_t *team)
{
    talus_pigs_state game = {.rules = rules,
                             .goal = rules->goal,
                             .seats = talus_row_int(team, "sides") == 2 ? 2 : 1};
    const char *outcome = talus_row_text(team, "outcome");
    if (!*outcome || strcmp(outcome, "goal") == 0) {
        game.mover = game.seats == 2 &&
                     strcmp(talus_row_text(exchange->input, "starts"), "them") == 0;
    } else {
        game.scores[0] = (unsigned)talus_row_int(team, "score");
        game.scores[1] = (unsigned)talus_row_int(team, "them");
        game.mover = talus_row_int(team, "mover") == 1;
        game.turn = (unsigned)talus_row_int(team, "turn");
    }
    return game;
}

static void add_move(talus_exchange *exchange, talus_sql *sql, const json_t *team,
                     json_int_t number)
{
    const talus_pigs_rules *rules = talus_game_of_class(exchange, team)->rules;
    const json_t *before = talus_describe_team(sql, talus_row_int(team, "id"));
    talus_pigs_state game = resume_game(exchange, rules, before);
    talus_pigs_move move = {.holds =
                                json_is_true(json_object_get(exchange->input, "hold"))};
    if (!move.holds && !read_faces(&move, exchange, rules)) {
        return;
    }
    const talus_pigs_outcome roll = talus_pigs_rules_outcome(rules, move.faces);
    const unsigned points = move.holds ? game.turn : roll.points;
    const unsigned side = game.mover;
    talus_ctx ctx = {0};
    if (talus_pigs_state_apply(&game, &move, &ctx) != TALUS_OK) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, "hold",
                          "there is nothing to hold yet");
        return;
    }
    const char *outcome = game.is_over ? "goal"
                          : move.holds ? "hold"
                                       : talus_effect_word(roll.effect);
    talus_sql_rows(
        sql,
        "INSERT INTO moves (team, number, id, pig1, pig2, outcome, points, score, them, "
        "turn, side, mover,"
        " rolls, games) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        "[IIss?s?siiiiiiII]", talus_row_int(team, "id"), number, exchange->parts[2],
        move.holds ? NULL : rules->faces[move.faces[0]].name,
        move.holds || rules->dice < 2 ? NULL : rules->faces[move.faces[1]].name, outcome,
        (int)points, (int)game.scores[0], (int)game.scores[1], (int)game.turn, (int)side,
        (int)game.mover, talus_row_int(before, "rolls") + !move.holds,
        talus_row_int(before, "games") + game.is_over);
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
        add_move(exchange, sql, team, made + 1);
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

void talus_list_moves(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *team = talus_find_team(exchange, sql, TALUS_ANYONE);
    if (!team) {
        return;
    }
    const json_int_t id = talus_row_int(team, "id");
    json_t *shown = json_copy(talus_describe_team(sql, id));
    json_object_set_new(shown, "game",
                        json_deep_copy(talus_game_of_class(exchange, team)->description));
    json_object_set(
        shown, "moves",
        talus_sql_rows(sql,
                       "SELECT id, pig1, pig2, iif(side, 'them', 'us') AS side FROM moves"
                       " WHERE team = ? AND NOT undone ORDER BY number",
                       "[I]", id));
    talus_reply_json(&exchange->reply, TALUS_HTTP_OK, shown);
}

void talus_export_rolls(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_ANYONE);
    if (!class) {
        return;
    }
    json_t *teams = talus_recall_rolls(sql, talus_row_int(class, "id"));
    talus_buffer *csv = talus_reply_begin(&exchange->reply, TALUS_TYPE_CSV);
    exchange->reply.download_name = "rolls.csv";
    talus_buffer_printf(csv, "team,%s\n",
                        talus_dice_headings(talus_game_of_class(exchange, class)->rules));
    for (size_t i = 0; i < json_array_size(teams); i++) {
        const json_t *team = json_array_get(teams, i);
        const char *roll = talus_row_text(team, "rolls");
        for (const char *end = NULL; (end = strchr(roll, '\n')); roll = end + 1) {
            talus_add_csv_text(csv, talus_row_text(team, "name"));
            talus_buffer_add(csv, roll, (size_t)(end + 1 - roll));
        }
    }
    json_decref(teams);
}
