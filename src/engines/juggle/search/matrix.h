/* Counts closed walks by powers of the transfer matrix, without visiting them. */
#ifndef TALUS_JUGGLE_MATRIX_H
#define TALUS_JUGGLE_MATRIX_H

#include "engines/juggle/search/graph.h"

/* Each throw that a pattern must have doubles the work. */
static inline bool talus_juggle_suits_matrix(const talus_juggle_plan *plan)
{
    return !plan->query.prime && !plan->has_runs && plan->query.with_count <= 8;
}

/*
 * Adds to walks[k] the closed walks of k steps, for each k that divides the plan's steps,
 * and sets `steps` and `complete`. If the effort runs out, later roots are left out.
 */
TALUS_MUST_CHECK talus_status talus_juggle_count_walks(mpz_ptr walks,
                                                       talus_juggle_count *count,
                                                       const talus_juggle_graph *graph,
                                                       talus_ctx *ctx);

#endif
