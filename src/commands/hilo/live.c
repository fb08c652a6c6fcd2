/* Follows a game at the table: asks what happens, advises, and applies the rules. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/letters.h"
#include "base/text.h"
#include "commands/hilo/hilo.h"

/* The questions, in the order they are asked. */
typedef enum {
    FIRST_CARD,
    CALLS_SEEN,
    YOUR_CALL,
    ALL_CALLS,
    NEXT_CARD,
    OVER
} stage;

typedef struct {
    stage stage;
    unsigned round;
    talus_hilo_seen seen; /* before the card that shows */
    talus_hilo_turn turn;
    double advised; /* the chance of calling higher */
    bool calls_higher;
    const char *ending;
} position;

typedef struct {
    talus_hilo_setup setup;
    talus_call *call;
    position *history; /* the last is the present */
    size_t count;
    size_t capacity;
} session;

static const char *ask(const position *now, talus_call *call)
{
    switch (now->stage) {
    case FIRST_CARD:
        return talus_ask(call, "The first card: ");
    case CALLS_SEEN:
        return talus_ask(call, "Calls so far, higher then lower (Enter for none): ");
    case YOUR_CALL:
        return talus_ask(call, "Your call, higher or lower%s: ",
                         now->advised == 0 || now->advised == 1 ? " (Enter as advised)"
                                                                : "");
    case ALL_CALLS:
        return talus_ask(call, "How many of your %u rival%s called higher: ",
                         now->turn.players - 1, talus_plural(now->turn.players - 1));
    default:
        return talus_ask(call, "The next card: ");
    }
}

/* Reads up to `room` counts among any other words. False for more, or one that is not
 * whole. */
static bool read_counts(unsigned *counts, size_t *found, size_t room, const char *text)
{
    *found = 0;
    const bool is_signed = strpbrk(text, "-.") != NULL;
    for (text += strcspn(text, TALUS_DIGITS); *text;
         text += strcspn(text, TALUS_DIGITS)) {
        const size_t length = talus_leading_digits(text);
        if (*found == room || length > 9) {
            return false;
        }
        counts[(*found)++] = (unsigned)strtoul(text, NULL, 10);
        text += length;
    }
    return !is_signed;
}

static talus_status show_advice(position *now, const session *game, talus_ctx *ctx)
{
    talus_hilo_setup setup = game->setup;
    setup.seen = now->seen;
    setup.players = now->turn.players;
    talus_report report = {0};
    talus_status status =
        talus_hilo_add_advice(&now->advised, &report, &setup, now->turn, game->call, ctx);
    if (status == TALUS_OK && report.arena.failed) {
        status = talus_fail_memory(ctx, "the advice");
    }
    if (status == TALUS_OK) {
        talus_say(game->call, TALUS_IMPORTANT, "%s", report.answer);
    }
    talus_report_clear(&report);
    return status;
}

static talus_status take_calls_seen(position *now, const char *reply, const session *game,
                                    talus_ctx *ctx)
{
    unsigned counts[2] = {0};
    size_t found = 0;
    const bool is_none =
        !*reply || strcmp(reply, "0") == 0 || talus_text_equal_folded(reply, "none");
    if (!is_none && (!read_counts(counts, &found, 2, reply) || found != 2)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "give two counts, higher then lower, as in 9 3");
    }
    /* "3 lower, 9 higher" names them the other way round. */
    bool higher_is_first = true;
    (void)talus_hilo_call_find(&higher_is_first, reply);
    now->turn.higher = counts[!higher_is_first];
    now->turn.lower = counts[higher_is_first];
    now->stage = YOUR_CALL;
    return show_advice(now, game, ctx);
}

static talus_status take_your_call(position *now, const char *reply, talus_ctx *ctx)
{
    const bool takes_advice = !*reply && (now->advised == 0 || now->advised == 1);
    now->calls_higher = now->advised == 1;
    if (!takes_advice && !talus_hilo_call_find(&now->calls_higher, reply)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "answer higher or lower");
    }
    const bool saw_all = now->turn.higher + now->turn.lower + 1 == now->turn.players;
    now->stage = saw_all ? NEXT_CARD : ALL_CALLS;
    return TALUS_OK;
}

