/* The cards that may come next, and the odds that they give. */
#ifndef TALUS_HILO_DECK_H
#define TALUS_HILO_DECK_H

#include <talus/hilo.h>

typedef enum {
    TALUS_HILO_UP,
    TALUS_HILO_DOWN,
    TALUS_HILO_TIE, /* a tie that makes everyone wrong */
    TALUS_HILO_OUTCOMES
} talus_hilo_outcome;

/* With replacement a deck has one card of each level, and never loses it. */
typedef struct {
    unsigned char left[TALUS_HILO_MAX_LEVELS]; /* of level 1, 2, ... */
    unsigned total;
    bool is_finite;
} talus_hilo_deck;

talus_hilo_deck talus_hilo_deck_replaced(const talus_hilo_rules *rules);
talus_hilo_deck talus_hilo_deck_after(const talus_hilo_rules *rules,
                                      const talus_hilo_seen *seen);

static inline void talus_hilo_deck_take(talus_hilo_deck *deck, unsigned card)
{
    if (deck->is_finite) {
        deck->left[card - 1]--;
        deck->total--;
    }
}

static inline talus_hilo_outcome talus_hilo_compare(unsigned card, unsigned next,
                                                    const talus_hilo_rules *rules)
{
    if (next != card) {
        return next > card ? TALUS_HILO_UP : TALUS_HILO_DOWN;
    }
    if (rules->ties == TALUS_HILO_TIES_WRONG) {
        return TALUS_HILO_TIE;
    }
    return rules->ties == TALUS_HILO_TIES_HIGHER ? TALUS_HILO_UP : TALUS_HILO_DOWN;
}

/* `deck` is not empty, and has already lost `card`. */
talus_hilo_odds talus_hilo_deck_odds(const talus_hilo_deck *deck, unsigned card,
                                     const talus_hilo_rules *rules);

/* p / (p + p'), or 1/2 when only a tie can come. */
double talus_hilo_balance(talus_hilo_odds odds);

/* The chance of calling higher, given what each call is worth: 1, 0 or a coin's 1/2. */
double talus_hilo_better_call(double if_higher, double if_lower);

/* Sets `deck` to what is left once the turn's card shows. Errors: INPUT. */
TALUS_MUST_CHECK talus_status talus_hilo_turn_check(talus_hilo_deck *deck,
                                                    talus_hilo_turn turn,
                                                    const talus_hilo_rules *rules,
                                                    const talus_hilo_seen *seen,
                                                    talus_ctx *ctx);

/* A rival's chance of calling higher when the true odds are `odds`. */
double talus_hilo_crowd_chance(const talus_hilo_crowd *crowd, unsigned card,
                               talus_hilo_odds odds, const talus_hilo_rules *rules);

#endif
