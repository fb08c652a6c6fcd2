#include "engines/hilo/deck.h"

#include <math.h>
#include <string.h>

#include "base/context.h"
#include "base/text.h"

/* Chances this close, relative to their size, differ only by rounding. */
#define INDIFFERENCE 1e-12

talus_status talus_hilo_rules_check(const talus_hilo_rules *rules, talus_ctx *ctx)
{
    if (rules->levels < 2 || rules->levels > TALUS_HILO_MAX_LEVELS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "cannot play with %u levels; choose 2 to %d", rules->levels,
                          TALUS_HILO_MAX_LEVELS);
    }
    if (rules->copies > TALUS_HILO_MAX_COPIES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "a deck cannot hold %u cards of each level; the most is %d",
                          rules->copies, TALUS_HILO_MAX_COPIES);
    }
    return TALUS_OK;
}

talus_hilo_deck talus_hilo_deck_replaced(const talus_hilo_rules *rules)
{
    talus_hilo_deck deck = {.total = rules->levels};
    memset(deck.left, 1, rules->levels);
    return deck;
}

talus_hilo_deck talus_hilo_deck_after(const talus_hilo_rules *rules,
                                      const talus_hilo_seen *seen)
{
    if (rules->copies == 0) {
        return talus_hilo_deck_replaced(rules);
    }
    talus_hilo_deck deck = {.is_finite = true};
    for (unsigned i = 0; i < rules->levels; i++) {
        if (seen->copies[i] < rules->copies) {
            deck.left[i] = (unsigned char)(rules->copies - seen->copies[i]);
            deck.total += deck.left[i];
        }
    }
    return deck;
}

talus_hilo_odds talus_hilo_deck_odds(const talus_hilo_deck *deck, unsigned card,
                                     const talus_hilo_rules *rules)
{
    unsigned cards[TALUS_HILO_OUTCOMES] = {0};
    for (unsigned next = 1; next <= rules->levels; next++) {
        cards[talus_hilo_compare(card, next, rules)] += deck->left[next - 1];
    }
    const double total = deck->total;
    return (talus_hilo_odds){.higher = cards[TALUS_HILO_UP] / total,
                             .lower = cards[TALUS_HILO_DOWN] / total,
                             .tie = cards[TALUS_HILO_TIE] / total};
}

talus_hilo_result talus_hilo_settle(talus_hilo_turn turn, bool you_call_higher,
                                    unsigned next, const talus_hilo_rules *rules)
{
    const talus_hilo_outcome outcome = talus_hilo_compare(turn.card, next, rules);
    const unsigned rivals_right[TALUS_HILO_OUTCOMES] = {turn.higher, turn.lower, 0};
    const bool you_are_right =
        outcome == (you_call_higher ? TALUS_HILO_UP : TALUS_HILO_DOWN);
    const unsigned right = rivals_right[outcome] + you_are_right;
    if (right == 0 && !rules->no_winner) {
        return (talus_hilo_result){turn.players, true};
    }
    return (talus_hilo_result){right, you_are_right};
}

double talus_hilo_balance(talus_hilo_odds odds)
{
    const double decisive = odds.higher + odds.lower;
    return decisive > 0 ? odds.higher / decisive : 0.5;
}

double talus_hilo_better_call(double if_higher, double if_lower)
{
    if (fabs(if_higher - if_lower) <= INDIFFERENCE * (if_higher + if_lower)) {
        return 0.5;
    }
    return if_higher > if_lower ? 1 : 0;
}

talus_status talus_hilo_turn_check(talus_hilo_deck *deck, talus_hilo_turn turn,
                                   const talus_hilo_rules *rules,
                                   const talus_hilo_seen *seen, talus_ctx *ctx)
{
    if (turn.players < 2) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a round needs 2 players or more, counting you");
    }
    const uint64_t calls = (uint64_t)turn.higher + turn.lower;
    if (calls >= turn.players) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "%s calls were seen, but with %u players you have only %u rival%s",
            talus_count_format(calls).text, turn.players, turn.players - 1,
            talus_plural(turn.players - 1));
    }
    talus_hilo_seen gone = *seen;
    TALUS_TRY(talus_hilo_seen_add(&gone, turn.card, rules, ctx));
    const talus_hilo_deck left = talus_hilo_deck_after(rules, &gone);
    if (left.total == 0) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "that is the last card of the deck, so there is nothing to call");
    }
    *deck = left;
    return TALUS_OK;
}
