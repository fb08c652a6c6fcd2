/* Live games as screens, phones and downloads see them. */
#include "serve/classroom/live.h"

#include <string.h>

#include "base/context.h"
#include "base/decimal.h"
#include "render/render.h"
#include "report/chart.h"
#include "serve/classroom/classroom.h"

static const talus_live_game *const games[] = {&talus_live_hilo, &talus_live_skunk,
                                               &talus_live_greedy_pig};

const talus_live_game *talus_live_game_named(const char *name)
{
    for (size_t i = 0; i < TALUS_COUNT(games); i++) {
        if (strcmp(games[i]->name, name) == 0) {
            return games[i];
        }
    }
    return NULL;
}

const talus_live_game *talus_game_of_round(const json_t *round)
{
    return talus_live_game_named(talus_row_text(round, "game"));
}

const talus_pigs_rules *talus_dice_of_live_game(const talus_exchange *exchange,
                                                const talus_live_game *game)
{
    return game->dice
               ? talus_class_game_named(&exchange->server->games, game->dice)->rules
               : NULL;
}

const json_t *talus_latest_round(talus_sql *sql, json_int_t class)
{
    return talus_sql_row(sql,
                         "SELECT * FROM rounds WHERE class = ? ORDER BY id DESC LIMIT 1",
                         "[I]", class);
}

const json_t *talus_round_before(talus_sql *sql, const json_t *round)
{
    return talus_row_int(round, "number") <= 1
               ? NULL
               : talus_sql_row(sql,
                               "SELECT * FROM rounds WHERE class = ? AND id < ? ORDER BY "
                               "id DESC LIMIT 1",
                               "[II]", talus_row_int(round, "class"),
                               talus_row_int(round, "id"));
}

static json_t *describe_calls(const talus_live_game *game, const json_t *counted)
{
    return json_pack("{s:I, s:I}", game->calls[0], talus_row_int(counted, "firsts"),
                     game->calls[1], talus_row_int(counted, "seconds"));
}

static json_t *describe_round(const json_t *round, const json_t *before)
{
    const talus_live_game *game = talus_game_of_round(round);
    json_t *last = before ? json_pack("{s:I, s:s, s:I, s:I, s:I, s:o}", "id",
                                      talus_row_int(before, "id"), "draw",
                                      talus_row_text(before, "draw"), "leg",
                                      talus_row_int(before, "leg"), "stake",
                                      talus_row_int(before, "stake"), "playing",
                                      talus_row_int(before, "playing"), "calls",
                                      describe_calls(game, before))
                          : json_null();
    return json_pack(
        "{s:I, s:s, s:s, s:[ss], s:i, s:I, s:I, s:I, s:I, s:b, s:b, s:b, s:o}", "id",
        talus_row_int(round, "id"), "game", game->name, "title", game->title, "choices",
        game->calls[0], game->calls[1], "legs", (int)game->legs, "number",
        talus_row_int(round, "number"), "leg", talus_row_int(round, "leg"), "stake",
        talus_row_int(round, "stake"), "playing", talus_row_int(round, "playing"), "asks",
        talus_row_int(round, "asks") != 0, "locked", talus_row_int(round, "locked") != 0,
        "over", talus_row_int(round, "over") != 0, "last", last);
}

const json_t *talus_count_calls(talus_sql *sql, const json_t *round)
{
    return talus_sql_row(sql,
                         "SELECT sum(call = 0) AS firsts, sum(call = 1) AS seconds FROM "
                         "seats WHERE round = ?",
                         "[I]", talus_row_int(round, "id"));
}

json_t *talus_describe_live_class(talus_sql *sql, const json_t *class)
{
    const json_t *round = talus_row_int(class, "is_live")
                              ? talus_latest_round(sql, talus_row_int(class, "id"))
                              : NULL;
    if (!round) {
        return json_null();
    }
    json_t *described = describe_round(round, talus_round_before(sql, round));
    json_object_set(
        described, "players",
        talus_sql_rows(
            sql,
            "SELECT id, name, plays, score, call NOT NULL AS has_called FROM seats"
            " JOIN teams ON team = id WHERE round = ? ORDER BY id",
            "[I]", talus_row_int(round, "id")));
    /* All choose at once, so nobody may see the calls while they can still change. */
    json_object_set_new(
        described, "calls",
        talus_row_int(round, "locked")
            ? describe_calls(talus_game_of_round(round), talus_count_calls(sql, round))
            : json_null());
    return described;
}

const json_t *talus_find_seat(talus_sql *sql, const json_t *round, json_int_t team)
{
    return talus_sql_row(
        sql, "SELECT plays, score, call FROM seats WHERE round = ? AND team = ?", "[II]",
        talus_row_int(round, "id"), team);
}

int talus_call_of_seat(const json_t *seat)
{
    return json_is_integer(json_object_get(seat, "call"))
               ? (int)talus_row_int(seat, "call")
               : TALUS_NO_CALL;
}

static json_t *describe_seat(talus_sql *sql, const json_t *round, json_int_t team)
{
    const json_t *seat = round ? talus_find_seat(sql, round, team) : NULL;
    const int call = talus_call_of_seat(seat);
    return seat
               ? json_pack("{s:b, s:I, s:s?}", "plays", talus_row_int(seat, "plays") != 0,
                           "score", talus_row_int(seat, "score"), "call",
                           call == TALUS_NO_CALL
                               ? NULL
                               : talus_game_of_round(round)->calls[call])
               : json_null();
}

