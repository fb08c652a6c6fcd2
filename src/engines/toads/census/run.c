/* Plans the memory of a census, and deals its classes to threads. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/jobs.h"
#include "base/lock.h"
#include "engines/toads/census/sweep.h"

/* The threads share this, and touch it only while they hold the lock. */
typedef struct {
    talus_lock lock;
    talus_toads_census *census;
    talus_toads_census_hooks hooks;
    const talus_toads_census_layout *layout;
    unsigned char *memory; /* a part for each thread */
    size_t next_class;
    double unfinished; /* the progress made in classes that are not yet counted */
    talus_status status;
    talus_ctx *ctx;
} job;

typedef struct {
    job *shared;
    double progress_per_board;
    double unfinished;
} worker;

static talus_status fit_threads(uint64_t *bytes, unsigned *threads,
                                const talus_toads_census_layout *layout, unsigned length,
                                talus_ctx *ctx)
{
    const uint64_t each = talus_toads_census_sweep_bytes(layout);
    char what[48];
    snprintf(what, sizeof what, "a census of length %u", length);
    TALUS_TRY(talus_check_memory((double)(layout->table_bytes + each), what, ctx));
    uint64_t count = (uint64_t)talus_thread_count(ctx);
    count = count < layout->class_count ? count : layout->class_count;
    /* Further threads leave a quarter of the memory for everything else. */
    while (count > 1 && ctx->memory_limit &&
           layout->table_bytes + count * each > ctx->memory_limit / 4 * 3) {
        count--;
    }
    *bytes = layout->table_bytes + count * each;
    *threads = (unsigned)count;
    return TALUS_OK;
}

static talus_status plan(talus_toads_census_layout **layout, uint64_t *bytes,
                         unsigned *threads, unsigned length, talus_ctx *ctx)
{
    TALUS_TRY(talus_toads_census_check_length(length, ctx));
    *layout = talus_toads_census_layout_new(length);
    return *layout ? fit_threads(bytes, threads, *layout, length, ctx)
                   : talus_fail_memory(ctx, "the plan of the census");
}

talus_status talus_toads_census_plan(uint64_t *bytes, unsigned *threads, unsigned length,
                                     talus_ctx *ctx)
{
    talus_toads_census_layout *layout = NULL;
    const talus_status status = plan(&layout, bytes, threads, length, ctx);
    talus_toads_census_layout_free(layout);
    return status;
}

static bool carry_on(void *user, uint64_t boards)
{
    worker *self = user;
    job *shared = self->shared;
    talus_lock_take(&shared->lock);
    const double unfinished = (double)boards * self->progress_per_board;
    shared->unfinished += unfinished - self->unfinished;
    self->unfinished = unfinished;
    talus_progress(shared->ctx, "counting boards",
                   talus_toads_census_progress(shared->census) + shared->unfinished);
    if (shared->status == TALUS_OK) {
        shared->status = talus_poll(shared->ctx);
    }
    const bool is_well = shared->status == TALUS_OK;
    talus_lock_release(&shared->lock);
    return is_well;
}

/* False when there is nothing more to do. */
static bool take_class(size_t *number, job *shared)
{
    const size_t count = shared->layout->class_count;
    talus_lock_take(&shared->lock);
    do {
        if (shared->status != TALUS_OK) {
            *number = count;
        } else if (shared->hooks.next_class) {
            *number = shared->hooks.next_class(shared->hooks.user);
        } else {
            *number = shared->next_class++;
        }
    } while (*number < count && shared->census->counted[*number]);
    talus_lock_release(&shared->lock);
    return *number < count;
}

static void hand_in(worker *self, const talus_toads_census_part *part)
{
    job *shared = self->shared;
    talus_lock_take(&shared->lock);
    shared->unfinished -= self->unfinished;
    self->unfinished = 0;
    talus_toads_census_add(shared->census, part);
    if (shared->status == TALUS_OK && shared->hooks.on_counted) {
        shared->status = shared->hooks.on_counted(shared->hooks.user, part, shared->ctx);
    }
    talus_lock_release(&shared->lock);
}

static void work(size_t thread, void *state)
{
    job *shared = state;
    const unsigned length = shared->census->length;
    unsigned char *memory =
        shared->memory + thread * talus_toads_census_sweep_bytes(shared->layout);
    double all_boards = 1;
    for (unsigned i = 0; i < length; i++) {
        all_boards *= 3;
    }
    worker self = {.shared = shared};
    const talus_toads_census_sweeper sweeper = {
        .layout = shared->layout,
        .memory = memory,
        .uses_avx2 = talus_use_avx2(shared->ctx),
        .carry_on = carry_on,
        .user = &self,
    };
    /* A batch transposes rows that it does not use, too. */
    memset(memory, 0, (size_t)shared->layout->batch_bytes);
    size_t number = 0;
    while (take_class(&number, shared)) {
        const talus_toads_census_class pieces = shared->layout->classes[number];
        self.progress_per_board = (double)talus_toads_census_class_share(pieces, length) /
                                  (double)talus_toads_census_class_size(pieces) /
                                  all_boards;
        talus_toads_census_part part;
        if (talus_toads_census_sweep(&part, number, &sweeper)) {
            hand_in(&self, &part);
        }
    }
}

talus_status talus_toads_census_run(talus_toads_census *census,
                                    const talus_toads_census_hooks *hooks, talus_ctx *ctx)
{
    const unsigned length = census->length;
    talus_toads_census_layout *layout = NULL;
    unsigned char *memory = NULL;
    uint64_t bytes = 0;
    unsigned threads = 0;
    talus_status status = plan(&layout, &bytes, &threads, length, ctx);
    TALUS_THEN(status, talus_toads_census_layout_fill(layout, ctx));
    if (status != TALUS_OK) {
        goto cleanup;
    }
    /* The plan has checked that it fits in memory. */
    const size_t each = (size_t)talus_toads_census_sweep_bytes(layout);
    memory = aligned_alloc(TALUS_TOADS_CENSUS_VECTOR_BYTES, threads * each);
    if (!memory) {
        status = talus_fail_memory(ctx, "the boards of the census");
        goto cleanup;
    }
    job shared = {.census = census, .layout = layout, .memory = memory, .ctx = ctx};
    if (hooks) {
        shared.hooks = *hooks;
    }
    talus_lock_init(&shared.lock);
    talus_run_team(work, &shared, threads);
    talus_lock_clear(&shared.lock);
    status = shared.status;

cleanup:
    free(memory);
    talus_toads_census_layout_free(layout);
    return status;
}
