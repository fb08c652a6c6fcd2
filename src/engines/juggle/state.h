/* A state says how many balls are due in each hand on each coming beat. */
#ifndef TALUS_JUGGLE_STATE_H
#define TALUS_JUGGLE_STATE_H

#include "engines/juggle/pattern.h"

typedef struct {
    unsigned char *due; /* by talus_juggle_slot; NULL without memory */
    unsigned beats;
    unsigned jugglers;
    talus_juggle_hand next_hand; /* where the hands alternate */
} talus_juggle_state;

/* state.c */

/* Before the first beat of a valid pattern, or of its mirror image. */
talus_juggle_state talus_juggle_first_state(const talus_juggle_pattern *pattern,
                                            bool mirrored);

/* Makes the throws of `beat`. */
void talus_juggle_advance(talus_juggle_state *state, const talus_juggle_pattern *pattern,
                          unsigned beat);

/* 0 past the state's last beat. */
unsigned talus_juggle_due(const talus_juggle_state *state, size_t slot);

/* Whether the rhythm lets that slot throw. In mixed time every slot may. */
bool talus_juggle_is_on_beat(const talus_juggle_state *state, size_t slot,
                             talus_juggle_timing timing);

/*
 * A ground state has one ball in each of the earliest slots of an alternating or a
 * synchronous rhythm. Where the last beat's slots outnumber the balls left, there are
 * several: this gives the one most like `state`.
 */
talus_juggle_state talus_juggle_ground_like(const talus_juggle_state *state,
                                            talus_juggle_timing timing,
                                            talus_arena *arena);
bool talus_juggle_is_ground(const talus_juggle_state *state, talus_juggle_timing timing);

const char *talus_juggle_format_state(const talus_juggle_state *state,
                                      talus_juggle_timing timing, talus_arena *arena);

/* route.c */

typedef struct {
    talus_juggle_state from;
    talus_juggle_state to;
    talus_juggle_timing timing;
    unsigned beats;
    bool mirrored; /* it ends in the mirror image of `to` */
} talus_juggle_route;

/* The timing of throws that join patterns of these two. */
talus_juggle_timing talus_juggle_joint_timing(talus_juggle_timing a,
                                              talus_juggle_timing b);

/* The states must have the same jugglers and the same number of balls. */
talus_juggle_route talus_juggle_shortest_route(talus_juggle_state from,
                                               talus_juggle_state to,
                                               talus_juggle_timing timing,
                                               bool may_mirror);

/* Fills up to `most` ways and returns how many, which is at least 1 given memory. */
size_t talus_juggle_find_ways(talus_juggle_pattern *ways, size_t most,
                              const talus_juggle_route *route, talus_arena *arena);

#endif