static talus_status take_all_calls(position *now, const char *reply, talus_ctx *ctx)
{
    talus_hilo_turn *turn = &now->turn;
    const unsigned most = turn->players - 1 - turn->lower;
    unsigned higher = 0;
    size_t found = 0;
    bool counts_higher = true;
    if (talus_hilo_call_find(&counts_higher, reply) && !counts_higher) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "count those who called higher, not lower");
    }
    if (!read_counts(&higher, &found, 1, reply) || found != 1 || higher < turn->higher ||
        higher > most) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "give a count from %u to %u",
                          turn->higher, most);
    }
    turn->higher = higher;
    turn->lower = turn->players - 1 - higher;
    now->stage = NEXT_CARD;
    return TALUS_OK;
}

/* NULL if the game goes on. */
static const char *ending_of(talus_hilo_result result, const talus_hilo_setup *setup,
                             unsigned card)
{
    if (result.players == 0) {
        return "Everyone was wrong, so nobody wins.";
    }
    if (!result.you_stay) {
        return "You are out.";
    }
    if (result.players == 1) {
        return "You win.";
    }
    return talus_hilo_can_show(card, setup)
               ? NULL
               : "The deck has run out, so the players left draw lots.";
}

static talus_status take_card(position *now, const char *reply, const session *game,
                              talus_ctx *ctx)
{
    talus_hilo_setup after = game->setup;
    const talus_hilo_rules *rules = &after.rules;
    after.seen = now->seen;
    unsigned card = 0;
    talus_status status = talus_hilo_card_parse(&card, reply, rules, ctx);
    if (status == TALUS_OK && now->stage == NEXT_CARD) {
        status = talus_hilo_seen_add(&after.seen, now->turn.card, rules, ctx);
    }
    talus_hilo_seen with_card = after.seen;
    TALUS_THEN(status, talus_hilo_seen_add(&with_card, card, rules, ctx));
    if (status != TALUS_OK) {
        return status;
    }
    const talus_hilo_result result =
        now->stage == NEXT_CARD
            ? talus_hilo_settle(now->turn, now->calls_higher, card, rules)
            : (talus_hilo_result){now->turn.players, true};
    now->ending = ending_of(result, &after, card);
    now->stage = now->ending ? OVER : CALLS_SEEN;
    now->seen = after.seen;
    now->turn = (talus_hilo_turn){.card = card, .players = result.players};
    if (!now->ending) {
        talus_say(game->call, TALUS_INFO,
                  "Round %u: the %s shows, and %u players are in.", ++now->round,
                  talus_hilo_card_format(card, rules).text, result.players);
    }
    return TALUS_OK;
}

static talus_status take_reply(position *now, const char *reply, const session *game,
                               talus_ctx *ctx)
{
    switch (now->stage) {
    case CALLS_SEEN:
        return take_calls_seen(now, reply, game, ctx);
    case YOUR_CALL:
        return take_your_call(now, reply, ctx);
    case ALL_CALLS:
        return take_all_calls(now, reply, ctx);
    default:
        return take_card(now, reply, game, ctx);
    }
}

static talus_status remember(session *game, const position *now, talus_ctx *ctx)
{
    position *history = talus_array_reserve(game->history, &game->capacity,
                                            game->count + 1, sizeof *history);
    if (!history) {
        return talus_fail_memory(ctx, "the game");
    }
    game->history = history;
    history[game->count++] = *now;
    return TALUS_OK;
}

/* A reply that is refused changes nothing, and its question is asked again. */
static talus_status follow(position *now, session *game, talus_ctx *ctx)
{
    talus_status status = remember(game, now, ctx);
    while (status == TALUS_OK && now->stage != OVER) {
        const char *reply = ask(now, game->call);
        if (!reply || talus_text_equal_folded(reply, "quit")) {
            break;
        }
        if (talus_text_equal_folded(reply, "undo")) {
            game->count -= game->count > 1;
        } else {
            status = take_reply(now, reply, game, ctx);
            status = status == TALUS_OK ? remember(game, now, ctx) : status;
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
    position now = {.seen = game.setup.seen, .turn.players = game.setup.players};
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