json_t *talus_describe_live_team(talus_sql *sql, const json_t *row)
{
    const json_int_t team = talus_row_int(row, "id");
    const json_t *round = talus_row_int(row, "is_live")
                              ? talus_latest_round(sql, talus_row_int(row, "class"))
                              : NULL;
    if (!round) {
        return json_null();
    }
    const json_t *before = talus_round_before(sql, round);
    json_t *described = describe_round(round, before);
    json_object_set_new(described, "seat", describe_seat(sql, round, team));
    json_object_set_new(described, "last_seat", describe_seat(sql, before, team));
    json_object_set_new(described, "top_score",
                        json_integer(talus_row_int(round, "top_score")));
    return described;
}

void talus_export_rounds(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_ANYONE);
    if (!class) {
        return;
    }
    const json_t *rounds =
        talus_sql_rows(sql,
                       "SELECT * FROM (SELECT id, contest, firsts, seconds, draw, "
                       "lag(draw) OVER (ORDER BY id) AS card"
                       " FROM rounds WHERE class = ? AND game = 'hilo') WHERE draw NOT "
                       "NULL AND firsts + seconds > 0"
                       " ORDER BY id",
                       "[I]", talus_row_int(class, "id"));
    talus_buffer *csv = talus_reply_begin(&exchange->reply, TALUS_TYPE_CSV);
    exchange->reply.download_name = "rounds.csv";
    talus_buffer_add_text(csv, "game,card,higher,lower,next\n");
    for (size_t i = 0; i < json_array_size(rounds); i++) {
        const json_t *round = json_array_get(rounds, i);
        talus_buffer_printf(
            csv, "%d,%s,%d,%d,%s\n", (int)talus_row_int(round, "contest"),
            talus_row_text(round, "card"), (int)talus_row_int(round, "firsts"),
            (int)talus_row_int(round, "seconds"), talus_row_text(round, "draw"));
    }
}

void talus_live_bars_add(talus_live_bars *bars, const char *label, double share,
                         double best_share)
{
    if (bars->count < TALUS_MOST_LIVE_BARS) {
        bars->labels[bars->count] = label;
        bars->shares[bars->count][0] = share;
        bars->shares[bars->count++][1] = best_share;
    }
}

void talus_live_bars_plot(talus_report *report, const talus_live_bars *bars,
                          const char *title, const char *axis, const char *best_name)
{
    if (bars->count == 0) {
        return;
    }
    talus_chart chart = talus_chart_begin(
        talus_report_plot(report, "calls", title),
        (talus_axis){axis, .categories = bars->labels, .category_count = bars->count},
        (talus_axis){"Share of the players", 0, 1, .percent = true});
    talus_chart_legend(&chart, "The class", TALUS_BLUE);
    talus_chart_legend(&chart, best_name, TALUS_ORANGE);
    for (size_t i = 0; i < bars->count; i++) {
        talus_chart_bar(&chart, (double)i - 0.19, 0.36, bars->shares[i][0], TALUS_BLUE);
        talus_chart_bar(&chart, (double)i + 0.19, 0.36, bars->shares[i][1], TALUS_ORANGE);
    }
}

void talus_gather_live_game(talus_exchange *exchange, talus_sql *sql)
{
    const json_t *class = talus_find_class(exchange, sql, TALUS_ANYONE);
    const json_t *latest =
        class ? talus_latest_round(sql, talus_row_int(class, "id")) : NULL;
    if (class && !talus_row_int(latest, "over")) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_CONFLICT, NULL,
                          "the best play is shown when the game is over");
    } else if (class) {
        exchange->pending = json_deep_copy(talus_sql_rows(
            sql,
            "SELECT *, (SELECT '[' || group_concat(printf('[%d,%d,%d]', score, call IS "
            "1, players)) || ']' FROM"
            " (SELECT score, call, count(*) AS players FROM seats WHERE round = rounds.id"
            " AND (plays OR over) GROUP BY score, call)) AS groups"
            " FROM rounds WHERE class = ? AND contest = ? ORDER BY id",
            "[II]", talus_row_int(class, "id"), talus_row_int(latest, "contest")));
    }
}

void talus_review_live_game(talus_exchange *exchange)
{
    const talus_live_game *game =
        talus_game_of_round(json_array_get(exchange->pending, 0));
    const bool is_view = exchange->format && strcmp(exchange->format, "view") == 0;
    const talus_render_options options = {.format = is_view ? TALUS_FORMAT_VIEW
                                                            : TALUS_FORMAT_JSON};
    double width = 0;
    const bool has_width = exchange->width &&
                           talus_decimal_parse(&width, exchange->width) && width >= 200 &&
                           width <= 2000;
    talus_report report = {.plot_width = has_width ? width : 0};
    talus_writer out = {0};
    talus_ctx ctx = {.threads = 1};
    talus_status status =
        game ? game->review(&report, exchange->pending, game,
                            talus_dice_of_live_game(exchange, game), &ctx)
             : talus_fail_memory(&ctx, "the game");
    TALUS_THEN(status, talus_render(&out, &report, &options, &ctx));
    *talus_reply_begin(&exchange->reply, TALUS_TYPE_JSON) = out.buffer;
    if (status != TALUS_OK) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_REFUSED, NULL, "%s", ctx.message);
    }
    talus_report_clear(&report);
}
