/*
 * The search of the network player. The network's appeal is a first estimate of each
 * move, and playouts on sampled deals correct it. A move drops out once it is unlikely to
 * be the best, so the effort goes to the close decisions.
 */
#ifndef TALUS_HEARTS_PONDER_H
#define TALUS_HEARTS_PONDER_H

#include "engines/hearts/outlook.h"

/*
 * The network's estimate of each move, in points from an arbitrary zero. It is -INFINITY
 * for a card that is alike with a lower one.
 */
void talus_hearts_hunches(double hunches[TALUS_HEARTS_MAX_CHOICES],
                          const talus_hearts_moves *moves,
                          const talus_hearts_sampler *sampler);

/* The best move, or the lowest of the cards alike with it. */
TALUS_MUST_CHECK talus_status talus_hearts_ponder(talus_hearts_move *move,
                                                  talus_hearts_sampler *sampler,
                                                  talus_ctx *ctx);

#endif
