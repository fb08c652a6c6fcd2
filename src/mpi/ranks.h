/* The two roles in a census across ranks. Both count; the dealer also keeps the sums. */
#ifndef TALUS_MPI_RANKS_H
#define TALUS_MPI_RANKS_H

#include "mpi/messages.h"

typedef struct {
    int rank_count;
    int ranks_on_machine;
    bool has_sent_job;
    int workers_busy; /* those who have the job, and have not said farewell */
    int classes_from_workers;
} talus_mpi_world;

/* Ranks on one machine share its memory, and take one thread each unless told otherwise.
 */
static inline void talus_mpi_share_machine(talus_ctx *ctx, const talus_mpi_world *world)
{
    ctx->memory_limit /= (uint64_t)world->ranks_on_machine;
    if (ctx->threads == 0 && world->ranks_on_machine > 1) {
        ctx->threads = 1;
    }
}

void talus_mpi_send_job(talus_mpi_world *world, talus_mpi_job job);

/* Finishes the census on all ranks. After a failure, workers may still be busy. */
TALUS_MUST_CHECK talus_status talus_mpi_deal(talus_toads_census *census,
                                             const talus_toads_census_hooks *hooks,
                                             talus_mpi_world *world, talus_ctx *ctx);

/* The whole life of a rank other than the dealer. */
void talus_mpi_work(const talus_mpi_world *world);

#endif
