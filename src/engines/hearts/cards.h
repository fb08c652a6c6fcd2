/* Sets of cards as words: each suit has a lane of 16 bits, of which 13 are used. */
#ifndef TALUS_HEARTS_CARDS_H
#define TALUS_HEARTS_CARDS_H

#include <talus/hearts.h>
#include <talus/random.h>

#include "base/bits.h"
#include "base/cpu.h"

enum {
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    SUITS
};
enum {
    SEATS = TALUS_HEARTS_SEATS,
    OPPONENTS = 3,
    PASSED = 3,
    RANKS = 13,
    CARD_SLOTS = 64
};
enum {
    TRICKS = TALUS_HEARTS_TRICKS,
    DECK = TALUS_HEARTS_DECK
};

#define LANES UINT64_C(0x0001000100010001)
#define ONE_SUIT UINT64_C(0x1FFF)
#define ALL_CARDS (LANES * ONE_SUIT)
#define ALL_HEARTS (ONE_SUIT << 16 * HEARTS)
#define TWO_OF_CLUBS UINT64_C(1)
#define TEN_OF_CLUBS (UINT64_C(1) << 8)
#define JACK_OF_DIAMONDS (UINT64_C(1) << (16 * DIAMONDS + 9))
#define QUEEN_OF_SPADES (UINT64_C(1) << (16 * SPADES + 10))
#define MOON_CARDS (ALL_HEARTS | QUEEN_OF_SPADES)

TALUS_ALWAYS_INLINE uint64_t only(unsigned card)
{
    return UINT64_C(1) << card;
}

TALUS_ALWAYS_INLINE unsigned suit_of(unsigned card)
{
    return card / 16;
}

TALUS_ALWAYS_INLINE unsigned rank_of(unsigned card)
{
    return card % 16;
}

/* From 0 to 51, for tables. */
TALUS_ALWAYS_INLINE unsigned deck_index(unsigned card)
{
    return RANKS * suit_of(card) + rank_of(card);
}

TALUS_ALWAYS_INLINE unsigned card_at(unsigned index)
{
    return 16 * (index / RANKS) + index % RANKS;
}

TALUS_ALWAYS_INLINE uint64_t whole_suit(unsigned card)
{
    return ONE_SUIT << (card & 48);
}

/* The cards of the same suit that `card` beats, and those that beat it. */
TALUS_ALWAYS_INLINE uint64_t cards_under(unsigned card)
{
    return whole_suit(card) & (only(card) - 1);
}

TALUS_ALWAYS_INLINE uint64_t cards_over(unsigned card)
{
    return whole_suit(card) & ~(2 * only(card) - 1);
}

TALUS_ALWAYS_INLINE unsigned at_most(unsigned value, unsigned cap)
{
    return value < cap ? value : cap;
}

TALUS_ALWAYS_INLINE unsigned count_to(uint64_t cards, unsigned cap)
{
    return at_most(talus_bit_count(cards), cap);
}

/* The card at place `index` from the lowest, as a set. */
static inline uint64_t nth_card(uint64_t cards, unsigned index)
{
    for (; index > 0; index--) {
        cards &= cards - 1;
    }
    return cards & (0 - cards);
}

/* One of `cards`, at random, as a set. */
static inline uint64_t any_of(uint64_t cards, talus_rng *rng)
{
    return nth_card(cards, (unsigned)talus_rng_below(rng, talus_bit_count(cards)));
}

/* "clubs" */
const char *talus_hearts_suit_name(unsigned suit);

#endif
