/*
 * The value network of a hand, which only training uses. Between tricks it sees all four
 * hands, and estimates what one seat will gain. A playout that stops early and asks the
 * critic is both shorter and less noisy than one that goes to the end.
 */
#ifndef TALUS_HEARTS_CRITIC_H
#define TALUS_HEARTS_CRITIC_H

#include "engines/hearts/network.h"

/* The critic has no cards to rate, so it has the rows of the cards for the hidden hands.
 */
enum {
    END_ROWS = ROLE_ROWS,
    SHAPE_ROWS = END_ROWS + OPPONENTS * SUITS * 2 * 5 * 4,
    HOLDER_ROWS = SHAPE_ROWS + SUITS * 4 * 4 * 4,
    LEADER_ROWS = HOLDER_ROWS + 2 * 5 * 5 * SEATS,
    CRITIC_ROWS = LEADER_ROWS + SEATS * SCORERS * 5,
};

/*
 * What `seat` can expect, as talus_hearts_stakes_gains counts it. The critic is the first
 * layers of its network, and the thought holds one card, for training.
 */
double talus_hearts_critic_value(talus_hearts_thought *thought,
                                 const talus_hearts_network *critic,
                                 const talus_hearts_state *state, unsigned seat,
                                 const talus_hearts_actor *actor);

#endif
