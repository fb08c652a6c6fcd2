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

enum {
    ACTS = 8,       /* see act_of */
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

/*
 * The factors are fitted to the quick policy. Players who search are less predictable, so
 * odds that are shown to people take the factors to this power, which calibrates them.
 */
#define ODDS_TRUST 0.6

/* One card that an opponent played, and what he saw. */
typedef struct {
    uint64_t live; /* not yet played */
    unsigned card;
    unsigned top; /* that he had to beat */
    unsigned act;
    unsigned trick;
} talus_hearts_deed;

typedef struct {
    const talus_hearts_knowledge *knowledge;
    talus_hearts_deed deeds[OPPONENTS][TRICKS];
    unsigned deed_counts[OPPONENTS];
    unsigned card_count;
    unsigned cards[MAX_HIDDEN];
    double factors[MAX_HIDDEN][OPPONENTS];
    /* The weight of all ways to deal cards i onward, with a - 1 to left, b - 1 across. */
    double rest[MAX_HIDDEN + 1][RANKS + 2][RANKS + 2];
} talus_hearts_belief;

/* Keeps the pointer `knowledge`. Each factor is raised to the power `trust`. */
void talus_hearts_belief_init(talus_hearts_belief *belief,
                              const talus_hearts_knowledge *knowledge,
                              const int8_t weights[BELIEF_WEIGHTS], double trust);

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
