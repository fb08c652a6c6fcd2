/*
 * The state graph of one juggler. An edge is one step: a beat, or a synchronous pair.
 * States are numbered ground first, and then by how late their balls land. A pattern is a
 * closed walk, and is always taken from its lowest state, its root.
 */
#ifndef TALUS_JUGGLE_GRAPH_H
#define TALUS_JUGGLE_GRAPH_H

#include "engines/juggle/search/plan.h"

typedef struct {
    uint32_t to;
    uint32_t move;
} talus_juggle_arc;

typedef struct {
    const talus_juggle_plan *plan;
    uint32_t state_count;
    uint32_t ground_count;
    /* The roots that the query's level allows. */
    uint32_t first_root;
    uint32_t end_root;
    /* For each state, the slot (step * hands + hand) of each ball, in rising order. */
    uint16_t *slots;
    /* State s has arcs first_arc[s] up to first_arc[s + 1], highest throws first. */
    uint32_t *first_arc;
    talus_juggle_arc *arcs;
    /* Likewise, the states that its arriving arcs come from. */
    uint32_t *first_source;
    uint32_t *sources;
    uint32_t move_count;
    talus_juggle_move *moves;
    const char **spellings; /* of each move */
} talus_juggle_graph;

/*
 * Holds only the states that a pattern of the plan's period can visit, and no move that
 * the plan forbids. Storage is in the plan's arena.
 */
TALUS_MUST_CHECK talus_status talus_juggle_graph_build(talus_juggle_graph *graph,
                                                       const talus_juggle_plan *plan,
                                                       talus_ctx *ctx);

static inline const uint16_t *talus_juggle_slots_of(const talus_juggle_graph *graph,
                                                    uint32_t state)
{
    return graph->slots + (size_t)state * graph->plan->query.balls;
}

/* Whether a ball is due now. Any other state has just one arc, the empty beat. */
static inline bool talus_juggle_has_ball(const talus_juggle_graph *graph, uint32_t state)
{
    return talus_juggle_slots_of(graph, state)[0] < graph->plan->hands;
}

/* Whether a closed walk has all that the plan asks for and none of its forbidden runs. */
bool talus_juggle_passes_filters(const talus_juggle_graph *graph, const uint32_t *arcs,
                                 size_t length);

/* Replaces the text with the spelling of a walk. */
void talus_juggle_spell_walk(talus_buffer *text, const talus_juggle_graph *graph,
                             const uint32_t *arcs, size_t length);

#endif
