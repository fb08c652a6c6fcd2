/*
 * A hand siteswap says for each beat how many beats pass before that hand throws again,
 * so 4 is two passers' four hands by turns. Hands are numbered as they first throw.
 */
#include <assert.h>
#include <string.h>

#include "base/context.h"
#include "engines/juggle/script.h"

enum {
    MOST_HANDS = 2 * TALUS_JUGGLE_MAX_JUGGLERS,
    NO_HAND = MOST_HANDS
};

typedef struct {
    talus_juggle_pattern order; /* the hand siteswap: one toss for each beat */
    unsigned hand_count;
    unsigned seats[MOST_HANDS]; /* twice the juggler, plus the talus_juggle_hand */
    unsigned jugglers;
    unsigned cycle;
    unsigned char *hand_on; /* each beat of the cycle */
    talus_ctx *ctx;
} dealer;

static bool is_plain(const talus_juggle_pattern *pattern)
{
    return pattern->jugglers == 1 && pattern->timing == TALUS_JUGGLE_ALTERNATING;
}

static unsigned rest_after(const dealer *deal, unsigned beat)
{
    assert(deal->order.period > 0);
    return deal->order.tosses[beat % deal->order.period].is.height;
}

static talus_status read_order(dealer *deal, const char *text, talus_arena *arena)
{
    const talus_status status = talus_juggle_parse(&deal->order, text, arena, deal->ctx);
    if (status != TALUS_OK) {
        talus_place_message(deal->ctx, "hss");
        return status;
    }
    deal->hand_count = talus_juggle_objects(&deal->order);
    if (!is_plain(&deal->order) || deal->order.count != deal->order.cycle ||
        !talus_juggle_is_valid(&deal->order) || deal->hand_count == 0) {
        return talus_fail(
            deal->ctx, TALUS_ERR_INPUT,
            "hss must be a valid siteswap with one throw on each beat, such as "
            "4 or 423, and \"%.40s\" is not",
            text);
    }
    return deal->hand_count <= MOST_HANDS
               ? TALUS_OK
               : talus_fail(deal->ctx, TALUS_ERR_LIMIT, "hss may have at most %d hands",
                            MOST_HANDS);
}

/* "(left,right)" for each juggler, where either may be left out. */
static talus_status read_seats(dealer *deal, const char *text)
{
    unsigned seated = 0;
    talus_juggle_skip(&text, "");
    for (; *text == '(' && deal->jugglers < TALUS_JUGGLE_MAX_JUGGLERS; deal->jugglers++) {
        for (unsigned side = 2; side-- > 0 && *text == (side ? '(' : ',');) {
            double hand = 0;
            text++;
            talus_juggle_skip(&text, "");
            if (talus_juggle_read_decimal(&hand, &text)) {
                const bool fits =
                    hand >= 1 && hand <= deal->hand_count && hand == (unsigned)hand;
                const unsigned index = fits ? (unsigned)hand - 1 : 0;
                seated |= 1U << (fits && !(seated >> index & 1) ? index : MOST_HANDS);
                deal->seats[index] = 2 * deal->jugglers + side;
            }
            talus_juggle_skip(&text, "");
        }
        talus_juggle_skip(&text, ")");
    }
    return !*text && seated == (1U << deal->hand_count) - 1
               ? TALUS_OK
               : talus_fail(
                     deal->ctx, TALUS_ERR_INPUT,
                     "handspec must name each of the hands 1 to %u once, as (left,right) "
                     "for each juggler, such as (3,1)(4,2)",
                     deal->hand_count);
}

/* All the right hands come first, and then the left. */
static void seat_as_usual(dealer *deal)
{
    deal->jugglers = (deal->hand_count + 1) / 2;
    for (unsigned hand = 0; hand < deal->hand_count; hand++) {
        deal->seats[hand] = 2 * (hand % deal->jugglers) + (hand >= deal->jugglers);
    }
}

