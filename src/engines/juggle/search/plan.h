/* A query that has been checked, in the units of the state graph. */
#ifndef TALUS_JUGGLE_PLAN_H
#define TALUS_JUGGLE_PLAN_H

#include "engines/juggle/pattern.h"

/*
 * What the hands do in one step. A throw is twice its height, plus 1 for an x. Each hand
 * has its greatest first and then zeros. Alternating hands all count as the first.
 */
typedef struct {
    uint16_t throws[2][TALUS_JUGGLE_MAX_MULTIPLEX];
} talus_juggle_move;

/* A filter: a run of whole moves or, if its length is 0, one throw of either hand. */
typedef struct {
    const talus_juggle_move *moves;
    size_t length;
    uint16_t throw;
} talus_juggle_term;

typedef struct {
    talus_juggle_query query; /* `multiplex` and `effort` are never 0 here */
    unsigned hands;           /* in a step, which lasts as many beats */
    unsigned steps;           /* in a pattern; 0 for any number */
    unsigned reach;           /* the highest throw that can occur, in steps */
    talus_juggle_term with[TALUS_JUGGLE_MAX_FILTERS];
    talus_juggle_term without[TALUS_JUGGLE_MAX_FILTERS];
    bool has_runs;
    talus_arena *arena;
} talus_juggle_plan;

TALUS_MUST_CHECK talus_status talus_juggle_plan_init(talus_juggle_plan *plan,
                                                     const talus_juggle_query *query,
                                                     talus_arena *arena, talus_ctx *ctx);

/* Whether the graph alone does not settle which of its closed walks are wanted. */
static inline bool talus_juggle_needs_filters(const talus_juggle_plan *plan)
{
    return plan->has_runs || plan->query.with_count > 0;
}

/* Keeps a hand's throws in order. The hand must have room. */
void talus_juggle_move_add(talus_juggle_move *move, unsigned hand, unsigned throw);

bool talus_juggle_move_has(const talus_juggle_move *move, uint16_t throw, unsigned hands);

const char *talus_juggle_move_format(const talus_juggle_move *move,
                                     const talus_juggle_plan *plan);

#endif
