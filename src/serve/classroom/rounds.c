/*
 * The one mechanism of the live games. Each round keeps a seat for every player as it
 * stood when the round began, so taking back a draw needs no arithmetic.
 */
#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "serve/classroom/classroom.h"
#include "serve/classroom/live.h"

static const json_t *find_round(talus_exchange *exchange, talus_sql *sql,
                                json_int_t class, const char *id)
{
    const json_t *round = talus_sql_row(
        sql, "SELECT * FROM rounds WHERE class = ? AND id = ?", "[Is]", class, id);
    if (!round) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, NULL,
                          "the teacher has taken that round back");
    }
    return round;
}

static bool is_settled(const json_t *round)
{
    return json_is_string(json_object_get(round, "draw"));
}

static bool has_room_for_round(talus_exchange *exchange, talus_sql *sql,
                               const json_t *class)
{
    const json_t *held =
        talus_sql_row(sql, "SELECT count(*) AS count FROM rounds WHERE class = ?", "[I]",
                      talus_row_int(class, "id"));
    if (talus_row_int(held, "count") >= TALUS_MOST_ROUNDS) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, NULL,
                          "this class has played its limit of %d rounds; open another",
                          TALUS_MOST_ROUNDS);
    }
    return !exchange->reply.status;
}

static void reply_class_changed(talus_exchange *exchange, talus_sql *sql,
                                const json_t *class)
{
    talus_class_has_changed(exchange, sql, talus_row_int(class, "id"),
                            TALUS_NEWS_FOR_ALL);
    talus_show_class(exchange, sql);
}

void talus_start_live_game(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_THE_TEACHER);
    if (!class || !talus_class_is_open(exchange, class) ||
        !has_room_for_round(exchange, sql, class)) {
        return;
    }
    const talus_live_game *game =
        talus_live_game_named(talus_row_text(exchange->input, "game"));
    if (!game) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "game",
                          "the game must be hilo, skunk or greedy-pig");
        return;
    }
    const json_int_t id = talus_row_int(class, "id");
    /* A game that never began gives way, so asking twice starts one. */
    talus_sql_rows(sql,
                   "DELETE FROM rounds WHERE class = ? AND number = 1 AND draw IS NULL",
                   "[I]", id);
    talus_sql_rows(
        sql, "INSERT INTO rounds (class, game, contest) VALUES (?, ?, ?)", "[IsI]", id,
        game->name,
        talus_row_int(talus_latest_round(sql, talus_row_int(class, "id")), "contest") +
            1);
    talus_sql_rows(sql, "UPDATE classes SET is_live = 1 WHERE id = ?", "[I]", id);
    reply_class_changed(exchange, sql, class);
}

/* Whether it is the class's latest, and has yet to be drawn; if not, that is the reply.
 */
static bool is_under_way(talus_exchange *exchange, talus_sql *sql, const json_t *class,
                         const json_t *round)
{
    if (talus_row_int(round, "over") ||
        talus_row_int(round, "id") !=
            talus_row_int(talus_latest_round(sql, talus_row_int(class, "id")), "id")) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, NULL,
                          "that round is over");
    }
    return !exchange->reply.status;
}

static const json_t *find_teachers_round(const json_t **class, talus_exchange *exchange,
                                         talus_sql *sql)
{
    *class = talus_find_class(exchange, sql, TALUS_THE_TEACHER);
    return *class ? find_round(exchange, sql, talus_row_int(*class, "id"),
                               exchange->parts[1])
                  : NULL;
}

void talus_change_round(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = NULL;
    const json_t *round = find_teachers_round(&class, exchange, sql);
    bool is_locked = talus_row_int(round, "locked");
    bool is_over = false;
    if (round && talus_exchange_flag(&is_locked, exchange, "locked") &&
        talus_exchange_flag(&is_over, exchange, "over") &&
        is_under_way(exchange, sql, class, round)) {
        talus_sql_rows(sql, "UPDATE rounds SET locked = ?, over = ? WHERE id = ?",
                       "[iiI]", is_locked, is_over, talus_row_int(round, "id"));
        reply_class_changed(exchange, sql, class);
    }
}

