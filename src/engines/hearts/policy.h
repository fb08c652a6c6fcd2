/* Playing a hand out quickly, by the learned policy or at random. */
#ifndef TALUS_HEARTS_POLICY_H
#define TALUS_HEARTS_POLICY_H

#include "engines/hearts/model.h"

typedef struct {
    const talus_hearts_model *model; /* NULL to play at random */
    const talus_hearts_rules *rules;
    const talus_hearts_score *totals;
    unsigned greedy_seats; /* a bit for each seat that always plays its likeliest card */
    bool vector;           /* talus_use_avx2; the cards chosen are the same */
} talus_hearts_policy;

/*
 * Plays until `played_count` cards are out or the scores are settled. `key` fixes the
 * luck of each turn, so that two lines of play with one key meet the same luck.
 */
void talus_hearts_play_out(talus_hearts_state *state, const talus_hearts_policy *policy,
                           unsigned played_count, uint64_t key);

typedef struct {
    unsigned count;
    unsigned feature_count;
    unsigned cards[RANKS];
    int appeals[RANKS];
    unsigned features[RANKS][PLAY_FEATURES];
} talus_hearts_appeals;

/* Rates the distinct legal cards of the seat to play, lowest first. */
void talus_hearts_rate_cards(talus_hearts_appeals *appeals,
                             const talus_hearts_state *state,
                             const talus_hearts_policy *policy);

/* Rates the 13 cards of `hand` for passing, lowest first. */
void talus_hearts_rate_passes(talus_hearts_appeals *appeals, uint64_t hand, unsigned seat,
                              unsigned offset, const talus_hearts_policy *policy);

/* Draws three cards in turn, and sets their places in `appeals`. */
uint64_t talus_hearts_draw_pass(unsigned picks[PASSED],
                                const talus_hearts_appeals *appeals,
                                const talus_hearts_model *model, uint64_t key);

/* A pass for each seat; none if `offset` is 0. */
void talus_hearts_draw_passes(uint64_t passes[SEATS], const uint64_t hands[SEATS],
                              unsigned offset, const talus_hearts_policy *policy,
                              talus_rng *rng);

#endif
