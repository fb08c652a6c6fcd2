/* Rank 0 counts like the rest, and answers them whenever its own run reports progress. */
#include <stdatomic.h>

#include "base/context.h"
#include "mpi/ranks.h"

typedef struct {
    talus_mpi_world *world;
    talus_toads_census *census;
    const talus_toads_census_hooks *hooks;
    talus_ctx *ctx; /* the user's */
    size_t next_class;
    _Atomic talus_status status;
} dealer;

static size_t deal_class(void *user)
{
    dealer *self = user;
    while (self->next_class < TALUS_TOADS_CENSUS_MAX_CLASSES) {
        if (!self->census->counted[self->next_class++]) {
            return self->next_class - 1;
        }
    }
    return TALUS_TOADS_CENSUS_MAX_CLASSES;
}

static talus_status pass_on(void *user, const talus_toads_census_part *part,
                            talus_ctx *ctx)
{
    const dealer *self = user;
    return self->hooks->on_counted(self->hooks->user, part, ctx);
}

static talus_status answer(dealer *self, int rank, talus_mpi_tag tag)
{
    if (tag == TALUS_MPI_ASK) {
        talus_mpi_receive(NULL, 0, rank, tag);
        const size_t number = deal_class(self);
        talus_mpi_send(rank, TALUS_MPI_CLASS, &number, sizeof number);
        return TALUS_OK;
    }
    if (tag == TALUS_MPI_PART) {
        talus_toads_census_part part;
        talus_mpi_receive(&part, sizeof part, rank, tag);
        talus_toads_census_add(self->census, &part);
        self->world->classes_from_workers++;
        return pass_on(self, &part, self->ctx);
    }
    talus_mpi_farewell farewell;
    talus_mpi_receive(&farewell, sizeof farewell, rank, tag);
    self->world->workers_busy--;
    if (farewell.status != TALUS_OK) {
        return talus_fail(self->ctx, farewell.status, "rank %d: %s", rank,
                          farewell.message);
    }
    return TALUS_OK;
}

static void answer_all(void *user, const char *stage, double fraction)
{
    dealer *self = user;
    int rank = 0;
    talus_mpi_tag tag = TALUS_MPI_ASK;
    while (self->status == TALUS_OK && talus_mpi_peek(&rank, &tag)) {
        self->status = answer(self, rank, tag);
    }
    talus_progress(self->ctx, stage, fraction);
}

static bool should_stop(void *user)
{
    dealer *self = user;
    return self->status != TALUS_OK || talus_cancelled(self->ctx);
}

void talus_mpi_send_job(talus_mpi_world *world, talus_mpi_job job)
{
    for (int rank = 1; rank < world->rank_count; rank++) {
        talus_mpi_send(rank, TALUS_MPI_JOB, &job, sizeof job);
    }
    world->has_sent_job = true;
    world->workers_busy = job.length > 0 ? world->rank_count - 1 : 0;
}

talus_status talus_mpi_deal(talus_toads_census *census,
                            const talus_toads_census_hooks *hooks, talus_mpi_world *world,
                            talus_ctx *ctx)
{
    dealer self = {.world = world, .census = census, .hooks = hooks, .ctx = ctx};
    talus_ctx own = *ctx;
    own.should_cancel = should_stop;
    own.on_progress = answer_all;
    own.user = &self;
    const talus_toads_census_hooks own_hooks = {deal_class, pass_on, &self};
    const talus_status status = talus_toads_census_run(census, &own_hooks, &own);
    if (status != TALUS_OK && self.status == TALUS_OK) {
        return talus_fail(ctx, status, "%s", own.message);
    }
    while (self.status == TALUS_OK && world->workers_busy > 0) {
        talus_mpi_pause();
        answer_all(&self, "counting boards", talus_toads_census_progress(census));
        if (self.status == TALUS_OK) {
            self.status = talus_poll(ctx);
        }
    }
    return self.status;
}
