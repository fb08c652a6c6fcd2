/*
 * What the cards of one hand are worth to each seat, given the four totals. This is all
 * that the network is told of the game's score, so one policy serves every place on the
 * plane, every goal and every way to score a moon.
 */
#ifndef TALUS_HEARTS_STAKES_H
#define TALUS_HEARTS_STAKES_H

#include "engines/hearts/winning.h"

/* A pile is numbered by the sum of these, for the cards in it that score. */
enum {
    PILE_QUEEN = 1,
    PILE_JACK = 2,
    PILE_TEN = 4,
    PILE_HEART = 8,
    PILES = PILE_HEART * (RANKS + 1),
    STAKE_UNIT = 2, /* to a point */
};

typedef struct {
    const talus_hearts_rules *rules;
    const talus_hearts_score *totals;
    const double *coefficients;
    unsigned hands_done;
    /* The chance of winning that a typical point costs each seat. */
    double point[SEATS];
    /* What a seat gains, in its own points, if one seat takes a pile or the moon. */
    int16_t piles[SEATS][SEATS][PILES];
    int16_t moons[SEATS][SEATS];
} talus_hearts_stakes;

/* Keeps the pointers. */
void talus_hearts_stakes_init(talus_hearts_stakes *stakes,
                              const talus_hearts_rules *rules,
                              const talus_hearts_score totals[SEATS], unsigned hands_done,
                              const double coefficients[WIN_TERMS]);

/* The totals after the hand, if a moon is scored that `way`. Returns the shooter or -1.
 */
int talus_hearts_stakes_add(talus_hearts_score totals[SEATS],
                            const talus_hearts_stakes *stakes,
                            const uint64_t taken[SEATS], talus_hearts_moon way);

/* The totals after the hand. A shooter scores his moon the way that suits him. */
void talus_hearts_stakes_settle(talus_hearts_score totals[SEATS],
                                const talus_hearts_stakes *stakes,
                                const uint64_t taken[SEATS]);

/* What each seat gains by those totals, in its own points, from an arbitrary zero. */
void talus_hearts_stakes_gains(double gains[SEATS], const talus_hearts_stakes *stakes,
                               const talus_hearts_score totals[SEATS]);

TALUS_ALWAYS_INLINE unsigned pile_number(uint64_t cards, uint64_t specials)
{
    const uint64_t special = cards & specials;
    return PILE_HEART * talus_bit_count(cards & ALL_HEARTS) +
           (special & QUEEN_OF_SPADES ? PILE_QUEEN : 0) +
           (special & JACK_OF_DIAMONDS ? PILE_JACK : 0) +
           (special & TEN_OF_CLUBS ? PILE_TEN : 0);
}

static inline uint64_t cards_of_pile(unsigned pile)
{
    return talus_low_bits(pile / PILE_HEART) << 16 * HEARTS |
           (pile & PILE_QUEEN ? QUEEN_OF_SPADES : 0) |
           (pile & PILE_JACK ? JACK_OF_DIAMONDS : 0) |
           (pile & PILE_TEN ? TEN_OF_CLUBS : 0);
}

#endif
