#include <string.h>

#include "mpi/ranks.h"
#include "system/machine.h"

static size_t ask_for_class(void *user)
{
    (void)user;
    size_t number = 0;
    talus_mpi_send(TALUS_MPI_DEALER, TALUS_MPI_ASK, NULL, 0);
    talus_mpi_receive(&number, sizeof number, TALUS_MPI_DEALER, TALUS_MPI_CLASS);
    return number;
}

static talus_status hand_in(void *user, const talus_toads_census_part *part,
                            talus_ctx *ctx)
{
    (void)user;
    (void)ctx;
    talus_mpi_send(TALUS_MPI_DEALER, TALUS_MPI_PART, part, sizeof *part);
    return TALUS_OK;
}

void talus_mpi_work(const talus_mpi_world *world)
{
    talus_mpi_job job;
    talus_mpi_receive(&job, sizeof job, TALUS_MPI_DEALER, TALUS_MPI_JOB);
    if (job.length == 0) {
        return;
    }
    talus_ctx ctx = {
        .memory_limit = talus_machine_memory(),
        .threads = job.threads,
        .portable = job.portable,
    };
    talus_mpi_share_machine(&ctx, world);
    talus_toads_census census;
    talus_mpi_farewell farewell = {talus_toads_census_init(&census, job.length, &ctx),
                                   ""};
    if (farewell.status == TALUS_OK) {
        const talus_toads_census_hooks hooks = {.next_class = ask_for_class,
                                                .on_counted = hand_in};
        farewell.status = talus_toads_census_run(&census, &hooks, &ctx);
    }
    memcpy(farewell.message, ctx.message, sizeof farewell.message);
    talus_mpi_send(TALUS_MPI_DEALER, TALUS_MPI_FAREWELL, &farewell, sizeof farewell);
}
