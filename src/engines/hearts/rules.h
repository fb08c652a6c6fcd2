/* Scoring, and the end of a game. */
#ifndef TALUS_HEARTS_RULES_H
#define TALUS_HEARTS_RULES_H

#include <math.h>

#include "engines/hearts/cards.h"

/* Those of QS, JD and TC that score. */
static inline uint64_t special_cards(const talus_hearts_rules *rules)
{
    return QUEEN_OF_SPADES | (rules->jack ? JACK_OF_DIAMONDS : 0) |
           (rules->scoring == TALUS_HEARTS_COMPLEX ? TEN_OF_CLUBS : 0);
}

TALUS_ALWAYS_INLINE talus_hearts_score add_scores(talus_hearts_score a,
                                                  talus_hearts_score b)
{
    return (talus_hearts_score){a.re + b.re, a.im + b.im};
}

/* The score of the cards that one player took, apart from any moon. */
TALUS_ALWAYS_INLINE talus_hearts_score pile_score(uint64_t pile,
                                                  const talus_hearts_rules *rules)
{
    const int queen = pile & QUEEN_OF_SPADES ? 13 : 0;
    const int jack = rules->jack && pile & JACK_OF_DIAMONDS ? -10 : 0;
    const int re = (int)talus_bit_count(pile & ALL_HEARTS) + jack;
    if (rules->scoring == TALUS_HEARTS_STANDARD) {
        return (talus_hearts_score){re + queen, 0};
    }
    const bool ten = pile & TEN_OF_CLUBS;
    return (talus_hearts_score){ten ? -2 * queen : re, ten ? 2 * re : queen};
}

TALUS_ALWAYS_INLINE double size_of(talus_hearts_score score,
                                   const talus_hearts_rules *rules)
{
    const double re = score.re;
    const double im = score.im;
    return rules->scoring == TALUS_HEARTS_STANDARD ? re : sqrt(re * re + im * im);
}

/* How far the others' mean size lies above that of `seat`. */
double talus_hearts_standing(const talus_hearts_score totals[SEATS], unsigned seat,
                             const talus_hearts_rules *rules);

/* The seat that took every heart and QS, or -1. */
int talus_hearts_shooter(const uint64_t taken[SEATS], const talus_hearts_rules *rules);

/* A bit for each winner if the game ends with these totals, else 0. Exact. */
unsigned talus_hearts_winners(const talus_hearts_score totals[SEATS], unsigned hands_done,
                              const talus_hearts_rules *rules);

/* How many seats to the left the cards of a hand are passed. */
unsigned talus_hearts_pass_offset(uint64_t hands_done, const talus_hearts_rules *rules);

TALUS_MUST_CHECK talus_status talus_hearts_rules_check(const talus_hearts_rules *rules,
                                                       talus_ctx *ctx);

#endif
