/* What one move leads to on one sampled deal, and what that is worth to the mover. */
#ifndef TALUS_HEARTS_OUTLOOK_H
#define TALUS_HEARTS_OUTLOOK_H

#include "engines/hearts/policy.h"
#include "engines/hearts/search.h"

/* Draws deals for one view. It points into itself, so it must not be copied. */
typedef struct {
    const talus_hearts_knowledge *knowledge;
    const talus_hearts_player *player;
    bool by_network;
    talus_hearts_policy policy; /* the tables */
    talus_hearts_actor actor;   /* or the network */
    talus_hearts_stakes stakes;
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
    uint64_t taken[SEATS]; /* once the scores are settled */
    bool takes_trick;
    double win;
    double worth; /* `win`, adjusted for aggression */
} talus_hearts_outlook;

/* Keeps the inquiry's knowledge and player. */
void talus_hearts_sampler_init(talus_hearts_sampler *sampler,
                               const talus_hearts_inquiry *inquiry, const talus_ctx *ctx);

void talus_hearts_sampler_next(talus_hearts_sampler *sampler);

/* Plays the present deal out after a legal `move`. */
talus_hearts_outlook talus_hearts_sampler_try(const talus_hearts_sampler *sampler,
                                              talus_hearts_move move);

#endif
