/* Independent jobs spread over the context's threads. */
#ifndef TALUS_BASE_JOBS_H
#define TALUS_BASE_JOBS_H

#include <talus/base.h>

/* Writes only what belongs to `index`. `ctx` is the job's own, with no progress. */
typedef talus_status (*talus_parallel_job)(size_t index, void *state, talus_ctx *ctx);

/* Runs jobs 0 to count - 1, and returns the failure of the lowest one that fails. */
TALUS_MUST_CHECK talus_status talus_run_jobs(talus_parallel_job job, void *state,
                                             size_t count, const char *stage,
                                             talus_ctx *ctx);

#endif