/* Whoever is in the class at the first draw plays. */
static void load_round(talus_live_round *loaded, talus_sql *sql, const json_t *round)
{
    const json_t *seats =
        talus_row_int(round, "number") == 1
            ? talus_sql_rows(sql,
                             "SELECT id AS team, 1 AS plays FROM teams WHERE class = ?",
                             "[I]", talus_row_int(round, "class"))
            : talus_sql_rows(sql, "SELECT * FROM seats WHERE round = ?", "[I]",
                             talus_row_int(round, "id"));
    *loaded = (talus_live_round){.asks = talus_row_int(round, "asks"),
                                 .leg = (unsigned)talus_row_int(round, "leg"),
                                 .stake = (unsigned)talus_row_int(round, "stake")};
    for (size_t i = 0; i < json_array_size(seats) && i < TALUS_MOST_TEAMS; i++) {
        const json_t *seat = json_array_get(seats, i);
        loaded->seats[loaded->seat_count++] = (talus_seat){
            .team = talus_row_int(seat, "team"),
            .plays = talus_row_int(seat, "plays"),
            .call = talus_call_of_seat(seat),
            .score = (unsigned)talus_row_int(seat, "score"),
        };
    }
}

static void store_next_round(talus_sql *sql, const json_t *round,
                             const talus_live_round *next)
{
    talus_sql_rows(
        sql,
        "INSERT INTO rounds (class, game, contest, number, leg, stake, asks, over)"
        " SELECT class, game, contest, number + 1, ?, ?, ?, ? FROM rounds WHERE id = ?",
        "[iiiiI]", (int)next->leg, (int)next->stake, next->asks && !next->is_over,
        next->is_over, talus_row_int(round, "id"));
    const json_int_t id = sqlite3_last_insert_rowid(sql->connection);
    for (const talus_seat *seat = next->seats; seat < next->seats + next->seat_count;
         seat++) {
        talus_sql_rows(
            sql, "INSERT INTO seats (round, team, plays, score) VALUES (?, ?, ?, ?)",
            "[IIii]", id, seat->team, seat->plays, (int)seat->score);
    }
    talus_count_live_players(sql, talus_row_int(round, "class"));
}

void talus_count_live_players(talus_sql *sql, json_int_t class)
{
    talus_sql_rows(
        sql,
        "UPDATE rounds SET (playing, top_score) = (SELECT coalesce(sum(plays), 0),"
        " coalesce(max(score), 0) FROM seats WHERE round = rounds.id)"
        " WHERE id = (SELECT max(id) FROM rounds WHERE class = ?)",
        "[I]", class);
}

/* What the teacher gave, or else one that is dealt. */
static bool take_draw(talus_short_text *draw, talus_exchange *exchange,
                      const talus_live_game *game)
{
    if (json_object_get(exchange->input, "draw")) {
        const char *given = talus_exchange_line(exchange, "draw", 20);
        snprintf(draw->text, sizeof draw->text, "%s", given ? given : "");
        return given;
    }
    uint64_t bits = 0;
    const bool has_bits = talus_take_random_bits(&bits, exchange);
    *draw = game->deal(talus_dice_of_live_game(exchange, game), bits);
    return has_bits;
}

static void settle_round(talus_exchange *exchange, talus_sql *sql, const json_t *round)
{
    const talus_live_game *game = talus_game_of_round(round);
    talus_live_round next;
    load_round(&next, sql, round);
    if (talus_row_int(round, "number") == 1 && next.seat_count < game->least_players) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, NULL,
                          "%s needs at least %u player%s; wait for them to join",
                          game->title, game->least_players,
                          talus_plural(game->least_players));
        return;
    }
    talus_short_text draw;
    talus_ctx ctx = {0};
    if (!take_draw(&draw, exchange, game)) {
        return;
    }
    if (game->settle(&next, &draw, game, talus_dice_of_live_game(exchange, game), &ctx) !=
        TALUS_OK) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "draw", "%s",
                          ctx.message);
        return;
    }
    const json_t *counted = talus_count_calls(sql, round);
    talus_sql_rows(sql,
                   "UPDATE rounds SET draw = ?, firsts = ?, seconds = ?,"
                   " playing = iif(number = 1, ?, playing) WHERE id = ?",
                   "[sIIiI]", draw.text, talus_row_int(counted, "firsts"),
                   talus_row_int(counted, "seconds"), (int)next.seat_count,
                   talus_row_int(round, "id"));
    store_next_round(sql, round, &next);
}

