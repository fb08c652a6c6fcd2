#include "base/jobs.h"

#include <stdatomic.h>
#include <stdlib.h>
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

static talus_ctx share_of(const talus_ctx *ctx, size_t threads)
{
    talus_ctx share = *ctx;
    share.on_progress = NULL;
    share.threads = 1;
    share.memory_limit /= threads;
    return share;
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
                       .model = share_of(ctx, threads),
                       .end = count,
                       .ctx = ctx};
    talus_lock_init(&queue.lock);
    talus_run_team(take_jobs, &queue, threads);
    talus_lock_clear(&queue.lock);
    return queue.status;
}

typedef struct {
    size_t done; /* steps */
    bool is_busy;
} chain;

typedef struct {
    talus_chain_job job;
    void *state;
    size_t count;
    size_t steps;
    talus_ctx model;
    talus_lock lock; /* guards the rest */
    chain *chains;
    bool has_idler; /* a member found no step ready, and left */
    talus_status status;
    talus_ctx *ctx;
} chain_queue;

/* The ready chain that is furthest behind, or `count` if this member should leave. */
static size_t pick_chain(chain_queue *queue)
{
    size_t picked = queue->count;
    size_t ready = 0;
    for (size_t i = 0; i < queue->count && queue->status == TALUS_OK; i++) {
        const chain *own = &queue->chains[i];
        if (!own->is_busy && own->done < queue->steps &&
            (i == 0 || own[-1].done >= own->done)) {
            picked = ready++ == 0 || own->done < queue->chains[picked].done ? i : picked;
        }
    }
    /* Once there is work for one who left, all leave, and the team begins again. */
    if (ready == 0 || (ready > 1 && queue->has_idler)) {
        queue->has_idler = true;
        return queue->count;
    }
    queue->chains[picked].is_busy = true;
    return picked;
}

static void take_steps(size_t number, void *state)
{
    (void)number;
    chain_queue *queue = state;
    talus_ctx own = queue->model;
    talus_lock_take(&queue->lock);
    for (size_t i = pick_chain(queue); i < queue->count; i = pick_chain(queue)) {
        const size_t step = queue->chains[i].done;
        talus_lock_release(&queue->lock);
        talus_status result = talus_poll(&own);
        TALUS_THEN(result, queue->job(i, step, queue->state, &own));
        talus_lock_take(&queue->lock);
        queue->chains[i] = (chain){step + 1, false};
        if (result != TALUS_OK && queue->status == TALUS_OK) {
            queue->status = result;
            memcpy(queue->ctx->message, own.message, sizeof own.message);
        }
    }
    talus_lock_release(&queue->lock);
}

talus_status talus_run_chains(talus_chain_job job, void *state, size_t chains,
                              size_t steps, talus_ctx *ctx)
{
    const size_t most = (size_t)talus_thread_count(ctx);
    const size_t threads = chains < most ? chains : most;
    for (size_t step = 0; chains == 1 && step < steps; step++) {
        TALUS_TRY(job(0, step, state, ctx));
    }
    if (chains <= 1) {
        return TALUS_OK;
    }
    chain_queue queue = {.job = job,
                         .state = state,
                         .count = chains,
                         .steps = steps,
                         .model = share_of(ctx, threads),
                         .chains = calloc(chains, sizeof *queue.chains),
                         .ctx = ctx};
    if (!queue.chains) {
        return talus_fail_memory(ctx, "the jobs");
    }
    talus_lock_init(&queue.lock);
    for (size_t open = 0; open < chains && queue.status == TALUS_OK;) {
        queue.has_idler = false;
        talus_run_team(take_steps, &queue, threads);
        while (open < chains && queue.chains[open].done == steps) {
            open++;
        }
    }
    talus_lock_clear(&queue.lock);
    free(queue.chains);
    return queue.status;
}
