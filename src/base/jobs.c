#include "base/jobs.h"

#include <stdatomic.h>
#include <string.h>

#include "base/context.h"

talus_status talus_run_jobs(talus_parallel_job job, void *state, size_t count,
                            const char *stage, talus_ctx *ctx)
{
    const int most = talus_thread_count(ctx);
    const int threads = count < (size_t)most ? (int)count + (count == 0) : most;
    talus_ctx model = *ctx;
    model.on_progress = NULL;
    model.threads = 1;
    model.memory_limit /= (uint64_t)threads;
    talus_status status = TALUS_OK;
    atomic_size_t next = 0;
    atomic_size_t end = count; /* falls to the lowest job that has failed */
#pragma omp parallel num_threads(threads)
    {
        talus_ctx own = model;
        for (size_t index = next++; index < end; index = next++) {
            talus_status result = talus_poll(&own);
            if (result == TALUS_OK) {
                result = job(index, state, &own);
            }
#pragma omp critical(talus_jobs)
            if (result != TALUS_OK && index < end) {
                end = index;
                status = result;
                memcpy(ctx->message, own.message, sizeof own.message);
            } else if (stage) {
                talus_progress(ctx, stage, (double)index / (double)count);
            }
        }
    }
    return status;
}
