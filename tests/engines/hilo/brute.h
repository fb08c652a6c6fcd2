/*
 * A second solver for small games, which shares nothing with the engine. It lists every
 * pattern of calls, applies the rules to each, and repeats until no chance moves.
 */
#ifndef TALUS_TESTS_HILO_BRUTE_H
#define TALUS_TESTS_HILO_BRUTE_H

#include <talus/hilo.h>

enum {
    BRUTE_LEVELS = 5,
    BRUTE_PLAYERS = 5,
    BRUTE_DECKS = 81 /* (copies + 1)^levels at most */
};

typedef struct {
    talus_hilo_setup setup;
    /* By the cards left, the card that shows, the players and the seat. */
    double wins[BRUTE_DECKS][BRUTE_LEVELS + 1][BRUTE_PLAYERS + 1][BRUTE_PLAYERS];
} brute_game;

/* No card may have been seen. */
void talus_test_hilo_solve(brute_game *game, const talus_hilo_setup *setup);

/* A seat's chance before the first card. */
double talus_test_hilo_chance(const brute_game *game, unsigned players, unsigned seat);

/* Your chance after a call on the first card. */
double talus_test_hilo_call(const brute_game *game, talus_hilo_turn turn, bool higher);

#endif
