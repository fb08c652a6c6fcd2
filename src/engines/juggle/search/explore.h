/* The states and arcs of a plan, numbered as they are found. graph.c puts them in order.
 */
#ifndef TALUS_JUGGLE_EXPLORE_H
#define TALUS_JUGGLE_EXPLORE_H

#include "engines/juggle/search/catalogue.h"
#include "engines/juggle/search/graph.h"

typedef struct {
    talus_juggle_catalogue states;
    talus_juggle_catalogue moves;
    uint32_t *first_arc; /* one more than there are states */
    size_t first_arc_capacity;
    talus_juggle_arc *arcs;
    uint32_t arc_count;
    size_t arc_capacity;
} talus_juggle_survey;

/* Clear the survey afterwards, even on failure. */
TALUS_MUST_CHECK talus_status talus_juggle_explore(talus_juggle_survey *survey,
                                                   const talus_juggle_plan *plan,
                                                   talus_ctx *ctx);

void talus_juggle_survey_clear(talus_juggle_survey *survey);

#endif
