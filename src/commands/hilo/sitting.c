#include "commands/hilo/sitting.h"

#include <stdlib.h>
#include <string.h>

#include "base/letters.h"
#include "base/text.h"

talus_hilo_sitting talus_hilo_sitting_begin(const talus_hilo_setup *setup)
{
    return (talus_hilo_sitting){
        .seen = setup->seen, .turn.players = setup->players, .advised = 0.5};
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

static talus_status take_calls_seen(talus_hilo_sitting *now, const char *reply,
                                    const talus_hilo_setup *setup, talus_ctx *ctx)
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
    now->stage = TALUS_HILO_YOUR_CALL;
    talus_hilo_simple unused;
    return talus_hilo_simple_model(&unused, now->turn, &setup->rules, &now->seen, ctx);
}

static talus_status take_your_call(talus_hilo_sitting *now, const char *reply,
                                   talus_ctx *ctx)
{
    const bool takes_advice = !*reply && (now->advised == 0 || now->advised == 1);
    now->calls_higher = now->advised == 1;
    if (!takes_advice && !talus_hilo_call_find(&now->calls_higher, reply)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "answer higher or lower");
    }
    const bool saw_all = now->turn.higher + now->turn.lower + 1 == now->turn.players;
    now->stage = saw_all ? TALUS_HILO_NEXT_CARD : TALUS_HILO_ALL_CALLS;
    return TALUS_OK;
}

static talus_status take_all_calls(talus_hilo_sitting *now, const char *reply,
                                   talus_ctx *ctx)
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
    now->stage = TALUS_HILO_NEXT_CARD;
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

static talus_status take_card(talus_hilo_sitting *now, const char *reply,
                              const talus_hilo_setup *setup, talus_ctx *ctx)
{
    talus_hilo_setup after = *setup;
    const talus_hilo_rules *rules = &after.rules;
    after.seen = now->seen;
    unsigned card = 0;
    talus_status status = talus_hilo_card_parse(&card, reply, rules, ctx);
    if (status == TALUS_OK && now->stage == TALUS_HILO_NEXT_CARD) {
        status = talus_hilo_seen_add(&after.seen, now->turn.card, rules, ctx);
    }
    talus_hilo_seen with_card = after.seen;
    TALUS_THEN(status, talus_hilo_seen_add(&with_card, card, rules, ctx));
    if (status != TALUS_OK) {
        return status;
    }
    const talus_hilo_result result =
        now->stage == TALUS_HILO_NEXT_CARD
            ? talus_hilo_settle(now->turn, now->calls_higher, card, rules)
            : (talus_hilo_result){now->turn.players, true};
    now->ending = ending_of(result, &after, card);
    now->stage = now->ending ? TALUS_HILO_OVER : TALUS_HILO_CALLS_SEEN;
    now->seen = after.seen;
    now->turn = (talus_hilo_turn){.card = card, .players = result.players};
    now->round += !now->ending;
    return TALUS_OK;
}

talus_status talus_hilo_sitting_answer(talus_hilo_sitting *now, const char *reply,
                                       const talus_hilo_setup *setup, talus_ctx *ctx)
{
    switch (now->stage) {
    case TALUS_HILO_CALLS_SEEN:
        return take_calls_seen(now, reply, setup, ctx);
    case TALUS_HILO_YOUR_CALL:
        return take_your_call(now, reply, ctx);
    case TALUS_HILO_ALL_CALLS:
        return take_all_calls(now, reply, ctx);
    default:
        return take_card(now, reply, setup, ctx);
    }
}

talus_status talus_hilo_sitting_advise(talus_hilo_sitting *now, talus_report *report,
                                       const talus_hilo_setup *setup, talus_call *call,
                                       talus_ctx *ctx)
{
    talus_hilo_setup left = *setup;
    left.seen = now->seen;
    left.players = now->turn.players;
    return talus_hilo_add_advice(&now->advised, report, &left, now->turn, call, ctx);
}
