/*
 * Bayes' rule for the hidden cards. Every deal that fits is equally likely at first. Each
 * thing that an opponent did then multiplies a deal's weight by a learned factor for each
 * card that the deal gives him. Since the weight is a product over cards, a table over
 * (cards dealt, room left) sums it exactly and draws deals in proportion to it.
 */
#ifndef TALUS_HEARTS_BELIEF_H
#define TALUS_HEARTS_BELIEF_H

#include "engines/hearts/features.h"
#include "engines/hearts/knowledge.h"

/* What a card did in its trick. */
enum {
    LED,
    DISCARDED,
    OPENED,
    DUCKED,
    DUCKED_LAST,
    WON,
    WON_LAST,
    WON_POINTS,
    ACTS
};

enum {
    READABLE_STYLES = TALUS_HEARTS_ERRATIC,
    CARD_KINDS = 9, /* see kind_of */
    PASS_TIES = 5,  /* see pass_tie */
};

/* The tables of factors. */
enum {
    PASS_CLUES = 0,
    GIFT_CLUES = PASS_CLUES + PASS_TIES * 3 * DECK,
    SUIT_CLUES = GIFT_CLUES + DECK * RANKS,
    RANK_CLUES = SUIT_CLUES + ACTS * CARD_KINDS * CARD_KINDS * 3 * 4 * 3,
    SWITCH_CLUES = RANK_CLUES + ACTS * DECK * RANKS,
    AIM_CLUES = SWITCH_CLUES + 2 * CARD_KINDS * 3 * 2 * DECK,
    BELIEF_WEIGHTS = AIM_CLUES + AIMS * CARD_KINDS * (PASS_TIES + 2 * ACTS),
    MAX_CLUES = 2 + PASSED + 3 * TRICKS,
    BELIEF_UNIT = 64, /* weights to a factor of e */
    MAX_HIDDEN = OPPONENTS * RANKS,
};

/* Tables of factors, and the power to which each is raised for each opponent. */
typedef struct {
    const int8_t *weights[READABLE_STYLES]; /* the last may be NULL */
    double powers[OPPONENTS][READABLE_STYLES];
    double boldness[READABLE_STYLES]; /* how much more strong evidence counts than weak */
} talus_hearts_trust;

static inline talus_hearts_trust trust_alike(const int8_t *weights, double power)
{
    return (talus_hearts_trust){.weights = {weights},
                                .powers = {{power}, {power}, {power}}};
}

/* Its suit; or a special card; or a spade over, or under, a queen that is still live. */
static inline unsigned kind_of(unsigned card, uint64_t live_specials)
{
    if (live_specials & only(card)) {
        return suit_of(card) == SPADES ? 6 : 4 + suit_of(card);
    }
    if (suit_of(card) == SPADES && live_specials & QUEEN_OF_SPADES) {
        return only(card) > QUEEN_OF_SPADES ? 7 : 8;
    }
    return suit_of(card);
}

/* One card that an opponent played, and what he saw. */
typedef struct {
    uint64_t live; /* not yet played */
    unsigned card;
    unsigned top; /* that he had to beat */
    unsigned act;
    unsigned trick;
} talus_hearts_deed;

typedef struct {
    talus_hearts_deed of[OPPONENTS][TRICKS];
    unsigned counts[OPPONENTS];
} talus_hearts_deeds;

void talus_hearts_list_deeds(talus_hearts_deeds *deeds, const talus_hearts_view *view);

typedef struct {
    const talus_hearts_knowledge *knowledge;
    talus_hearts_deeds deeds;
    unsigned card_count;
    unsigned cards[MAX_HIDDEN];
    double factors[MAX_HIDDEN][OPPONENTS];
    /* The weight of all ways to deal cards i onward, with a - 1 to left, b - 1 across. */
    double rest[MAX_HIDDEN + 1][RANKS + 2][RANKS + 2];
} talus_hearts_belief;

/* Keeps the pointer `knowledge`. */
void talus_hearts_belief_init(talus_hearts_belief *belief,
                              const talus_hearts_knowledge *knowledge,
                              talus_hearts_trust trust);

/* The places of the weights that bear on `who` holding `card`. Returns their number. */
unsigned talus_hearts_belief_clues(unsigned clues[MAX_CLUES],
                                   const talus_hearts_belief *belief, unsigned who,
                                   unsigned card);

/* Sets the rows of the unseen cards. */
void talus_hearts_belief_chances(double chances[CARD_SLOTS][OPPONENTS],
                                 const talus_hearts_belief *belief);

void talus_hearts_belief_draw(uint64_t hands[OPPONENTS],
                              const talus_hearts_belief *belief, talus_rng *rng);

#endif
