#include "engines/hearts/knowledge.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"

static const char *const opponent_names[] = {"left", "across", "right"};

/* Everything that makes a view safe to replay. */
static talus_status check_form(const talus_hearts_view *view, talus_ctx *ctx)
{
    bool valid = view->seat < SEATS && view->turn < SEATS && view->first_leader < SEATS &&
                 view->pass_offset < SEATS && view->played_count <= DECK &&
                 view->phase <= TALUS_HEARTS_OVER &&
                 view->hands_done <= TALUS_HEARTS_MAX_HANDS &&
                 !((view->hand | view->passed | view->received) & ~ALL_CARDS);
    for (unsigned i = 0; valid && i < view->played_count; i++) {
        valid = view->played[i] < CARD_SLOTS && only(view->played[i]) & ALL_CARDS;
    }
    for (unsigned seat = 0; seat < SEATS; seat++) {
        valid &= llabs(view->totals[seat].re) <= TALUS_HEARTS_MAX_TOTAL &&
                 llabs(view->totals[seat].im) <= TALUS_HEARTS_MAX_TOTAL;
    }
    if (!valid) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "a field of the view is out of range");
    }
    if (view->phase == TALUS_HEARTS_PASS && (!view->pass_offset || view->played_count)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "no cards are passed in this position");
    }
    if (!view->pass_offset && (view->passed | view->received)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "no cards are passed on a hold hand");
    }
    if ((view->passed && talus_bit_count(view->passed) != PASSED) ||
        (view->received && talus_bit_count(view->received) != PASSED)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "a pass is 3 cards");
    }
    return talus_hearts_rules_check(&view->rules, ctx);
}

/* Fills in who played each card, and returns the seat to play next. */
static unsigned trace_seats(uint8_t played_by[DECK], const talus_hearts_view *view)
{
    talus_hearts_state state = {.turn = view->first_leader % SEATS};
    for (unsigned i = 0; i < at_most(view->played_count, DECK); i++) {
        played_by[i] = (uint8_t)state.turn;
        play_card(&state, view->played[i] % CARD_SLOTS);
    }
    return state.turn;
}

void talus_hearts_view_take_turn(talus_hearts_view *view)
{
    uint8_t played_by[DECK];
    view->first_leader = 0;
    view->first_leader = (view->seat + SEATS - trace_seats(played_by, view)) % SEATS;
    view->turn = view->seat;
}

/* Sets the viewer's hand as it was before the first trick, and the limits at that time.
 */
static talus_status begin_hand(talus_hearts_knowledge *knowledge, talus_ctx *ctx)
{
    const talus_hearts_view *view = knowledge->view;
    uint64_t seen = view->hand;
    uint64_t mine = view->hand;
    for (unsigned i = 0; i < view->played_count; i++) {
        const uint64_t card = only(view->played[i]);
        if (seen & card) {
            return talus_fail(
                ctx, TALUS_ERR_INPUT, "%s %s", talus_hearts_cards_format(card).text,
                view->hand & card ? "is in your hand, so nobody has played it"
                                  : "has already been played");
        }
        seen |= card;
        mine |= knowledge->played_by[i] == view->seat ? card : 0;
    }
    if (talus_bit_count(mine) != RANKS) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "after %u cards have been played you should hold %u, not %u",
                          view->played_count, RANKS - talus_bit_count(mine & ~view->hand),
                          talus_bit_count(view->hand));
    }
    /* Until the exchange, cards chosen for passing are still in the hand. */
    const bool exchanged = view->phase >= TALUS_HEARTS_LEAD;
    if (exchanged && view->passed & mine) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT, "you passed %s, so it cannot be yours",
            talus_hearts_cards_format(nth_card(view->passed & mine, 0)).text);
    }
    if (view->received & ~mine) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT, "you received %s, but neither hold it nor played it",
            talus_hearts_cards_format(nth_card(view->received & ~mine, 0)).text);
    }
    knowledge->state.hands[view->seat] = mine;
    knowledge->limits.unseen = ALL_CARDS & ~mine;
    for (unsigned who = 0; who < OPPONENTS; who++) {
        const bool leads = opponent_seat(view, who) == view->first_leader;
        const uint64_t elsewhere =
            (who + 1 == view->pass_offset ? 0 : view->passed) |
            (view->phase >= TALUS_HEARTS_PLAY && !leads ? TWO_OF_CLUBS : 0);
        knowledge->limits.possible[who] = knowledge->limits.unseen & ~elsewhere;
        knowledge->limits.sizes[who] = RANKS;
    }
    return TALUS_OK;
}

static talus_status refuse_card(const talus_hearts_knowledge *knowledge, unsigned who,
                                unsigned card, talus_ctx *ctx)
{
    const talus_hearts_view *view = knowledge->view;
    const talus_hearts_text name = talus_hearts_cards_format(only(card));
    if (view->passed & only(card) && who + 1 != view->pass_offset) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "%s cannot hold %s, which you passed %s",
                          opponent_names[who], name.text,
                          opponent_names[view->pass_offset - 1]);
    }
    if (knowledge->state.voids >> (SEATS * suit_of(card) + opponent_seat(view, who)) &
        1) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT, "%s cannot hold %s, having failed to follow %s earlier",
            opponent_names[who], name.text, talus_hearts_suit_name(suit_of(card)));
    }
    return talus_fail(ctx, TALUS_ERR_INPUT,
                      "%s cannot hold %s, having earlier played a card that is barred "
                      "while one holds it",
                      opponent_names[who], name.text);
}

