/* One hand in play: which cards are legal, and what playing one does. */
#ifndef TALUS_HEARTS_STATE_H
#define TALUS_HEARTS_STATE_H

#include <talus/random.h>

#include "engines/hearts/rules.h"

typedef struct {
    uint64_t hands[SEATS];
    uint64_t taken[SEATS];
    uint64_t played; /* every card so far, this trick's too */
    uint64_t trick;
    uint64_t first_trick_bar;
    uint64_t breakers; /* hearts may be led once one of these is played */
    uint64_t specials;
    unsigned played_count;
    unsigned turn;
    unsigned top; /* the card that wins the trick so far, if it has begun */
    unsigned top_seat;
    unsigned voids; /* bit 4 * suit + seat: that seat failed to follow that suit */
} talus_hearts_state;

/* With no cards in any hand. */
void talus_hearts_state_init(talus_hearts_state *state, const talus_hearts_rules *rules);

/* Records rely on this shuffle, so it never changes. */
void talus_hearts_shuffle(uint64_t hands[SEATS], talus_rng *rng);

/* Moves each seat's `passes` by `offset` seats, and gives the turn to the holder of 2C.
 */
void talus_hearts_exchange(talus_hearts_state *state, const uint64_t passes[SEATS],
                           unsigned offset);

/* OK if the seat to play may play `card` from `hand`; else INPUT, naming the rule. */
TALUS_MUST_CHECK talus_status talus_hearts_check_card(const talus_hearts_state *state,
                                                      uint64_t hand, unsigned card,
                                                      talus_ctx *ctx);

/*
 * The rules are two duties, in this order: play one of these cards if you can. First,
 * follow suit or open with 2C.
 */
TALUS_ALWAYS_INLINE uint64_t duty_to_follow(const talus_hearts_state *state)
{
    return state->trick    ? whole_suit(state->top)
           : state->played ? ALL_CARDS
                           : TWO_OF_CLUBS;
}

/* Second, keep points off the first trick, and lead no heart before they are broken. */
TALUS_ALWAYS_INLINE uint64_t duty_to_withhold(const talus_hearts_state *state)
{
    const uint64_t unbroken =
        state->trick | (state->played & state->breakers) ? 0 : ALL_HEARTS;
    return ALL_CARDS & ~(state->played_count < SEATS ? state->first_trick_bar : unbroken);
}

TALUS_ALWAYS_INLINE uint64_t obey(uint64_t cards, uint64_t duty)
{
    return cards & duty ? cards & duty : cards;
}

TALUS_ALWAYS_INLINE uint64_t legal_from(const talus_hearts_state *state, uint64_t hand)
{
    return obey(obey(hand, duty_to_follow(state)), duty_to_withhold(state));
}

TALUS_ALWAYS_INLINE uint64_t legal_cards(const talus_hearts_state *state)
{
    return legal_from(state, state->hands[state->turn]);
}

/*
 * The legal cards less those that are as good as a lower one: two cards of one hand are
 * alike when neither is special and no card that still matters lies between them. The
 * addition carries a bit from each card over the spent ones to the next live card.
 */
TALUS_ALWAYS_INLINE uint64_t distinct_cards(const talus_hearts_state *state,
                                            uint64_t legal)
{
    const uint64_t spent = state->played & ~(state->trick & only(state->top));
    const uint64_t ordinary = legal & ~state->specials;
    return legal & ~(((ordinary << 1) + spent) & ordinary);
}

/* Those of `legal` that are alike with `card`, a distinct card, which is their lowest. */
static inline uint64_t cards_alike(const talus_hearts_state *state, uint64_t legal,
                                   unsigned card)
{
    const uint64_t higher = distinct_cards(state, legal) & cards_over(card);
    return legal & ~cards_under(card) & whole_suit(card) & ((higher & (0 - higher)) - 1);
}

TALUS_ALWAYS_INLINE void play_card(talus_hearts_state *state, unsigned card)
{
    const unsigned seat = state->turn;
    const bool leads = !state->trick;
    const bool follows = suit_of(card) == suit_of(state->top);
    const bool wins = leads | (follows & (card > state->top));
    state->voids |= (unsigned)!(leads | follows) << (SEATS * suit_of(state->top) + seat);
    state->top = wins ? card : state->top;
    state->top_seat = wins ? seat : state->top_seat;
    state->hands[seat] &= ~only(card);
    state->played |= only(card);
    state->trick |= only(card);
    state->turn = (seat + 1) % SEATS;
    if (++state->played_count % SEATS == 0) {
        state->taken[state->top_seat] |= state->trick;
        state->trick = 0;
        state->turn = state->top_seat;
    }
}

/* Whether the rest of the hand can change no score. */
TALUS_ALWAYS_INLINE bool is_settled(const talus_hearts_state *state)
{
    return !state->trick && !((ALL_HEARTS | state->specials) & ~state->played);
}

#endif
