/* The search for a longest prime of alternating hands, one ball at a time. */
#ifndef TALUS_JUGGLE_SHIFTS_H
#define TALUS_JUGGLE_SHIFTS_H

#include "engines/juggle/search/lanes.h"

/*
 * Leaves the longest prime that it met in the team, and sets `bound` to a length that no
 * prime passes. It does not try to lower the bound below the highest throw.
 */
TALUS_MUST_CHECK talus_status talus_juggle_search_shifts(talus_juggle_team *team,
                                                         uint32_t *bound,
                                                         const talus_juggle_graph *graph,
                                                         uint64_t effort, talus_ctx *ctx);

#endif
