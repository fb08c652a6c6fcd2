#ifndef TALUS_HILO_BET_H
#define TALUS_HILO_BET_H

#include <talus/hilo.h>

/* The exact chance that the game is played, if you do not bet. */
double talus_hilo_bet_leaves_game(talus_hilo_bet bet, unsigned levels);

/*
 * The chance of betting in a symmetric equilibrium of a class of `count`, where wins[k -
 * 1] is your chance in a game of k. `bet.others` is not used. Errors: MEMORY.
 */
TALUS_MUST_CHECK talus_status talus_hilo_bet_equilibrium(double *chance,
                                                         talus_hilo_bet bet,
                                                         unsigned levels,
                                                         const double *wins,
                                                         unsigned count, talus_ctx *ctx);

#endif
