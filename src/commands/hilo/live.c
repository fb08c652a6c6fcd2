/* Follows a game at the table: asks what happens, and advises. */
#include <stdlib.h>

#include "base/array.h"
#include "base/text.h"
#include "commands/hilo/sitting.h"

typedef struct {
    talus_hilo_setup setup;
    talus_call *call;
    talus_hilo_sitting *history; /* the last is the present */
    size_t count;
    size_t capacity;
} session;

static const char *ask(const talus_hilo_sitting *now, talus_call *call)
{
    switch (now->stage) {
    case TALUS_HILO_FIRST_CARD:
        return talus_ask(call, "The first card: ");
    case TALUS_HILO_CALLS_SEEN:
        return talus_ask(call, "Calls so far, higher then lower (Enter for none): ");
    case TALUS_HILO_YOUR_CALL:
        return talus_ask(call, "Your call, higher or lower%s: ",
                         now->advised == 0 || now->advised == 1 ? " (Enter as advised)"
                                                                : "");
    case TALUS_HILO_ALL_CALLS:
        return talus_ask(call, "How many of your %u rival%s called higher: ",
                         now->turn.players - 1, talus_plural(now->turn.players - 1));
    default:
        return talus_ask(call, "The next card: ");
    }
}

static talus_status show_advice(talus_hilo_sitting *now, const session *game,
                                talus_ctx *ctx)
{
    talus_report report = {0};
    talus_status status =
        talus_hilo_sitting_advise(now, &report, &game->setup, game->call, ctx);
    if (status == TALUS_OK && report.arena.failed) {
        status = talus_fail_memory(ctx, "the advice");
    }
    if (status == TALUS_OK) {
        talus_say(game->call, TALUS_IMPORTANT, "%s", report.answer);
    }
    talus_report_clear(&report);
    return status;
}

static talus_status take_reply(talus_hilo_sitting *now, const char *reply,
                               const session *game, talus_ctx *ctx)
{
    TALUS_TRY(talus_hilo_sitting_answer(now, reply, &game->setup, ctx));
    if (now->stage == TALUS_HILO_CALLS_SEEN) {
        talus_say(game->call, TALUS_INFO,
                  "Round %u: the %s shows, and %u players are in.", now->round,
                  talus_hilo_card_format(now->turn.card, &game->setup.rules).text,
                  now->turn.players);
    }
    return now->stage == TALUS_HILO_YOUR_CALL ? show_advice(now, game, ctx) : TALUS_OK;
}

static talus_status remember(session *game, const talus_hilo_sitting *now, talus_ctx *ctx)
{
    talus_hilo_sitting *history = talus_array_reserve(game->history, &game->capacity,
                                                      game->count + 1, sizeof *history);
    if (!history) {
        return talus_fail_memory(ctx, "the game");
    }
    game->history = history;
    history[game->count++] = *now;
    return TALUS_OK;
}

/* A reply that is refused changes nothing, and its question is asked again. */
static talus_status follow(talus_hilo_sitting *now, session *game, talus_ctx *ctx)
{
    talus_status status = remember(game, now, ctx);
    while (status == TALUS_OK && now->stage != TALUS_HILO_OVER) {
        const char *reply = ask(now, game->call);
        if (!reply || talus_text_equal_folded(reply, "quit")) {
            break;
        }
        if (talus_text_equal_folded(reply, "undo")) {
            game->count -= game->count > 1;
        } else {
            status = take_reply(now, reply, game, ctx);
            TALUS_THEN(status, remember(game, now, ctx));
        }
        if (status == TALUS_ERR_INPUT) {
            talus_say(game->call, TALUS_NOTICE, "%s", ctx->message);
            status = TALUS_OK;
        }
        *now = game->history[game->count - 1];
    }
    return status;
}

static talus_status run_live(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    session game = {.call = call};
    bool is_simple = false;
    TALUS_TRY(talus_hilo_arg_model(&is_simple, call, ctx));
    TALUS_TRY(talus_hilo_arg_setup(&game.setup, call, ctx));
    talus_say(call, TALUS_INFO, "Type undo to take back an answer, or quit to stop.");
    talus_hilo_sitting now = talus_hilo_sitting_begin(&game.setup);
    talus_status status = follow(&now, &game, ctx);
    free(game.history);
    talus_report_answer(report, "%s",
                        now.ending ? now.ending : "The game was left unfinished.");
    talus_report_fact(report, "rounds", NULL, talus_int(now.round));
    talus_report_fact(report, "players", NULL, talus_int(now.turn.players));
    return status;
}

static const talus_param params[] = {
    TALUS_HILO_CLASS_PARAM,
    TALUS_HILO_MODEL_PARAM,
    TALUS_HILO_SAMPLING_PARAMS,
};

const talus_command talus_command_hilo_live = {
    .name = "hilo live",
    .summary = "Follow a game at the table, with advice on each card",
    .example = "talus hilo live --players 15 --deck 52",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_hilo_game_params,
    .offered_on = TALUS_ON_CLI,
    .run = run_live,
};
