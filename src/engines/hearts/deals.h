/*
 * The deals of the unseen cards to three opponents that fit what is known.
 *
 * Cards are grouped by who can hold them. Those that one opponent alone can hold are his.
 * That leaves three groups shared by two opponents and one shared by all. Once the first
 * three are split, the hand sizes fix the split of the last, so one short table of splits
 * counts the deals, gives the odds, and draws a deal uniformly with no rejection.
 */
#ifndef TALUS_HEARTS_DEALS_H
#define TALUS_HEARTS_DEALS_H

#include <talus/random.h>

#include "engines/hearts/cards.h"

/* Opponents are in the order left, across, right. */
typedef struct {
    uint64_t unseen;
    uint64_t possible[OPPONENTS];
    unsigned sizes[OPPONENTS];
} talus_hearts_limits;

enum {
    DEAL_GROUPS = 4,
    MAX_SPLITS = (RANKS + 1) * (RANKS + 1) * (RANKS + 1)
};

typedef struct {
    uint64_t count; /* at most 39! / 13!^3, which is below 2^57 */
    uint64_t certain[OPPONENTS];
    /* Group g < 3 is shared by opponents g and g + 1 (mod 3); group 3 by all. */
    uint64_t groups[DEAL_GROUPS];
    unsigned room[OPPONENTS]; /* beside the certain cards */
    unsigned split_count;
    uint64_t running_count[MAX_SPLITS];
    uint8_t splits[MAX_SPLITS][OPPONENTS]; /* how many of group g opponent g gets */
} talus_hearts_deals;

/* The count is 0 if no deal fits. No size may pass 13. */
void talus_hearts_deals_init(talus_hearts_deals *deals,
                             const talus_hearts_limits *limits);

/* For each unseen card and opponent, the number of deals in which he holds it. */
void talus_hearts_deals_with(uint64_t counts[CARD_SLOTS][OPPONENTS],
                             const talus_hearts_deals *deals);

/* Exactly uniform. The count must not be 0. */
void talus_hearts_deals_draw(uint64_t hands[OPPONENTS], const talus_hearts_deals *deals,
                             talus_rng *rng);

#endif
