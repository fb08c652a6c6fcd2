/*
 * Counts the ends of prime walks with all the states in one word. Only states with a ball
 * to throw get a bit: empty beats leave no choice, and two walks that meet on an empty
 * beat also meet at the next throw.
 */
#ifndef TALUS_JUGGLE_ENDGAME_H
#define TALUS_JUGGLE_ENDGAME_H

#include "base/bits.h"
#include "engines/juggle/search/graph.h"

/* A throw and the empty beats after it. */
typedef struct talus_juggle_hop {
    uint32_t steps;                       /* 0 if there is no such hop */
    const struct talus_juggle_hop *other; /* between the same two states */
} talus_juggle_hop;

typedef struct {
    uint64_t *bits; /* of each state; 0 if it has no ball to throw */
    uint64_t after[64];
    uint64_t before[64];
    talus_juggle_hop hops[64][64];
} talus_juggle_endgame;

/* In the plan's arena; NULL if more than 64 states have a ball to throw. */
const talus_juggle_endgame *talus_juggle_endgame_of(const talus_juggle_graph *graph);

/* With more states left than this, the count is seldom short work. */
#define TALUS_JUGGLE_ENDGAME_STATES 14U

/*
 * Adds to tally[k] the paths of k steps from `state` to `root` through `unvisited`, and
 * to `effort` the work done. If that would be long, it counts nothing and returns false.
 */
bool talus_juggle_count_endgame(uint64_t *tally, uint64_t *effort,
                                const talus_juggle_endgame *endgame, uint32_t state,
                                uint32_t root, uint64_t unvisited);

#endif