void talus_make_draw(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = NULL;
    const json_t *round = find_teachers_round(&class, exchange, sql);
    if (round && is_settled(round)) {
        talus_show_class(exchange, sql);
    } else if (round && talus_class_is_open(exchange, class) &&
               is_under_way(exchange, sql, class, round) &&
               has_room_for_round(exchange, sql, class)) {
        settle_round(exchange, sql, round);
    }
    if (!exchange->reply.status) {
        reply_class_changed(exchange, sql, class);
    }
}

/* The calls stay locked, since the phones have seen a draw. */
void talus_undo_draw(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = NULL;
    const json_t *round = find_teachers_round(&class, exchange, sql);
    if (!round) {
        return;
    }
    const json_t *latest = talus_latest_round(sql, talus_row_int(class, "id"));
    const json_int_t id = talus_row_int(round, "id");
    if (!is_settled(round)) {
        talus_show_class(exchange, sql);
    } else if (talus_row_int(talus_round_before(sql, latest), "id") != id) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, NULL,
                          "only the last card or roll can be taken back");
    } else {
        talus_sql_rows(sql, "DELETE FROM rounds WHERE id = ?", "[I]",
                       talus_row_int(latest, "id"));
        talus_sql_rows(sql, "UPDATE rounds SET draw = NULL, locked = asks WHERE id = ?",
                       "[I]", id);
        talus_count_live_players(sql, talus_row_int(class, "id"));
        reply_class_changed(exchange, sql, class);
    }
}

static const char *why_no_call(const json_t *round, const json_t *seat)
{
    return is_settled(round) || talus_row_int(round, "locked") ||
                   talus_row_int(round, "over")
               ? "your call came too late"
           : !talus_row_int(round, "asks") ? "there is nothing to call yet"
           : !talus_row_int(seat, "plays") ? "you are not in this round"
                                           : NULL;
}

void talus_make_call(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *team = talus_find_team(exchange, sql, TALUS_THE_TEAM);
    const json_t *round =
        team ? find_round(exchange, sql, talus_row_int(team, "class"), exchange->parts[2])
             : NULL;
    if (!round) {
        return;
    }
    const char *const *calls = talus_game_of_round(round)->calls;
    const char *word = talus_row_text(exchange->input, "call");
    const int call = strcmp(word, calls[1]) == 0;
    const json_t *seat = talus_find_seat(sql, round, talus_row_int(team, "id"));
    const bool is_repeat = talus_call_of_seat(seat) == call;
    if (strcmp(word, calls[call]) != 0) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, "call", "call %s or %s",
                          calls[0], calls[1]);
    } else if (!is_repeat && why_no_call(round, seat)) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, "call", "%s",
                          why_no_call(round, seat));
    } else if (!is_repeat && talus_class_is_open(exchange, team)) {
        talus_sql_rows(sql, "UPDATE seats SET call = ? WHERE round = ? AND team = ?",
                       "[iII]", call, talus_row_int(round, "id"),
                       talus_row_int(team, "id"));
        talus_class_has_changed(exchange, sql, talus_row_int(team, "class"),
                                TALUS_NEWS_FOR_SCREENS);
    }
    if (!exchange->reply.status) {
        talus_reply_json(
            &exchange->reply, TALUS_HTTP_OK,
            json_pack("{s:I, s:s}", "round", talus_row_int(round, "id"), "call", word));
    }
}
