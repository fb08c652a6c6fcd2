#include "base/jobs.h"

#include <stdatomic.h>
#include <string.h>

#include "base/context.h"
#include "base/lock.h"

int talus_thread_count(const talus_ctx *ctx)
{
#ifdef _OPENMP
    const unsigned wanted = ctx->threads ? ctx->threads : (unsigned)omp_get_max_threads();
    return wanted > TALUS_MAX_THREADS ? TALUS_MAX_THREADS : (int)wanted;
#else
    (void)ctx;
    return 1;
#endif
}

unsigned talus_job_thread(void)
{
#ifdef _OPENMP
    return (unsigned)omp_get_thread_num();
#else
    return 0;
#endif
}

void talus_run_team(void (*member)(size_t number, void *state), void *state, size_t size)
{
#ifdef _OPENMP
#pragma omp parallel for schedule(static, 1) num_threads((int)size + (size == 0))
#endif
    for (size_t number = 0; number < size; number++) {
        member(number, state);
    }
}

typedef struct {
    talus_parallel_job job;
    void *state;
    size_t count;
    const char *stage;
    talus_ctx model; /* of each thread's own context */
    atomic_size_t next;
    atomic_size_t end; /* falls to the lowest job that has failed */
    talus_lock lock;   /* guards the rest */
    talus_status status;
    talus_ctx *ctx;
} job_queue;

static void take_jobs(size_t number, void *state)
{
    (void)number;
    job_queue *queue = state;
    talus_ctx own = queue->model;
    for (size_t index = queue->next++; index < queue->end; index = queue->next++) {
        talus_status result = talus_poll(&own);
        TALUS_THEN(result, queue->job(index, queue->state, &own));
        if (result == TALUS_OK && !queue->stage) {
            continue;
        }
        talus_lock_take(&queue->lock);
        if (result != TALUS_OK && index < queue->end) {
            queue->end = index;
            queue->status = result;
            memcpy(queue->ctx->message, own.message, sizeof own.message);
        } else if (queue->stage) {
            talus_progress(queue->ctx, queue->stage,
                           (double)index / (double)queue->count);
        }
        talus_lock_release(&queue->lock);
    }
}

talus_status talus_run_jobs(talus_parallel_job job, void *state, size_t count,
                            const char *stage, talus_ctx *ctx)
{
    const size_t most = (size_t)talus_thread_count(ctx);
    const size_t threads = count < most ? count + (count == 0) : most;
    job_queue queue = {.job = job,
                       .state = state,
                       .count = count,
                       .stage = stage,
                       .model = *ctx,
                       .end = count,
                       .ctx = ctx};
    queue.model.on_progress = NULL;
    queue.model.threads = 1;
    queue.model.memory_limit /= threads;
    talus_lock_init(&queue.lock);
    talus_run_team(take_jobs, &queue, threads);
    talus_lock_clear(&queue.lock);
    return queue.status;
}
