/*
 * Three or four players, each out to win. The game is no longer zero-sum, so the answer
 * is an equilibrium: play from which nobody gains by departing alone. There may be
 * others.
 */
#ifndef TALUS_PIGS_PARTY_H
#define TALUS_PIGS_PARTY_H

#include <talus/pigs/game.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_PIGS_MAX_PLAYERS 4
#define TALUS_PIGS_MAX_PARTY_GOAL 300

/* Never changes once made, so threads may share one. */
typedef struct talus_pigs_party talus_pigs_party;

typedef struct {
    unsigned players;
    double wins[TALUS_PIGS_MAX_PLAYERS]; /* by seat, in the order of play */
    /*
     * The most that each seat could add to its chance by any other strategy, found by a
     * separate search for the best response to the stored choices.
     */
    double gains[TALUS_PIGS_MAX_PLAYERS];
    /* The same from the worst position of all; NaN with lose-everything rolls. */
    double gain_anywhere;
    uint64_t positions; /* lists of banked scores */
    uint64_t mixed;     /* those at which the mover draws lots between two plans */
} talus_pigs_party_summary;

/* The highest goal that talus_pigs_party_solve takes for this game and table. */
TALUS_API unsigned talus_pigs_party_goal_limit(const talus_pigs_game *game,
                                               unsigned players);

/*
 * Finds an equilibrium for 3 or 4 players; free it with talus_pigs_party_free. Chances
 * are exact but for rounding, or with lose-everything rolls converged to 1e-10. Errors:
 * INPUT, LIMIT, MEMORY, CANCELLED. Cost: goal^players turns on all the threads, some 20
 * times that with lose-everything rolls, and about 40 bytes for each.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_party_solve(talus_pigs_party **party, const talus_pigs_game *game,
                       unsigned players, talus_ctx *ctx);

TALUS_API void talus_pigs_party_free(talus_pigs_party *party);

TALUS_API talus_pigs_party_summary
talus_pigs_party_summarise(const talus_pigs_party *party);

/* As a turn begins, the mover takes plan 1 with chance `second_chance`, else plan 0. */
typedef struct {
    bool rolls[2][TALUS_PIGS_MAX_PARTY_GOAL]; /* [plan][turn total], up to the goal */
    double second_chance;                     /* at most 1/2, and nearly always 0 */
} talus_pigs_party_turn;

/* `scores` are below the goal: the mover's, then the others' in the order of play. */
TALUS_API void talus_pigs_party_plans(talus_pigs_party_turn *turn,
                                      const talus_pigs_party *party,
                                      const unsigned *scores);

#ifdef __cplusplus
}
#endif
#endif
