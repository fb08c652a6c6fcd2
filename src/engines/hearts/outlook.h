/* What one move leads to on one sampled deal, and what that is worth to the mover. */
#ifndef TALUS_HEARTS_OUTLOOK_H
#define TALUS_HEARTS_OUTLOOK_H

#include "engines/hearts/policy.h"

/* Draws deals for one view. It points into itself, so it must not be copied. */
typedef struct {
    const talus_hearts_knowledge *knowledge;
    const talus_hearts_player *player;
    talus_hearts_policy policy;
    talus_hearts_belief belief;
    bool weighs_deals;
    talus_rng rng;
    /* The present deal, with the others' passes and the luck of its playouts. */
    talus_hearts_state state;
    uint64_t passes[SEATS];
    uint64_t key;
} talus_hearts_sampler;

typedef struct {
    talus_hearts_score trick;
    talus_hearts_score hand;
    double win;
    double worth; /* `win`, adjusted for aggression */
} talus_hearts_outlook;

/* Keeps both pointers. */
void talus_hearts_sampler_init(talus_hearts_sampler *sampler,
                               const talus_hearts_knowledge *knowledge,
                               const talus_hearts_player *player, uint64_t seed,
                               const talus_ctx *ctx);

void talus_hearts_sampler_next(talus_hearts_sampler *sampler);

/* Plays the present deal out after a legal `move`. */
talus_hearts_outlook talus_hearts_sampler_try(const talus_hearts_sampler *sampler,
                                              talus_hearts_move move);

#endif
