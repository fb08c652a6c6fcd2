/* Training the network by self-play. */
#ifndef TALUS_HEARTS_SELFPLAY_H
#define TALUS_HEARTS_SELFPLAY_H

#include "engines/hearts/model.h"

/* In points: the policy likes a card e times as much for being better by this much. */
#define APPEAL_PRICE 0.15

typedef struct {
    talus_hearts_network *network;
    const talus_hearts_model *model; /* for its chances of winning */
    talus_hearts_scoring scoring;
    uint64_t hands;
    uint64_t seed;
    bool is_fresh; /* start from random weights, and not from those of `network` */
} talus_hearts_course;

TALUS_MUST_CHECK talus_status talus_hearts_self_play(const talus_hearts_course *course,
                                                     talus_ctx *ctx);

#endif