/* The cycle ends when the objects' pattern and every hand are back where they began. */
static talus_status follow_hands(dealer *deal, unsigned period, talus_arena *arena)
{
    deal->cycle = period;
    for (unsigned first = 0; first < deal->order.period; first++) {
        unsigned lap = rest_after(deal, first);
        while (lap % deal->order.period != 0) {
            lap += rest_after(deal, first + lap);
        }
        for (const unsigned step = deal->cycle; lap > 0 && deal->cycle % lap != 0;) {
            deal->cycle += step;
            if (deal->cycle > TALUS_JUGGLE_MAX_PERIOD) {
                return talus_fail(
                    deal->ctx, TALUS_ERR_LIMIT,
                    "with this hss the pattern takes over 10,000 beats to repeat");
            }
        }
    }
    deal->hand_on = talus_arena_allocate(arena, deal->cycle, 1);
    if (!deal->hand_on) {
        return talus_fail_memory(deal->ctx, "the pattern");
    }
    memset(deal->hand_on, NO_HAND, deal->cycle);
    for (unsigned first = 0, hand = 0; first < deal->cycle; first++) {
        if (deal->hand_on[first] == NO_HAND && rest_after(deal, first) > 0) {
            for (unsigned beat = first; beat < deal->cycle;
                 beat += rest_after(deal, beat)) {
                deal->hand_on[beat] = (unsigned char)hand;
            }
            hand++;
        }
    }
    return TALUS_OK;
}

static talus_status deal_toss(talus_juggle_pattern *dealt, const dealer *deal,
                              talus_juggle_toss toss, bool holds)
{
    talus_juggle_throw *throw = &toss.is;
    const unsigned from = deal->hand_on[throw->beat];
    const unsigned to = deal->hand_on[(throw->beat + throw->height) % deal->cycle];
    if (from == NO_HAND || to == NO_HAND) {
        return throw->height == 0
                   ? TALUS_OK
                   : talus_fail(
                         deal->ctx, TALUS_ERR_INPUT,
                         "the hss has no hand for the throw on beat %u, or for its catch",
                         throw->beat + 1);
    }
    throw->juggler = deal->seats[from] / 2;
    throw->hand = (talus_juggle_hand)(deal->seats[from] % 2);
    throw->to_juggler = deal->seats[to] / 2;
    throw->to_hand = (talus_juggle_hand)(deal->seats[to] % 2);
    const bool could_be_held = throw->height == rest_after(deal, throw->beat);
    if (!toss.modifier) {
        toss.modifier = could_be_held && (holds || throw->height <= 2) ? 'H' : 'T';
    }
    talus_juggle_add(dealt, toss);
    return dealt->count <= TALUS_JUGGLE_MAX_TOSSES
               ? TALUS_OK
               : talus_fail(deal->ctx, TALUS_ERR_LIMIT,
                            "with this hss the pattern has over 50,000 throws");
}

talus_status talus_juggle_deal_to_hands(talus_juggle_pattern *dealt,
                                        const talus_juggle_script *script, talus_ctx *ctx)
{
    const talus_juggle_pattern objects = script->pattern;
    const char *order = talus_juggle_setting_text(script->settings, "hss");
    const char *seats = talus_juggle_setting_text(script->settings, "handspec");
    *dealt = objects;
    if (!order) {
        return seats ? talus_fail(ctx, TALUS_ERR_INPUT, "handspec needs an hss")
                     : TALUS_OK;
    }
    if (!is_plain(&objects)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "with an hss, write the pattern without pairs, passes or x");
    }
    dealer deal = {.ctx = ctx};
    bool holds = false;
    TALUS_TRY(talus_juggle_setting_truth(&holds, script->settings, "hold", ctx));
    TALUS_TRY(read_order(&deal, order, objects.arena));
    if (seats) {
        TALUS_TRY(read_seats(&deal, seats));
    } else {
        seat_as_usual(&deal);
    }
    TALUS_TRY(follow_hands(&deal, objects.period, objects.arena));
    *dealt = (talus_juggle_pattern){.jugglers = deal.jugglers,
                                    .period = deal.cycle,
                                    .cycle = deal.cycle,
                                    .timing = TALUS_JUGGLE_MIXED,
                                    .arena = objects.arena};
    const size_t count = talus_juggle_first_on(&objects, objects.period);
    for (unsigned start = 0; start < deal.cycle; start += objects.period) {
        for (size_t i = 0; i < count; i++) {
            talus_juggle_toss toss = objects.tosses[i];
            toss.is.beat += start;
            TALUS_TRY(deal_toss(dealt, &deal, toss, holds));
        }
    }
    return objects.arena->failed ? talus_fail_memory(ctx, "the pattern") : TALUS_OK;
}
