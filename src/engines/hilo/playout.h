/* One game played out with real draws. */
#ifndef TALUS_HILO_PLAYOUT_H
#define TALUS_HILO_PLAYOUT_H

#include <limits.h>
#include <talus/random.h>

#include "engines/hilo/game.h"

#define TALUS_HILO_NOBODY UINT_MAX

typedef struct {
    const talus_hilo_game *game;
    talus_hilo_work *work;
    talus_rng rng;
    talus_hilo_deck deck;
} talus_hilo_playout;

unsigned talus_hilo_draw(talus_hilo_playout *playout);

/*
 * Plays on from a card that has been drawn, and returns the winner's seat. Yours follows
 * the calls seen. `first_call` is yours in the first round: UP, DOWN, or TIE to leave it
 * to the strategy. Against a crowd, a game that you have left has no winner.
 */
unsigned talus_hilo_play_out(talus_hilo_playout *playout, talus_hilo_turn turn,
                             talus_hilo_outcome first_call);

#endif
