/* Flat Monte Carlo: the moves race on the same deals, with the same luck. */
#ifndef TALUS_HEARTS_SEARCH_H
#define TALUS_HEARTS_SEARCH_H

#include "engines/hearts/knowledge.h"
#include "math/statistics.h"

typedef struct {
    size_t count;
    talus_hearts_move moves[TALUS_HEARTS_MAX_CHOICES];
} talus_hearts_moves;

/* Every legal move of the viewer, whose turn it is. */
void talus_hearts_list_moves(talus_hearts_moves *moves,
                             const talus_hearts_knowledge *knowledge);

/* Checks the player and the view, and that the viewer has a choice to make. */
TALUS_MUST_CHECK talus_status talus_hearts_prepare(talus_hearts_knowledge *knowledge,
                                                   const talus_hearts_view *view,
                                                   const talus_hearts_player *player,
                                                   talus_ctx *ctx);

/* A choice that is put to a player who searches. */
typedef struct {
    const talus_hearts_knowledge *knowledge;
    const talus_hearts_player *player;
    const talus_hearts_reading *reading; /* of earlier hands; may be NULL */
    uint64_t seed;
} talus_hearts_inquiry;

static inline bool searches(const talus_hearts_player *player)
{
    return player->method == TALUS_HEARTS_SEARCH ||
           player->method == TALUS_HEARTS_NETWORK;
}

/* Looks only at likely moves, and stops as soon as the best is clear. */
TALUS_MUST_CHECK talus_status talus_hearts_search_best(
    talus_hearts_move *move, const talus_hearts_inquiry *inquiry, talus_ctx *ctx);

/* Rates every move. */
TALUS_MUST_CHECK talus_status talus_hearts_search_all(talus_hearts_advice *advice,
                                                      const talus_hearts_inquiry *inquiry,
                                                      talus_ctx *ctx);

/* How much more chance of winning `better` gives than `worse`. */
talus_hearts_estimate talus_hearts_search_gap(const talus_hearts_inquiry *inquiry,
                                              talus_hearts_move better,
                                              talus_hearts_move worse,
                                              const talus_ctx *ctx);

static inline talus_hearts_estimate estimate_of(const talus_sample *sample)
{
    if (sample->count < 2) {
        return (talus_hearts_estimate){sample->count > 0 ? sample->mean : NAN, NAN, NAN};
    }
    const talus_interval interval = talus_sample_interval(sample);
    return (talus_hearts_estimate){sample->mean, interval.low, interval.high};
}

#endif