/* A card that shirks a duty shows that its player holds none that would meet it. */
static talus_status learn_from_card(talus_hearts_knowledge *knowledge, unsigned card,
                                    talus_ctx *ctx)
{
    const talus_hearts_state *state = &knowledge->state;
    if (state->turn == knowledge->view->seat || !state->played) {
        const uint64_t hand = state->played ? state->hands[state->turn] : ALL_CARDS;
        const talus_status status = talus_hearts_check_card(state, hand, card, ctx);
        if (status != TALUS_OK || state->turn == knowledge->view->seat) {
            return status;
        }
    }
    const unsigned who = opponent_at(knowledge->view, state->turn);
    uint64_t *possible = &knowledge->limits.possible[who];
    if (!(*possible & only(card))) {
        return refuse_card(knowledge, who, card, ctx);
    }
    const uint64_t duties[] = {duty_to_follow(state), duty_to_withhold(state)};
    uint64_t rivals = ALL_CARDS;
    for (size_t i = 0; i < TALUS_COUNT(duties); i++) {
        if (duties[i] & only(card)) {
            rivals &= duties[i];
        } else {
            *possible &= ~(rivals & duties[i]);
        }
    }
    knowledge->limits.unseen &= ~only(card);
    knowledge->limits.sizes[who]--;
    return TALUS_OK;
}

/* The card shirks a duty, though its player must hold some card that would meet it. */
static talus_status refuse_claim(const talus_hearts_knowledge *knowledge,
                                 uint64_t could_hold, unsigned card, talus_ctx *ctx)
{
    const talus_hearts_state *state = &knowledge->state;
    const char *name =
        opponent_names[opponent_at(knowledge->view, state->turn) % OPPONENTS];
    if (talus_hearts_check_card(state, could_hold, card, ctx) == TALUS_OK) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%s cannot hold %s, as the other unseen cards would not fit",
                          name, talus_hearts_cards_format(only(card)).text);
    }
    talus_place_message(ctx, "%s must hold a legal card", name);
    return TALUS_ERR_INPUT;
}

/* Replays the view. With `count_each` it stops at the first card that no deal allows. */
static talus_status replay(talus_hearts_knowledge *knowledge, bool count_each,
                           talus_ctx *ctx)
{
    const talus_hearts_view *view = knowledge->view;
    talus_hearts_state_init(&knowledge->state, &view->rules);
    knowledge->state.turn = view->first_leader;
    talus_status status = begin_hand(knowledge, ctx);
    for (unsigned i = 0; i < view->played_count && status == TALUS_OK; i++) {
        const unsigned who = opponent_at(view, knowledge->state.turn) % OPPONENTS;
        const uint64_t could_hold =
            knowledge->limits.possible[who] & knowledge->limits.unseen;
        status = learn_from_card(knowledge, view->played[i], ctx);
        if (status == TALUS_OK && count_each) {
            talus_hearts_deals_init(&knowledge->deals, &knowledge->limits);
            if (knowledge->deals.count == 0) {
                status = refuse_claim(knowledge, could_hold, view->played[i], ctx);
            }
        }
        if (status != TALUS_OK) {
            talus_place_message(ctx, "trick %u", i / SEATS + 1);
        }
        play_card(&knowledge->state, view->played[i]);
    }
    return status;
}

talus_status talus_hearts_deduce(talus_hearts_knowledge *knowledge,
                                 const talus_hearts_view *view, talus_ctx *ctx)
{
    TALUS_TRY(check_form(view, ctx));
    knowledge->view = view;
    memset(knowledge->played_by, 0, sizeof knowledge->played_by);
    const unsigned turn = trace_seats(knowledge->played_by, view);
    if (view->phase == TALUS_HEARTS_PLAY &&
        (turn != view->turn || view->played_count == DECK)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "after those cards it is not that seat's turn");
    }
    TALUS_TRY(replay(knowledge, false, ctx));
    for (unsigned who = 0; who < OPPONENTS; who++) {
        knowledge->limits.possible[who] &= knowledge->limits.unseen;
    }
    talus_hearts_deals_init(&knowledge->deals, &knowledge->limits);
    const bool leads_without_two = view->phase == TALUS_HEARTS_PLAY &&
                                   !view->played_count &&
                                   (turn == view->seat) != (view->hand & TWO_OF_CLUBS);
    if (knowledge->deals.count > 0 && !leads_without_two) {
        return TALUS_OK;
    }
    talus_status status = replay(knowledge, true, ctx);
    return status != TALUS_OK
               ? status
               : talus_fail(
                     ctx, TALUS_ERR_INPUT, "the holder of 2C leads, and %s",
                     turn == view->seat
                         ? "you do not hold it; give the cards played before your turn"
                         : "that player cannot hold it");
}

talus_status talus_hearts_summarise(talus_hearts_summary *summary,
                                    const talus_hearts_view *view, talus_ctx *ctx)
{
    talus_hearts_knowledge knowledge;
    TALUS_TRY(talus_hearts_deduce(&knowledge, view, ctx));
    const bool my_turn = view->turn == view->seat;
    summary->legal = my_turn && view->phase == TALUS_HEARTS_PASS ? view->hand
                     : my_turn && view->phase == TALUS_HEARTS_PLAY
                         ? legal_cards(&knowledge.state)
                         : 0;
    memcpy(summary->taken, knowledge.state.taken, sizeof summary->taken);
    memcpy(summary->played_by, knowledge.played_by, sizeof summary->played_by);
    return TALUS_OK;
}
