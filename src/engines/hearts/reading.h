/*
 * How far to trust the model of each opponent. His cards give tells: what he led, ducked
 * or threw, beside what he has since been shown to hold. Each tell multiplies the odds of
 * each style by a learned factor.
 */
#ifndef TALUS_HEARTS_READING_H
#define TALUS_HEARTS_READING_H

#include "engines/hearts/belief.h"

enum {
    STYLES = TALUS_HEARTS_STYLES,
    ERAS = 3, /* of a hand: early, middle and late */
};

/* The tables of tells. */
enum {
    GIFT_TELLS = 0,
    CARD_TELLS = GIFT_TELLS + DECK,
    MARGIN_TELLS = CARD_TELLS + ACTS * DECK * ERAS,
    SPARED_TELLS = MARGIN_TELLS + ACTS * 6 * 4 * ERAS,
    KEPT_TELLS = SPARED_TELLS + ACTS * CARD_KINDS * 3 * 3 * 2 * ERAS,
    TELL_WEIGHTS = KEPT_TELLS + 2 * CARD_KINDS * CARD_KINDS * 3,
    MAX_TELLS = PASSED + TRICKS * (3 + RANKS),
    TELL_UNIT = 32, /* weights to a factor of e */
};

/* What has been learned of the styles that can be read: all but the erratic one. */
typedef struct {
    int8_t beliefs[READABLE_STYLES][BELIEF_WEIGHTS];
    int8_t tells[READABLE_STYLES][TELL_WEIGHTS];
} talus_hearts_lore;

/* The places of the weights that bear on the style of `who`. Returns their number. */
unsigned talus_hearts_list_tells(unsigned tells[MAX_TELLS],
                                 const talus_hearts_knowledge *knowledge, unsigned who);

/* How much likelier each style makes those tells than the erratic style does. */
void talus_hearts_weigh_tells(double ratios[STYLES], const unsigned *tells,
                              unsigned count, const talus_hearts_lore *lore);

/* The reading after the cards of this hand. `before` is NULL if no hand went before. */
void talus_hearts_read_hand(talus_hearts_reading *after,
                            const talus_hearts_reading *before,
                            const talus_hearts_knowledge *knowledge,
                            const talus_hearts_lore *lore);

talus_hearts_trust talus_hearts_trust_of(const talus_hearts_reading *reading,
                                         const talus_hearts_lore *lore);

/* The share of the odds to leave to the exact count, in case the factors mislead. */
double talus_hearts_hedge_of(const talus_hearts_reading *reading);

#endif
