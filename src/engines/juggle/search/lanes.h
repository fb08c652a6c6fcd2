/*
 * Depth-first search on all cores. A fixed number of lanes each take a fixed number of
 * steps in a round. Between rounds an idle lane takes the next root, or the untried arcs
 * nearest the root of a busy lane. So even an unfinished search has one result, whatever
 * the number of threads.
 */
#ifndef TALUS_JUGGLE_LANES_H
#define TALUS_JUGGLE_LANES_H

#include "engines/juggle/search/graph.h"

/* The arcs yet to be tried from one state of a walk. */
typedef struct {
    uint32_t next;
    uint32_t end;
} talus_juggle_fork;

typedef struct {
    bool is_busy;
    bool is_new; /* the walk was handed to it: the searcher must catch up with it */
    uint32_t root;
    uint32_t depth;           /* arcs in the walk */
    uint32_t *walk;           /* the arcs taken */
    talus_juggle_fork *forks; /* one more than those */
    uint64_t steps;           /* in this round */
    uint32_t *best;           /* the longest closed walk that the searcher has kept */
    uint32_t best_length;
    void *searcher;
} talus_juggle_lane;

typedef struct {
    const talus_juggle_graph *graph;
    talus_juggle_lane *lanes;
    size_t count;
    uint32_t deepest; /* the most arcs in a closed walk */

    /* The caller sets these. `run` goes on until the lane is idle or has taken `steps`.
     */
    void (*run)(talus_juggle_lane *lane, uint64_t steps);
    uint64_t effort;
    uint32_t end_root;
    uint32_t goal; /* if not 0, a `best` of this length ends the search */

    uint64_t steps; /* over all searches */
    bool ran_out;
} talus_juggle_team;

/*
 * Gives each lane a zeroed searcher of `size` bytes. `bytes_a_state` is what the caller
 * will add to each, for the memory check. Storage is in the plan's arena.
 */
TALUS_MUST_CHECK talus_status talus_juggle_team_init(talus_juggle_team *team,
                                                     const talus_juggle_graph *graph,
                                                     bool is_alone, size_t size,
                                                     size_t bytes_a_state,
                                                     talus_ctx *ctx);

TALUS_MUST_CHECK talus_status talus_juggle_team_search(talus_juggle_team *team,
                                                       talus_ctx *ctx);

/* The first lane with the longest `best`. */
const talus_juggle_lane *talus_juggle_team_leader(const talus_juggle_team *team);

/* Zeroed storage for one lane, which shares no cache line with another's. */
void *talus_juggle_lane_allocate(const talus_juggle_team *team, size_t count,
                                 size_t size);

/* Keeps the first `length` arcs of the walk as its `best`, if that is shorter. */
void talus_juggle_lane_keep(talus_juggle_lane *lane, uint32_t length);

#endif
