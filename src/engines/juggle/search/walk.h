/* Finds each closed walk that a plan asks for, once up to rotation. */
#ifndef TALUS_JUGGLE_WALK_H
#define TALUS_JUGGLE_WALK_H

#include "engines/juggle/search/lanes.h"

typedef struct {
    /* The caller sets these. */
    uint64_t effort;
    bool wants_longest;
    /* Optional. It is called from one thread, and returns false to end the search. */
    bool (*visit)(const uint32_t *arcs, size_t length, void *user);
    void *user;

    /* Patterns by their steps before they repeat, from 0 to `team.deepest`. */
    uint64_t *tally;
    talus_juggle_team team;
} talus_juggle_tour;

TALUS_MUST_CHECK talus_status talus_juggle_walk(talus_juggle_tour *tour,
                                                const talus_juggle_graph *graph,
                                                talus_ctx *ctx);

#endif
