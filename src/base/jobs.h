/* Work spread over threads. Only src/base knows OpenMP; without it, all runs in turn. */
#ifndef TALUS_BASE_JOBS_H
#define TALUS_BASE_JOBS_H

#include <talus/base.h>

/* Writes only what belongs to `index`. `ctx` is the job's own, with no progress. */
typedef talus_status (*talus_parallel_job)(size_t index, void *state, talus_ctx *ctx);

/* Runs jobs 0 to count - 1, and returns the failure of the lowest one that fails. */
TALUS_MUST_CHECK talus_status talus_run_jobs(talus_parallel_job job, void *state,
                                             size_t count, const char *stage,
                                             talus_ctx *ctx);

typedef talus_status (*talus_chain_job)(size_t chain, size_t step, void *state,
                                        talus_ctx *ctx);

/*
 * Runs steps 0 to steps - 1 of each chain. A step follows the one before it, in its own
 * chain and in the chain before; no thread waits for more than that. A lone chain gets
 * `ctx` itself. Returns the first failure.
 */
TALUS_MUST_CHECK talus_status talus_run_chains(talus_chain_job job, void *state,
                                               size_t chains, size_t steps,
                                               talus_ctx *ctx);

/* Which thread of those two is calling, from 0. No answer may depend on it. */
unsigned talus_job_thread(void);

/*
 * Calls `member` once for each number below `size`, at the same time where that can be
 * done. For work that keeps storage for each thread. No member may wait for another.
 */
void talus_run_team(void (*member)(size_t number, void *state), void *state, size_t size);

#endif
